//! Going through every layout of a position.

use fearless_simd::Simd;

use super::draft::{Builder, Draft, Placed};
use super::{Board, Odds, Position};
use crate::simd::vectorized;

/// Takes layouts in bunches that differ only in their last ship.
trait Visitor {
    fn visit(&mut self, others: &[Placed], length: usize, bows: [Board; 2]);
}

struct Walk<'a, S, V> {
    simd: S,
    builder: Builder<'a>,
    placed: Vec<Placed>,
    steps_left: usize,
    visitor: V,
}

impl<'a, S: Simd, V: Visitor> Walk<'a, S, V> {
    /// `None` if it would take more than so many steps.
    fn through(simd: S, position: &'a Position, steps: usize, visitor: V) -> Option<V> {
        let mut walk = Self {
            simd,
            builder: Builder::new(position),
            placed: Vec::new(),
            steps_left: steps,
            visitor,
        };
        walk.assign_wrecks(walk.builder.empty(), &position.wrecks)?;
        Some(walk.visitor)
    }

    fn assign_wrecks(&mut self, draft: Draft, wrecks: &[Vec<Board>]) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let Some((lines, later)) = wrecks.split_first() else { return self.extend(draft, None) };
        lines
            .iter()
            .filter_map(|&hits| draft.with_wreck(hits))
            .try_for_each(|draft| self.assign_wrecks(draft, later))
    }

    /// `previous` is the last ship that was put into free water.
    fn extend(&mut self, draft: Draft, previous: Option<Placed>) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        vectorized!(self.simd, {
            if let Some(hit) = draft.uncovered.first() {
                for length in (1..draft.left.len()).filter(|&length| draft.left[length] > 0) {
                    self.try_each(
                        draft,
                        length,
                        self.builder.covering(draft.free, length, [hit; 2]),
                    )?;
                }
                return Some(());
            }
            let Some(length) = draft.longest_left() else {
                let (last, others) = self.placed.split_last()?;
                let mut bows = [Board::EMPTY; 2];
                bows[last.axis].insert(last.bow);
                self.visitor.visit(others, last.length, bows);
                return Some(());
            };
            let mut bows = Position::bows_within(draft.free, length);
            // Ships of one length are interchangeable, so they are placed in one order only.
            if let Some(twin) = previous.filter(|ship| ship.length == length) {
                bows[..twin.axis].fill(Board::EMPTY);
                bows[twin.axis] = bows[twin.axis] >> twin.bow << twin.bow;
            }
            if draft.left.iter().sum::<u8>() == 1 {
                self.visitor.visit(&self.placed, length, bows);
                return Some(());
            }
            self.try_each(draft, length, bows)
        })
    }

    #[inline(always)]
    fn try_each(&mut self, draft: Draft, length: usize, bows: [Board; 2]) -> Option<()> {
        for (axis, bows) in bows.into_iter().enumerate() {
            for bow in bows.spots() {
                let (ship, mut next) = (Placed { length, axis, bow }, draft);
                self.builder.place(&mut next, ship);
                self.placed.push(ship);
                self.extend(next, draft.uncovered.is_empty().then_some(ship))?;
                self.placed.pop();
            }
        }
        Some(())
    }
}

impl<S: Simd> Visitor for (S, &mut Odds) {
    #[inline(always)]
    fn visit(&mut self, others: &[Placed], length: usize, bows: [Board; 2]) {
        let (simd, odds) = self;
        let layouts = (bows[0].count() + bows[1].count()) as f32;
        odds.layouts += layouts;
        odds.add(*simd, length, bows, 1.0);
        others.iter().for_each(|ship| odds.bows[ship.length][ship.axis][ship.bow] += layouts);
    }
}

/// Adds every layout to `odds`. Returns false, part way, if that takes more than so many steps.
pub(super) fn count<S: Simd>(simd: S, position: &Position, steps: usize, odds: &mut Odds) -> bool {
    Walk::through(simd, position, steps, (simd, odds)).is_some()
}

impl Visitor for Vec<Vec<Board>> {
    fn visit(&mut self, others: &[Placed], length: usize, bows: [Board; 2]) {
        for (axis, bows) in bows.into_iter().enumerate() {
            let ships = |bow| others.iter().copied().chain([Placed { length, axis, bow }]);
            self.extend(bows.spots().map(|bow| ships(bow).map(Placed::hull).collect()));
        }
    }
}

/// The hulls of the ships afloat in each layout, unless that takes more than so many steps.
pub(in super::super) fn layouts<S: Simd>(
    simd: S,
    position: &Position,
    steps: usize,
) -> Option<Vec<Vec<Board>>> {
    Walk::through(simd, position, steps, Vec::new())
}
