//! MLE: over the limit of 96 MiB
fn main() {
    loop {
        std::hint::black_box(vec![1_u8; 1 << 20]).leak();
    }
}
