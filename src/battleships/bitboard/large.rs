//! The bitboard for a board of any size: as many words as it needs.

use std::hint::select_unpredictable;
use std::ops::{BitAndAssign, BitOrAssign, SubAssign};

use super::{Axis, Grid, Halo, Hull, Square, SquareSet};

/// Where the words are kept: on the heap, or in an array, over which the loops are unrolled.
pub trait Words: Clone + PartialEq + AsRef<[u64]> + AsMut<[u64]> {
    /// At least so many words of 0.
    fn zeros(count: usize) -> Self;
}

impl Words for Box<[u64]> {
    fn zeros(count: usize) -> Self {
        vec![0; count].into()
    }
}

/// The words of a board of up to 15 x 15.
pub type FourWords = [u64; 4];

impl Words for FourWords {
    fn zeros(count: usize) -> Self {
        assert!(count <= 4);
        [0; 4]
    }
}

/// A set of squares of any board.
#[derive(Debug, PartialEq)]
pub struct Bitboard<W = Box<[u64]>> {
    words: W,
    stride: usize,
    /// The squares of the first column that lie within the first 128.
    column: u128,
}

impl<W: Words> Clone for Bitboard<W> {
    #[inline]
    fn clone(&self) -> Self {
        Self { words: self.words.clone(), ..*self }
    }

    /// The derived method would allocate.
    #[inline]
    fn clone_from(&mut self, other: &Self) {
        self.words.clone_from(&other.words);
        (self.stride, self.column) = (other.stride, other.column);
    }
}

impl<W: Words> Bitboard<W> {
    /// One word of the set, or 0 beyond its end.
    #[inline]
    pub fn word(&self, at: usize) -> u64 {
        self.words().get(at).copied().unwrap_or(0)
    }

    /// Applies `change` to the words under a pattern of 64 squares from `first` on. The pattern may
    /// begin before the board or end after it.
    #[inline(always)]
    fn stamp(&mut self, first: Square, pattern: u64, change: impl Fn(u64, u64) -> u64) {
        let shift = first.index() % 64;
        if let Some(word) = self.words.as_mut().get_mut(first.index() / 64) {
            *word = change(*word, pattern << shift);
        }
        if let Some(word) = self.words.as_mut().get_mut(first.forward(64).index() / 64) {
            *word = change(*word, pattern >> 1 >> (63 - shift));
        }
    }

    /// The same for the rectangle of a ship, with a margin of rows and columns on each side.
    #[inline(always)]
    fn stamp_hull(&mut self, hull: Hull, margin: [usize; 2], change: impl Fn(u64, u64) -> u64) {
        let (length, stride) = (hull.length(), self.stride);
        let size = select_unpredictable(hull.axis == Axis::Down, [length, 1], [1, length]);
        let (rows, columns) = (size[0] + 2 * margin[0], size[1] + 2 * margin[1]);
        let first = hull.bow.back(margin[0] * stride + margin[1]);
        if (length + 2) * stride < 128 && length + 2 <= stride {
            // One multiplication copies a row to all the others, so no branch asks for the axis.
            let row = u128::from((1u64 << (columns % 64)) - 1);
            let pattern = (self.column & ((1 << (rows * stride)) - 1)) * row;
            self.stamp(first, pattern as u64, &change);
            return self.stamp(first.forward(64), (pattern >> 64) as u64, &change);
        }
        for row in 0..rows {
            let first = first.forward(row * stride);
            self.stamp(first, u64::MAX >> 64usize.saturating_sub(columns), &change);
            if columns > 64 {
                self.stamp(first.forward(columns - 64), u64::MAX, &change);
            }
        }
    }

    #[inline]
    fn sides(&self, square: Square) -> [Square; 4] {
        [square.back(self.stride), square.back(1), square.forward(1), square.forward(self.stride)]
    }

    #[inline]
    fn corners(&self, square: Square) -> [Square; 4] {
        let (above, below) = (square.back(self.stride), square.forward(self.stride));
        [above.back(1), above.forward(1), below.back(1), below.forward(1)]
    }
}

/// Removes the first square from `bits`, a copy of word number `at`, and returns it.
#[inline]
fn take_lowest(at: usize, bits: &mut u64) -> Square {
    let square = Square::new(64 * at + bits.trailing_zeros() as usize);
    *bits &= *bits - 1;
    square
}

impl<W: Words> SquareSet for Bitboard<W> {
    fn empty(grid: Grid) -> Self {
        let column = (0..128).step_by(grid.stride).fold(0, |column, square| column | 1 << square);
        Self { words: W::zeros(grid.table_length().div_ceil(64)), stride: grid.stride, column }
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        self.words.as_ref()
    }

    #[inline]
    fn contains(&self, square: Square) -> bool {
        self.word(square.index() / 64) >> (square.index() % 64) & 1 == 1
    }

    #[inline(always)]
    fn has_hull(&self, hull: Hull) -> bool {
        hull.squares(self.stride).all(|square| self.contains(square))
    }

    #[inline]
    fn squares(&self) -> impl Iterator<Item = Square> {
        let (mut at, mut bits) = (0, self.word(0));
        std::iter::from_fn(move || {
            while bits == 0 {
                at += 1;
                bits = *self.words().get(at)?;
            }
            Some(take_lowest(at, &mut bits))
        })
    }

    #[inline]
    fn nth_by(&self, mut rank: usize, nth_bit: impl Fn(u64, usize) -> usize) -> Square {
        let mut at = 0;
        while let Some(beyond) = rank.checked_sub(self.words()[at].count_ones() as usize) {
            (at, rank) = (at + 1, beyond);
        }
        Square::new(64 * at + nth_bit(self.words()[at], rank))
    }

    #[inline]
    fn run_lengths(&self, square: Square, axis: Axis) -> [usize; 2] {
        let step = axis.step(self.stride);
        let before = (1..).take_while(|steps| self.contains(square.back(steps * step)));
        let after = (1..).take_while(|steps| self.contains(square.forward(steps * step)));
        [before.count(), after.count()]
    }

    #[inline]
    fn count_sides(&self, square: Square) -> usize {
        self.sides(square).into_iter().filter(|&side| self.contains(side)).count()
    }

    #[inline]
    fn first_clear_of_corners(&self, other: &Self) -> Option<Square> {
        self.squares()
            .find(|&square| !self.corners(square).iter().any(|&corner| other.contains(corner)))
    }

    #[inline]
    fn clear(&mut self) {
        self.words.as_mut().fill(0);
    }

    #[inline]
    fn insert(&mut self, square: Square) {
        if let Some(word) = self.words.as_mut().get_mut(square.index() / 64) {
            *word |= 1 << (square.index() % 64);
        }
    }

    #[inline]
    fn remove(&mut self, square: Square) {
        if let Some(word) = self.words.as_mut().get_mut(square.index() / 64) {
            *word &= !(1 << (square.index() % 64));
        }
    }

    #[inline]
    fn insert_sides(&mut self, square: Square) {
        self.sides(square).into_iter().for_each(|side| self.insert(side));
    }

    #[inline]
    fn remove_corners(&mut self, square: Square) {
        self.corners(square).into_iter().for_each(|corner| self.remove(corner));
    }

    #[inline(always)]
    fn insert_hull(&mut self, hull: Hull) {
        self.stamp_hull(hull, [0, 0], |word, bits| word | bits);
    }

    #[inline(always)]
    fn remove_hull(&mut self, hull: Hull, halo: Halo) {
        let remove = |word: u64, bits: u64| word & !bits;
        if halo == Halo::Sides {
            self.stamp_hull(hull, [0, 1], remove);
        }
        self.stamp_hull(
            hull,
            [usize::from(halo != Halo::None), usize::from(halo == Halo::Full)],
            remove,
        );
    }

    #[inline(always)]
    fn keep_within(&mut self, [a, b]: [&Self; 2], mut lose: impl FnMut(Square)) {
        for (at, (word, (a, b))) in
            self.words.as_mut().iter_mut().zip(a.words().iter().zip(b.words())).enumerate()
        {
            let mut lost = *word & !(a | b);
            *word ^= lost;
            while lost != 0 {
                lose(take_lowest(at, &mut lost));
            }
        }
    }

    #[inline(always)]
    fn grow_to(&mut self, larger: &Self, mut gain: impl FnMut(Square)) {
        for (at, (word, &new)) in self.words.as_mut().iter_mut().zip(larger.words()).enumerate() {
            let mut gained = std::mem::replace(word, new) ^ new;
            while gained != 0 {
                gain(take_lowest(at, &mut gained));
            }
        }
    }

    // A step is 101 squares at most, so it reaches into the next two words.

    #[inline]
    fn erode(&mut self, axis: Axis) {
        let (step, mut later) = (axis.step(self.stride), [0; 2]);
        for word in self.words.as_mut().iter_mut().rev() {
            let [low, high] = if step < 64 { [*word, later[0]] } else { later };
            later = [*word, later[0]];
            *word &= ((u128::from(high) << 64 | u128::from(low)) >> (step % 64)) as u64;
        }
    }

    #[inline]
    fn dilate(&mut self, axis: Axis) {
        let (step, mut earlier) = (axis.step(self.stride), [0; 2]);
        for word in self.words.as_mut() {
            let [high, low] = if step < 64 { [*word, earlier[0]] } else { earlier };
            earlier = [*word, earlier[0]];
            *word |= ((u128::from(high) << 64 | u128::from(low)) << (step % 64) >> 64) as u64;
        }
    }
}

macro_rules! wordwise {
    ($Operator:ident $method:ident, |$ours:ident, $theirs:ident| $word:expr) => {
        impl<W: Words> $Operator<&Self> for Bitboard<W> {
            #[inline]
            fn $method(&mut self, other: &Self) {
                for ($ours, $theirs) in self.words.as_mut().iter_mut().zip(other.words()) {
                    *$ours = $word;
                }
            }
        }
    };
}
wordwise!(BitAndAssign bitand_assign, |a, b| *a & b);
wordwise!(BitOrAssign bitor_assign, |a, b| *a | b);
wordwise!(SubAssign sub_assign, |a, b| *a & !b);
