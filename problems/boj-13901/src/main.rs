//! Robot: <https://www.acmicpc.net/problem/13901>
//!
//! A visited cell blocks as an obstacle does, so the robot enters each cell at most once.

use common::Dir::{self, East, North, South, West};
use common::{times, Codes, Grid, Pos};
use proconio::input;

const DIRS: Codes<Dir> = Codes::new(
    "direction",
    &[("1", North), ("2", South), ("3", West), ("4", East)],
);

fn main() {
    input! {
        height: usize,
        width: usize,
        obstacles: [Pos],
        mut robot: Pos,
        order: with times(4, DIRS),
    }
    assert!(
        Dir::ALL.iter().all(|dir| order.contains(dir)),
        "the order repeats a direction"
    );

    let mut closed = Grid::new(height, width, false);
    closed[robot] = true;
    for pos in obstacles {
        closed[pos] = true;
    }

    for &dir in order.iter().cycle() {
        while closed.get(robot + dir) == Some(&false) {
            robot = robot + dir;
            closed[robot] = true;
        }
        if closed.neighbours(robot).all(|pos| closed[pos]) {
            break;
        }
    }
    println!("{} {}", robot.row, robot.col);
}
