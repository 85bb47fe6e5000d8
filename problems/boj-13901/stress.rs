//! Random rooms, and a reference that takes one step or one turn at a time.

use std::collections::HashSet;

use common::stress::{self, lines, spaced, Choices, Words};

fn generate(choices: &mut Choices) -> String {
    // How often each cell is listed as an obstacle.
    let density = choices.pick(&[0.2, 0.05, 0.4]);
    let listings = |c: &mut Choices| {
        if c.chance(density) {
            c.pick(&[1, 1, 2])
        } else {
            0
        }
    };
    let mut room = choices.grid(3..=22, 3..=22, listings);
    let (row, col) = choices.cell_of(&room);
    room[row][col] = 0;
    let mut order = [1, 2, 3, 4];
    choices.shuffle(&mut order);

    let mut obstacles = Vec::new();
    for (row, counts) in room.iter().enumerate() {
        for (col, &count) in counts.iter().enumerate() {
            obstacles.extend(vec![spaced([row, col]); count]);
        }
    }
    let (height, width, count) = (room.len(), room[0].len(), obstacles.len());
    let (obstacles, order) = (lines(obstacles), spaced(order));
    format!("{height} {width}\n{count}\n{obstacles}{row} {col}\n{order}\n")
}

fn reference(input: &str) -> String {
    let mut words = Words::new(input);
    let (height, width, count): (i32, i32, usize) = (words.read(), words.read(), words.read());
    let mut blocked: HashSet<(i32, i32)> =
        (0..count).map(|_| (words.read(), words.read())).collect();
    let (mut row, mut col) = (words.read(), words.read());
    let order: Vec<usize> = words.list(4);

    let (mut turns, mut turns_since_a_step) = (0, 0);
    while turns_since_a_step < 4 {
        blocked.insert((row, col));
        let around = [
            (row - 1, col),
            (row + 1, col),
            (row, col - 1),
            (row, col + 1),
        ];
        let next = around[order[turns % 4] - 1];
        if (0..height).contains(&next.0) && (0..width).contains(&next.1) && !blocked.contains(&next)
        {
            (row, col) = next;
            turns_since_a_step = 0;
        } else {
            turns += 1;
            turns_since_a_step += 1;
        }
    }
    format!("{row} {col}\n")
}

fn main() {
    stress::main(generate, reference);
}
