//! Readers that work inside `input!`: types after the colon, and values after `with`.

mod codes;
mod dice;
mod grids;

use std::io::BufRead;

use proconio::source::{Readable, RuntimeReadable, Source};

pub use self::codes::Codes;
pub use self::dice::{dice_in_order, dice_showing};
pub use self::grids::{char_grid, token_grid, CharGrid};
use crate::pos::Pos;

/// The next token. `wanted` names it, for when the input has ended.
#[inline]
pub(crate) fn token<'a, R: BufRead, S: Source<R>>(source: &'a mut S, wanted: &str) -> &'a str {
    match source.next_token() {
        Some(token) => token,
        None => panic!("reached the end of input before the next {}", wanted),
    }
}

impl Readable for Pos {
    type Output = Pos;

    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Pos {
        Pos::new(
            <i64 as Readable>::read(source),
            <i64 as Readable>::read(source),
        )
    }
}

/// In `input!`, reads `row col` counted from 1, as a [`Pos`] counted from 0.
///
/// ```
/// # use common::{Pos, Pos1, Reader};
/// proconio::input! { from Reader::new("1 3  1 3".as_bytes()), a: Pos1, b: Pos }
/// assert_eq!((a, b), (Pos::new(0, 2), Pos::new(1, 3)));
/// ```
#[derive(Debug)]
pub enum Pos1 {}

impl Readable for Pos1 {
    type Output = Pos;

    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Pos {
        <Pos as Readable>::read(source) - Pos::new(1, 1)
    }
}

/// In `input!`, reads `x y`, with north as +y, as a [`Pos`].
///
/// ```
/// # use common::{Dir, Reader, Xy};
/// proconio::input! { from Reader::new("3 4 N".as_bytes()), pos: Xy, dir: Dir }
/// assert_eq!((pos + dir).xy(), (3, 5));
/// ```
#[derive(Debug)]
pub enum Xy {}

impl Readable for Xy {
    type Output = Pos;

    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Pos {
        Pos::from_xy(
            <i64 as Readable>::read(source),
            <i64 as Readable>::read(source),
        )
    }
}

/// After `with`, reads `count` values into a vector, as `[T; count]` does for a type. O(count).
///
/// ```
/// # use common::{times, Dir, Reader};
/// let source = Reader::new("2 N W".as_bytes());
/// proconio::input! { from source, n: usize, dirs: with times(n, Dir::LETTERS) }
/// assert_eq!(dirs, [Dir::North, Dir::West]);
/// ```
pub fn times<T: RuntimeReadable + Clone>(
    count: usize,
    each: T,
) -> impl RuntimeReadable<Output = Vec<T::Output>> {
    Times { count, each }
}

struct Times<T> {
    count: usize,
    each: T,
}

impl<T: RuntimeReadable + Clone> RuntimeReadable for Times<T> {
    type Output = Vec<T::Output>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Self::Output {
        // The vector grows as values arrive, so a wild count ends at the end of input.
        let mut values = Vec::new();
        for _ in 0..self.count {
            values.push(self.each.clone().read(source));
        }
        values
    }
}
