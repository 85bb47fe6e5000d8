use std::collections::{BTreeMap, BTreeSet};

use common::{BitGrid, Grid, Plane, Pos, Regions};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{any_dir, assert_panics, pos_within, seeded};

/// A grid, and the same cells in a map.
fn grid_and_twin(values: u8) -> impl Strategy<Value = (Grid<u8>, BTreeMap<Pos, u8>)> {
    (0..16usize, 0..16usize).prop_flat_map(move |(height, width)| {
        vec(0..values, height * width).prop_map(move |cells| {
            let pos = |index| Pos::new((index / width) as i64, (index % width) as i64);
            let twin = (0..cells.len()).map(pos).zip(cells.clone()).collect();
            (Grid::from_cells(height, width, cells), twin)
        })
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_grid_is_a_map(
        (mut grid, mut twin) in grid_and_twin(100),
        pos in pos_within(-2..17),
        dir in any_dir(),
    ) {
        prop_assert!(grid.positions().eq(twin.keys().copied()));
        prop_assert_eq!(grid.get(pos), twin.get(&pos));
        prop_assert_eq!(grid.get_mut(pos), twin.get_mut(&pos));
        let on_grid = |pos: &Pos| twin.contains_key(pos);
        prop_assert!(grid.neighbours(pos).eq(pos.neighbours().into_iter().filter(on_grid)));
        let Pos { row, col } = dir.offset();
        let line = (1..).map(|far| pos + Pos::new(far * row, far * col));
        prop_assert!(grid.ray(pos, dir).eq(line.take_while(on_grid)));
    }

    #[test]
    fn finding_misses_nothing((grid, twin) in grid_and_twin(100), below in 0..4u8) {
        let expected: Vec<Pos> = twin.keys().copied().filter(|pos| twin[pos] < below).collect();
        prop_assert_eq!(grid.find(|&value| value < below), expected.first().copied());
        prop_assert!(grid.find_all(|&value| value < below).eq(expected));
    }

    #[test]
    fn regions_are_what_spreading_labels_gives((grid, twin) in grid_and_twin(2)) {
        let mut first_cell: BTreeMap<Pos, Pos> = twin.keys().map(|&pos| (pos, pos)).collect();
        let mut before = BTreeMap::new();
        while before != first_cell {
            before = first_cell.clone();
            for (pos, first) in &mut first_cell {
                let around = pos.neighbours().into_iter();
                let joined = around.filter(|next| twin.get(next) == twin.get(pos));
                *first = joined.map(|next| before[&next]).fold(*first, Ord::min);
            }
        }
        let firsts: BTreeSet<Pos> = first_cell.values().copied().collect();
        let regions = Regions::of(&grid);
        prop_assert_eq!(regions.sizes().len(), firsts.len());
        for (&pos, first) in &first_cell {
            prop_assert_eq!(regions.label_at(pos), firsts.range(..first).count());
            let size = first_cell.values().filter(|other| *other == first).count();
            prop_assert_eq!(regions.size_at(pos), size);
        }
    }

    #[test]
    fn a_plane_is_a_map(
        writes in vec((pos_within(-20..20), 1..9u8), 0..20),
        probe in pos_within(-99..99),
    ) {
        let (mut plane, mut twin) = (Plane::new(0), BTreeMap::new());
        for (pos, value) in writes {
            plane[pos] += value;
            *twin.entry(pos).or_insert(0) += value;
        }
        prop_assert!(plane.filled().eq(twin.iter().map(|(&pos, value)| (pos, value))));
        prop_assert_eq!(plane[probe], twin.get(&probe).copied().unwrap_or(0));
    }

    #[test]
    fn a_bit_grid_is_a_grid_of_bools(
        height in 0..45usize,
        width in 0..45usize,
        steps in vec((pos_within(-2..46), proptest::option::of(any_dir())), 0..40),
    ) {
        let (mut bits, mut twin) = (BitGrid::new(height, width), Grid::new(height, width, false));
        let mut insert = |pos| twin.get_mut(pos).is_some_and(|cell| !std::mem::replace(cell, true));
        for (pos, dir) in steps {
            match dir {
                None => prop_assert_eq!(bits.insert(pos), insert(pos)),
                Some(dir) => {
                    let mut end = pos;
                    while insert(end + dir) {
                        end = end + dir;
                    }
                    prop_assert_eq!(bits.fill_ray(pos, dir), end);
                }
            }
        }
        prop_assert_eq!(bits.to_grid(), twin);
    }
}

#[test]
fn a_column_never_wraps_into_another_row() {
    let mut grid = Grid::new(3, 4, 0);
    assert_panics(
        || grid[Pos::new(0, 4)],
        "row 0, column 4 (counted from 0) is outside the 3 x 4 grid",
    );
    assert_panics(|| grid[Pos::new(1, -1)] = 1, "row 1, column -1");
}

#[test]
fn a_grid_must_have_its_cells() {
    assert_panics(
        || Grid::from_cells(2, 2, vec![0; 3]),
        "3 cells do not make a 2 x 2 grid",
    );
    assert_panics(|| Grid::new(usize::MAX, 2, 0), "too many cells");
}
