//! CE: cannot find value `answer`
fn main() {
    println!("{answer}");
}
