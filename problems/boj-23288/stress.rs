//! Random maps, and a reference that fills the die's region again after every roll.

use common::stress::{self, lines, spaced, Choices, Words};

fn generate(choices: &mut Choices) -> String {
    let lowest = choices.int(1..=6);
    let highest = choices.int(lowest..=9);
    let map = choices.grid(2..=20, 2..=20, |c| c.int(lowest..=highest));
    let header = spaced([map.len(), map[0].len(), choices.size(1..=1000)]);
    format!("{header}\n{}", lines(map.iter().map(spaced)))
}

/// The cells east, south, west and north of one. Those outside the map are far outside.
fn around((row, col): (usize, usize)) -> [(usize, usize); 4] {
    [
        (row, col + 1),
        (row + 1, col),
        (row, col.wrapping_sub(1)),
        (row.wrapping_sub(1), col),
    ]
}

/// Clears the region of `value` at `cell`, and returns its sum.
fn clear(map: &mut [Vec<u32>], cell: (usize, usize), value: u32) -> u32 {
    if map.get(cell.0).and_then(|row| row.get(cell.1)) != Some(&value) {
        return 0;
    }
    map[cell.0][cell.1] = 0;
    value
        + around(cell)
            .map(|next| clear(map, next, value))
            .iter()
            .sum::<u32>()
}

fn reference(input: &str) -> String {
    let mut words = Words::new(input);
    let (height, width, moves): (usize, usize, u32) = (words.read(), words.read(), words.read());
    let map: Vec<Vec<u32>> = words.grid(height, width);
    let (mut top, mut north, mut east) = (1, 2, 3);
    let (mut cell, mut dir, mut score) = ((0, 0), 0, 0);
    for _ in 0..moves {
        let (row, col) = around(cell)[dir];
        if row >= height || col >= width {
            dir = (dir + 2) % 4;
        }
        cell = around(cell)[dir];
        (top, north, east) = match dir {
            0 => (7 - east, north, top),
            1 => (north, 7 - top, east),
            2 => (east, north, 7 - top),
            _ => (7 - north, top, east),
        };
        let value = map[cell.0][cell.1];
        score += clear(&mut map.clone(), cell, value);
        if 7 - top != value {
            dir = (dir + if 7 - top > value { 1 } else { 3 }) % 4;
        }
    }
    format!("{score}\n")
}

fn main() {
    stress::main(generate, reference);
}
