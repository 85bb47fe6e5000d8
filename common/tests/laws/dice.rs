use std::collections::BTreeSet;

use common::{Dice, DiceError, Dir, Face, PlacedDice, Pos};
use proptest::array::uniform6;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::seeded;

/// The twin keeps each face's outward normal: x is east, y is north and z is up.
type Normal = (i8, i8, i8);
const NORMALS: [Normal; 6] = [
    (0, 0, 1),
    (0, -1, 0),
    (1, 0, 0),
    (-1, 0, 0),
    (0, 1, 0),
    (0, 0, -1),
];

/// Every die that rolling can make of this one.
fn by_rolling(dice: Dice) -> BTreeSet<Dice> {
    let mut found = BTreeSet::from([dice]);
    for _ in 0..6 {
        let rolled = found
            .iter()
            .flat_map(|dice| Dir::ALL.map(|dir| dice.rolled(dir)));
        found.extend(rolled.collect::<Vec<_>>());
    }
    found
}

fn with_repeats() -> impl Strategy<Value = Dice> {
    uniform6(0..4u8).prop_map(Dice::new)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn moves_are_rotations_of_space(moves in vec(0..6usize, 0..30)) {
        let mut die = PlacedDice::new(Pos::ORIGIN, Dice::new([0, 1, 2, 3, 4, 5]));
        let (mut normals, mut x, mut y) = (NORMALS, 0, 0);
        for choice in moves {
            die = match choice {
                4 => die.spun_clockwise(),
                5 => die.spun_anticlockwise(),
                roll => die.rolled(Dir::ALL[roll]),
            };
            normals = normals.map(|(x, y, z)| {
                [(x, z, -y), (z, y, -x), (x, -z, y), (-z, y, x), (y, -x, z), (-y, x, z)][choice]
            });
            x += [0, 1, 0, -1, 0, 0][choice];
            y += [1, 0, -1, 0, 0, 0][choice];
            prop_assert_eq!(Face::ALL.map(|face| normals[die[face]]), NORMALS);
            prop_assert_eq!(die.pos.xy(), (x, y));
        }
    }

    #[test]
    fn equality_up_to_rotation_is_reachability(
        dice in with_repeats(),
        faces in Just(Face::ALL).prop_shuffle(),
    ) {
        let shuffled = Dice::new(faces.map(|face| dice[face]));
        let reachable = by_rolling(dice);
        prop_assert_eq!(&dice.orientations().collect::<BTreeSet<_>>(), &reachable);
        prop_assert_eq!(dice.is_rotation_of(&shuffled), reachable.contains(&shuffled));
        prop_assert_eq!(Some(&dice.canonical()), reachable.first());
    }

    #[test]
    fn a_die_with_repeats_is_oriented_whenever_it_can_be(
        dice in with_repeats(),
        up in 0..4u8,
        left in 0..4u8,
    ) {
        let mut fitting = by_rolling(dice);
        fitting.retain(|dice| (dice[Face::Up], dice[Face::Left]) == (up, left));
        match dice.oriented((Face::Up, up), (Face::Left, left)) {
            Ok(turned) => prop_assert!(fitting.contains(&turned)),
            Err(_) => prop_assert!(fitting.is_empty()),
        }
    }
}

#[test]
fn the_standard_die_has_24_orientations_whose_opposite_faces_make_7() {
    let all: Vec<Dice> = Dice::STANDARD.orientations().collect();
    assert_eq!((all.len(), all[0]), (24, Dice::STANDARD));
    assert_eq!(BTreeSet::from_iter(&all).len(), 24);
    for dice in all {
        assert_eq!(
            Face::ALL.map(|face| dice[face] + dice[face.opposite()]),
            [7; 6]
        );
        for dir in Dir::ALL {
            assert_eq!(dice.rolled(dir)[Face::Down], dice[Face::toward(dir)]);
        }
    }
}

#[test]
fn any_two_faces_give_the_die_or_the_reason_why_not() {
    let all = by_rolling(Dice::STANDARD);
    let clues = || {
        Face::ALL
            .into_iter()
            .flat_map(|face| (0..=7).map(move |value| (face, value)))
    };
    for (face_a, a) in clues() {
        for (face_b, b) in clues() {
            let expected = match () {
                _ if face_a == face_b => Err(DiceError::SameFace),
                _ if face_a == face_b.opposite() => Err(DiceError::OppositeFaces),
                _ if a.min(b) < 1 || a.max(b) > 6 => Err(DiceError::NoSuchValue),
                _ if a == b => Err(DiceError::EqualValues),
                _ if a + b == 7 => Err(DiceError::OppositeValues),
                _ => Ok(*all
                    .iter()
                    .find(|dice| (dice[face_a], dice[face_b]) == (a, b))
                    .unwrap()),
            };
            assert_eq!(Dice::from_faces((face_a, a), (face_b, b)), expected);
        }
    }
}

#[test]
fn faces_need_not_be_copied_or_cloned() {
    struct Sticker(u8);
    let dice = Dice::STANDARD
        .map(Sticker)
        .rolled(Dir::West)
        .spun_clockwise();
    assert_eq!((dice[Face::Up].0, dice[Face::Front].0), (3, 6));
}

#[test]
fn the_drawings_in_the_docs_are_true() {
    let source = include_str!("../../src/dice/mod.rs");
    let drawing = source.split("```").nth(1).unwrap();
    let drawn: Vec<u8> = (drawing.split_whitespace())
        .filter_map(|word| word.parse().ok())
        .collect();

    let dice = Dice::STANDARD;
    let rolls = [&[dice][..], &Dir::ALL.map(|dir| dice.rolled(dir))].concat();
    let others = vec![
        dice.spun_clockwise(),
        dice.spun_anticlockwise(),
        dice.mirrored(),
    ];
    let mut expected = Vec::new();
    for row in [rolls, others] {
        for line in [
            &[Face::Back][..],
            &[Face::Left, Face::Up, Face::Right],
            &[Face::Front],
        ] {
            expected.extend(
                row.iter()
                    .flat_map(|dice| line.iter().map(|&face| dice[face])),
            );
        }
    }
    assert_eq!(drawn, expected);
}
