//! Random mazes, and a reference that doubles a table of moves where the solution finds a cycle.

use common::stress::{self, lines, Choices, Words};

const LETTERS: [char; 4] = ['N', 'E', 'S', 'W'];

/// The cell next to `(row, col)` toward `LETTERS[dir]`, if the robot can enter it.
fn open_cell(maze: &[Vec<char>], (row, col): (usize, usize), dir: usize) -> Option<(usize, usize)> {
    let (row, col) = match LETTERS[dir] {
        'N' => (row.checked_sub(1)?, col),
        'E' => (row, col + 1),
        'S' => (row + 1, col),
        _ => (row, col.checked_sub(1)?),
    };
    (*maze.get(row)?.get(col)? != '#').then_some((row, col))
}

fn dataset(choices: &mut Choices) -> Option<String> {
    let walls = choices.pick(&[0.3, 0.1, 0.5]);
    let mut maze = choices.grid(1..=30, 1..=30, |c| if c.chance(walls) { '#' } else { '.' });
    let (row, col) = choices.cell_of(&maze);
    maze[row][col] = choices.pick(&LETTERS);
    let most_steps = choices.pick(&[50, 1_000_000_000_000_000_000_u64]);
    let steps = choices.size(1..=most_steps);

    let can_step = (0..4).any(|dir| open_cell(&maze, (row, col), dir).is_some());
    let rows = lines(maze.iter().map(String::from_iter));
    can_step.then(|| format!("{} {} {steps}\n{rows}", maze.len(), maze[0].len()))
}

fn generate(choices: &mut Choices) -> String {
    let datasets: String = choices.list(1..=4, dataset).into_iter().flatten().collect();
    choices.require(!datasets.is_empty());
    datasets + "0 0 0\n"
}

fn walk(maze: &[Vec<char>], steps: u64) -> String {
    let width = maze[0].len();
    let number = |(row, col): (usize, usize), dir: usize| (row * width + col) * 4 + dir;
    let cell = |pose: usize| (pose / 4 / width, pose / 4 % width);
    let poses = 0..maze.len() * width * 4;
    let after_one_step = |pose: usize| {
        let mut dirs = (0..4).map(|turns| (pose + turns) % 4);
        let moved = dirs.find_map(|dir| Some(number(open_cell(maze, cell(pose), dir)?, dir)));
        moved.unwrap_or(pose)
    };
    let is_start = |&pose: &usize| maze[cell(pose).0][cell(pose).1] == LETTERS[pose % 4];

    let mut robot = poses.clone().find(is_start).unwrap();
    let mut jump: Vec<usize> = poses.map(after_one_step).collect();
    for bit in 0..=steps.ilog2() {
        if steps >> bit & 1 == 1 {
            robot = jump[robot];
        }
        jump = jump.iter().map(|&pose| jump[pose]).collect();
    }
    let (row, col) = cell(robot);
    format!("{} {} {}\n", row + 1, col + 1, LETTERS[robot % 4])
}

fn reference(input: &str) -> String {
    let (mut words, mut output) = (Words::new(input), String::new());
    while let Some(height @ 1..) = words.try_read() {
        let (_width, steps): (usize, u64) = (words.read(), words.read());
        let rows: Vec<String> = words.list(height);
        let maze: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
        output += &walk(&maze, steps);
    }
    output
}

fn main() {
    stress::main(generate, reference);
}
