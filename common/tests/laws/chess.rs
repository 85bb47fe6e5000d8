use common::{Board, Pos, Reader, Side};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{assert_panics, pos_within, seeded};

/// The twin follows the piece toward the king, where the library looks outward from the king.
fn attacks(board: &Board, from: Pos, king: Pos) -> bool {
    let Some(piece) = board.piece_at(from) else {
        return false;
    };
    let Pos { row, col } = king - from;
    let between = |far| from + Pos::new(far * row.signum(), far * col.signum());
    let clear = (1..row.abs().max(col.abs())).all(|far| board.piece_at(between(far)).is_none());
    let (straight, diagonal) = (row * col == 0, row.abs() == col.abs());
    let is_enemy = piece.is_uppercase() != board.piece_at(king).unwrap().is_uppercase();
    is_enemy
        && match piece {
            'P' => row == -1 && diagonal,
            'p' => row == 1 && diagonal,
            'N' | 'n' => (row * col).abs() == 2,
            'B' | 'b' => diagonal && clear,
            'R' | 'r' => straight && clear,
            'Q' | 'q' => (straight || diagonal) && clear,
            _ => false,
        }
}

fn read(text: &str) -> Board {
    Reader::new(text.as_bytes()).read::<Board>()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]

    #[test]
    fn a_king_is_in_check_when_a_piece_attacks_it(
        pieces in vec((pos_within(0..8), select(b"PNBRQpnbrq".to_vec())), 0..20),
        white in pos_within(0..8),
        black in pos_within(0..8),
    ) {
        prop_assume!(white != black);
        let placed = pieces.iter().copied().chain([(white, b'K'), (black, b'k')]);
        let board = placed.fold(Board::EMPTY, |board, (pos, letter)| {
            board.with(pos, Some(letter.into()))
        });
        prop_assert_eq!(&read(&board.to_string()), &board);
        prop_assert_eq!(&read(&board.to_string().replace('.', ",")), &board);

        for (side, king) in [(Side::White, white), (Side::Black, black)] {
            prop_assert_eq!(board.king(side), king);
            match board.checker(side) {
                Some(pos) => prop_assert!(attacks(&board, pos, king)),
                None => prop_assert!(!pieces.iter().any(|&(pos, _)| attacks(&board, pos, king))),
            }
        }
    }
}

#[test]
fn a_bad_board_is_refused() {
    let with_first_row = |row: &str| read(&format!("{row} {}", "........ ".repeat(7)));
    assert_panics(|| with_first_row("k......"), "`k......` is not a row of 8");
    assert_panics(|| with_first_row("k..x...K"), "`x` is not a chess piece");
    assert_panics(|| with_first_row("k.♜..K"), "`♜` is not a chess piece");
    assert_panics(
        || with_first_row(""),
        "end of input before the next row of the chess board",
    );
    assert_panics(
        || with_first_row("k.......").in_check(Side::White),
        "0 white kings",
    );
    assert_panics(
        || with_first_row("k.k....K").in_check(Side::Black),
        "2 black kings",
    );
    assert_panics(
        || Board::EMPTY.with(Pos::new(0, 8), None),
        "off the chess board",
    );
    assert_panics(
        || Board::EMPTY.with(Pos::ORIGIN, Some('x')),
        "not a chess piece",
    );
}
