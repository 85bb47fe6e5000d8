//! Dice that are often alike, and a reference that matches their axes: a rotation swaps axes and
//! reverses them an even number of times in all, and a reflection an odd number.

use common::stress::{self, lines, spaced, Choices, Words};

fn generate(choices: &mut Choices) -> String {
    let largest = choices.pick(&[2, 5, 100]);
    let first = [(); 6].map(|()| choices.int(0..=largest));
    let mut second = first;
    choices.shuffle(&mut second);
    if choices.chance(0.2) {
        second[0] = choices.int(0..=largest);
    }
    lines([spaced(first), spaced(second)])
}

fn reference(input: &str) -> String {
    let dice: Vec<Vec<u32>> = Words::new(input).grid(2, 6);
    // Face i is opposite face 5 - i. These orders of the axes take 0, 1, 2, 3, 4 and 5 swaps.
    let orders = [
        [0, 1, 2],
        [0, 2, 1],
        [2, 0, 1],
        [2, 1, 0],
        [1, 2, 0],
        [1, 0, 2],
    ];
    let same = orders.iter().zip(0..).any(|(order, swaps)| {
        let mut rotations = (0..8_u32).filter(|reversed| (reversed.count_ones() + swaps) % 2 == 0);
        rotations.any(|reversed| {
            (0..3).all(|axis| {
                let to = [order[axis], 5 - order[axis]][(reversed >> axis & 1) as usize];
                dice[0][axis] == dice[1][to] && dice[0][5 - axis] == dice[1][5 - to]
            })
        })
    });
    lines([if same { "Yes" } else { "No" }])
}

fn main() {
    stress::main(generate, reference);
}
