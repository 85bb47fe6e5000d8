//! The bug: the start does not count as visited.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i32> = input
        .split_whitespace()
        .map(|n| n.parse().unwrap())
        .collect();
    let (cells, order) = numbers[3..].split_at(numbers.len() - 7);
    let mut closed: Vec<(i32, i32)> = cells.chunks(2).map(|cell| (cell[0], cell[1])).collect();
    let mut robot = closed.pop().unwrap();
    let mut moved = true;
    while std::mem::take(&mut moved) {
        for &dir in order {
            let (down, right) = [(-1, 0), (1, 0), (0, -1), (0, 1)][dir as usize - 1];
            loop {
                let next = (robot.0 + down, robot.1 + right);
                let inside = (0..numbers[0]).contains(&next.0) && (0..numbers[1]).contains(&next.1);
                if !inside || closed.contains(&next) {
                    break;
                }
                closed.push(next);
                (robot, moved) = (next, true);
            }
        }
    }
    println!("{} {}", robot.0, robot.1);
}
