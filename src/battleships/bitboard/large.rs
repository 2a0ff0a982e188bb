//! The bitboard for a board of any size: as many words as it needs.

use std::ops::{BitAndAssign, BitOrAssign, SubAssign};

use super::{Axis, Grid, Halo, Hull, Square, SquareSet, nth_bit};

#[derive(Debug, PartialEq)]
pub(in crate::battleships) struct Bitboard {
    words: Box<[u64]>,
    stride: usize,
}

impl Clone for Bitboard {
    fn clone(&self) -> Self {
        Self { words: self.words.clone(), stride: self.stride }
    }

    /// The derived one would allocate.
    fn clone_from(&mut self, other: &Self) {
        self.words.clone_from(&other.words);
        self.stride = other.stride;
    }
}

impl Bitboard {
    /// A word, or 0 beyond either end.
    #[inline]
    pub fn word(&self, at: usize) -> u64 {
        self.words.get(at).copied().unwrap_or(0)
    }

    /// Lists its squares in reading order. Counting each word first spares a check for room at each.
    pub fn append_to(&self, list: &mut Vec<Square>) {
        for (at, mut bits) in self.words.iter().copied().enumerate() {
            list.extend((0..bits.count_ones()).map(|_| take_lowest(at, &mut bits)));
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

/// Takes the first square out of a copy of the word `at`.
#[inline]
fn take_lowest(at: usize, bits: &mut u64) -> Square {
    let square = Square::new(64 * at + bits.trailing_zeros() as usize);
    *bits &= *bits - 1;
    square
}

impl SquareSet for Bitboard {
    fn empty(grid: Grid) -> Self {
        Self { words: vec![0; grid.table_length().div_ceil(64)].into(), stride: grid.stride }
    }

    #[inline]
    fn contains(&self, square: Square) -> bool {
        self.word(square.index() / 64) >> (square.index() % 64) & 1 == 1
    }

    #[inline]
    fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    #[inline]
    fn shared_with(&self, other: &Self) -> usize {
        self.words.iter().zip(&other.words).map(|(a, b)| (a & b).count_ones() as usize).sum()
    }

    #[inline]
    fn squares(&self) -> impl Iterator<Item = Square> {
        let (mut at, mut bits) = (0, self.word(0));
        std::iter::from_fn(move || {
            while bits == 0 {
                at += 1;
                bits = *self.words.get(at)?;
            }
            Some(take_lowest(at, &mut bits))
        })
    }

    #[inline]
    fn nth(&self, mut rank: usize) -> Square {
        let mut at = 0;
        while let Some(beyond) = rank.checked_sub(self.words[at].count_ones() as usize) {
            (at, rank) = (at + 1, beyond);
        }
        Square::new(64 * at + nth_bit(self.words[at], rank))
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
        self.words.fill(0);
    }

    #[inline]
    fn insert(&mut self, square: Square) {
        if let Some(word) = self.words.get_mut(square.index() / 64) {
            *word |= 1 << (square.index() % 64);
        }
    }

    #[inline]
    fn remove(&mut self, square: Square) {
        if let Some(word) = self.words.get_mut(square.index() / 64) {
            *word &= !(1 << (square.index() % 64));
        }
    }

    #[inline]
    fn insert_sides(&mut self, square: Square) {
        self.sides(square).into_iter().for_each(|side| self.insert(side));
    }

    #[inline]
    fn remove_sides(&mut self, square: Square) {
        self.sides(square).into_iter().for_each(|side| self.remove(side));
    }

    #[inline]
    fn remove_corners(&mut self, square: Square) {
        self.corners(square).into_iter().for_each(|corner| self.remove(corner));
    }

    fn insert_hull(&mut self, hull: Hull) {
        hull.squares(self.stride).for_each(|square| self.insert(square));
    }

    fn remove_hull(&mut self, hull: Hull, halo: Halo) {
        for square in hull.squares(self.stride) {
            self.remove(square);
            if halo != Halo::None {
                self.remove_sides(square);
            }
        }
        if halo == Halo::Full {
            self.remove_corners(hull.bow);
            self.remove_corners(hull.stern(self.stride));
        }
    }

    fn erode(&mut self, axis: Axis) {
        let step = axis.step(self.stride);
        for at in 0..self.words.len() {
            let (low, high) = (self.word(at + step / 64), self.word(at + step / 64 + 1));
            self.words[at] &= low >> (step % 64) | high << 1 << (63 - step % 64);
        }
    }

    fn dilate(&mut self, axis: Axis) {
        let step = axis.step(self.stride);
        for at in (step / 64..self.words.len()).rev() {
            let (high, low) =
                (self.word(at - step / 64), self.word((at - step / 64).wrapping_sub(1)));
            self.words[at] |= high << (step % 64) | low >> 1 >> (63 - step % 64);
        }
    }
}

macro_rules! wordwise {
    ($Operator:ident $method:ident, |$ours:ident, $theirs:ident| $word:expr) => {
        impl $Operator<&Self> for Bitboard {
            #[inline]
            fn $method(&mut self, other: &Self) {
                for (word, &$theirs) in self.words.iter_mut().zip(&other.words) {
                    let $ours = *word;
                    *word = $word;
                }
            }
        }
    };
}
wordwise!(BitAndAssign bitand_assign, |a, b| a & b);
wordwise!(BitOrAssign bitor_assign, |a, b| a | b);
wordwise!(SubAssign sub_assign, |a, b| a & !b);
