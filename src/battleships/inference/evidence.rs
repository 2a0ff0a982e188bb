//! All that matters of a game so far on a small board. It is a sufficient statistic of the replies.

use crate::battleships::bitboard::{Bitboard, SmallBoard, SquareSet};
use crate::battleships::geometry::{Axis, Grid, Halo, SMALL_SIDE, SMALL_STRIDE, Square};
use crate::battleships::knowledge::{Knowledge, Line, Wound, Wreck};
use crate::battleships::{Cell, Feedback};
use crate::rng::mix;
use crate::simd::set_bits;

/// The size of a table by length: one more than the longest ship on a small board.
pub(in crate::battleships) const LENGTHS: usize = SMALL_SIDE + 1;

/// The layouts that agree with this are exactly those that agree with all the replies, in their
/// order: a sinking limits its ship to the hits before it, and no ship afloat is all hits.
#[derive(Clone)]
pub struct Evidence {
    pub grid: Grid,
    pub halo: Halo,
    pub feedback: Feedback,
    /// Whether ships may not touch at all, not even at a corner.
    pub apart: bool,
    /// Whether sinkings are announced.
    pub announces: bool,
    /// The untried squares that may hold a ship.
    pub possible: SmallBoard,
    /// The hits that may belong to a ship afloat.
    pub open: SmallBoard,
    /// The number of ships afloat, by length.
    pub afloat: [u8; LENGTHS],
    /// A bit for each length that is afloat.
    length_bits: u64,
    /// A *wreck* is a sunk ship whose squares are in doubt. For each, the lines where it may lie.
    pub wrecks: Vec<Vec<WreckLine>>,
    /// The ships that are hit and afloat, under rules where each hit names its ship.
    pub wounds: Vec<Wound>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::battleships) struct WreckLine {
    /// The open hits that are the wreck's own if it lies on this line.
    pub hits: SmallBoard,
    /// The line's length, if the wreck is still counted among the ships afloat.
    pub afloat_as: Option<usize>,
}

/// One of the ways to turn or mirror a board: a square board has eight, and any other the first four.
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

    /// The images of some squares under all the symmetries of a board, by [`Self::way`].
    fn images(grid: Grid, squares: SmallBoard) -> [SmallBoard; 8] {
        let mut images = [SmallBoard::EMPTY; 8];
        for square in squares {
            for way in 0..8 {
                let symmetry = Self { grid, way };
                let cell = symmetry.swap(symmetry.mirror(Grid::SMALL.cell(square)));
                images[usize::from(way)].insert(Grid::SMALL.square(cell));
            }
        }
        images
    }

    /// The square of the real board that this square of the image stands for.
    pub fn undo(self, square: Square) -> Square {
        Grid::SMALL.square(self.mirror(self.swap(Grid::SMALL.cell(square))))
    }
}

impl Evidence {
    pub fn of(known: &Knowledge) -> Self {
        let open = SmallBoard::of(&known.open);
        let lines = |wreck: &Wreck<Bitboard>| {
            let line = |line: &Line<Bitboard>| WreckLine {
                hits: SmallBoard::of(&line.squares) & open,
                afloat_as: (!wreck.is_struck_off).then_some(line.length),
            };
            wreck.lines.iter().map(line).collect()
        };
        Self {
            grid: known.grid,
            halo: known.rules.halo(),
            feedback: known.rules.feedback(),
            apart: known.rules.halo() == Halo::Full,
            announces: known.rules.announces_sinkings(),
            possible: SmallBoard::of(&known.possible),
            open,
            afloat: std::array::from_fn(|length| known.afloat.count(length) as u8),
            length_bits: known.afloat.lengths() as u64,
            wrecks: known.wrecks.iter().map(lines).collect(),
            wounds: known.wounds.clone(),
        }
    }

    /// The evidence, and the symmetry that was applied to it. An opening is turned to the lowest of
    /// its images, so that all of them share one entry of the cache.
    pub fn canonical(known: &Knowledge) -> (Self, Symmetry) {
        let mut evidence = Self::of(known);
        let symmetry = |way| Symmetry { grid: known.grid, way };
        if !evidence.is_opening() {
            return (evidence, symmetry(0));
        }
        let board = SmallBoard::of(&known.board);
        let open = Symmetry::images(known.grid, evidence.open);
        let ruled_out = Symmetry::images(known.grid, board - evidence.possible);
        let image = |way| (open[usize::from(way)], ruled_out[usize::from(way)], way);
        let ways = if known.grid.is_square() { 8 } else { 4 };
        let (open, ruled_out, way) = (1..ways).map(image).fold(image(0), Ord::min);
        (evidence.open, evidence.possible) = (open, board - ruled_out);
        (evidence, symmetry(way))
    }

    /// Whether the position is early enough to recur in other games.
    pub fn is_opening(&self) -> bool {
        self.wrecks.is_empty()
            && self.wounds.is_empty()
            && self.possible.len() + 32 >= self.grid.area()
    }

    /// The length of the shortest ship afloat that has more than one square.
    #[inline]
    pub fn shortest_beyond_one(&self) -> Option<usize> {
        self.lengths().find(|&length| length > 1)
    }

    /// The lengths afloat, shortest first and each once.
    #[inline(always)]
    pub fn lengths(&self) -> impl Iterator<Item = usize> + use<> {
        set_bits(self.length_bits)
    }

    /// A hash of the board. It seeds the samples, and so decides the games of a seed.
    pub fn fingerprint(&self) -> u64 {
        [self.possible.0, self.open.0].as_flattened().iter().fold(0, |hash, word| mix(hash ^ word))
    }

    /// The bows, by axis, from which a ship afloat could cover open hits if it were the only ship.
    pub(super) fn wounded_bows(&self, length: usize) -> [SmallBoard; 2] {
        let mut bows = match self.wounds[..] {
            [] => (self.possible | self.open).bows_by_axis(length),
            _ => self.bows_of_named(length),
        };
        for axis in Axis::BOTH {
            let step = axis.step(SMALL_STRIDE);
            if self.announces {
                bows[axis] -= self.open.bows(length, axis);
            }
            if self.halo != Halo::None {
                bows[axis] -= self.open << step | self.open >> (length * step);
            }
        }
        bows
    }

    /// A wounded ship covers all the hits that named it, and no other.
    fn bows_of_named(&self, length: usize) -> [SmallBoard; 2] {
        let mut bows = [SmallBoard::EMPTY; 2];
        for Wound { span, .. } in self.wounds.iter().filter(|wound| wound.length == length) {
            let fitting = (self.possible | SmallBoard::hull(*span)).bows_by_axis(length);
            for axis in Axis::BOTH {
                let behind = |square| SmallBoard::bows_covering(square, length, axis);
                bows[axis] |= fitting[axis] & behind(span.bow) & behind(span.stern(SMALL_STRIDE));
            }
        }
        bows
    }
}
