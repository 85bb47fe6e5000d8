//! RE: exit status 3
fn main() {
    println!("42");
    std::process::exit(3);
}
