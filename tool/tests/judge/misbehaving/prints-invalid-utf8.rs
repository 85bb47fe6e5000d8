//! WA: 4\xff\xfe\x1b[2J
use std::io::Write;

fn main() {
    std::io::stdout().write_all(b"4\xff\xfe\x1b[2J\n").unwrap();
    std::io::stderr().write_all(b"\xc3\x28\x1b[2J").unwrap();
}
