//! Dice with the same faces in other places, and a reference that compares every pair by what can
//! be seen at their corners.

use common::stress::{self, lines, spaced, Choices, Words};

fn generate(choices: &mut Choices) -> String {
    let largest = choices.pick(&[2, 5, 100]);
    let faces = [(); 6].map(|()| choices.int(0..=largest));
    let dice = choices.list(2..=12, |c| {
        let mut die = faces;
        c.shuffle(&mut die);
        spaced(die)
    });
    format!("{}\n{}", dice.len(), lines(&dice))
}

/// The three faces at each corner, anticlockwise. Face i is opposite face 5 - i.
const CORNERS: [[usize; 3]; 8] = [
    [0, 1, 2],
    [0, 2, 4],
    [0, 4, 3],
    [0, 3, 1],
    [5, 2, 1],
    [5, 4, 2],
    [5, 3, 4],
    [5, 1, 3],
];

fn same(a: &[u32], b: &[u32]) -> bool {
    let mut views = CORNERS
        .iter()
        .flat_map(|&[i, j, k]| [[i, j, k], [j, k, i], [k, i, j]]);
    views.any(|view| (0..3).all(|i| a[i] == b[view[i]] && a[5 - i] == b[5 - view[i]]))
}

fn reference(input: &str) -> String {
    let mut words = Words::new(input);
    let count = words.read();
    let dice = words.grid(count, 6);
    let repeated = (0..count).any(|i| (0..i).any(|j| same(&dice[i], &dice[j])));
    lines([if repeated { "No" } else { "Yes" }])
}

fn main() {
    stress::main(generate, reference);
}
