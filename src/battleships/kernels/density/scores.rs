//! The density map of a board of any size, in which the work of a shot hardly grows with the board.
//!
//! Each free square has a *score*: its density and its tie rank in one number. A blocked square lowers
//! only the scores within a ship's length of it. And since no score ever rises, the next shot is the
//! next square that has the last one's score. Only if there is none is the whole board searched.

use super::runs::HitRuns;
use crate::battleships::bitboard::Bitboard;
use crate::battleships::geometry::{Axis, Grid, Square};
use crate::battleships::hunters::density::{DensityMap, Fits, TIE_RANKS, tie_rank};
use crate::battleships::knowledge::Afloat;
use crate::battleships::{Cell, Rules};
use crate::simd::{Isa, Vector, vectorized};

/// The number of zeros before the board in a table. As many follow it, so no line leaves the table.
const MARGIN: usize = 10_240;
/// The length of a table. It is a power of two, so a remainder by it spares a bounds check.
const TABLE: usize = 1 << 15;

#[repr(align(64))]
struct Table<T>([T; TABLE]);

/// For each axis, the free squares before and after a square.
type Room = [[u8; 2]; 2];

pub(super) struct ScoreMap<I> {
    isa: I,
    grid: Grid,
    /// The number of squares, rounded up to whole vectors.
    length: usize,
    /// A blocked square scores 0, and any other square more.
    scores: Box<Table<u16>>,
    /// A count is exact if it is below `radius`. Otherwise it is only known to be at least that.
    rooms: Box<Table<Room>>,
    /// Scratch space for [`Self::discount`].
    bows: Box<Table<u16>>,
    /// The last shot, and the score that it had.
    last: (usize, u16),
    runs: HitRuns<Bitboard>,
    /// [`Fits`] times [`TIE_RANKS`], continued beyond the longest line.
    fits: [u32; 256],
    /// The ships that the scores count.
    afloat: Afloat,
    /// The longest of those ships covers squares up to this far from any one of its own.
    radius: u8,
    /// `scores`, `rooms` and `afloat` on the empty board.
    at_first: (Vec<u16>, Vec<Room>, Afloat),
}

/// Whether every square's score fits 16 bits.
pub(in super::super) fn fits_scores(rules: &Rules) -> bool {
    (2 * rules.ship_cells() as u32 + 1) * TIE_RANKS < u16::MAX.into()
}

impl<I: Isa> ScoreMap<I> {
    const LANES: usize = Vector::<I, u16>::LANES;

    pub fn new(isa: I, rules: &Rules) -> Self {
        let (grid, afloat, mut fits) = (rules.grid(), Afloat::of(rules.fleet()), Fits([0; _]));
        let length = grid.table_length().next_multiple_of(Self::LANES);
        let (mut scores, mut rooms) = (vec![0; length], vec![Room::default(); length]);
        fits.recount(&afloat, grid.longer_side());
        for cell @ Cell { row, column } in grid.cells() {
            let (index, right, below) =
                (grid.square(cell).index(), grid.columns - 1 - column, grid.rows - 1 - row);
            let density = fits.covering(column, 1, right) + fits.covering(row, 1, below);
            scores[index] = (density * TIE_RANKS) as u16 + u16::from(tie_rank(cell, rules)) + 1;
            rooms[index] = [[column as u8, right as u8], [row as u8, below as u8]];
        }
        Self {
            isa,
            grid,
            length,
            scores: Box::new(Table([0; TABLE])),
            rooms: Box::new(Table([Room::default(); TABLE])),
            bows: Box::new(Table([0; TABLE])),
            last: (0, u16::MAX),
            runs: HitRuns::new(grid),
            fits: [0; 256],
            afloat,
            radius: 0,
            at_first: (scores, rooms, afloat),
        }
    }

    #[inline(always)]
    fn load(&self, table: &Table<u16>, at: usize) -> Vector<I, u16> {
        Vector::load(self.isa, &table.0[at.min(TABLE - Self::LANES)..])
    }

    /// Subtracts the positions of this many ships of one length from all scores.
    #[inline(never)]
    fn discount(&mut self, length: usize, ships: usize) {
        vectorized!(self.isa, {
            let worth = Vector::splat(self.isa, ships as u16 * TIE_RANKS as u16);
            for step in [1, self.grid.stride] {
                for vector in 0..self.length / Self::LANES {
                    let at = MARGIN + vector * Self::LANES;
                    let mut least = self.load(&self.scores, at);
                    for along in 1..length {
                        least = least.min(self.load(&self.scores, at + along * step));
                    }
                    worth.only_where(!least.is_zero()).store(&mut self.bows.0[at..]);
                }
                for vector in 0..self.length / Self::LANES {
                    let at = MARGIN + vector * Self::LANES;
                    let mut lowered = self.load(&self.scores, at);
                    for along in 0..length {
                        lowered -= self.load(&self.bows, at - along * step);
                    }
                    lowered.store(&mut self.scores.0[at..]);
                }
            }
        });
    }

    /// The first square from `first` on that has this score.
    #[inline(always)]
    fn find(&self, mut first: usize, score: u16) -> Option<usize> {
        while first < self.length {
            match self.load(&self.scores, MARGIN + first).equals(score).bits() {
                0 => first += Self::LANES,
                lanes => return Some(first + lanes.trailing_zeros() as usize),
            }
        }
        None
    }

    /// The first square with the highest score, and that score.
    #[inline(always)]
    fn highest(&self) -> (usize, u16) {
        // Each lane keeps its highest score, and the square that first had it.
        let (mut highest, mut squares) = (Vector::zero(self.isa), Vector::zero(self.isa));
        let mut next = Vector::from_fn(self.isa, |lane| lane as u16);
        for vector in 0..self.length / Self::LANES {
            let higher = highest.max(self.load(&self.scores, MARGIN + vector * Self::LANES));
            squares = higher.equals(highest).select(squares, next);
            (highest, next) = (higher, next + Self::LANES as u16);
        }
        let score = highest.highest();
        (usize::from(!(!squares).only_where(highest.equals(score)).highest()), score)
    }
}

impl<I: Isa> DensityMap for ScoreMap<I> {
    type Set = Bitboard;

    #[inline]
    fn longest_line(&self) -> usize {
        self.grid.longer_side()
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.scores.0[MARGIN..][..self.length].copy_from_slice(&self.at_first.0);
        self.rooms.0[MARGIN..][..self.length].copy_from_slice(&self.at_first.1);
        (self.afloat, self.last) = (self.at_first.2, (self.length, u16::MAX));
    }

    #[inline(always)]
    fn block(&mut self, square: Square) {
        let (scores, rooms) = (&mut self.scores.0, &mut self.rooms.0);
        let centre = (MARGIN + square.index()) % TABLE;
        // The positions through the centre that end before the square at `distance`, plus a constant.
        let short_of = |distance: u8, other_room: u8| {
            self.fits[usize::from(distance + 1 + other_room)] - self.fits[usize::from(distance)]
        };
        for (axis, step) in [(0, 1), (1, self.grid.stride)] {
            let [before, after] = rooms[centre][axis];
            let through = [short_of(before + 1, after), short_of(after + 1, before)];
            for distance in 1..self.radius + 1 {
                let offset = usize::from(distance) * step;
                for (side, at, other_room) in
                    [(0, centre - offset, after), (1, centre + offset, before)]
                {
                    let lost = through[side].saturating_sub(short_of(distance, other_room));
                    scores[at % TABLE] -= lost as u16;
                    let towards_centre = &mut rooms[at % TABLE][axis][1 - side];
                    *towards_centre = (*towards_centre).min(distance - 1);
                }
            }
        }
        scores[centre] = 0;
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
        self.radius = (afloat.lengths() | 2).ilog2() as u8 - 1;
        let mut short_enough = 0;
        for line in 1..=self.grid.longer_side() + usize::from(self.radius) {
            short_enough += afloat.count(line) as u32 * TIE_RANKS;
            self.fits[line + 1] = self.fits[line] + short_enough;
        }
    }

    #[inline(always)]
    fn room(&self, square: Square, axis: Axis) -> [usize; 2] {
        self.rooms.0[(MARGIN + square.index()) % TABLE][axis].map(usize::from)
    }

    #[inline(always)]
    fn densest(&mut self, _: &Fits) -> Square {
        // On a board of a few vectors the last score is mostly gone, and a wrong guess costs more.
        let may_go_on = self.length > 10 * Self::LANES;
        let (square, score) = self.last;
        self.last = match if may_go_on { self.find(square, score) } else { None } {
            Some(square) => (square, score),
            None => self.highest(),
        };
        Square::new(self.last.0)
    }

    #[inline(always)]
    fn note_open_hits(&mut self, open: &Bitboard) {
        self.runs.catch_up(open);
    }

    #[inline(always)]
    fn hits_beside(&self, _: &Bitboard, square: Square, axis: Axis) -> [usize; 2] {
        self.runs.beside(square, axis)
    }
}
