//! OLE: over 128 MiB of output
fn main() {
    let line = "x".repeat(1 << 20);
    loop {
        println!("{line}");
    }
}
