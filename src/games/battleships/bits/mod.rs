//! Sets of cells, a bit each.
//!
//! A cell's bit number is its *spot*. Rows lie [`Bits::STRIDE`] spots apart, which leaves at least
//! one unused column, so a shift by one never carries a cell into the next row.

mod operators;
mod small;

use std::array;
use std::hint::select_unpredictable;

use operators::Spots;
use small::{BESIDE, DIAGONAL, HULLS, ITSELF, LINES, nth_bit};

use super::{Cell, Ship};

/// The words that hold a board of up to 10, 32 and 100 cells a side.
pub(super) const SMALL: usize = 2;
pub(super) const MEDIUM: usize = 17;
pub(super) const LARGE: usize = 158;

/// Evaluates `$body` with the constant `$words` set to the fewest that hold a board of `$size`.
macro_rules! with_words {
    ($size:expr, $words:ident => $body:expr) => {{
        use $crate::games::battleships::bits::{Bits, LARGE, MEDIUM, SMALL};
        if $size <= Bits::<SMALL>::SIDE {
            const $words: usize = SMALL;
            $body
        } else if $size <= Bits::<MEDIUM>::SIDE {
            const $words: usize = MEDIUM;
            $body
        } else {
            const $words: usize = LARGE;
            $body
        }
    }};
}
pub(super) use with_words;

/// A set of cells in `W` words. `a - b` is the cells of `a` that are not in `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Bits<const W: usize>(pub [u64; W]);

impl<const W: usize> Default for Bits<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);
    /// The largest `side` with `side * (side + 1)` spots or fewer.
    pub const SIDE: usize = ((256 * W + 1).isqrt() - 1) / 2;
    pub const STRIDE: usize = Self::SIDE + 1;
    /// From a cell to the next across, and to the next down.
    pub const STEPS: [usize; 2] = [1, Self::STRIDE];
    pub const SPOTS: usize = 64 * W;

    #[inline(always)]
    pub fn spot(cell: Cell) -> usize {
        cell.row * Self::STRIDE + cell.column
    }

    #[inline(always)]
    pub fn cell(spot: usize) -> Cell {
        Cell { row: spot / Self::STRIDE, column: spot % Self::STRIDE }
    }

    pub fn board(size: usize) -> Self {
        Cell::all(size).map(Self::spot).collect()
    }

    #[inline(always)]
    pub fn ship(ship: Ship) -> Self {
        if W == SMALL {
            let hull = HULLS[usize::from(ship.length)][usize::from(ship.down)]
                [Self::spot(ship.bow()) % 128];
            return Self::split(hull);
        }
        ship.cells().map(Self::spot).collect()
    }

    /// This set if `keep`, and else the empty one, without a branch.
    #[inline(always)]
    pub fn only_if(self, keep: bool) -> Self {
        self & Self([u64::from(keep).wrapping_neg(); W])
    }

    #[inline(always)]
    fn around(spot: usize, table: &[Bits<SMALL>; 128], [near, far]: [usize; 2]) -> Self {
        if W == SMALL {
            return Self(array::from_fn(|word| table[spot % 128].0[word]));
        }
        let spots = [spot + near, spot + far, spot.wrapping_sub(near), spot.wrapping_sub(far)];
        spots.into_iter().filter(|&spot| spot < Self::SPOTS).collect()
    }

    #[inline(always)]
    pub fn only(spot: usize) -> Self {
        Self::around(spot, &ITSELF, [0, 0])
    }

    /// The four spots that share a side with this one. Some may be off the board.
    #[inline(always)]
    pub fn beside(spot: usize) -> Self {
        Self::around(spot, &BESIDE, Self::STEPS)
    }

    /// The four that share only a corner.
    #[inline(always)]
    pub fn diagonal(spot: usize) -> Self {
        Self::around(spot, &DIAGONAL, [Self::STRIDE - 1, Self::STRIDE + 1])
    }

    /// Any number may be asked about, also one that wrapped below 0.
    #[inline(always)]
    pub fn has(&self, spot: usize) -> bool {
        self.0.get(spot / 64).is_some_and(|word| word >> (spot % 64) & 1 == 1)
    }

    #[inline(always)]
    pub fn insert(&mut self, spot: usize) {
        // Writing one word of two would stall the next read of both.
        match W {
            SMALL => *self |= Self::only(spot),
            _ => self.0[spot / 64] |= 1 << (spot % 64),
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, spot: usize) {
        match W {
            SMALL => *self -= Self::only(spot),
            _ => self.0[spot / 64] &= !(1 << (spot % 64)),
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn meets(&self, other: Self) -> bool {
        !(*self & other).is_empty()
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        let mut count = 0;
        for word in &self.0 {
            count += word.count_ones() as usize;
        }
        count
    }

    /// The first spot in reading order.
    #[inline(always)]
    pub fn first(&self) -> Option<usize> {
        if W == SMALL {
            return (self.joined() != 0).then(|| self.joined().trailing_zeros() as usize);
        }
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.0[word].trailing_zeros() as usize)
    }

    /// The spot that has `rank` others before it, which must exist.
    #[inline(always)]
    pub fn nth(&self, mut rank: usize) -> usize {
        if W == SMALL {
            let beyond = rank.checked_sub(self.0[0].count_ones() as usize);
            let second = (64, self.0[1], beyond.unwrap_or(0));
            let (skipped, word, rank) =
                select_unpredictable(beyond.is_some(), second, (0, self.0[0], rank));
            return skipped + nth_bit(word, rank);
        }
        let mut word = 0;
        for bits in &self.0[..W - 1] {
            match rank.checked_sub(bits.count_ones() as usize) {
                Some(beyond) => (word, rank) = (word + 1, beyond),
                None => break,
            }
        }
        word * 64 + nth_bit(self.0[word], rank)
    }

    /// The spots in reading order.
    #[inline(always)]
    pub fn spots(self) -> Spots<W> {
        Spots::of(self)
    }

    /// These cells and all that share a side with one.
    #[inline(always)]
    pub fn widened(self) -> Self {
        self | self << 1 | self >> 1 | self << Self::STRIDE | self >> Self::STRIDE
    }

    /// All that shares only a corner with one of these cells.
    #[inline(always)]
    pub fn corners(self) -> Self {
        let sides = self << 1 | self >> 1;
        sides << Self::STRIDE | sides >> Self::STRIDE
    }

    /// These cells and all that share a side or a corner with one.
    #[inline(always)]
    pub fn with_halo(self) -> Self {
        let rows = self | self << 1 | self >> 1;
        rows | rows << Self::STRIDE | rows >> Self::STRIDE
    }

    /// The spots from which `length` cells, `step` apart, all lie in this set.
    #[inline(always)]
    pub fn bows(self, length: usize, step: usize) -> Self {
        let mut bows = self;
        for _ in 1..length {
            bows = self & bows >> step;
        }
        bows
    }

    /// The cells of this set that a ship of this length could cover within it.
    #[inline(always)]
    pub fn with_room_for(self, length: usize) -> Self {
        let mut roomy = Self::EMPTY;
        for step in Self::STEPS {
            let bows = self.bows(length, step);
            roomy |= (1..length).fold(bows, |hulls, _| bows | hulls << step);
        }
        roomy
    }

    /// How many cells in a row are in the set, before `spot` and after it.
    #[inline(always)]
    pub fn reach(&self, spot: usize, step: usize) -> [usize; 2] {
        if W == SMALL {
            let (line, cells) = (LINES[usize::from(step > 1)][11], self.joined());
            let before = (!(cells << (127 - spot) << step) & line.reverse_bits()).leading_zeros();
            let after = (!(cells >> spot >> step) & line).trailing_zeros();
            return [before as usize / step, after as usize / step];
        }
        let mut reach = [0, 0];
        while self.has(spot.wrapping_sub((reach[0] + 1) * step)) {
            reach[0] += 1;
        }
        while self.has(spot + (reach[1] + 1) * step) {
            reach[1] += 1;
        }
        reach
    }

    /// The first two words as one number. Small boards shift and scan quicker that way.
    #[inline(always)]
    pub fn joined(&self) -> u128 {
        u128::from(self.0[0]) | u128::from(self.0[1]) << 64
    }

    #[inline(always)]
    pub fn split(joined: u128) -> Self {
        Self(array::from_fn(|word| (joined >> (word % 2 * 64)) as u64))
    }

    /// The set that has at each spot what this one has `ahead` spots later.
    #[inline]
    fn slid(&self, ahead: isize) -> Self {
        let word = |at: isize| u128::from(self.0.get(at as usize).copied().unwrap_or(0));
        let pair = |at: isize| word(at) | word(at + 1) << 64;
        Self(array::from_fn(|at| (pair(at as isize + (ahead >> 6)) >> (ahead & 63)) as u64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_neighbourhoods<const W: usize>(size: usize) {
        assert_eq!(Bits::<W>::SIDE, size);
        let board = Bits::<W>::board(size);
        let edges = [0, 1, size / 2, size - 1];
        for centre in
            Cell::all(size).filter(|c| edges.contains(&c.row) && edges.contains(&c.column))
        {
            let within = |wanted: &[(usize, usize)]| -> Bits<W> {
                let apart =
                    |c: &Cell| (c.row.abs_diff(centre.row), c.column.abs_diff(centre.column));
                Cell::all(size)
                    .filter(|c| wanted.contains(&apart(c)))
                    .map(Bits::<W>::spot)
                    .collect()
            };
            let (spot, itself) = (Bits::<W>::spot(centre), within(&[(0, 0)]));
            assert_eq!(Bits::beside(spot) & board, within(&[(0, 1), (1, 0)]));
            assert_eq!(Bits::diagonal(spot) & board, within(&[(1, 1)]));
            assert_eq!(itself.widened() & board, within(&[(0, 0), (0, 1), (1, 0)]));
            assert_eq!(itself.with_halo() & board, within(&[(0, 0), (0, 1), (1, 0), (1, 1)]));
        }
    }

    #[test]
    fn nth_agrees_with_counting() {
        let mut rng = crate::rng::Rng::new(1, crate::rng::Stream::Fleet, 0);
        for sparseness in (0..400).map(|round| round % 4) {
            let word = |_| (0..sparseness).fold(u64::MAX, |word, _| word & rng.word());
            let bits = Bits::<3>(array::from_fn(word));
            assert!(bits.spots().enumerate().all(|(rank, spot)| bits.nth(rank) == spot));
        }
    }

    #[test]
    fn neighbours_never_wrap_around_an_edge() {
        assert_neighbourhoods::<SMALL>(10);
        assert_neighbourhoods::<MEDIUM>(32);
        assert_neighbourhoods::<LARGE>(100);
    }
}
