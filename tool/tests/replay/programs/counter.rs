//! Counts in several datasets. The board, the mark and the caption come from different calls, and
//! each caption says what the other two must show.

use common::{trace, Pos};

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    for length in input.split_whitespace() {
        let length: i64 = length.parse().unwrap();
        trace!(dataset, grid: [[0, 0]], mark: Pos::ORIGIN, "(0) 0");
        let mut shown = 0;
        for count in 1..=length {
            if count % 7 == 0 {
                shown = count;
                trace!(grid: [[shown, 0]], "{shown} 0");
            }
            trace!(mark: Pos::ORIGIN, "({shown}) 0");
            trace!(mark: Pos::new(0, 1), "{shown} (0)");
            trace!("{shown} (0)");
            if count == length / 2 {
                trace!(milestone, "{shown} (0) halfway");
            }
        }
    }
}
