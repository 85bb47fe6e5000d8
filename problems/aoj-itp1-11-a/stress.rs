//! Random rolls, and a reference that works backward to the face that ends on top.

use common::stress::{self, spaced, Choices};

fn generate(choices: &mut Choices) -> String {
    let faces = [(); 6].map(|()| choices.int(0..=100));
    let rolls = choices.list(0..=100, |c| c.pick(&['N', 'E', 'S', 'W']));
    format!("{}\n{}\n", spaced(faces), String::from_iter(rolls))
}

fn reference(input: &str) -> String {
    let words: Vec<&str> = input.split_whitespace().collect();
    // Where the face pointed before each roll, as (east, north, up).
    let mut normal = (0, 0, 1);
    for roll in words.get(6).unwrap_or(&"").chars().rev() {
        let (east, north, up) = normal;
        normal = match roll {
            'N' => (east, -up, north),
            'S' => (east, up, -north),
            'E' => (-up, north, east),
            _ => (up, north, -east),
        };
    }
    let listed = [
        (0, 0, 1),
        (0, -1, 0),
        (1, 0, 0),
        (-1, 0, 0),
        (0, 1, 0),
        (0, 0, -1),
    ];
    let face = listed.iter().position(|&side| side == normal).unwrap();
    format!("{}\n", words[face])
}

fn main() {
    stress::main(generate, reference);
}
