//! Going through every layout that agrees with the evidence, by depth-first search.

use fearless_simd::Simd;

use super::evidence::WreckLine;
use super::partial::{PartialLayout, Placer};
use super::{Evidence, Marginals};
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::{Axis, Hull};
use crate::simd::vectorized;

/// Takes layouts in bunches that differ only in their last ship.
trait Visitor {
    fn visit(&mut self, others: &[Hull], length: usize, bows: [SmallBoard; 2]);
}

struct Enumeration<'a, S, V> {
    simd: S,
    placer: Placer<'a>,
    placed: Vec<Hull>,
    steps_left: usize,
    visitor: V,
}

impl<'a, S: Simd, V: Visitor> Enumeration<'a, S, V> {
    /// `None` if it would take more than so many steps.
    fn through(simd: S, evidence: &'a Evidence, steps: usize, visitor: V) -> Option<V> {
        let mut enumeration = Self {
            simd,
            placer: Placer::new(evidence),
            placed: Vec::new(),
            steps_left: steps,
            visitor,
        };
        enumeration.assign_wrecks(enumeration.placer.empty(), &evidence.wrecks)?;
        Some(enumeration.visitor)
    }

    fn assign_wrecks(&mut self, partial: PartialLayout, wrecks: &[Vec<WreckLine>]) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let Some((lines, later)) = wrecks.split_first() else { return self.extend(partial, None) };
        lines
            .iter()
            .filter_map(|&line| partial.with_wreck(line))
            .try_for_each(|partial| self.assign_wrecks(partial, later))
    }

    /// `previous` is the last ship that was put into free water.
    fn extend(&mut self, partial: PartialLayout, previous: Option<Hull>) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        vectorized!(self.simd, {
            if let Some(hit) = partial.uncovered.first() {
                for length in (1..partial.left.len()).filter(|&length| partial.left[length] > 0) {
                    self.try_each(
                        partial,
                        length,
                        self.placer.covering(partial.free, length, [hit; 2]),
                    )?;
                }
                return Some(());
            }
            let Some(length) = partial.longest_left() else {
                let (last, others) = self.placed.split_last()?;
                let mut bows = [SmallBoard::EMPTY; 2];
                bows[last.axis].insert(last.bow);
                self.visitor.visit(others, last.length(), bows);
                return Some(());
            };
            let mut bows = partial.free.bows_by_axis(length);
            // Ships of one length are interchangeable, so they are placed in one order only.
            if let Some(twin) = previous.filter(|ship| ship.length() == length) {
                bows[..twin.axis as usize].fill(SmallBoard::EMPTY);
                bows[twin.axis] = bows[twin.axis] >> twin.bow.index() << twin.bow.index();
            }
            if partial.left.iter().sum::<u8>() == 1 {
                self.visitor.visit(&self.placed, length, bows);
                return Some(());
            }
            self.try_each(partial, length, bows)
        })
    }

    #[inline(always)]
    fn try_each(
        &mut self,
        partial: PartialLayout,
        length: usize,
        bows: [SmallBoard; 2],
    ) -> Option<()> {
        for (axis, bows) in Axis::BOTH.into_iter().zip(bows) {
            for bow in bows.squares() {
                let (ship, mut next) = (Hull::new(length, axis, bow), partial);
                self.placer.place(&mut next, ship);
                self.placed.push(ship);
                self.extend(next, partial.uncovered.is_empty().then_some(ship))?;
                self.placed.pop();
            }
        }
        Some(())
    }
}

impl<S: Simd> Visitor for (S, &mut Marginals) {
    #[inline(always)]
    fn visit(&mut self, others: &[Hull], length: usize, bows: [SmallBoard; 2]) {
        let (simd, marginals) = self;
        let layouts = (bows[0].len() + bows[1].len()) as f32;
        marginals.layouts += layouts;
        marginals.add(*simd, length, bows, 1.0);
        others
            .iter()
            .for_each(|ship| marginals.bows[ship.length()][ship.axis][ship.bow] += layouts);
    }
}

/// Adds every layout to `marginals`. Returns false, part way, if that takes more than so many steps.
pub(super) fn add_all<S: Simd>(
    simd: S,
    evidence: &Evidence,
    steps: usize,
    marginals: &mut Marginals,
) -> bool {
    Enumeration::through(simd, evidence, steps, (simd, marginals)).is_some()
}

impl Visitor for Vec<Vec<SmallBoard>> {
    fn visit(&mut self, others: &[Hull], length: usize, bows: [SmallBoard; 2]) {
        for (axis, bows) in Axis::BOTH.into_iter().zip(bows) {
            let ships = |bow| others.iter().copied().chain([Hull::new(length, axis, bow)]);
            self.extend(bows.squares().map(|bow| ships(bow).map(SmallBoard::hull).collect()));
        }
    }
}

/// The hulls of the ships afloat in each layout, unless that takes more than so many steps.
pub(in crate::battleships) fn layouts<S: Simd>(
    simd: S,
    evidence: &Evidence,
    steps: usize,
) -> Option<Vec<Vec<SmallBoard>>> {
    Enumeration::through(simd, evidence, steps, Vec::new())
}
