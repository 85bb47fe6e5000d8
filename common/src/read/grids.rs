//! Grids of characters and of tokens.

use std::io::BufRead;
use std::marker::PhantomData;

use proconio::source::{Readable, RuntimeReadable, Source};

use super::{times, token};
use crate::grid::{area, Grid};

/// After `with`, reads a grid whose rows are words, with one character for each cell. O(cells).
///
/// # Panics
/// Reading panics if a row is missing, or is not `width` characters long.
///
/// ```
/// # use common::{char_grid, Pos, Reader};
/// proconio::input! { from Reader::new("..#\n#..".as_bytes()), maze: with char_grid(2, 3) }
/// assert_eq!(maze[Pos::new(1, 0)], '#');
/// ```
pub fn char_grid(height: usize, width: usize) -> CharGrid {
    CharGrid {
        height,
        width,
        alphabet: None,
    }
}

/// The reader that [`char_grid`] returns.
///
/// ```
/// # use common::{char_grid, Reader};
/// proconio::input! { from Reader::new(".#".as_bytes()), maze: with char_grid(1, 2).only(".#") }
/// assert_eq!(maze.cells(), ['.', '#']);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct CharGrid {
    height: usize,
    width: usize,
    alphabet: Option<&'static str>,
}

impl CharGrid {
    /// Makes reading panic on a character that is not in `alphabet`.
    ///
    /// ```should_panic
    /// # use common::{char_grid, Reader};
    /// // unknown cell `?` in row 1 of the grid: expected one of .#
    /// let source = Reader::new(".?".as_bytes());
    /// proconio::input! { from source, maze: with char_grid(1, 2).only(".#") }
    /// ```
    #[must_use]
    pub fn only(self, alphabet: &'static str) -> CharGrid {
        CharGrid {
            alphabet: Some(alphabet),
            ..self
        }
    }
}

impl RuntimeReadable for CharGrid {
    type Output = Grid<char>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Grid<char> {
        // The bytes that are a whole, allowed character. Rows of these take the fast path.
        let mut plain = [false; 256];
        match self.alphabet {
            Some(alphabet) => alphabet
                .bytes()
                .for_each(|byte| plain[byte as usize] = byte < 128),
            None => plain[..128].fill(true),
        }
        // A wild size must end at the end of input, not in a failed allocation.
        let mut cells = Vec::with_capacity(area(self.height, self.width).min(1 << 22));
        for row in 1..=self.height {
            let text = token(source, "row of the grid");
            let before = cells.len();
            if text
                .bytes()
                .fold(true, |all, byte| all & plain[byte as usize])
            {
                cells.extend(text.bytes().map(char::from));
            } else {
                cells.extend(text.chars().inspect(|&cell| match self.alphabet {
                    Some(alphabet) if !alphabet.contains(cell) => panic!(
                        "unknown cell `{}` in row {} of the grid: expected one of {}",
                        cell, row, alphabet
                    ),
                    _ => {}
                }));
            }
            let found = cells.len() - before;
            assert!(
                found == self.width,
                "row {} of the grid has {} cells, and needs {}",
                row,
                found,
                self.width
            );
        }
        Grid::from_cells(self.height, self.width, cells)
    }
}

/// After `with`, reads a grid with a `T` for each cell, such as a table of numbers. O(cells).
///
/// ```
/// # use common::{token_grid, Pos, Reader};
/// proconio::input! { from Reader::new("1 20\n3 4".as_bytes()), map: with token_grid::<u32>(2, 2) }
/// assert_eq!(map[Pos::new(0, 1)], 20);
/// ```
pub fn token_grid<T: Readable>(
    height: usize,
    width: usize,
) -> impl RuntimeReadable<Output = Grid<T::Output>> {
    GridOf {
        height,
        width,
        cell: ByType::<T>(PhantomData),
    }
}

pub(super) struct GridOf<T> {
    pub(super) height: usize,
    pub(super) width: usize,
    pub(super) cell: T,
}

impl<T: RuntimeReadable + Clone> RuntimeReadable for GridOf<T> {
    type Output = Grid<T::Output>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Self::Output {
        let cells = times(area(self.height, self.width), self.cell).read(source);
        Grid::from_cells(self.height, self.width, cells)
    }
}

/// A type's reader, as a value.
struct ByType<T>(PhantomData<T>);

// Deriving would ask for `T: Clone`, which proconio's markers are not.
impl<T> Clone for ByType<T> {
    fn clone(&self) -> Self {
        ByType(PhantomData)
    }
}

impl<T: Readable> RuntimeReadable for ByType<T> {
    type Output = T::Output;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> T::Output {
        T::read(source)
    }
}
