//! RE: the robot is lost
fn main() {
    for step in 0..10_000 {
        dbg!(step);
    }
    panic!("the robot is {}", "lost");
}
