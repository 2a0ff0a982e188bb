//! The map behind `density`: the free squares around every square, and from them its density.

use crate::battleships::bitboard::{Bitboard, SquareSet};
use crate::battleships::geometry::{Axis, Grid, Halo, Square};
use crate::battleships::knowledge::Afloat;
use crate::battleships::{Cell, Rules};

/// The positions of the ships afloat that fit a line, indexed by its length plus one. A ship of one
/// cell counts both across and down, which raises all squares alike.
#[derive(Clone, Copy)]
pub(in crate::battleships) struct Fits(pub [u32; 256]);

impl Fits {
    #[inline(always)]
    pub fn recount(&mut self, afloat: &Afloat, longest_line: usize) {
        let mut short_enough = 0;
        for line in 1..longest_line + 1 {
            short_enough += afloat.count(line) as u32;
            self.0[line + 1] = self.0[line] + short_enough;
        }
    }

    /// The positions that cover all of `span` squares, given the free squares on either side.
    #[inline(always)]
    pub fn covering(&self, before: usize, span: usize, after: usize) -> u32 {
        // No line is that long, but the remainder spares a bounds check.
        let fit = |index: usize| self.0[index % 256];
        fit(before + span + after + 1) + fit(span - 1) - fit(before + span) - fit(span + after)
    }
}

/// How many ranks [`tie_rank`] has.
pub(in crate::battleships) const TIE_RANKS: u32 = 4;

/// Breaks ties. Where ships touch, shots on one colour of a chessboard leave the fewest gaps for
/// the smallest ship. Where they do not, the halos of other ships push ships towards the edges.
pub(in crate::battleships) fn tie_rank(Cell { row, column }: Cell, rules: &Rules) -> u8 {
    let on_edge = |at, length| u8::from(at == 0 || at + 1 == length);
    match rules.halo() == Halo::Full {
        false => 2 * u8::from((row + column) % 2 == 0) + u8::from(row > column),
        true => on_edge(row, rules.grid().rows) + on_edge(column, rules.grid().columns),
    }
}

/// The densities of one game's squares. A square is *free* until it is blocked as holding no ship afloat.
pub(in crate::battleships) trait DensityMap {
    type Set: SquareSet;
    /// With the plain map the hunter takes no shortcut either, so that tests can compare the two.
    const IS_PLAIN: bool = false;

    /// The longest line for which the map needs [`Fits`].
    fn longest_line(&self) -> usize;

    /// Frees the whole board.
    fn clear(&mut self);

    fn block(&mut self, square: Square);

    /// Takes note that the ships afloat have changed, and `fits` with them.
    fn reweigh(&mut self, fits: &Fits, afloat: &Afloat);

    /// The free squares before and after a free square. A count may be cut short at any number
    /// that no ship afloat could use up.
    fn room(&self, square: Square, axis: Axis) -> [usize; 2];

    /// The first square with the highest density, by [`tie_rank`] among equals.
    fn densest(&mut self, fits: &Fits) -> Square;

    /// The positions that cover a free square.
    #[inline(always)]
    fn density(&self, square: Square, fits: &Fits) -> u32 {
        let [left, right] = self.room(square, Axis::Across);
        let [up, down] = self.room(square, Axis::Down);
        fits.covering(left, 1, right) + fits.covering(up, 1, down)
    }

    /// Lets the map prepare for [`Self::hits_beside`].
    fn note_open_hits(&mut self, _open: &Self::Set) {}

    /// The open hits in an unbroken line before and after an untried square.
    fn hits_beside(&self, open: &Self::Set, square: Square, axis: Axis) -> [usize; 2] {
        open.run_lengths(square, axis)
    }
}

/// The map for any board and fleet. A blocked square changes only its own row and column.
pub(in crate::battleships) struct PlainMap {
    grid: Grid,
    free: Bitboard,
    /// For each square and axis, the free squares before and after.
    room: Box<[[[u8; 2]; 2]]>,
    /// The `free` and `room` of the empty board.
    at_first: (Bitboard, Box<[[[u8; 2]; 2]]>),
    tie_ranks: Box<[u8]>,
    /// For each square, its density and tie rank in one number. It is out of date where `stale`.
    scores: Box<[i32]>,
    stale: Bitboard,
}

impl PlainMap {
    pub fn new(rules: &Rules) -> Self {
        let (grid, length) = (rules.grid(), rules.grid().table_length());
        let (mut room, mut tie_ranks) = (vec![[[0; 2]; 2]; length], vec![0; length]);
        for cell in grid.cells() {
            let to_edges = |at: usize, length: usize| [at as u8, (length - 1 - at) as u8];
            let index = grid.square(cell).index();
            room[index] = [to_edges(cell.column, grid.columns), to_edges(cell.row, grid.rows)];
            tie_ranks[index] = tie_rank(cell, rules);
        }
        Self {
            grid,
            free: Bitboard::full(grid),
            room: room.clone().into(),
            at_first: (Bitboard::full(grid), room.into()),
            tie_ranks: tie_ranks.into(),
            scores: vec![0; length].into(),
            stale: Bitboard::full(grid),
        }
    }
}

impl DensityMap for PlainMap {
    type Set = Bitboard;
    const IS_PLAIN: bool = true;

    fn longest_line(&self) -> usize {
        self.grid.longer_side()
    }

    fn clear(&mut self) {
        self.free.clone_from(&self.at_first.0);
        self.room.copy_from_slice(&self.at_first.1);
    }

    fn block(&mut self, square: Square) {
        self.free.remove(square);
        self.scores[square] = 0;
        for axis in Axis::BOTH {
            let ([before, after], step) = (self.room[square][axis], axis.step(self.grid.stride));
            for between in 0..before {
                let earlier = square.back((usize::from(between) + 1) * step);
                self.room[earlier][axis][1] = between;
                self.stale.insert(earlier);
            }
            for between in 0..after {
                let later = square.forward((usize::from(between) + 1) * step);
                self.room[later][axis][0] = between;
                self.stale.insert(later);
            }
        }
    }

    fn reweigh(&mut self, _: &Fits, _: &Afloat) {
        self.stale.clone_from(&self.free);
    }

    #[inline]
    fn room(&self, square: Square, axis: Axis) -> [usize; 2] {
        self.room[square][axis].map(usize::from)
    }

    fn densest(&mut self, fits: &Fits) -> Square {
        self.stale &= &self.free;
        for square in self.stale.squares() {
            let score = self.density(square, fits) * TIE_RANKS + u32::from(self.tie_ranks[square]);
            self.scores[square] = score as i32;
        }
        self.stale.clear();
        let highest = self.scores.iter().copied().max();
        Square::new(self.scores.iter().position(|&score| Some(score) == highest).unwrap_or(0))
    }
}
