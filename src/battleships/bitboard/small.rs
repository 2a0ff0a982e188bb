//! The bitboard for boards of up to 10 x 10: two words, with tables for neighbours and ships.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Shl, Shr, Sub, SubAssign};

use super::{Axis, Bitboard, Grid, Halo, Hull, Square, SquareSet};
use crate::battleships::geometry::SMALL_STRIDE;

/// A set of squares of a small board. Its operators give a new set: `a - b` is what `a` has and `b` lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SmallBoard(pub [u64; 2]);

const SQUARES: usize = SmallBoard::SQUARES;

/// For each square, the four squares at these distances before and after it.
const fn neighbours([near, far]: [usize; 2]) -> [SmallBoard; SQUARES] {
    let (mut table, mut square) = ([SmallBoard::EMPTY; SQUARES], 0);
    while square < SQUARES {
        let bit = 1 << square;
        table[square] = SmallBoard::from_bits(bit << near | bit >> near | bit << far | bit >> far);
        square += 1;
    }
    table
}

static ITSELF: [SmallBoard; SQUARES] = neighbours([0, 0]);
static SIDES: [SmallBoard; SQUARES] = neighbours([1, SMALL_STRIDE]);
static CORNERS: [SmallBoard; SQUARES] = neighbours([SMALL_STRIDE - 1, SMALL_STRIDE + 1]);

/// The bits of a line that begins at the first square.
const fn line(length: usize, step: usize) -> u128 {
    if length == 0 { 0 } else { line(length - 1, step) << step | 1 }
}

/// The squares of each ship with its halo, by halo, length, axis and bow.
static CLAIMS: [[[[u128; SQUARES]; 2]; SMALL_STRIDE]; 3] = {
    let (mut claims, mut at) = ([[[[0; SQUARES]; 2]; SMALL_STRIDE]; 3], 0);
    while at < SMALL_STRIDE * 2 * SQUARES {
        let (length, axis, bow) = (at / (2 * SQUARES), at / SQUARES % 2, at % SQUARES);
        let hull = line(length, [1, SMALL_STRIDE][axis]) << bow;
        let rows = hull | hull << 1 | hull >> 1;
        claims[Halo::None as usize][length][axis][bow] = hull;
        claims[Halo::Sides as usize][length][axis][bow] =
            rows | hull << SMALL_STRIDE | hull >> SMALL_STRIDE;
        claims[Halo::Full as usize][length][axis][bow] =
            rows | rows << SMALL_STRIDE | rows >> SMALL_STRIDE;
        at += 1;
    }
    claims
};

impl SmallBoard {
    pub const EMPTY: Self = Self([0; 2]);
    /// The number of bits. The last few are off any board.
    pub const SQUARES: usize = 128;

    /// Converts a set of squares of a small grid.
    pub fn of(squares: &Bitboard) -> Self {
        Self([squares.word(0), squares.word(1)])
    }

    #[inline]
    pub const fn from_bits(bits: u128) -> Self {
        Self([bits as u64, (bits >> 64) as u64])
    }

    /// Both words as one number, which shifts and scans quicker.
    #[inline]
    pub fn bits(self) -> u128 {
        u128::from(self.0[0]) | u128::from(self.0[1]) << 64
    }

    // The remainders below change no square of a board, and spare a bounds check.

    #[inline]
    pub fn only(square: Square) -> Self {
        ITSELF[square.index() % SQUARES]
    }

    /// The four squares that share a side with this one. Some may be off the board.
    #[inline]
    pub fn sides(square: Square) -> Self {
        SIDES[square.index() % SQUARES]
    }

    /// The four squares that share only a corner with this one.
    #[inline]
    pub fn corners(square: Square) -> Self {
        CORNERS[square.index() % SQUARES]
    }

    #[inline]
    pub fn hull(hull: Hull) -> Self {
        Self::claim(hull, Halo::None)
    }

    /// A ship and its halo: the squares that it keeps others from. Some may be off the board.
    #[inline]
    pub fn claim(hull: Hull, halo: Halo) -> Self {
        Self::from_bits(CLAIMS[halo as usize][hull.length()][hull.axis][hull.bow.index() % SQUARES])
    }

    #[inline]
    pub fn hulls(hulls: &[Hull]) -> Self {
        hulls.iter().fold(Self::EMPTY, |all, &hull| all | Self::hull(hull))
    }

    /// The bows from which such a ship would cover `square`.
    #[inline]
    pub fn bows_covering(square: Square, length: usize, axis: Axis) -> Self {
        let (back, index) = ((length - 1) * axis.step(SMALL_STRIDE), square.index());
        Self::hull(Hull::new(length, axis, Square::new(index.saturating_sub(back))))
            >> back.saturating_sub(index)
    }

    /// The bows, across and down, from which a ship lies wholly in this set.
    #[inline(always)]
    pub fn bows_by_axis(self, length: usize) -> [Self; 2] {
        // A ship of one cell lies across. A mask says so without a branch.
        let may_lie_down = Self([u64::from(length > 1).wrapping_neg(); 2]);
        let [mut across, mut down] = [self, self & may_lie_down];
        for _ in 1..length {
            across.erode(Axis::Across);
            down.erode(Axis::Down);
        }
        [across, down]
    }

    /// These squares, and all that share a side with one.
    #[inline]
    pub fn with_sides(self) -> Self {
        self | self << 1 | self >> 1 | self << SMALL_STRIDE | self >> SMALL_STRIDE
    }
}

impl SquareSet for SmallBoard {
    #[inline]
    fn empty(_: Grid) -> Self {
        Self::EMPTY
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    fn contains(&self, square: Square) -> bool {
        let index = square.index();
        (index < SQUARES) & (self.0[index / 64 % 2] >> (index % 64) & 1 == 1)
    }

    #[inline]
    fn has_hull(&self, hull: Hull) -> bool {
        Self::hull(hull).is_within(self)
    }

    #[inline]
    fn squares(&self) -> impl Iterator<Item = Square> {
        self.into_iter()
    }

    #[inline(always)]
    fn nth_by(&self, rank: usize, nth_bit: impl Fn(u64, usize) -> usize) -> Square {
        let beyond = rank.checked_sub(self.0[0].count_ones() as usize);
        let (first, second) = ((0, self.0[0], rank), (64, self.0[1], beyond.unwrap_or(0)));
        let (skipped, word, rank) = select_unpredictable(beyond.is_some(), second, first);
        Square::new(skipped + nth_bit(word, rank))
    }

    #[inline(always)]
    fn run_lengths(&self, square: Square, axis: Axis) -> [usize; 2] {
        let lines = const { [line(SMALL_STRIDE, 1), line(SMALL_STRIDE, SMALL_STRIDE)] };
        let (step, at) = (axis.step(SMALL_STRIDE), square.index());
        let before = !(self.bits() << (SQUARES - 1 - at) << step) & lines[axis].reverse_bits();
        let after = !(self.bits() >> at >> step) & lines[axis];
        [before.leading_zeros() as usize / step, after.trailing_zeros() as usize / step]
    }

    #[inline]
    fn count_sides(&self, square: Square) -> usize {
        self.shared_with(&Self::sides(square))
    }

    #[inline]
    fn first_clear_of_corners(&self, other: &Self) -> Option<Square> {
        let beside = *other << 1 | *other >> 1;
        (*self - (beside << SMALL_STRIDE | beside >> SMALL_STRIDE)).first()
    }

    #[inline]
    fn clear(&mut self) {
        *self = Self::EMPTY;
    }

    /// Both words are written, since writing one would stall the next read of the two.
    #[inline]
    fn insert(&mut self, square: Square) {
        *self |= Self::only(square);
    }

    #[inline]
    fn remove(&mut self, square: Square) {
        *self -= Self::only(square);
    }

    #[inline]
    fn insert_sides(&mut self, square: Square) {
        *self |= Self::sides(square);
    }

    #[inline]
    fn remove_corners(&mut self, square: Square) {
        *self -= Self::corners(square);
    }

    #[inline]
    fn insert_hull(&mut self, hull: Hull) {
        *self |= Self::hull(hull);
    }

    #[inline]
    fn remove_hull(&mut self, hull: Hull, halo: Halo) {
        *self -= Self::claim(hull, halo);
    }

    #[inline(always)]
    fn keep_within(&mut self, [a, b]: [&Self; 2], mut lose: impl FnMut(Square)) {
        for square in *self - (*a | *b) {
            lose(square);
        }
        *self &= *a | *b;
    }

    #[inline(always)]
    fn grow_to(&mut self, larger: &Self, mut gain: impl FnMut(Square)) {
        for square in *larger - *self {
            gain(square);
        }
        *self = *larger;
    }

    #[inline]
    fn erode(&mut self, axis: Axis) {
        *self &= *self >> axis.step(SMALL_STRIDE);
    }

    #[inline]
    fn dilate(&mut self, axis: Axis) {
        *self |= *self << axis.step(SMALL_STRIDE);
    }
}

/// The squares of a [`SmallBoard`] in reading order.
pub struct Squares(u128);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let square = (self.0 != 0).then(|| Square::new(self.0.trailing_zeros() as usize))?;
        self.0 &= self.0 - 1;
        Some(square)
    }
}

impl IntoIterator for SmallBoard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        Squares(self.bits())
    }
}

impl FromIterator<Square> for SmallBoard {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::only(square))
    }
}

macro_rules! wordwise {
    ($Operator:ident $method:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl $Operator for SmallBoard {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let word = |$a: u64, $b: u64| $word;
                Self([word(self.0[0], other.0[0]), word(self.0[1], other.0[1])])
            }
        }

        impl $Assign for SmallBoard {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }

        impl $Assign<&Self> for SmallBoard {
            #[inline]
            fn $assign(&mut self, other: &Self) {
                self.$assign(*other);
            }
        }
    };
}
wordwise!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
wordwise!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
wordwise!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

/// Moves every square later in reading order.
impl Shl<usize> for SmallBoard {
    type Output = Self;

    #[inline]
    fn shl(self, distance: usize) -> Self {
        Self::from_bits(self.bits() << distance)
    }
}

/// Moves every square earlier.
impl Shr<usize> for SmallBoard {
    type Output = Self;

    #[inline]
    fn shr(self, distance: usize) -> Self {
        Self::from_bits(self.bits() >> distance)
    }
}
