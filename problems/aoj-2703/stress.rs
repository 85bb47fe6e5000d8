//! A few dice close together, and a reference that plays every sequence of them.

use std::collections::HashMap;

use common::stress::{self, spaced, Choices, Words};

fn generate(choices: &mut Choices) -> String {
    let die = |c: &mut Choices| {
        let start = spaced([c.int(-2..=2), c.int(-2..=2)]);
        let faces = spaced([(); 6].map(|()| c.int(1..=100)));
        let rolls = c.list(1..=10, |c| c.pick(&['L', 'R', 'F', 'B']));
        format!("{start}\n{faces}\n{}\n", String::from_iter(rolls))
    };
    let datasets = choices.list(1..=3, |c| {
        let dice = c.list(1..=4, die);
        format!("{}\n{}", dice.len(), dice.concat())
    });
    datasets.concat() + "0\n"
}

/// Each cell that the next die touches, in order, with the face that it stamps there.
fn read_run(words: &mut Words) -> Vec<((i32, i32), i64)> {
    let (mut x, mut y) = (words.read(), words.read());
    let [mut l, mut r, mut f, mut b, mut d, mut u] = [(); 6].map(|()| words.read());
    let mut run = vec![((x, y), d)];
    for roll in words.read::<String>().chars() {
        match roll {
            'L' => (x, d, r, u, l) = (x - 1, l, d, r, u),
            'R' => (x, d, l, u, r) = (x + 1, r, d, l, u),
            'F' => (y, d, b, u, f) = (y - 1, f, d, b, u),
            _ => (y, d, f, u, b) = (y + 1, b, d, f, u),
        }
        run.push(((x, y), d));
    }
    run
}

fn reference(input: &str) -> String {
    let (mut words, mut output) = (Words::new(input), String::new());
    while let Some(count @ 1_u32..) = words.try_read() {
        let runs: Vec<_> = (0..count).map(|_| read_run(&mut words)).collect();
        // A sequence is a number whose digits in base `count` name the dice.
        let score = |sequence: u32| -> i64 {
            let played = (0..count).map(|turn| (sequence / count.pow(turn) % count) as usize);
            let cells: HashMap<_, _> = played.flat_map(|die| runs[die].clone()).collect();
            cells.values().sum()
        };
        output += &format!("{}\n", (0..count.pow(count)).map(score).max().unwrap());
    }
    output
}

fn main() {
    stress::main(generate, reference);
}
