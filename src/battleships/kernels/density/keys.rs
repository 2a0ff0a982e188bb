//! The density map of a board of any size, in which the work of a shot hardly grows with the board.
//!
//! Each free square has a *key*: its density, its tie rank and its place in one number, so that the
//! highest key is the shot. A blocked square lowers only the keys within a ship's length of it. The
//! highest is found by a tournament of two levels, and only the blocks that changed play again.

use super::lines::Lines;
use crate::battleships::bitboard::{Bitboard, SquareSet};
use crate::battleships::geometry::{Axis, Grid, Square};
use crate::battleships::hunters::density::{DensityMap, Fits, TIE_RANKS, tie_rank};
use crate::battleships::knowledge::Afloat;
use crate::battleships::{Cell, Rules};
use crate::simd::{Isa, Vector, vectorized};

/// The low bits of a key count the squares backwards from this, so that the first of equals is highest.
const LAST_PLACE: u32 = (1 << 14) - 1;
const ONE_RANK: u32 = LAST_PLACE + 1;
const ONE_POSITION: u32 = TIE_RANKS * ONE_RANK;

const BLOCK: usize = 64;
/// The keys begin after so many zeros, and as many follow, so a line never leaves the table.
const MARGIN: usize = 160 * BLOCK;

/// As its length is a power of two, a remainder spares a bounds check.
#[repr(align(64))]
struct Table([u32; TABLE]);
const TABLE: usize = 1 << 15;

pub(super) struct KeyMap<I: Isa> {
    isa: I,
    grid: Grid,
    /// By square: its row and column.
    cells: Box<[[u8; 2]]>,
    /// A blocked square has 0.
    keys: Box<Table>,
    /// Room to work in.
    bows: Box<Table>,
    /// For each block of squares, the highest keys lane by lane. Those of `stale` are out of date.
    winners: Vec<Vector<I, u32>>,
    stale: [usize; 2],
    free: Lines,
    /// The open hits, in both forms.
    open: (Bitboard, Lines),
    /// The ships that the keys count.
    afloat: Afloat,
    /// How far from a square the longest of them reaches.
    reach: usize,
    /// `keys` and `afloat` on the empty board.
    at_first: (Vec<u32>, Afloat),
}

impl<I: Isa> KeyMap<I> {
    pub fn new(isa: I, rules: &Rules) -> Self {
        let (grid, afloat) = (rules.grid(), Afloat::of(rules.fleet()));
        let (length, mut fits) = (grid.table_length().next_multiple_of(BLOCK), Fits([0; _]));
        let (mut keys, mut cells) = (vec![0; length], vec![[0; 2]; length]);
        fits.recount(&afloat, grid.longer_side());
        for cell @ Cell { row, column } in grid.cells() {
            let index = grid.square(cell).index();
            let density = fits.covering(column, 1, grid.columns - 1 - column)
                + fits.covering(row, 1, grid.rows - 1 - row);
            keys[index] = density * ONE_POSITION
                + u32::from(tie_rank(cell, rules)) * ONE_RANK
                + (LAST_PLACE - index as u32);
            cells[index] = [row as u8, column as u8];
        }
        Self {
            isa,
            grid,
            cells: cells.into(),
            keys: Box::new(Table([0; TABLE])),
            bows: Box::new(Table([0; TABLE])),
            winners: vec![Vector::zero(isa); length / BLOCK],
            stale: [0, length],
            free: Lines::EMPTY,
            open: (Bitboard::empty(grid), Lines::EMPTY),
            afloat,
            reach: 0,
            at_first: (keys, afloat),
        }
    }

    #[inline(always)]
    fn cell(&self, square: Square) -> Cell {
        let [row, column] = self.cells[square];
        Cell { row: row.into(), column: column.into() }
    }

    /// Takes the positions of so many ships of this length out of all keys.
    #[inline(never)]
    fn discount(&mut self, length: usize, ships: usize) {
        vectorized!(self.isa, {
            let (isa, keys, bows) = (self.isa, &mut self.keys.0, &mut self.bows.0);
            let vectors =
                (MARGIN..MARGIN + self.grid.table_length()).step_by(Vector::<I, u32>::LANES);
            let worth = Vector::splat(isa, ships as u32 * ONE_POSITION);
            for step in Axis::BOTH.map(|axis| axis.step(self.grid.stride)) {
                for at in vectors.clone() {
                    let mut least = Vector::load(isa, &keys[at..]);
                    for along in 1..length {
                        least = least.min(Vector::load(isa, &keys[at + along * step..]));
                    }
                    worth.only_where(!least.is_zero()).store(&mut bows[at..]);
                }
                for at in vectors.clone() {
                    let mut lowered = Vector::load(isa, &keys[at..]);
                    for along in 0..length {
                        lowered -= Vector::load(isa, &bows[at - along * step..]);
                    }
                    lowered.store(&mut keys[at..]);
                }
            }
        });
    }
}

impl<I: Isa> DensityMap for KeyMap<I> {
    type Set = Bitboard;

    #[inline]
    fn longest_line(&self) -> usize {
        self.grid.longer_side()
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.keys.0[MARGIN..][..self.at_first.0.len()].copy_from_slice(&self.at_first.0);
        self.afloat = self.at_first.1;
        self.free.fill(self.grid);
    }

    #[inline(always)]
    fn block(&mut self, square: Square, fits: &Fits) {
        let (cell, centre, keys) = (self.cell(square), MARGIN + square.index(), &mut self.keys.0);
        for axis in Axis::BOTH {
            let ([before, after], step) =
                (self.free.run_lengths(cell, axis), axis.step(self.grid.stride));
            let through = fits.0[before + after + 2];
            for distance in 1..=self.reach {
                // The positions that cover both squares. Beyond the free run this comes to 0.
                let lost = |room: usize, other_room: usize| {
                    let distance = distance.min(room + 1);
                    (through + fits.0[distance]
                        - fits.0[room + 1]
                        - fits.0[distance + 1 + other_room])
                        * ONE_POSITION
                };
                keys[(centre - distance * step) % TABLE] -= lost(before, after);
                keys[(centre + distance * step) % TABLE] -= lost(after, before);
            }
        }
        keys[centre % TABLE] = 0;
        self.free.toggle(cell);
        let reach = self.reach * self.grid.stride;
        self.stale = [
            self.stale[0].min(square.index().saturating_sub(reach)),
            self.stale[1].max(square.index() + reach + 1),
        ];
    }

    #[inline(always)]
    fn reweigh(&mut self, _: &Fits, afloat: &Afloat) {
        let mut length = 0;
        while let Some(longer) = self.afloat.shortest_beyond(length) {
            length = longer;
            if self.afloat.count(length) > afloat.count(length) {
                self.discount(length, self.afloat.count(length) - afloat.count(length));
            }
        }
        self.afloat = *afloat;
        self.reach = (afloat.lengths() | 2).ilog2() as usize - 1;
        self.stale = [0, self.grid.table_length()];
    }

    #[inline(always)]
    fn room(&self, square: Square, axis: Axis) -> [usize; 2] {
        self.free.run_lengths(self.cell(square), axis)
    }

    #[inline(always)]
    fn densest(&mut self, _: &Fits) -> Square {
        let [first, end] = std::mem::replace(&mut self.stale, [usize::MAX, 0]);
        // For a few blocks, a loop of a length that never changes is quicker.
        let changed =
            if self.winners.len() <= 6 { 0..6 } else { first / BLOCK..end.div_ceil(BLOCK) };
        let blocks = self.winners.iter_mut().zip(self.keys.0[MARGIN..].as_chunks::<BLOCK>().0);
        for (winner, keys) in blocks.take(changed.end).skip(changed.start) {
            *winner = Vector::load(self.isa, keys);
            for keys in keys.chunks_exact(Vector::<I, u32>::LANES).skip(1) {
                *winner = winner.max(Vector::load(self.isa, keys));
            }
        }
        let mut highest = Vector::zero(self.isa);
        for &winner in &self.winners {
            highest = highest.max(winner);
        }
        Square::new((!highest.highest() & LAST_PLACE) as usize)
    }

    #[inline(always)]
    fn note_open_hits(&mut self, open: &Bitboard) {
        let (noted, lines) = &mut self.open;
        noted.become_like(open, |square| {
            let [row, column] = self.cells[square];
            lines.toggle(Cell { row: row.into(), column: column.into() });
        });
    }

    #[inline(always)]
    fn hits_beside(&self, _: &Bitboard, square: Square, axis: Axis) -> [usize; 2] {
        self.open.1.run_lengths(self.cell(square), axis)
    }
}
