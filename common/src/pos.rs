//! Cells of the plane, and rectangles of them.

use std::fmt;
use std::ops::{Add, Sub};

use crate::dir::Dir;

/// A cell, or the offset between two. Rows grow southward and columns eastward.
///
/// Both are signed, so a step off a grid is a position like any other. Positions sort in reading
/// order. In `input!`, `Pos` reads `row col`; see also [`Pos1`](crate::Pos1) and [`Xy`](crate::Xy).
///
/// ```
/// # use common::{Dir, Pos};
/// assert_eq!(Pos::new(0, 5) + Dir::North, Pos::new(-1, 5));
/// assert_eq!(Pos::new(3, 4) - Pos::new(1, 1), Pos::new(2, 3));
/// assert_eq!(Pos::ORIGIN.to_string(), "(0, 0)");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    /// Grows southward.
    pub row: i64,
    /// Grows eastward.
    pub col: i64,
}

impl Pos {
    /// Row 0, column 0: a grid's top left cell.
    pub const ORIGIN: Pos = Pos::new(0, 0);

    /// The cell in this row and column.
    ///
    /// ```
    /// # use common::Pos;
    /// assert_eq!(Pos::new(1, 2), Pos { row: 1, col: 2 });
    /// ```
    #[inline]
    pub const fn new(row: i64, col: i64) -> Pos {
        Pos { row, col }
    }

    /// The cell at (x, y), where east is +x and north is +y. Its row is −y.
    ///
    /// ```
    /// # use common::{Dir, Pos};
    /// assert_eq!(Pos::from_xy(3, 4) + Dir::North, Pos::from_xy(3, 5));
    /// ```
    pub const fn from_xy(x: i64, y: i64) -> Pos {
        Pos::new(-y, x)
    }

    /// The (x, y) of this cell: the inverse of [`from_xy`](Pos::from_xy).
    ///
    /// ```
    /// # use common::{Dir, Pos};
    /// assert_eq!((Pos::ORIGIN + Dir::North).xy(), (0, 1));
    /// ```
    pub const fn xy(self) -> (i64, i64) {
        (self.col, -self.row)
    }

    /// The four cells that share a side with this one, clockwise from north.
    ///
    /// ```
    /// # use common::Pos;
    /// assert_eq!(Pos::ORIGIN.neighbours()[1], Pos::new(0, 1));
    /// ```
    #[inline]
    pub fn neighbours(self) -> [Pos; 4] {
        Dir::ALL.map(|dir| self + dir)
    }

    /// The number of steps along rows and columns to `other`.
    ///
    /// ```
    /// # use common::Pos;
    /// assert_eq!(Pos::new(1, 1).manhattan(Pos::new(-2, 3)), 5);
    /// ```
    pub fn manhattan(self, other: Pos) -> u64 {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }
}

impl Add for Pos {
    type Output = Pos;

    #[inline]
    fn add(self, offset: Pos) -> Pos {
        Pos::new(self.row + offset.row, self.col + offset.col)
    }
}

impl Add<Dir> for Pos {
    type Output = Pos;

    #[inline]
    fn add(self, dir: Dir) -> Pos {
        self + dir.offset()
    }
}

impl Sub for Pos {
    type Output = Pos;

    #[inline]
    fn sub(self, other: Pos) -> Pos {
        Pos::new(self.row - other.row, self.col - other.col)
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

/// A rectangle of cells: the walls of a room that needs no [`Grid`](crate::Grid).
///
/// ```
/// # use common::{Pos, Rect};
/// let room = Rect::spanning(Pos::from_xy(1, 1), Pos::from_xy(5, 4));
/// assert!(room.contains(Pos::from_xy(5, 1)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    top_left: Pos,
    bottom_right: Pos,
}

impl Rect {
    /// The smallest rectangle that holds both cells, which may be any two opposite corners.
    ///
    /// ```
    /// # use common::{Pos, Rect};
    /// let (a, b) = (Pos::new(0, 3), Pos::new(2, 0));
    /// assert_eq!(Rect::spanning(a, b), Rect::spanning(b, a));
    /// ```
    pub fn spanning(a: Pos, b: Pos) -> Rect {
        Rect {
            top_left: Pos::new(a.row.min(b.row), a.col.min(b.col)),
            bottom_right: Pos::new(a.row.max(b.row), a.col.max(b.col)),
        }
    }

    /// Whether `pos` is one of its cells. The corners are.
    ///
    /// ```
    /// # use common::{Pos, Rect};
    /// let room = Rect::spanning(Pos::new(1, 1), Pos::new(3, 3));
    /// assert!(room.contains(Pos::new(3, 3)) && !room.contains(Pos::new(0, 1)));
    /// ```
    #[inline]
    pub fn contains(self, pos: Pos) -> bool {
        (self.top_left.row..=self.bottom_right.row).contains(&pos.row)
            && (self.top_left.col..=self.bottom_right.col).contains(&pos.col)
    }

    /// Its top left and bottom right cells.
    ///
    /// ```
    /// # use common::{Pos, Rect};
    /// let room = Rect::spanning(Pos::new(0, 3), Pos::new(2, 0));
    /// assert_eq!(room.corners(), (Pos::ORIGIN, Pos::new(2, 3)));
    /// ```
    pub fn corners(self) -> (Pos, Pos) {
        (self.top_left, self.bottom_right)
    }
}
