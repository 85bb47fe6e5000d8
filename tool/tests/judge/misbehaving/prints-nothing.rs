//! WA: (end of output)
fn main() {}
