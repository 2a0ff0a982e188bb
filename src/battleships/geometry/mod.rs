//! The board, and places on it.
//!
//! People name a [`Cell`] by row and column. The code numbers it as a [`Square`], in the padded
//! layout of a chess program's mailbox: rows lie a *stride* apart, which leaves at least one unused
//! column, so a step to the side never leads into the next row.

mod cell;

use std::ops::{Index, IndexMut};

pub use cell::Cell;
pub(crate) use cell::row_label;

/// The rows and columns of the largest board.
pub(crate) const LARGEST_SIDE: usize = 100;
/// The rows and columns of the largest *small* board, whose squares all fit 128 bits.
pub(super) const SMALL_SIDE: usize = 10;
/// All small boards have this stride. Which games a seed gives there depends on it.
pub(super) const SMALL_STRIDE: usize = SMALL_SIDE + 1;

/// The number of a cell on one [`Grid`]. Squares sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u16);

impl Square {
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The square that is `distance` later in reading order. It may be off the board.
    #[inline]
    pub fn forward(self, distance: usize) -> Self {
        Self(self.0.wrapping_add(distance as u16))
    }

    /// The square that is `distance` earlier. Before the first square, it wraps to far off the board.
    #[inline]
    pub fn back(self, distance: usize) -> Self {
        Self(self.0.wrapping_sub(distance as u16))
    }
}

/// The direction of a line of squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Axis {
    #[default]
    Across,
    Down,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Across, Self::Down];

    #[inline]
    pub fn down_if(is_down: bool) -> Self {
        if is_down { Self::Down } else { Self::Across }
    }

    #[inline]
    pub fn other(self) -> Self {
        Self::down_if(self == Self::Across)
    }

    /// The distance from a square to the next along this axis, where rows lie `stride` apart.
    #[inline]
    pub fn step(self, stride: usize) -> usize {
        if self == Self::Down { stride } else { 1 }
    }
}

/// Lets a table be indexed by a [`Square`] or an [`Axis`].
macro_rules! indexes_slices {
    ($key:ty, $index:expr) => {
        impl<T> Index<$key> for [T] {
            type Output = T;

            #[inline]
            fn index(&self, key: $key) -> &T {
                &self[$index(key)]
            }
        }

        impl<T> IndexMut<$key> for [T] {
            #[inline]
            fn index_mut(&mut self, key: $key) -> &mut T {
                &mut self[$index(key)]
            }
        }
    };
}
indexes_slices!(Square, Square::index);
indexes_slices!(Axis, |axis| axis as usize);

/// The squares on which a ship lies. The *bow* is the first in reading order. A ship of one cell
/// lies across.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hull {
    length: u8,
    pub axis: Axis,
    pub bow: Square,
}

impl Hull {
    #[inline]
    pub fn new(length: usize, axis: Axis, bow: Square) -> Self {
        Self { length: length as u8, axis, bow }
    }

    #[inline]
    pub fn length(self) -> usize {
        self.length.into()
    }

    /// The positions of a ship that cover this square. Some may stick out of the board.
    pub fn all_through(square: Square, length: usize, stride: usize) -> impl Iterator<Item = Self> {
        Axis::BOTH.into_iter().take(length).flat_map(move |axis| {
            (0..length)
                .map(move |back| Self::new(length, axis, square.back(back * axis.step(stride))))
        })
    }

    /// Its last square, where rows lie `stride` apart.
    #[inline]
    pub fn stern(self, stride: usize) -> Square {
        self.bow.forward(self.length().saturating_sub(1) * self.axis.step(stride))
    }

    /// Its squares from bow to stern, where rows lie `stride` apart.
    #[inline]
    pub fn squares(self, stride: usize) -> impl DoubleEndedIterator<Item = Square> + Clone {
        let step = self.axis.step(stride);
        (0..self.length()).map(move |along| self.bow.forward(along * step))
    }
}

/// The squares around a ship that no other may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Halo {
    None,
    /// The squares that share a side with the ship.
    Sides,
    /// Those squares, and the ones at its four corners.
    Full,
}

impl Halo {
    /// Whether two ships, each given by its bow and its stern, may lie on one board.
    #[inline]
    pub fn allows_ships(
        self,
        [bow, stern]: [Cell; 2],
        [other_bow, other_stern]: [Cell; 2],
    ) -> bool {
        let rows =
            bow.row.saturating_sub(other_stern.row) + other_bow.row.saturating_sub(stern.row);
        let columns = bow.column.saturating_sub(other_stern.column)
            + other_bow.column.saturating_sub(stern.column);
        self.allows(rows, columns)
    }

    /// Whether cells of two ships may lie this many rows and columns apart.
    #[inline]
    pub fn allows(self, rows: usize, columns: usize) -> bool {
        match self {
            Self::None => rows + columns > 0,
            Self::Sides => rows + columns > 1,
            Self::Full => rows > 1 || columns > 1,
        }
    }
}

/// The shape of a board, and the numbering of its squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    pub stride: usize,
}

impl Grid {
    /// The largest small board.
    pub(super) const SMALL: Self = Self::new(SMALL_SIDE, SMALL_SIDE);

    pub const fn new(rows: usize, columns: usize) -> Self {
        let is_small = rows <= SMALL_SIDE && columns <= SMALL_SIDE;
        Self { rows, columns, stride: if is_small { SMALL_STRIDE } else { columns + 1 } }
    }

    pub fn is_small(self) -> bool {
        self.longer_side() <= SMALL_SIDE
    }

    pub fn is_square(self) -> bool {
        self.rows == self.columns
    }

    pub fn longer_side(self) -> usize {
        self.rows.max(self.columns)
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.rows * self.columns
    }

    /// The length of a table that any of its squares may index.
    pub fn table_length(self) -> usize {
        self.rows * self.stride
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns
    }

    #[inline]
    pub fn square(self, cell: Cell) -> Square {
        Square::new(cell.row * self.stride + cell.column)
    }

    #[inline]
    pub fn cell(self, square: Square) -> Cell {
        // Dividing 32 bits is quicker than dividing 64.
        let (index, stride) = (u32::from(square.0), self.stride as u32);
        Cell { row: (index / stride) as usize, column: (index % stride) as usize }
    }

    /// How many cells come before this square in reading order.
    #[inline]
    pub fn rank(self, square: Square) -> usize {
        let Cell { row, column } = self.cell(square);
        row * self.columns + column
    }

    /// A cell's distance from the nearer of the top and bottom, and from the nearer side.
    pub fn depths(self, Cell { row, column }: Cell) -> [usize; 2] {
        [row.min(self.rows - 1 - row), column.min(self.columns - 1 - column)]
    }

    /// All cells in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.rows)
            .flat_map(move |row| (0..self.columns).map(move |column| Cell { row, column }))
    }

    /// All squares in reading order.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        self.cells().map(move |cell| self.square(cell))
    }

    /// The ship from one end to the other, if these are cells of the board in one line.
    pub fn hull_between(self, one_end: Cell, other_end: Cell) -> Option<Hull> {
        let (bow, stern) = (one_end.min(other_end), one_end.max(other_end));
        let (rows, columns) = (bow.row.abs_diff(stern.row), bow.column.abs_diff(stern.column));
        let is_straight = self.contains(bow) && self.contains(stern) && rows.min(columns) == 0;
        is_straight
            .then(|| Hull::new(1 + rows + columns, Axis::down_if(rows > 0), self.square(bow)))
    }

    /// The cells of a ship's bow and stern.
    pub fn ends(self, hull: Hull) -> [Cell; 2] {
        [self.cell(hull.bow), self.cell(hull.stern(self.stride))]
    }

    /// The number of positions of a ship on the empty board.
    pub fn positions(self, length: usize) -> usize {
        let places = |side: usize| (side + 1).saturating_sub(length);
        let down = if length > 1 { self.columns * places(self.rows) } else { 0 };
        self.rows * places(self.columns) + down
    }

    /// Every position of a ship on the empty board, by bow.
    pub fn hulls(self, length: usize) -> impl Iterator<Item = Hull> {
        self.cells().flat_map(move |bow| {
            let fits = move |axis: &Axis| match axis {
                Axis::Across => bow.column + length <= self.columns,
                Axis::Down => length > 1 && bow.row + length <= self.rows,
            };
            let hull = move |axis| Hull::new(length, axis, self.square(bow));
            Axis::BOTH.into_iter().filter(fits).map(hull)
        })
    }
}
