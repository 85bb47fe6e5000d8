//! AC
//! Memory is resident size, and a large stack for a thread is a common habit.
fn main() {
    let solver = std::thread::Builder::new().stack_size(512 << 20);
    let answer = || std::hint::black_box(vec![0_u8; 512 << 20])[7] + 42;
    println!("{}", solver.spawn(answer).unwrap().join().unwrap());
}
