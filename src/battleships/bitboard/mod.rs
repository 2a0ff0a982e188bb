//! Bitboards: sets of squares, a bit each.
//!
//! A [`Bitboard`] serves any board. A [`SmallBoard`] is its fast twin for boards of up to 10 x 10,
//! in two machine words. Code that needs to work with both asks for a [`SquareSet`].

mod large;
mod positions;
mod small;

use std::ops::{BitAndAssign, BitOrAssign, SubAssign};

pub(super) use large::{Bitboard, FourWords, Words};
pub(super) use positions::Positions;
pub(super) use small::SmallBoard;

use super::geometry::{Axis, Grid, Halo, Hull, Square};
use crate::simd::nth_bit;

/// A set of squares of one grid. `a -= &b` takes the squares of `b` out of `a`.
///
/// Any square may be asked about or removed, also one that is off the board.
pub trait SquareSet:
    Clone
    + PartialEq
    + for<'a> BitAndAssign<&'a Self>
    + for<'a> BitOrAssign<&'a Self>
    + for<'a> SubAssign<&'a Self>
{
    fn empty(grid: Grid) -> Self;

    /// The bits of the set. Square `n` is bit `n % 64` of word `n / 64`.
    fn words(&self) -> &[u64];

    fn contains(&self, square: Square) -> bool;

    /// Whether the set has all the squares of this ship.
    fn has_hull(&self, hull: Hull) -> bool;

    /// The squares of the set in reading order.
    fn squares(&self) -> impl Iterator<Item = Square>;

    /// The same as [`Self::nth`], given a way to find the set bit of some rank in one word.
    fn nth_by(&self, rank: usize, nth_bit: impl Fn(u64, usize) -> usize) -> Square;

    /// How many squares in an unbroken line are in the set: before `square`, and after it.
    fn run_lengths(&self, square: Square, axis: Axis) -> [usize; 2];

    /// How many of the four squares that share a side with this one are in the set.
    fn count_sides(&self, square: Square) -> usize;

    /// The first square that is not at the corner of one in `other`.
    fn first_clear_of_corners(&self, other: &Self) -> Option<Square>;

    fn clear(&mut self);

    fn insert(&mut self, square: Square);

    fn remove(&mut self, square: Square);

    /// Inserts the four squares that share a side with this one. Some may be off the board.
    fn insert_sides(&mut self, square: Square);

    /// Removes the four squares that share only a corner with this one.
    fn remove_corners(&mut self, square: Square);

    fn insert_hull(&mut self, hull: Hull);

    fn remove_hull(&mut self, hull: Hull, halo: Halo);

    /// Keeps the squares that are in one of these sets, and calls `lose` with each other square.
    fn keep_within(&mut self, either: [&Self; 2], lose: impl FnMut(Square));

    /// Grows to the superset `larger`, and calls `gain` with each new one in turn.
    fn grow_to(&mut self, larger: &Self, gain: impl FnMut(Square));

    /// Keeps the squares whose successor along the axis is in the set too (a morphological erosion).
    fn erode(&mut self, axis: Axis);

    /// Adds the successor of each square along the axis (a dilation).
    fn dilate(&mut self, axis: Axis);

    fn full(grid: Grid) -> Self {
        let mut board = Self::empty(grid);
        grid.squares().for_each(|square| board.insert(square));
        board
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.words().iter().fold(0, |any, word| any | word) == 0
    }

    /// The number of squares that are in both sets.
    #[inline(always)]
    fn shared_with(&self, other: &Self) -> usize {
        self.words().iter().zip(other.words()).map(|(a, b)| (a & b).count_ones() as usize).sum()
    }

    /// Whether the sets have a square in common.
    #[inline(always)]
    fn meets(&self, other: &Self) -> bool {
        self.words().iter().zip(other.words()).fold(0, |any, (a, b)| any | a & b) != 0
    }

    /// Whether this is a subset of `other`.
    #[inline(always)]
    fn is_within(&self, other: &Self) -> bool {
        self.words().iter().zip(other.words()).fold(0, |any, (a, b)| any | a & !b) == 0
    }

    /// The square that has `rank` others before it, which must exist.
    #[inline(always)]
    fn nth(&self, rank: usize) -> Square {
        self.nth_by(rank, nth_bit)
    }

    /// The first square in reading order.
    #[inline(always)]
    fn first(&self) -> Option<Square> {
        self.squares().next()
    }

    /// The bows from which such a ship lies wholly in this set.
    #[inline(always)]
    fn bows(&self, length: usize, axis: Axis) -> Self {
        let mut bows = self.clone();
        for _ in 1..length {
            bows.erode(axis);
        }
        bows
    }

    /// The squares that a ship of this length could cover within this set.
    #[inline(always)]
    fn with_room_for(&self, length: usize) -> Self {
        let (mut roomy, mut spare) = (self.clone(), self.clone());
        roomy.keep_room_for(length, &mut spare);
        roomy
    }

    /// Keeps only those squares (a morphological opening). `spare` is scratch space.
    #[inline(always)]
    fn keep_room_for(&mut self, length: usize, spare: &mut Self) {
        spare.clone_from(self);
        for _ in 1..length {
            self.erode(Axis::Across);
            spare.erode(Axis::Down);
        }
        for _ in 1..length {
            self.dilate(Axis::Across);
            spare.dilate(Axis::Down);
        }
        *self |= spare;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::battleships::Cell;
    use crate::rng::{Rng, Stream};

    /// Checks each operation on random sets against its definition in rows and columns.
    fn assert_operations<B: SquareSet>(grid: Grid) {
        let mut rng = Rng::new(1, Stream::Fleet, 0);
        let cells_of = |set: &B| -> BTreeSet<_> { set.squares().map(|at| grid.cell(at)).collect() };
        let apart = |a: Cell, b: Cell| (a.row.abs_diff(b.row), a.column.abs_diff(b.column));
        let hulls: Vec<_> = grid.hulls(3).collect();
        for _ in 0..20 {
            let mut set = B::empty(grid);
            grid.squares().filter(|_| rng.below(4) > 0).for_each(|square| set.insert(square));
            let cells = cells_of(&set);
            assert_eq!((set.len(), set.shared_with(&B::full(grid))), (cells.len(), cells.len()));
            assert!(set.squares().enumerate().all(|(rank, square)| set.nth(rank) == square));

            let (mut all, mut lost, mut first) = (B::full(grid), Vec::new(), B::empty(grid));
            first.insert(Square::new(0));
            all.keep_within([&set, &first], |square| lost.push(square));
            first |= &set;
            assert!(
                all == first && lost.into_iter().eq(grid.squares().filter(|&at| !all.contains(at)))
            );

            let fits = |hull: &&Hull| hull.squares(grid.stride).all(|square| set.contains(square));
            let roomy = hulls.iter().filter(fits).flat_map(|hull| hull.squares(grid.stride));
            assert_eq!(cells_of(&set.with_room_for(3)), roomy.map(|at| grid.cell(at)).collect());

            for hull in [hulls[0], hulls[rng.below(hulls.len())], hulls[hulls.len() - 1]] {
                let parts: Vec<_> = hull.squares(grid.stride).map(|at| grid.cell(at)).collect();
                for halo in [Halo::None, Halo::Sides, Halo::Full] {
                    let may_stay =
                        |cell, part| halo.allows(apart(cell, part).0, apart(cell, part).1);
                    let is_clear = |&cell: &Cell| parts.iter().all(|&part| may_stay(cell, part));
                    let mut rest = set.clone();
                    rest.remove_hull(hull, halo);
                    assert_eq!(cells_of(&rest), cells.iter().copied().filter(is_clear).collect());
                }
                for centre in parts {
                    let at = |distances: &[(usize, usize)]| -> BTreeSet<_> {
                        let is_there = |&cell: &Cell| distances.contains(&apart(cell, centre));
                        cells.iter().copied().filter(is_there).collect()
                    };
                    let (square, mut sides, mut rest) =
                        (grid.square(centre), B::empty(grid), set.clone());
                    sides.insert_sides(square);
                    sides &= &set;
                    rest.remove_corners(square);
                    assert_eq!(cells_of(&sides), at(&[(0, 1), (1, 0)]));
                    assert_eq!(&cells - &cells_of(&rest), at(&[(1, 1)]));
                    assert_eq!(set.count_sides(square), sides.len());
                    let mut alone = B::empty(grid);
                    alone.insert(square);
                    assert_eq!(alone.first_clear_of_corners(&set), (rest == set).then_some(square));
                    let has = |&row: &usize| cells.contains(&Cell { row, ..centre });
                    let (above, below) = ((0..centre.row).rev(), centre.row + 1..);
                    let run = [above.take_while(has).count(), below.take_while(has).count()];
                    assert_eq!(set.run_lengths(square, Axis::Down), run);
                }
            }
        }
    }

    #[test]
    fn operations_equal_their_definitions_and_never_wrap_around_an_edge() {
        for (rows, columns) in [(4, 4), (10, 10), (3, 10), (10, 1)] {
            assert_operations::<SmallBoard>(Grid::new(rows, columns));
        }
        for (rows, columns) in [(4, 4), (10, 10), (11, 11), (63, 63), (64, 64), (1, 99), (70, 1)] {
            let grid = Grid::new(rows, columns);
            assert_operations::<Bitboard>(grid);
            if grid.table_length() <= 4 * 64 {
                assert_operations::<Bitboard<FourWords>>(grid);
            }
        }
    }
}
