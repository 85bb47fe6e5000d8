//! Random maps and orders, and a reference that moves the die's six faces by name.

use common::stress::{self, lines, spaced, Choices, Words};

fn generate(choices: &mut Choices) -> String {
    let mut map = choices.grid(1..=20, 1..=20, |c| c.int(0..=9));
    let (row, col) = choices.cell_of(&map);
    map[row][col] = 0;
    let orders = choices.list(1..=1000, |c| c.int(1..=4));
    let header = spaced([map.len(), map[0].len(), row, col, orders.len()]);
    format!(
        "{header}\n{}{}\n",
        lines(map.iter().map(spaced)),
        spaced(orders)
    )
}

fn reference(input: &str) -> String {
    let mut words = Words::new(input);
    let [height, width, mut row, mut col, count]: [usize; 5] =
        std::array::from_fn(|_| words.read());
    let mut map: Vec<Vec<u32>> = words.grid(height, width);
    let [mut top, mut bottom, mut north, mut south, mut east, mut west] = [0; 6];
    let mut tops = Vec::new();
    for order in words.list::<u8>(count) {
        match order {
            1 if col + 1 < width => {
                (col, top, east, bottom, west) = (col + 1, west, top, east, bottom)
            }
            2 if col > 0 => (col, top, west, bottom, east) = (col - 1, east, top, west, bottom),
            3 if row > 0 => (row, top, north, bottom, south) = (row - 1, south, top, north, bottom),
            4 if row + 1 < height => {
                (row, top, south, bottom, north) = (row + 1, north, top, south, bottom)
            }
            _ => continue,
        }
        (map[row][col], bottom) = match map[row][col] {
            0 => (bottom, bottom),
            value => (0, value),
        };
        tops.push(top);
    }
    lines(tops)
}

fn main() {
    stress::main(generate, reference);
}
