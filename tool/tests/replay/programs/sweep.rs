//! Numbers the cells of a 1000 × 1000 grid, down one column and up the next. The input names a way
//! to fail, and the step to fail at.

use common::{trace, Dir, Grid, Pos, Pose};

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let (failure, fatal_step) = input.trim().split_once(' ').unwrap();
    let fatal_step: u32 = fatal_step.parse().unwrap();

    let mut grid = Grid::new(1000, 1000, 0);
    let mut robot = Pose::new(Pos::ORIGIN, Dir::South);
    for step in 0..=1_000_000 {
        if step > 0 {
            grid[robot.pos] = step;
            trace!(grid, robot, "step {step}");
            robot = match grid.contains(robot.ahead()) {
                true => robot.advanced(),
                false => Pose::new(robot.pos + Dir::East, robot.dir.back()),
            };
        }
        if step == fatal_step {
            fail(failure);
        }
    }
    println!("done");
}

fn fail(how: &str) {
    match how {
        "panic" => panic!("the battery is flat"),
        "abort" => std::process::abort(),
        "exit" => std::process::exit(3),
        "hang" => loop {
            std::hint::spin_loop();
        },
        "spin" => loop {
            trace!(mark: (0, 0), "still here");
        },
        _ => {}
    }
}
