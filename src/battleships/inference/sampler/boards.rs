//! Small boards in vector lanes: one board for each sample of a batch.

use std::ops::{BitAnd, BitOr, Sub};

use crate::battleships::bitboard::SmallBoard;
use crate::battleships::geometry::{Halo, SMALL_STRIDE};
use crate::simd::{Isa, Mask, Vector};

/// The most lanes that a vector of any back end has.
pub(super) const MOST_LANES: usize = 16;
const DOWN: u32 = SMALL_STRIDE as u32;

/// A number for each sample.
pub(super) type Lanes<I> = Vector<I, u32>;

/// The four words of each board, lowest first.
#[derive(Clone, Copy)]
pub(super) struct Boards<I: Isa>(pub [Lanes<I>; 4]);

/// [`Boards`] in memory, where single lanes can be read and written.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct StoredBoards([[u32; MOST_LANES]; 4]);

/// Makes an array of four, like `array::from_fn`, but is always inlined and unrolled.
macro_rules! each_word {
    ($word:ident => $value:expr) => {
        each_word!($word => $value, 0 1 2 3)
    };
    ($word:ident => $value:expr, $($index:literal)*) => {
        [$({
            let $word: usize = $index;
            $value
        }),*]
    };
}

impl StoredBoards {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> SmallBoard {
        let [a, b, c, d] = each_word!(word => u64::from(self.0[word][lane]));
        SmallBoard([a | b << 32, c | d << 32])
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, board: SmallBoard) {
        each_word!(word => self.0[word][lane] = word_of(board, word));
    }

    #[inline(always)]
    pub fn load<I: Isa>(&self, isa: I) -> Boards<I> {
        Boards(each_word!(word => Vector::load(isa, &self.0[word])))
    }

    #[inline(always)]
    pub fn store<I: Isa>(&mut self, boards: Boards<I>) {
        each_word!(word => boards.0[word].store(&mut self.0[word]));
    }
}

#[inline(always)]
fn word_of(board: SmallBoard, word: usize) -> u32 {
    (board.0[word / 2] >> (word % 2 * 32)) as u32
}

impl<I: Isa> Boards<I> {
    #[inline(always)]
    pub fn splat(isa: I, board: SmallBoard) -> Self {
        Self(each_word!(word => Vector::splat(isa, word_of(board, word))))
    }

    #[inline(always)]
    pub fn is_empty(self) -> Mask<I, u32> {
        (self.0[0] | self.0[1] | self.0[2] | self.0[3]).is_zero()
    }

    #[inline(always)]
    pub fn only_where(self, lanes: Mask<I, u32>) -> Self {
        Self(each_word!(word => self.0[word].only_where(lanes)))
    }

    /// Moves every square fewer than 32 places earlier in reading order.
    #[inline(always)]
    fn earlier(self, by: u32) -> Self {
        let [a, b, c, d] = self.0;
        Self([
            a >> by | b << (32 - by),
            b >> by | c << (32 - by),
            c >> by | d << (32 - by),
            d >> by,
        ])
    }

    /// Moves every square fewer than 32 places later.
    #[inline(always)]
    fn later(self, by: u32) -> Self {
        let [a, b, c, d] = self.0;
        Self([
            a << by,
            b << by | a >> (32 - by),
            c << by | b >> (32 - by),
            d << by | c >> (32 - by),
        ])
    }

    /// The squares that these ships keep others from. See [`SmallBoard::claim`].
    #[inline(always)]
    pub fn claims(self, length: usize, is_down: Mask<I, u32>, halo: Halo) -> Self {
        let (mut across, mut down) = (self.only_where(!is_down), self.only_where(is_down));
        for _ in 1..length {
            (across, down) = (across | across.later(1), down | down.later(DOWN));
        }
        let hulls = across | down;
        if halo == Halo::None {
            return hulls;
        }
        let rows = hulls | hulls.later(1) | hulls.earlier(1);
        let middle = if halo == Halo::Full { rows } else { hulls };
        rows | middle.later(DOWN) | middle.earlier(DOWN)
    }
}

/// Positions of a ship, as bows by axis.
#[derive(Clone, Copy)]
pub(super) struct Bows<I: Isa>(pub [Boards<I>; 2]);

impl<I: Isa> Bows<I> {
    /// The positions that lie wholly in `free`. See [`SmallBoard::bows_by_axis`].
    #[inline(always)]
    pub fn within(free: Boards<I>, length: usize) -> Self {
        let none = Boards::splat(free.0[0].isa, SmallBoard::EMPTY);
        let (mut across, mut down) = (free, if length > 1 { free } else { none });
        for _ in 1..length {
            (across, down) = (across & across.earlier(1), down & down.earlier(DOWN));
        }
        Self([across, down])
    }

    /// The number of positions in each word and all words before it. The last is their total.
    #[inline(always)]
    pub fn running_counts(self) -> [[Lanes<I>; 4]; 2] {
        // No byte overflows, as a board has fewer than 256 positions.
        let mut by_byte = Vector::zero(self.0[0].0[0].isa);
        macro_rules! along {
            ($boards:expr) => {
                each_word!(word => {
                    by_byte += counts_by_field($boards.0[word])[3];
                    (by_byte * 0x0101_0101) >> 24
                })
            };
        }
        [along!(self.0[0]), along!(self.0[1])]
    }

    /// The bow that has `rank` others before it, and whether it lies down. The board is empty if
    /// there is no such bow.
    #[inline(always)]
    pub fn nth(self, counts: [[Lanes<I>; 4]; 2], rank: Lanes<I>) -> (Boards<I>, Mask<I, u32>) {
        let is_down = !rank.is_below(counts[0][3]);
        let words = each_word!(word => is_down.select(self.0[1].0[word], self.0[0].0[word]));
        let is_past =
            each_word!(word => !rank.is_below(is_down.select(counts[1][word], counts[0][word])));
        let (mut bits, mut skipped) = (words[0], counts[0][3].only_where(is_down));
        for word in 0..3 {
            bits = is_past[word].select(words[word + 1], bits);
            skipped =
                is_past[word].select(is_down.select(counts[1][word], counts[0][word]), skipped);
        }
        let bit = nth_bit(bits, rank - skipped);
        let from = [
            bit,
            bit.only_where(is_past[0]),
            bit.only_where(is_past[1]),
            bit.only_where(is_past[2]),
        ];
        (Boards(each_word!(word => from[word].only_where(!is_past[word]))), is_down)
    }
}

/// The number of set bits in each field of 1, 2, 4, 8 and 16 bits.
#[inline(always)]
fn counts_by_field<I: Isa>(bits: Lanes<I>) -> [Lanes<I>; 5] {
    let twos = bits - (bits >> 1 & 0x5555_5555);
    let fours = (twos & 0x3333_3333) + (twos >> 2 & 0x3333_3333);
    let eights = (fours + (fours >> 4)) & 0x0f0f_0f0f;
    [bits, twos, fours, eights, (eights + (eights >> 8)) & 0x00ff_00ff]
}

/// Only the set bit that has `rank` others below it, found by a binary search.
#[inline(always)]
fn nth_bit<I: Isa>(bits: Lanes<I>, mut rank: Lanes<I>) -> Lanes<I> {
    let (mut counts, mut bit) = (counts_by_field(bits), Vector::splat(bits.isa, 1));
    macro_rules! halve {
        ($($level:literal),*) => {$(
            let width = 1 << $level;
            let below = counts[$level] & ((1 << width) - 1);
            let is_above = !rank.is_below(below);
            rank -= below.only_where(is_above);
            bit = is_above.select(bit << width, bit);
            each_word!(finer => counts[finer] = is_above.select(counts[finer] >> width, counts[finer]));
        )*};
    }
    halve!(4, 3, 2, 1);
    (counts[0] & 1).exceeds(rank).select(bit, bit << 1)
}

macro_rules! wordwise {
    ($($Operator:ident $method:ident |$a:ident, $b:ident| $result:expr;)*) => {$(
        impl<I: Isa> $Operator for Boards<I> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(each_word!(word => {
                    let ($a, $b) = (self.0[word], other.0[word]);
                    $result
                }))
            }
        }
    )*};
}
wordwise! {
    BitAnd bitand |a, b| a & b;
    BitOr bitor |a, b| a | b;
    Sub sub |a, b| a & !b;
}
