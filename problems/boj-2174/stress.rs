//! Random robots and orders, and a reference that marks each robot on a floor with a wall round it.

use common::stress::{self, lines, Choices, Words};

const LETTERS: [char; 4] = ['N', 'E', 'S', 'W'];
const WALL: usize = usize::MAX;

fn generate(choices: &mut Choices) -> String {
    let (width, height) = (choices.size(1..=12), choices.size(1..=12));
    let robot = |c: &mut Choices| (c.int(1..=width), c.int(1..=height), c.pick(&LETTERS));
    let mut robots: Vec<(u32, u32, char)> = Vec::new();
    for (x, y, dir) in choices.list(1..=10, robot) {
        if robots.iter().all(|other| (other.0, other.1) != (x, y)) {
            robots.push((x, y, dir));
        }
    }
    let orders = choices.list(1..=20, |c| {
        let (robot, action) = (c.int(1..=robots.len()), c.pick(&['F', 'L', 'R']));
        let most = if action == 'F' { 4 } else { 100 };
        format!("{robot} {action} {}", c.size(1..=most))
    });
    let starts = lines(robots.iter().map(|(x, y, dir)| format!("{x} {y} {dir}")));
    format!(
        "{width} {height}\n{} {}\n{starts}{}",
        robots.len(),
        orders.len(),
        lines(&orders)
    )
}

fn reference(input: &str) -> String {
    let mut words = Words::new(input);
    let [width, height, robots, orders]: [usize; 4] = std::array::from_fn(|_| words.read());
    let mut floor = vec![vec![WALL; height + 2]; width + 2];
    for column in &mut floor[1..=width] {
        column[1..=height].fill(0);
    }
    let mut poses = Vec::new();
    for robot in 1..=robots {
        let (x, y, letter): (usize, usize, char) = (words.read(), words.read(), words.read());
        floor[x][y] = robot;
        poses.push((x, y, LETTERS.iter().position(|&l| l == letter).unwrap()));
    }
    for _ in 0..orders {
        let (robot, action, count): (usize, char, usize) =
            (words.read(), words.read(), words.read());
        let (x, y, dir) = &mut poses[robot - 1];
        match action {
            'R' => *dir = (*dir + count) % 4,
            'L' => *dir = (*dir + 3 * count) % 4,
            _ => {
                for _ in 0..count {
                    floor[*x][*y] = 0;
                    (*x, *y) = [(*x, *y + 1), (*x + 1, *y), (*x, *y - 1), (*x - 1, *y)][*dir];
                    match floor[*x][*y] {
                        0 => floor[*x][*y] = robot,
                        WALL => return format!("Robot {robot} crashes into the wall\n"),
                        other => return format!("Robot {robot} crashes into robot {other}\n"),
                    }
                }
            }
        }
    }
    "OK\n".to_owned()
}

fn main() {
    stress::main(generate, reference);
}
