use common::{Dir, Pos, Pose, Rect};
use proptest::prelude::*;

use crate::{any_dir, pos_within, seeded};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn turns_rotate_the_step(dir in any_dir()) {
        let (x, y) = dir.offset().xy();
        prop_assert_eq!(dir.right().offset().xy(), (y, -x));
        prop_assert_eq!(dir.left().offset().xy(), (-y, x));
        prop_assert_eq!(dir.back().offset().xy(), (-x, -y));
        prop_assert_eq!(Dir::from_letter(dir.to_string().parse().unwrap()), Some(dir));
    }

    #[test]
    fn positions_are_vectors(a in pos_within(-99..99), b in pos_within(-99..99)) {
        prop_assert_eq!(a + b - b, a);
        prop_assert_eq!(Pos::from_xy(a.xy().0, a.xy().1), a);
        prop_assert_eq!(a.manhattan(b) as i64, (a - b).row.abs() + (a - b).col.abs());
        prop_assert_eq!(a.neighbours().map(|next| next.manhattan(a)), [1; 4]);
    }

    #[test]
    fn a_robot_that_walks_a_square_is_back(pos in pos_within(-99..99), dir in any_dir()) {
        let start = Pose::new(pos, dir);
        for turn in [Pose::turned_left, Pose::turned_right] {
            prop_assert_eq!((0..4).fold(start, |robot, _| turn(robot.advanced())), start);
            prop_assert_eq!(turn(turn(start)).ahead(), start.behind());
        }
    }

    #[test]
    fn a_rectangle_holds_the_shortest_paths_between_its_corners(
        a in pos_within(-4..4), b in pos_within(-4..4), pos in pos_within(-5..5),
    ) {
        let on_the_way = a.manhattan(pos) + pos.manhattan(b) == a.manhattan(b);
        prop_assert_eq!(Rect::spanning(a, b).contains(pos), on_the_way);
    }
}
