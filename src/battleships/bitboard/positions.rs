//! The places for one more ship, counted and numbered.

use super::{Axis, Hull, SquareSet};

/// The positions in which a ship lies wholly in a set of squares. They are numbered across first,
/// and then down, each in reading order.
pub(in crate::battleships) struct Positions<B> {
    length: usize,
    /// The bows of the positions, by axis.
    bows: [B; 2],
    across: usize,
    pub count: usize,
}

impl<B: SquareSet> Positions<B> {
    #[inline(always)]
    pub fn within(free: &B, length: usize) -> Self {
        Self::of(length, [free.bows(length, Axis::Across), free.bows(length, Axis::Down)])
    }

    #[inline(always)]
    fn of(length: usize, bows: [B; 2]) -> Self {
        let across = bows[0].len();
        let count = if length == 1 { across } else { across + bows[1].len() };
        Self { length, bows, across, count }
    }

    /// Drops the positions that lie wholly in these squares.
    #[inline]
    pub fn remove_those_within(&mut self, squares: &B) {
        let mut bows = self.bows.clone();
        Axis::BOTH.into_iter().for_each(|axis| bows[axis] -= &squares.bows(self.length, axis));
        *self = Self::of(self.length, bows);
    }

    /// The position that has `rank` others before it, which must exist.
    #[inline(always)]
    pub fn nth(&self, rank: usize) -> Hull {
        let axis = Axis::down_if(rank >= self.across);
        Hull::new(self.length, axis, self.bows[axis].nth(rank - axis as usize * self.across))
    }
}
