//! Robot: <https://www.acmicpc.net/problem/13901>
//!
//! A visited cell blocks as an obstacle does, so the robot enters each cell at most once.

use common::Dir::{self, East, North, South, West};
use common::{times, BitGrid, Codes, Pos};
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

    let mut closed = BitGrid::new(height, width);
    assert!(closed.insert(robot), "the robot starts outside the room");
    for pos in obstacles {
        closed.insert(pos);
    }

    for &dir in order.iter().cycle() {
        robot = closed.fill_ray(robot, dir);
        let is_open = |&pos| closed.get(pos) == Some(false);
        if !robot.neighbours().iter().any(is_open) {
            break;
        }
    }
    println!("{} {}", robot.row, robot.col);
}
