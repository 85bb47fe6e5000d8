//! Random questions, and a reference that answers each with a cross product.

use common::stress::{self, lines, spaced, Choices, Words};

/// Where the listed faces point, as (east, north, up).
const NORMALS: [[i32; 3]; 6] = [
    [0, 0, 1],
    [0, -1, 0],
    [1, 0, 0],
    [-1, 0, 0],
    [0, 1, 0],
    [0, 0, -1],
];

fn generate(choices: &mut Choices) -> String {
    let mut unused: Vec<u32> = (0..=100).collect();
    let faces = [(); 6].map(|()| unused.remove(choices.int(0..=unused.len() - 1)));
    let questions = choices.list(1..=24, |c| {
        let top: usize = c.int(0..=5);
        let sides: Vec<usize> = (0..6)
            .filter(|&side| side != top && side != 5 - top)
            .collect();
        spaced([faces[top], faces[c.pick(&sides)]])
    });
    format!(
        "{}\n{}\n{}",
        spaced(faces),
        questions.len(),
        lines(&questions)
    )
}

fn reference(input: &str) -> String {
    let mut words = Words::new(input);
    let (faces, count): (Vec<u32>, usize) = (words.list(6), words.read());
    let normal = |value| NORMALS[faces.iter().position(|&face| face == value).unwrap()];
    lines((0..count).map(|_| {
        let (top, front) = (normal(words.read()), normal(words.read()));
        let right = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| top[i] * front[j] - top[j] * front[i]);
        faces[NORMALS.iter().position(|&side| side == right).unwrap()]
    }))
}

fn main() {
    stress::main(generate, reference);
}
