//! TLE: over the limit of 1000 ms
fn main() {
    println!("42");
    loop {
        std::hint::spin_loop();
    }
}
