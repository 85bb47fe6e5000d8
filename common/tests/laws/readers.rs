//! The readers for `input!`, on proconio's own source.

use common::{char_grid, dice_in_order, dice_showing, times, token_grid};
use common::{Codes, Dice, Dir, Face, Grid, Pos, Pos1, Xy};
use proconio::source::{once::OnceSource, RuntimeReadable};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{any_dir, assert_panics, pos_within, seeded};

fn read<T: RuntimeReadable>(text: &str, reader: T) -> T::Output {
    reader.read(&mut OnceSource::from(text))
}

fn grid_of<T: Strategy + Clone>(cell: T) -> impl Strategy<Value = Grid<T::Value>> {
    (1..6usize, 1..6usize).prop_flat_map(move |(height, width)| {
        vec(cell.clone(), height * width)
            .prop_map(move |cells| Grid::from_cells(height, width, cells))
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_printed_grid_reads_back(
        chars in grid_of(select(vec!['.', '#', '벽'])),
        numbers in grid_of(-99..99),
    ) {
        let reader = char_grid(chars.height(), chars.width());
        prop_assert_eq!(&read(&chars.to_string(), reader), &chars);
        prop_assert_eq!(&read(&chars.to_string(), reader.only(".#벽")), &chars);
        let reader = token_grid::<i32>(numbers.height(), numbers.width());
        prop_assert_eq!(read(&format!("{numbers:#}"), reader), numbers);
    }

    #[test]
    fn printed_directions_read_back(dirs in vec(any_dir(), 1..9)) {
        let row = Grid::from_cells(1, dirs.len(), dirs.clone());
        prop_assert_eq!(&read(&format!("{row}"), Dir::LETTERS.word()), &dirs);
        prop_assert_eq!(&read(&format!("{row:#}"), times(dirs.len(), Dir::LETTERS)), &dirs);
        prop_assert_eq!(read(&format!("{row:#}"), Dir::LETTERS.grid(1, dirs.len())), row);
    }

    #[test]
    fn a_position_reads_in_each_convention(pos in pos_within(-9..9)) {
        let Pos { row, col } = pos;
        let text = format!("{row} {col} {} {} {col} {}", row + 1, col + 1, -row);
        proconio::input! { from OnceSource::from(&*text), found: (Pos, Pos1, Xy) }
        prop_assert_eq!(found, (pos, pos, pos));
    }

    #[test]
    fn a_die_reads_in_any_order(order in Just(Face::ALL).prop_shuffle()) {
        let text = order.map(|face| Dice::STANDARD[face].to_string()).join(" ");
        prop_assert_eq!(read(&text, dice_in_order::<u8>(order)), Dice::STANDARD);
    }
}

#[test]
fn bad_input_names_its_cause() {
    const TURNS: Codes<i8> = Codes::new("turn", &[("L", -1), ("D", 1)]);
    assert_panics(|| read("R", TURNS), "unknown turn `R`: expected one of L D");
    assert_panics(|| read("LDx", TURNS.word()), "unknown turn `x`");
    assert_panics(
        || read("L", times(usize::MAX, TURNS)),
        "end of input before the next turn",
    );
    assert_panics(
        || read(".. .", char_grid(2, 2)),
        "row 2 of the grid has 1 cells, and needs 2",
    );
    assert_panics(
        || read("", char_grid(1 << 30, 1 << 30)),
        "end of input before the next row",
    );
    assert_panics(
        || read(".. .é", char_grid(2, 2).only(".è")),
        "unknown cell `é` in row 2",
    );
    assert_panics(
        || read("3 4", dice_showing(Dice::STANDARD, Face::Up, Face::Front)),
        "no die shows (Up, 3) and (Front, 4): the two values are on opposite faces",
    );
    assert_panics(|| dice_in_order::<u8>([Face::Up; 6]), "leaves out Front");
}
