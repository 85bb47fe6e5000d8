//! AC
fn main() {
    eprintln!("{}", "x".repeat(8 << 20));
    println!("42");
}
