//! AC
//! Time is CPU time.
fn main() {
    std::thread::sleep(std::time::Duration::from_millis(1100));
    println!("42");
}
