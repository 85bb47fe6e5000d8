//! RE
fn main() {
    println!("42");
    std::process::abort();
}
