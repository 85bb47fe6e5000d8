//! AC
//! 400,000 frames are several times what a default stack holds.
use std::hint::black_box;

fn depth(left: u32) -> u32 {
    let frame = black_box([left; 16]);
    match left {
        0 => 0,
        _ => depth(left - 1) + black_box(&frame)[0] - left + 1,
    }
}

fn main() {
    println!("{}", depth(400_000) - 399_958);
}
