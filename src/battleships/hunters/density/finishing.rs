//! How `density` finishes a ship that it has hit. It weighs the squares beside the open hits by the
//! positions that run through both, with a bonus for each hit. Where hits name their ship, it counts
//! the positions of that very ship.

use std::hint::select_unpredictable;

use super::{Density, DensityMap, Square};
use crate::battleships::bitboard::SquareSet;
use crate::battleships::geometry::{Axis, Hull};
use crate::battleships::knowledge::Knowledge;

/// Each open hit in a position makes it count 2 to this power times as much.
const HIT_BONUS_BITS: usize = 5;
/// Beyond this many hits the bonus stays the same, so that it cannot overflow.
const MOST_BONUS_HITS: usize = 8;

impl<M: DensityMap> Density<M> {
    /// `None` if no ship afloat can run through an open hit.
    #[inline(always)]
    pub(super) fn finishing_shot(&mut self) -> Option<Square> {
        if !self.known.wounds.is_empty() {
            self.wound_shot()
        } else if !M::IS_PLAIN
            && let Some(square) = self.line_shot()
        {
            Some(square)
        } else {
            self.frontier_shot()
        }
    }

    /// The positions along an axis through a square and through the open hits that adjoin it behind
    /// and ahead, weighted by the bonus for those hits.
    #[inline(always)]
    fn weight_along(&self, square: Square, axis: Axis, [behind, ahead]: [usize; 2]) -> u64 {
        let ([before, after], hits) = (self.map.room(square, axis), behind + ahead);
        let (before, after) = (before.saturating_sub(behind), after.saturating_sub(ahead));
        let positions = self.fits.covering(before, hits + 1, after);
        u64::from(positions) << (HIT_BONUS_BITS * hits.min(MOST_BONUS_HITS))
    }

    /// The weight of a square along both axes.
    #[inline(always)]
    pub(super) fn frontier_weight(&self, square: Square) -> u64 {
        let mut weight = 0;
        for axis in Axis::BOTH {
            let hits = self.map.hits_beside(&self.known.open, square, axis);
            weight += self.weight_along(square, axis, hits);
        }
        weight
    }

    /// The first square of the frontier with the highest weight, if that includes a bonus.
    #[inline(always)]
    pub(super) fn frontier_shot(&mut self) -> Option<Square> {
        self.map.note_open_hits(&self.known.open);
        let mut best = (0, Square::default());
        for square in self.known.frontier.squares() {
            let weight = self.frontier_weight(square);
            best = select_unpredictable(weight > best.0, (weight, square), best);
        }
        (best.0 >= 1 << HIT_BONUS_BITS).then_some(best.1)
    }

    /// A shortcut to the same shot when the open hits are one line, as they usually are. It weighs
    /// only the ends of the line, and gives `None` unless one of them is surely the best.
    #[inline(always)]
    fn line_shot(&self) -> Option<Square> {
        let Knowledge { open, afloat, grid, .. } = &self.known;
        let (bow, hits) = (open.first()?, open.len());
        let line = Hull::new(hits, Axis::down_if(open.contains(bow.forward(grid.stride))), bow);
        if hits > MOST_BONUS_HITS || !open.has_hull(line) {
            return None;
        }
        let (mut best, step) = ((0, bow), line.axis.step(grid.stride));
        if hits == 1 {
            self.weigh_end(bow.back(grid.stride), Axis::Down, [0, 1], &mut best);
        }
        self.weigh_end(bow.back(step), line.axis, [0, hits], &mut best);
        self.weigh_end(bow.forward(hits * step), line.axis, [hits, 0], &mut best);
        if hits == 1 {
            self.weigh_end(bow.forward(grid.stride), Axis::Down, [1, 0], &mut best);
        }
        // A square along the side of a longer line adjoins only one hit, which bounds its weight.
        let to_beat = if hits == 1 { 1 } else { 1 + 2 * afloat.cells() as u64 };
        (best.0 >= to_beat << HIT_BONUS_BITS).then_some(best.1)
    }

    /// Makes this end of a line of hits the `best`, if it is on the frontier and weighs more.
    #[inline(always)]
    fn weigh_end(&self, end: Square, axis: Axis, hits: [usize; 2], best: &mut (u64, Square)) {
        // Any other end is replaced by a free square, which spares a branch.
        let is_frontier = self.known.frontier.contains(end);
        let (square, hits) = select_unpredictable(is_frontier, (end, hits), (best.1, [0, 0]));
        let weight =
            self.weight_along(square, axis, hits) + self.weight_along(square, axis.other(), [0, 0]);
        *best = select_unpredictable(is_frontier & (weight > best.0), (weight, end), *best);
    }

    /// Visits each square at which a wounded ship may go on, with the share of that ship's
    /// positions that cover it.
    #[inline(always)]
    pub(super) fn visit_wounds(&self, mut visit: impl FnMut(Square, f32)) {
        for wound in &self.known.wounds {
            let all = wound.count_positions(&self.known, |_, _| ());
            wound.count_positions(&self.known, |square, through| {
                visit(square, through as f32 / all as f32)
            });
        }
    }

    /// The square with the highest such share, and the densest among equals.
    #[inline(always)]
    fn wound_shot(&self) -> Option<Square> {
        let mut best = None;
        self.visit_wounds(|square, share| {
            let worth = (share, self.map.density(square, &self.fits));
            if best.is_none_or(|(highest, _)| worth > highest) {
                best = Some((worth, square));
            }
        });
        best.map(|(_, square)| square)
    }
}
