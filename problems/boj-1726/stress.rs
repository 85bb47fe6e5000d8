//! Random maps, and a reference that lowers every pose's cost until none changes.

use std::collections::HashMap;

use common::stress::{self, lines, spaced, Choices, Words};

/// Row, column and direction, counted from 1 as in the statement.
type Pose = [usize; 3];

fn costs(map: &[Vec<u8>], start: Pose) -> HashMap<Pose, usize> {
    let is_free = |[row, col, _]: Pose| {
        (1..=map.len()).contains(&row)
            && (1..=map[0].len()).contains(&col)
            && map[row - 1][col - 1] == 0
    };
    let mut costs = HashMap::from([(start, 0)]);
    loop {
        let before = costs.clone();
        for (&[row, col, dir], &cost) in &before {
            let sideways = if dir <= 2 { [3, 4] } else { [1, 2] };
            let mut reached = sideways.map(|dir| [row, col, dir]).to_vec();
            let ahead = (1..=3).map(|steps| match dir {
                1 => [row, col + steps, dir],
                2 => [row, col - steps, dir],
                3 => [row + steps, col, dir],
                _ => [row - steps, col, dir],
            });
            reached.extend(ahead.take_while(|&pose| is_free(pose)));
            for pose in reached {
                let best = costs.entry(pose).or_insert(usize::MAX);
                *best = (cost + 1).min(*best);
            }
        }
        if costs == before {
            return costs;
        }
    }
}

fn generate(choices: &mut Choices) -> String {
    let mut map = choices.grid(1..=15, 1..=15, |c| u8::from(c.chance(0.25)));
    let [start, goal] = [(); 2].map(|()| {
        let (row, col) = choices.cell_of(&map);
        map[row][col] = 0;
        [row + 1, col + 1, choices.int(1..=4)]
    });
    choices.require(costs(&map, start).contains_key(&goal));
    let (rows, ends) = (
        lines(map.iter().map(spaced)),
        lines([start, goal].map(spaced)),
    );
    format!("{} {}\n{rows}{ends}", map.len(), map[0].len())
}

fn reference(input: &str) -> String {
    let mut words = Words::new(input);
    let (height, width) = (words.read(), words.read());
    let map = words.grid(height, width);
    let [start, goal]: [Pose; 2] = [(); 2].map(|()| [(); 3].map(|()| words.read()));
    format!("{}\n", costs(&map, start)[&goal])
}

fn main() {
    stress::main(generate, reference);
}
