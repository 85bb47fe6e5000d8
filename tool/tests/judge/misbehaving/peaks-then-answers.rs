//! MLE: over the limit of 96 MiB
fn main() {
    drop(std::hint::black_box(vec![1_u8; 97 << 20]));
    println!("42");
}
