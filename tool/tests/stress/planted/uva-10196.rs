//! The bug: a king's own pieces do not shield it.

fn in_check(rows: &[&str], king: char) -> bool {
    let at = rows.concat().find(king).unwrap() as i32;
    let enemy = |down: i32, right: i32| {
        let piece = rows
            .get((at / 8 + down) as usize)?
            .chars()
            .nth((at % 8 + right) as usize)?;
        let is_enemy = piece != '.' && piece.is_uppercase() != king.is_uppercase();
        is_enemy.then(|| piece.to_ascii_lowercase())
    };
    let forward = if king == 'K' { -1 } else { 1 };
    let mut offsets = (-2..=2_i32).flat_map(|down| (-2..=2_i32).map(move |right| (down, right)));
    offsets.any(|(down, right)| {
        let first = (1..8).find_map(|k| Some((enemy(k * down, k * right)?, k)));
        match (down * down + right * right, first) {
            (1, Some(('r' | 'q', _))) | (2, Some(('b' | 'q', _))) | (5, Some(('n', 1))) => true,
            (2, Some(('p', 1))) => down == forward,
            _ => false,
        }
    })
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let rows: Vec<&str> = input.split_whitespace().collect();
    for (board, game) in rows[..rows.len() - 8].chunks(8).zip(1..) {
        let checked = [('K', "white"), ('k', "black")]
            .into_iter()
            .find(|side| in_check(board, side.0));
        println!(
            "Game #{game}: {} king is in check.",
            checked.map_or("no", |side| side.1)
        );
    }
}
