//! Random moves, and a reference that holds the die as three numbers.

use common::stress::{self, lines, Choices, Words};

fn generate(choices: &mut Choices) -> String {
    let datasets = choices.list(1..=5, |c| {
        let moves = c.list(1..=200, |c| {
            c.pick(&["North", "East", "South", "West", "Right", "Left"])
        });
        format!("{}\n{}", moves.len(), lines(&moves))
    });
    datasets.concat() + "0\n"
}

fn reference(input: &str) -> String {
    let (mut words, mut sums) = (Words::new(input), Vec::new());
    while let Some(count @ 1..) = words.try_read() {
        let (mut top, mut south, mut east, mut sum) = (1, 2, 3, 1);
        for word in words.list::<String>(count) {
            (top, south, east) = match word.as_str() {
                "North" => (south, 7 - top, east),
                "South" => (7 - south, top, east),
                "East" => (7 - east, south, top),
                "West" => (east, south, 7 - top),
                "Right" => (top, east, 7 - south),
                _ => (top, 7 - east, south),
            };
            sum += top;
        }
        sums.push(sum);
    }
    lines(sums)
}

fn main() {
    stress::main(generate, reference);
}
