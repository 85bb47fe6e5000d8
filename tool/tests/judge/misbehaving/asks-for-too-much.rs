//! MLE: asked for more than 96 MiB at once
fn main() {
    std::hint::black_box(vec![1_u8; 1 << 60]);
}
