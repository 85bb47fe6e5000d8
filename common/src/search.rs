//! Breadth-first search.

use std::collections::{HashSet, VecDeque};
use std::hash::Hash;

/// Every state that `moves` can reach from `starts`, nearest first, with its number of moves.
///
/// It is lazy, so `find` stops it, even among infinitely many states.
/// O(moves tried) expected time, and O(states seen) memory.
///
/// ```
/// // From 1 to 10, by doubling or adding one.
/// let mut reached = common::bfs([1], |&n| [n * 2, n + 1]);
/// assert_eq!(reached.find(|&(n, _)| n == 10), Some((10, 4)));
/// ```
pub fn bfs<S, Next>(
    starts: impl IntoIterator<Item = S>,
    mut moves: impl FnMut(&S) -> Next,
) -> impl Iterator<Item = (S, usize)>
where
    S: Clone + Eq + Hash,
    Next: IntoIterator<Item = S>,
{
    let mut seen = HashSet::new();
    let mut queue: VecDeque<(S, usize)> = (starts.into_iter())
        .filter(|start| seen.insert(start.clone()))
        .map(|start| (start, 0))
        .collect();
    std::iter::from_fn(move || {
        let (state, distance) = queue.pop_front()?;
        for next in moves(&state) {
            if seen.insert(next.clone()) {
                queue.push_back((next, distance + 1));
            }
        }
        Some((state, distance))
    })
}
