//! All that matters of a game so far on a small board: a sufficient statistic of the replies.

use crate::battleships::Cell;
use crate::battleships::bitboard::{Bitboard, SmallBoard, SquareSet};
use crate::battleships::geometry::{Axis, Grid, SMALL_SIDE, SMALL_STRIDE, Square};
use crate::battleships::knowledge::Knowledge;
use crate::rng::mix;

/// One more than the longest ship.
pub(in crate::battleships) const LENGTHS: usize = SMALL_SIDE + 1;

/// The layouts that agree with this are exactly those that agree with all the replies, in their
/// order: a sinking limits its ship to the hits before it, and no ship afloat is all hits.
#[derive(Clone)]
pub(in crate::battleships) struct Evidence {
    pub grid: Grid,
    /// Ships do not touch.
    pub apart: bool,
    /// Sinkings are announced.
    pub announces: bool,
    pub possible: SmallBoard,
    pub open: SmallBoard,
    /// The ships afloat, by length.
    pub afloat: [u8; LENGTHS],
    /// For each sunk ship whose squares are in doubt, the sets of open hits that may be its own.
    pub wrecks: Vec<Vec<SmallBoard>>,
}

/// One of the eight ways to turn or mirror a board.
#[derive(Clone, Copy)]
pub(in crate::battleships) struct Symmetry {
    grid: Grid,
    /// Bit 0 mirrors the rows, bit 1 the columns, and bit 2 then swaps them.
    way: u8,
}

impl Symmetry {
    fn mirror(self, Cell { row, column }: Cell) -> Cell {
        let mirror = |at, length, bit| if self.way & bit == 0 { at } else { length - 1 - at };
        Cell { row: mirror(row, self.grid.rows, 1), column: mirror(column, self.grid.columns, 2) }
    }

    fn swap(self, cell: Cell) -> Cell {
        if self.way & 4 == 0 { cell } else { Cell { row: cell.column, column: cell.row } }
    }

    fn apply(self, squares: SmallBoard) -> SmallBoard {
        let image = |square| Grid::SMALL.square(self.swap(self.mirror(Grid::SMALL.cell(square))));
        squares.squares().map(image).collect()
    }

    pub fn undo(self, square: Square) -> Square {
        Grid::SMALL.square(self.mirror(self.swap(Grid::SMALL.cell(square))))
    }
}

impl Evidence {
    pub fn of(known: &Knowledge) -> Self {
        let open = SmallBoard::of(&known.open);
        let open_part = |line: &Bitboard| SmallBoard::of(line) & open;
        Self {
            grid: known.grid,
            apart: known.rules.keeps_ships_apart(),
            announces: known.rules.announces_sinkings(),
            possible: SmallBoard::of(&known.possible),
            open,
            afloat: std::array::from_fn(|length| known.afloat.count(length) as u8),
            wrecks: known
                .wrecks
                .iter()
                .map(|lines| lines.iter().map(open_part).collect())
                .collect(),
        }
    }

    /// The evidence, turned to the lowest of its images if it is such as recurs.
    pub fn standard(known: &Knowledge) -> (Self, Symmetry) {
        let mut evidence = Self::of(known);
        let symmetry = |way| Symmetry { grid: known.grid, way };
        if !evidence.recurs() {
            return (evidence, symmetry(0));
        }
        let board = SmallBoard::of(&known.board);
        let (open, ruled_out) = (evidence.open, board - evidence.possible);
        let image = |way| (symmetry(way).apply(open), symmetry(way).apply(ruled_out), way);
        let (open, ruled_out, way) = (1..8).map(image).fold(image(0), Ord::min);
        (evidence.open, evidence.possible) = (open, board - ruled_out);
        (evidence, symmetry(way))
    }

    /// Whether it is early enough to be met again in other games.
    pub fn recurs(&self) -> bool {
        self.wrecks.is_empty() && self.possible.len() + 32 >= self.grid.area()
    }

    /// The samples to spend on it. Positions near the start are few and cached, so they get more.
    pub fn effort(&self, usual: usize) -> usize {
        usual << (self.possible.len().saturating_sub(80) / 3).min(5)
    }

    #[inline]
    pub fn shortest_beyond_one(&self) -> Option<usize> {
        self.lengths().find(|&length| length > 1)
    }

    /// The lengths afloat, shortest first and each once.
    #[inline]
    pub fn lengths(&self) -> impl DoubleEndedIterator<Item = usize> {
        (1..LENGTHS).filter(|&length| self.afloat[length] > 0)
    }

    pub fn fingerprint(&self) -> u64 {
        [self.possible.0, self.open.0].as_flattened().iter().fold(0, |hash, word| mix(hash ^ word))
    }

    /// By axis, the bows from which a ship afloat could lie if it were the only one.
    pub(super) fn allowed_bows(&self, length: usize) -> [SmallBoard; 2] {
        let mut bows = (self.possible | self.open).bows_by_axis(length);
        for axis in Axis::BOTH {
            let step = axis.step(SMALL_STRIDE);
            if self.announces {
                bows[axis] -= self.open.bows(length, axis);
            }
            if self.apart {
                bows[axis] -= self.open << step | self.open >> (length * step);
            }
        }
        bows
    }
}
