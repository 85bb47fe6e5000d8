//! TLE
fn main() {
    while std::env::args().len() > 1 {
        std::hint::spin_loop();
    }
    let me = std::env::current_exe().unwrap();
    std::process::Command::new(me)
        .arg("child")
        .status()
        .unwrap();
}
