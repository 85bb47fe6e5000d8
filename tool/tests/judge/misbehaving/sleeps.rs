//! TLE: still asleep or blocked after 3000 ms
fn main() {
    std::thread::sleep(std::time::Duration::from_secs(600));
}
