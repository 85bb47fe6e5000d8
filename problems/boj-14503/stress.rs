//! Random rooms, and a reference on one flat array that follows the statement's older wording:
//! look left up to four times, and back up if nothing was dirty.

use common::stress::{self, lines, spaced, Choices, Words};

const DIRTY: u8 = 0;
const WALL: u8 = 1;
const CLEAN: u8 = 2;

fn generate(choices: &mut Choices) -> String {
    let walls = choices.pick(&[0.2, 0.05, 0.4]);
    let mut inside = choices.grid(
        1..=20,
        1..=20,
        |c| if c.chance(walls) { WALL } else { DIRTY },
    );
    let (row, col) = choices.cell_of(&inside);
    inside[row][col] = DIRTY;
    let dir = choices.int(0..=3);

    let (height, width) = (inside.len() + 2, inside[0].len() + 2);
    let border = spaced(vec![WALL; width]);
    let rows = lines(
        inside
            .iter()
            .map(|row| format!("{WALL} {} {WALL}", spaced(row))),
    );
    let start = spaced([row + 1, col + 1, dir]);
    format!("{height} {width}\n{start}\n{border}\n{rows}{border}\n")
}

fn reference(input: &str) -> String {
    let mut words = Words::new(input);
    let [height, width, row, col, mut dir]: [usize; 5] = std::array::from_fn(|_| words.read());
    let mut room: Vec<u8> = words.list(height * width);

    let (mut at, mut cleaned) = (row * width + col, 0);
    while room[at] != WALL {
        if room[at] == DIRTY {
            room[at] = CLEAN;
            cleaned += 1;
        }
        let around = [at - width, at + 1, at + width, at - 1];
        let mut leftward = [3, 2, 1, 0].into_iter().map(|turns| (dir + turns) % 4);
        match leftward.find(|&dir| room[around[dir]] == DIRTY) {
            Some(found) => (at, dir) = (around[found], found),
            None => at = around[(dir + 2) % 4],
        }
    }
    format!("{cleaned}\n")
}

fn main() {
    stress::main(generate, reference);
}
