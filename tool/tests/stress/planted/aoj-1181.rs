//! The bug: a die rolls toward the smallest face that it could, not the largest.

use std::collections::HashMap;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|n| n.parse::<i32>().unwrap());
    while let Some(count @ 1..) = numbers.next() {
        let mut piles: HashMap<(i32, i32), Vec<i32>> = HashMap::new();
        for _ in 0..count {
            let [mut top, mut front] = [(); 2].map(|()| numbers.next().unwrap());
            let mut at = (0, 0);
            loop {
                let height = |at| piles.get(&at).map_or(0, Vec::len);
                // Modulo 7, this is a die's cross product.
                let right = (3 * top * front * (top * top - front * front)).rem_euclid(7);
                let rolls = [
                    (front, (at.0, at.1 - 1), top),
                    (7 - front, (at.0, at.1 + 1), 7 - top),
                    (right, (at.0 + 1, at.1), front),
                    (7 - right, (at.0 - 1, at.1), front),
                ];
                let possible = rolls
                    .into_iter()
                    .filter(|r| r.0 >= 4 && height(r.1) < height(at));
                let Some(roll) = possible.min() else { break };
                (top, at, front) = (7 - roll.0, roll.1, roll.2);
            }
            piles.entry(at).or_default().push(top);
        }
        let showing = |face| {
            piles
                .values()
                .filter(|pile| pile.last() == Some(&face))
                .count()
        };
        println!(
            "{}",
            [1, 2, 3, 4, 5, 6]
                .map(|face| showing(face).to_string())
                .join(" ")
        );
    }
}
