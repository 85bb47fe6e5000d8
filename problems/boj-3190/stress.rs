//! Boards rich in apples, and a reference that keeps the head's whole path and the snake's length.

use std::collections::BTreeSet;

use common::stress::{self, lines, Choices, Words};

fn generate(choices: &mut Choices) -> String {
    let size = choices.int(2..=10);
    let cells = choices.list(0..=100, |c| (c.int(1..=size), c.int(1..=size)));
    let apples: BTreeSet<(u32, u32)> = cells.into_iter().filter(|&cell| cell != (1, 1)).collect();
    let mut second = 0;
    // The snake starts along the top edge, so only turning right keeps it alive for long.
    let turns = choices.list(1..=30, |c| {
        second += c.pick(&[1, 1, 1, 2, 2, 3, 4]);
        format!("{second} {}", c.pick(&['D', 'D', 'D', 'L']))
    });
    let listed = lines(apples.iter().map(|(row, col)| format!("{row} {col}")));
    format!(
        "{size}\n{}\n{listed}{}\n{}",
        apples.len(),
        turns.len(),
        lines(&turns)
    )
}

fn reference(input: &str) -> String {
    let mut words = Words::new(input);
    let size: i32 = words.read();
    let apples: Vec<(i32, i32)> = (0..words.read())
        .map(|_| (words.read(), words.read()))
        .collect();
    let turns: Vec<(usize, char)> = (0..words.read())
        .map(|_| (words.read(), words.read()))
        .collect();

    let (mut path, mut length, mut down, mut right) = (vec![(1, 1)], 1, 0, 1);
    loop {
        let second = path.len();
        let head = (path[second - 1].0 + down, path[second - 1].1 + right);
        let is_inside = head.0.min(head.1) >= 1 && head.0.max(head.1) <= size;
        if !is_inside || path[second - length..].contains(&head) {
            return format!("{second}\n");
        }
        length += usize::from(apples.contains(&head) && !path.contains(&head));
        path.push(head);
        if turns.contains(&(second, 'D')) {
            (down, right) = (right, -down);
        } else if turns.contains(&(second, 'L')) {
            (down, right) = (-right, down);
        }
    }
}

fn main() {
    stress::main(generate, reference);
}
