//! Every key of `trace!`, with every kind of value. Neither build may warn.
#![deny(warnings)]

use std::collections::{BTreeMap, VecDeque};

use common::{trace, Dice, Dir, Grid, PlacedDice, Pos, Pose};

#[derive(Clone, Debug, PartialEq)]
enum Tile {
    Wall,
    Water,
    Lava,
    Leaf,
}

fn traced(row: i64) -> Pos {
    trace!("a call inside another's arguments is no frame");
    Pos::new(row, 0)
}

fn main() {
    let grid = Grid::from_cells(1, 4, vec![Tile::Wall, Tile::Water, Tile::Lava, Tile::Leaf]);
    let robot = Pose::new(Pos::ORIGIN, Dir::East);
    let seen = vec![vec![true, false], vec![false]];
    let queue = VecDeque::from([(0usize, 1usize), (1, 0)]);
    let scattered = BTreeMap::from([(Pos::new(-1, -1), 'x'), (Pos::new(0, 1), '\'')]);
    let die = PlacedDice::new(Pos::new(0, 1), Dice::STANDARD);

    trace!(grid, "an enum");
    trace!(robot);
    trace!("a caption {} with {number}", "alone", number = 2);
    trace!(grid: &seen, mark: &queue, "ragged rows");
    trace!(grid: [[Some(-12), None], [Some(i64::MAX), Some(0)]], "numbers");
    trace!(grid: ["a\\", "가\n"], "strings \u{1b}[31m");
    trace!(cells: &scattered, "scattered");
    trace!(grid: [[0; 3]], cells: ((0, 2), "7", 3usize), dice: Some(die), "a pile");
    trace!(robot: [((0, 0), Dir::West), ((0, 2), Dir::South)], mark: None::<Pos>, "two robots",);
    trace!(robot: (0, 1), line: (Pos::ORIGIN, (0u8, 2u8)),);
    trace!(cells: [((0, 0), 1), ((1 << 30, 1 << 30), 2)], "too far apart");
    match queue.len() {
        2 => trace!(dataset, milestone, mark: traced(0), "a second dataset"),
        _ => drop(traced(1)),
    }

    let _ = (grid, robot, seen, scattered, die);
    println!("done");
}
