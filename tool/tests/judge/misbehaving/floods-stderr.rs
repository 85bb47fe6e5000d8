//! TLE
fn main() {
    loop {
        eprintln!("still here");
    }
}
