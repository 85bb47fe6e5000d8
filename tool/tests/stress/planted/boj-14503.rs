//! The bug: the robot looks ahead before it turns.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut room: Vec<usize> = input
        .split_whitespace()
        .map(|n| n.parse().unwrap())
        .collect();
    let header: Vec<usize> = room.drain(..5).collect();
    let (width, mut dir) = (header[1], header[4]);
    let mut at = header[2] * width + header[3];
    while room[at] != 1 {
        room[at] = 2;
        let around = [at - width, at + 1, at + width, at - 1];
        if around.iter().all(|&cell| room[cell] != 0) {
            at = around[(dir + 2) % 4];
        } else if room[around[dir]] == 0 {
            at = around[dir];
        } else {
            dir = (dir + 3) % 4;
        }
    }
    println!("{}", room.iter().filter(|&&cell| cell == 2).count());
}
