//! A layout in the making. Counting and sampling both build layouts by these steps:
//!
//! 1. each doubtful wreck takes some open hits;
//! 2. while an open hit is left, some ship afloat covers the first;
//! 3. the other ships go into the free water, longest first.

use super::evidence::WreckLine;
use super::{Evidence, LENGTHS};
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::{Axis, Hull, Square};

pub(in crate::battleships) const MOST_SHIPS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct PartialLayout {
    /// The squares that another ship may still take, open hits included.
    pub free: SmallBoard,
    /// The open hits that no ship has taken.
    pub uncovered: SmallBoard,
    /// The ships still to place, by length.
    pub left: [u8; LENGTHS],
}

/// The rules for extending a partial layout.
pub(super) struct Placer<'a> {
    pub evidence: &'a Evidence,
    /// By length and axis: see [`Evidence::allowed_bows`].
    allowed_bows: [[SmallBoard; 2]; LENGTHS],
}

impl<'a> Placer<'a> {
    #[inline(always)]
    pub fn new(evidence: &'a Evidence) -> Self {
        let mut allowed_bows = [[SmallBoard::EMPTY; 2]; LENGTHS];
        evidence.lengths().for_each(|length| allowed_bows[length] = evidence.allowed_bows(length));
        Self { evidence, allowed_bows }
    }

    #[inline(always)]
    pub fn empty(&self) -> PartialLayout {
        let Evidence { possible, open, afloat, .. } = *self.evidence;
        PartialLayout { free: possible | open, uncovered: open, left: afloat }
    }

    /// Where a ship can lie within `free` so that it covers the hits from `first` to `last`.
    #[inline(always)]
    pub fn covering(
        &self,
        free: SmallBoard,
        length: usize,
        [first, last]: [Square; 2],
    ) -> [SmallBoard; 2] {
        let mut bows = free.bows_by_axis(length);
        for axis in Axis::BOTH {
            let behind = |square| SmallBoard::bows_covering(square, length, axis);
            bows[axis] &= self.allowed_bows[length][axis] & behind(first) & behind(last);
        }
        bows
    }

    /// Places the ship, and returns its *claim*: the squares that it keeps others from.
    #[inline(always)]
    pub fn place(&self, partial: &mut PartialLayout, ship: Hull) -> SmallBoard {
        let claim = SmallBoard::claim(ship, self.evidence.halo);
        partial.free -= claim;
        partial.uncovered -= SmallBoard::hull(ship);
        partial.left[ship.length()] -= 1;
        claim
    }
}

impl PartialLayout {
    /// The partial layout with a wreck on this line, unless one of its hits or its ship is taken.
    #[inline(always)]
    pub fn with_wreck(mut self, WreckLine { hits, afloat_as }: WreckLine) -> Option<Self> {
        if let Some(length) = afloat_as {
            self.left[length] = self.left[length].checked_sub(1)?;
        }
        let is_free = (hits - self.uncovered).is_empty();
        is_free.then_some(Self { free: self.free - hits, uncovered: self.uncovered - hits, ..self })
    }

    #[inline(always)]
    pub fn longest_left(&self) -> Option<usize> {
        self.left.iter().rposition(|&ships| ships > 0)
    }
}
