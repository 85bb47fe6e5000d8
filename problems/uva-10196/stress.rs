//! Random boards, and a reference that asks of every piece whether it attacks the other king.

use common::stress::{self, lines, Choices};

/// The 64 squares, row after row.
type Squares = [char];

fn attacks(board: &Squares, from: i32, to: i32) -> bool {
    let (down, right) = (to / 8 - from / 8, to % 8 - from % 8);
    let (straight, diagonal) = (down == 0 || right == 0, down.abs() == right.abs());
    let stride = down.signum() * 8 + right.signum();
    let is_clear =
        || (1..down.abs().max(right.abs())).all(|k| board[(from + k * stride) as usize] == '.');
    match board[from as usize] {
        'P' => down == -1 && right.abs() == 1,
        'p' => down == 1 && right.abs() == 1,
        'N' | 'n' => (down * right).abs() == 2,
        'B' | 'b' => diagonal && is_clear(),
        'R' | 'r' => straight && is_clear(),
        'Q' | 'q' => (straight || diagonal) && is_clear(),
        _ => false,
    }
}

fn in_check(board: &Squares, king: char) -> bool {
    let target = board.iter().position(|&piece| piece == king).unwrap();
    let is_enemy = |&from: &usize| board[from].is_uppercase() != king.is_uppercase();
    (0..64)
        .filter(is_enemy)
        .any(|from| attacks(board, from as i32, target as i32))
}

fn board(choices: &mut Choices) -> String {
    let mut board = ['.'; 64];
    let (white, black): (usize, usize) = (choices.int(0..=63), choices.int(0..=62));
    board[white] = 'K';
    board[black + usize::from(black >= white)] = 'k';

    let piece = |c: &mut Choices| (char::from(c.pick(b"pPnNbBrRqQ")), c.int(0..=63_usize));
    for (piece, square) in choices.list(0..=30, piece) {
        if board[square] == '.' {
            board[square] = piece;
            if in_check(&board, 'K') && in_check(&board, 'k') {
                board[square] = '.';
            }
        }
    }
    lines(board.chunks(8).map(String::from_iter)) + "\n"
}

fn generate(choices: &mut Choices) -> String {
    choices.list(1..=20, board).concat() + &lines(["........"; 8])
}

fn reference(input: &str) -> String {
    let squares: Vec<char> = input
        .replace(',', ".")
        .split_whitespace()
        .flat_map(str::chars)
        .collect();
    let boards = squares.chunks(64).take_while(|board| board.contains(&'K'));
    lines(boards.zip(1..).map(|(board, game)| {
        let side = match (in_check(board, 'K'), in_check(board, 'k')) {
            (true, _) => "white",
            (_, true) => "black",
            _ => "no",
        };
        format!("Game #{game}: {side} king is in check.")
    }))
}

fn main() {
    stress::main(generate, reference);
}
