use common::{bfs, find_cycle, state_after, Cycle};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::seeded;

const STATES: usize = 40;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn skipping_laps_agrees_with_walking(next in vec(0..STATES, STATES), huge in any::<u64>()) {
        let step = |&state: &usize| next[state];
        let walk: Vec<usize> =
            std::iter::successors(Some(0), |state| Some(step(state))).take(150).collect();
        for (steps, &state) in (0..).zip(&walk) {
            prop_assert_eq!(state_after(0, steps, step), state);
        }

        let again = (1..).find(|&time| walk[..time].contains(&walk[time])).unwrap() as u64;
        let tail = walk.iter().position(|&state| state == walk[again as usize]).unwrap() as u64;
        let period = again - tail;
        prop_assert_eq!(find_cycle(0, step), Cycle { tail, period });
        for steps in [huge.max(tail), u64::MAX] {
            let same_time = tail + (steps - tail) % period;
            prop_assert_eq!(state_after(0, steps, step), walk[same_time as usize]);
        }
    }

    #[test]
    fn bfs_agrees_with_relaxing_edges(
        edges in vec(vec(0..STATES, 0..3), STATES),
        starts in vec(0..STATES, 0..4),
    ) {
        let mut expected: Vec<_> =
            (0..STATES).map(|state| starts.contains(&state).then_some(0)).collect();
        for distance in 0..STATES {
            for from in 0..STATES {
                if expected[from] == Some(distance) {
                    for &to in &edges[from] {
                        expected[to].get_or_insert(distance + 1);
                    }
                }
            }
        }

        let mut found = vec![None; STATES];
        let mut farthest = 0;
        for (state, distance) in bfs(starts, |&state| edges[state].clone()) {
            prop_assert!(distance >= farthest && found[state].is_none());
            (found[state], farthest) = (Some(distance), distance);
        }
        prop_assert_eq!(found, expected);
    }
}

#[test]
fn a_walk_that_never_repeats_takes_exactly_its_steps() {
    let mut calls = 0;
    let end = state_after(0, 1000, |&n| {
        calls += 1;
        n + 1
    });
    assert_eq!((end, calls), (1000, 1000));
}
