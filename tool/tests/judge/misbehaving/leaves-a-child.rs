//! AC
//! The child holds both output streams open.
fn main() {
    if std::env::args().len() > 1 {
        return std::thread::sleep(std::time::Duration::from_secs(600));
    }
    let me = std::env::current_exe().unwrap();
    std::process::Command::new(me).arg("child").spawn().unwrap();
    println!("42");
}
