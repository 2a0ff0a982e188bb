//! Conditional importance sampling, the step of particle Gibbs.
//!
//! A share of weighted samples is biased, since the sum of the weights is itself random. Suppose,
//! though, that one sample at a random place is an exact draw from the posterior. Given all the
//! samples, each is then that one with a chance in proportion to its weight, so the weighted share
//! has just the expectation of that draw. A uniformly hidden fleet is such a draw.

use std::ops::Range;

use super::{ImportanceSampler, MOST_SHIPS, STRIDES, total};
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::{Axis, Hull};
use crate::battleships::knowledge::{Knowledge, Line, Wreck};
use crate::rng::Rng;

/// The hidden fleet, as the sampler would have drawn it.
pub struct Truth {
    /// For each doubtful wreck, the place of its true line.
    lines: Vec<usize>,
    /// The ships that are not known to be sunk.
    afloat: Vec<Hull>,
}

impl Truth {
    pub fn of(known: &Knowledge, fleet: &[Hull]) -> Self {
        let (possible, open) = (SmallBoard::of(&known.possible), SmallBoard::of(&known.open));
        let is_true = |line: &Line<_>| {
            fleet.iter().any(|&ship| SmallBoard::hull(ship) == SmallBoard::of(&line.squares))
        };
        let line = |wreck: &Wreck<_>| wreck.lines.iter().position(is_true);
        let signs = if known.rules.announces_sinkings() { possible } else { possible | open };
        Self {
            lines: known.wrecks.iter().map(line).collect::<Option<_>>().expect("deductions hold"),
            afloat: fleet
                .iter()
                .copied()
                .filter(|&ship| SmallBoard::hull(ship).meets(&signs))
                .collect(),
        }
    }
}

impl ImportanceSampler<'_> {
    /// Makes the truth the sample that comes after `others`. This retraces [`Self::draw`], and sets
    /// each step's number to a random one of those that lead there.
    pub fn steer_through(&mut self, truth: &Truth, others: usize, rng: &mut Rng) {
        let (evidence, mut partial) = (self.placer.evidence, self.placer.empty());
        for (wreck, (lines, &line)) in evidence.wrecks.iter().zip(&truth.lines).enumerate() {
            self.numbers[MOST_SHIPS - 1 - wreck] = number_for(line..line + 1, lines.len(), rng);
            partial = partial.with_wreck(lines[line]).expect("the truth is a layout");
        }
        let mut left = truth.afloat.clone();
        // Ships of one length are drawn in any order (Fisher-Yates).
        (1..left.len()).for_each(|at| left.swap(at, rng.below(at + 1)));
        left.sort_by_key(|ship| ship.length());
        for step in 0..left.len() {
            let hit = partial.uncovered.first();
            let is_next = |&ship: &Hull| hit.is_none_or(|hit| SmallBoard::hull(ship).contains(hit));
            let ship = left.remove(left.iter().rposition(is_next).expect("a ship was hit there"));
            self.numbers[step] = if let Some(hit) = hit {
                let covers = self.covers(&partial, hit);
                let cover =
                    covers.by_length[self.lengths.partition_point(|&of| of < ship.length())];
                let first = cover.before + rank(ship, cover.bows) * cover.each;
                number_for(first..first + cover.each, covers.weight, rng)
            } else {
                let bows = partial.free.bows_by_axis(ship.length());
                number_for(rank(ship, bows)..rank(ship, bows) + 1, total(bows), rng)
            };
            self.placer.place(&mut partial, ship);
        }
        for (number, stride) in self.numbers.iter_mut().zip(STRIDES) {
            *number = number.wrapping_sub(stride.wrapping_mul(others as u64 + 1));
        }
    }
}

/// How many of these positions come before the ship's.
fn rank(ship: Hull, bows: [SmallBoard; 2]) -> usize {
    let earlier = bows[ship.axis] - (bows[ship.axis] >> ship.bow.index() << ship.bow.index());
    earlier.len() + if ship.axis == Axis::Down { bows[0].len() } else { 0 }
}

/// A uniform one of the fractions of 2^64 that choose one of `wanted` among so many choices.
fn number_for(wanted: Range<usize>, choices: usize, rng: &mut Rng) -> u64 {
    let [low, high] =
        [wanted.start, wanted.end].map(|at| ((at as u128) << 64).div_ceil(choices as u128));
    (low + rng.below_wide(high - low)) as u64
}
