//! Random drops, and a reference that keeps every die in space and holds a die as three numbers.

use std::collections::HashMap;

use common::stress::{self, lines, spaced, Choices, Words};

/// The faces around 1, 2 and 3, each to the left of the next when that number is on top.
const BELTS: [[u8; 4]; 3] = [[2, 3, 5, 4], [1, 4, 6, 3], [1, 2, 6, 5]];

fn right_face(top: u8, front: u8) -> u8 {
    if top > 3 {
        return 7 - right_face(7 - top, front);
    }
    let belt = BELTS[usize::from(top) - 1];
    belt[(belt.iter().position(|&face| face == front).unwrap() + 1) % 4]
}

fn generate(choices: &mut Choices) -> String {
    let die = |c: &mut Choices| {
        let top: usize = c.int(1..=6);
        format!("{top} {}", c.pick(&BELTS[top.min(7 - top) - 1]))
    };
    let dataset = |c: &mut Choices| {
        let dice = c.list(1..=100, die);
        format!("{}\n{}", dice.len(), lines(&dice))
    };
    choices.list(1..=3, dataset).concat() + "0\n"
}

fn tops_showing(dice: Vec<Vec<u8>>) -> String {
    // The top face of the die that rests at each (east, north, up).
    let mut space: HashMap<(i32, i32, usize), u8> = HashMap::new();
    for die in &dice {
        let (mut top, mut front, mut right) = (die[0], die[1], right_face(die[0], die[1]));
        let (mut x, mut y, mut z) = (0, 0, dice.len());
        loop {
            while z > 0 && !space.contains_key(&(x, y, z - 1)) {
                z -= 1;
            }
            // The face that would go down, and where and how the die would then lie.
            let mut rolls = [
                (front, (x, y - 1, 7 - front, top, right)),
                (7 - front, (x, y + 1, front, 7 - top, right)),
                (right, (x + 1, y, 7 - right, front, top)),
                (7 - right, (x - 1, y, right, front, 7 - top)),
            ];
            rolls.sort();
            let falls = |x, y| z > 0 && !space.contains_key(&(x, y, z - 1));
            match rolls
                .iter()
                .rfind(|(face, to)| *face >= 4 && falls(to.0, to.1))
            {
                Some(&(_, to)) => (x, y, top, front, right) = to,
                None => break,
            }
        }
        space.insert((x, y, z), top);
    }
    let mut counts = [0; 6];
    for (&(x, y, z), &top) in &space {
        counts[usize::from(top) - 1] += u32::from(!space.contains_key(&(x, y, z + 1)));
    }
    spaced(counts) + "\n"
}

fn reference(input: &str) -> String {
    let (mut words, mut output) = (Words::new(input), String::new());
    while let Some(count @ 1..) = words.try_read() {
        output += &tops_showing(words.grid(count, 2));
    }
    output
}

fn main() {
    stress::main(generate, reference);
}
