//! The bug: the robot turns at most twice before a step.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = input.split_whitespace();
    loop {
        let [height, _, steps] = [(); 3].map(|()| words.next().unwrap().parse::<usize>().unwrap());
        if height == 0 {
            return;
        }
        let rows: Vec<&str> = words.by_ref().take(height).collect();
        let at = rows.concat().find(char::is_alphabetic).unwrap();
        let dir = "NESW".find(&rows.concat()[at..=at]).unwrap();
        let mut path = vec![(at / rows[0].len(), at % rows[0].len(), dir)];
        let (row, col, dir) = loop {
            let (row, col, dir) = *path.last().unwrap();
            if path.len() > steps {
                break (row, col, dir);
            }
            let step = |turns: usize| {
                let dir = (dir + turns) % 4;
                let row = row.checked_add_signed([-1, 0, 1, 0][dir])?;
                let col = col.checked_add_signed([0, 1, 0, -1][dir])?;
                (rows.get(row)?.get(col..=col)? != "#").then_some((row, col, dir))
            };
            let next = (0..=2).find_map(step).unwrap_or((row, col, (dir + 2) % 4));
            if let Some(tail) = path.iter().position(|&pose| pose == next) {
                break path[tail + (steps - tail) % (path.len() - tail)];
            }
            path.push(next);
        };
        println!("{} {} {}", row + 1, col + 1, &"NESW"[dir..=dir]);
    }
}
