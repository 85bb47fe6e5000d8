//! TLE: over the limit of 1000 ms
fn main() {
    loop {
        std::hint::spin_loop();
    }
}
