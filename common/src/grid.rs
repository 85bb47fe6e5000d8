//! A rectangle of values, indexed by position.

use std::fmt;
use std::iter::successors;
use std::ops::{Index, IndexMut};

use crate::dir::Dir;
use crate::pos::Pos;

/// A rectangle of values in one flat vector, with [`Pos::ORIGIN`] at the top left.
///
/// Read one with [`char_grid`](crate::char_grid), [`token_grid`](crate::token_grid) or
/// [`Codes::grid`](crate::Codes::grid). `{}` prints a row a line with nothing between the cells,
/// and `{:#}` with spaces.
///
/// # Panics
/// Indexing panics outside the grid. Both axes are checked: a column never wraps to the next row.
///
/// ```
/// # use common::{Grid, Pos};
/// let mut grid = Grid::new(2, 3, 0);
/// grid[Pos::new(1, 2)] = 7;
/// assert_eq!(format!("{}", grid), "000\n007");
/// assert_eq!(format!("{:#}", grid), "0 0 0\n0 0 7");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    height: usize,
    width: usize,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `fill` in every cell. O(cells).
    ///
    /// # Panics
    /// If the number of cells overflows.
    ///
    /// ```
    /// # use common::Grid;
    /// assert_eq!(Grid::new(1, 3, '.').to_string(), "...");
    /// ```
    #[inline]
    pub fn new(height: usize, width: usize, fill: T) -> Self
    where
        T: Clone,
    {
        Self::from_cells(height, width, vec![fill; area(height, width)])
    }

    /// A grid of these cells, given in reading order.
    ///
    /// # Panics
    /// If there are not `height * width` of them.
    ///
    /// ```
    /// # use common::Grid;
    /// assert_eq!(Grid::from_cells(2, 2, vec![1, 2, 3, 4]).to_string(), "12\n34");
    /// ```
    #[inline]
    pub fn from_cells(height: usize, width: usize, cells: Vec<T>) -> Self {
        assert!(
            cells.len() == area(height, width),
            "{} cells do not make a {} x {} grid",
            cells.len(),
            height,
            width
        );
        Grid {
            height,
            width,
            cells,
        }
    }

    /// The number of rows.
    ///
    /// ```
    /// assert_eq!(common::Grid::new(2, 3, 0).height(), 2);
    /// ```
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    ///
    /// ```
    /// assert_eq!(common::Grid::new(2, 3, 0).width(), 3);
    /// ```
    pub fn width(&self) -> usize {
        self.width
    }

    /// All values, in reading order.
    ///
    /// ```
    /// assert_eq!(common::Grid::new(2, 3, 5).cells().iter().sum::<i32>(), 30);
    /// ```
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// Whether `pos` is on the grid.
    ///
    /// ```
    /// # use common::{Grid, Pos};
    /// assert!(!Grid::new(2, 3, 0).contains(Pos::new(0, 3)));
    /// ```
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        // A negative coordinate becomes a huge one.
        (pos.row as u64) < self.height as u64 && (pos.col as u64) < self.width as u64
    }

    /// The value at `pos`, or `None` off the grid.
    ///
    /// ```
    /// # use common::{Grid, Pos};
    /// let grid = Grid::new(2, 3, '.');
    /// assert_eq!(grid.get(Pos::new(1, 2)), Some(&'.'));
    /// assert_eq!(grid.get(Pos::new(1, -1)), None);
    /// ```
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.index_of(pos).map(|index| &self.cells[index])
    }

    /// The value at `pos` to change, or `None` off the grid.
    ///
    /// ```
    /// # use common::{Grid, Pos};
    /// let mut grid = Grid::new(1, 2, 0);
    /// *grid.get_mut(Pos::ORIGIN).unwrap() += 1;
    /// assert_eq!(grid.cells(), [1, 0]);
    /// ```
    #[inline]
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        self.index_of(pos).map(move |index| &mut self.cells[index])
    }

    /// Every position, in reading order. The grid may be changed meanwhile.
    ///
    /// ```
    /// # use common::Grid;
    /// let mut grid = Grid::new(2, 2, 0);
    /// for pos in grid.positions() {
    ///     grid[pos] = pos.row + pos.col;
    /// }
    /// assert_eq!(grid.cells(), [0, 1, 1, 2]);
    /// ```
    pub fn positions(&self) -> impl Iterator<Item = Pos> {
        let (height, width) = (self.height as i64, self.width as i64);
        (0..height).flat_map(move |row| (0..width).map(move |col| Pos::new(row, col)))
    }

    /// The first position, in reading order, whose value is `wanted`. O(cells).
    ///
    /// ```
    /// # use common::{Grid, Pos};
    /// let grid = Grid::from_cells(2, 2, vec![1, 3, 4, 6]);
    /// assert_eq!(grid.find(|value| value % 2 == 0), Some(Pos::new(1, 0)));
    /// ```
    pub fn find(&self, wanted: impl Fn(&T) -> bool) -> Option<Pos> {
        self.find_all(wanted).next()
    }

    /// Every position, in reading order, whose value is `wanted`. O(cells).
    ///
    /// ```
    /// # use common::{Grid, Pos};
    /// let grid = Grid::from_cells(2, 2, vec![1, 2, 3, 5]);
    /// assert!(grid.find_all(|&value| value > 2).eq([Pos::new(1, 0), Pos::new(1, 1)]));
    /// ```
    pub fn find_all<'a>(
        &'a self,
        wanted: impl Fn(&T) -> bool + 'a,
    ) -> impl Iterator<Item = Pos> + 'a {
        const BLOCK: usize = 64;
        let mut next = 0;
        std::iter::from_fn(move || loop {
            // A test with no early exit compiles to vector instructions, and skips a whole block.
            if next % BLOCK == 0 {
                let blocks = self.cells[next..].chunks_exact(BLOCK);
                let is_barren =
                    |block: &&[T]| !block.iter().fold(false, |any, cell| any | wanted(cell));
                next += BLOCK * blocks.take_while(is_barren).count();
            }
            let (index, cell) = (next, self.cells.get(next)?);
            next += 1;
            if wanted(cell) {
                return Some(Pos::new(
                    (index / self.width) as i64,
                    (index % self.width) as i64,
                ));
            }
        })
    }

    /// Those of the four neighbours of `pos` that are on the grid, clockwise from north.
    ///
    /// ```
    /// # use common::{Grid, Pos};
    /// assert_eq!(Grid::new(3, 3, 0).neighbours(Pos::ORIGIN).count(), 2);
    /// ```
    pub fn neighbours(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        let shape = self.shape();
        IntoIterator::into_iter(pos.neighbours()).filter(move |&next| shape.contains(next))
    }

    /// The cells met going from `pos` toward `dir`, up to the edge. `pos` itself is left out.
    ///
    /// ```
    /// # use common::{Dir, Grid, Pos};
    /// let ray: Vec<Pos> = Grid::new(1, 3, 0).ray(Pos::ORIGIN, Dir::East).collect();
    /// assert_eq!(ray, [Pos::new(0, 1), Pos::new(0, 2)]);
    /// ```
    pub fn ray(&self, pos: Pos, dir: Dir) -> impl Iterator<Item = Pos> {
        let shape = self.shape();
        successors(Some(pos + dir), move |&pos| Some(pos + dir))
            .take_while(move |&pos| shape.contains(pos))
    }

    /// A grid of the same size, with `convert` applied to each value. O(cells).
    ///
    /// ```
    /// # use common::Grid;
    /// let walls = Grid::from_cells(1, 2, vec!['.', '#']).map(|&cell| cell == '#');
    /// assert_eq!(walls.cells(), [false, true]);
    /// ```
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid::from_cells(
            self.height,
            self.width,
            self.cells.iter().map(convert).collect(),
        )
    }

    /// The size alone, for iterators that do not borrow the grid. It allocates nothing.
    fn shape(&self) -> Grid<()> {
        Grid {
            height: self.height,
            width: self.width,
            cells: Vec::new(),
        }
    }

    #[inline]
    fn index_of(&self, pos: Pos) -> Option<usize> {
        if self.contains(pos) {
            Some(pos.row as usize * self.width + pos.col as usize)
        } else {
            None
        }
    }
}

#[inline]
pub(crate) fn area(height: usize, width: usize) -> usize {
    height
        .checked_mul(width)
        .expect("the grid has too many cells")
}

#[cold]
#[track_caller]
fn off_the_grid(pos: Pos, height: usize, width: usize) -> ! {
    panic!(
        "row {}, column {} (counted from 0) is outside the {} x {} grid",
        pos.row, pos.col, height, width
    )
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, pos: Pos) -> &T {
        match self.index_of(pos) {
            Some(index) => &self.cells[index],
            None => off_the_grid(pos, self.height, self.width),
        }
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        match self.index_of(pos) {
            Some(index) => &mut self.cells[index],
            None => off_the_grid(pos, self.height, self.width),
        }
    }
}

impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, cell) in self.cells.iter().enumerate() {
            match index % self.width {
                0 if index > 0 => f.write_str("\n")?,
                1.. if f.alternate() => f.write_str(" ")?,
                _ => {}
            }
            cell.fmt(f)?;
        }
        Ok(())
    }
}
