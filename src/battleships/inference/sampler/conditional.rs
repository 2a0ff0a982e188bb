//! Conditional importance sampling, which is the step of particle Gibbs.
//!
//! A share of weighted samples is biased, because the sum of the weights is itself random. Suppose,
//! though, that the sample at one random place is an exact draw from the posterior. Given all the
//! samples, each is then that draw with a chance in proportion to its weight, so the weighted share
//! has exactly the expectation of the draw. A fleet that was hidden uniformly is such a draw.

use std::ops::Range;

use super::sequence::STRIDES;
use super::{Sampler, count, step_of_wreck};
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::{Axis, Hull};
use crate::battleships::knowledge::{Knowledge, Line, Wreck};
use crate::rng::Rng;

/// The hidden fleet, in the terms in which the sampler would have drawn it.
pub struct Truth {
    /// For each wreck whose place is in doubt, the index of its true line.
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
        let unsettled = if known.rules.announces_sinkings() { possible } else { possible | open };
        let is_afloat = |&ship: &Hull| SmallBoard::hull(ship).meets(&unsettled);
        Self {
            lines: known.wrecks.iter().map(line).collect::<Option<_>>().expect("deductions hold"),
            afloat: fleet.iter().copied().filter(is_afloat).collect(),
        }
    }
}

impl Sampler<'_> {
    /// Makes the truth the sample with this index. It retraces the steps of a draw, and sets the
    /// number of each to a random one of those that lead to the truth.
    pub fn steer_through(&mut self, truth: &Truth, index: usize, rng: &mut Rng) {
        let evidence = self.layouts.evidence;
        let (mut uncovered, mut left) = (evidence.open, evidence.afloat.map(u32::from));
        for (wreck, (lines, &line)) in evidence.wrecks.iter().zip(&truth.lines).enumerate() {
            let (chosen, choices) = (line as u32, lines.len() as u32);
            self.sequence.0[step_of_wreck(wreck)] = number_for(chosen..chosen + 1, choices, rng);
            uncovered -= lines[line].hits;
            lines[line].afloat_as.into_iter().for_each(|length| left[length] -= 1);
        }
        let (mut free, mut ships) = (evidence.possible | uncovered, truth.afloat.clone());
        // Ships of one length are drawn in any order, so they are shuffled (Fisher-Yates).
        (1..ships.len()).for_each(|at| ships.swap(at, rng.below(at + 1)));
        ships.sort_by_key(|ship| ship.length());
        for step in 0..ships.len() {
            let hit = uncovered.first();
            let is_next = |&ship: &Hull| hit.is_none_or(|hit| SmallBoard::hull(ship).contains(hit));
            let ship = ships.remove(ships.iter().rposition(is_next).expect("a ship was hit there"));
            self.sequence.0[step] = if let Some(hit) = hit {
                let weight = |of: Hull| self.proposal_weights[of.length()] * left[of.length()];
                let covers = self.layouts.covers(hit).iter().map(|cover| cover.ship);
                let fitting = covers.filter(|&cover| free.has_hull(cover));
                let before = fitting.clone().take_while(|&cover| cover != ship).map(weight).sum();
                number_for(before..before + weight(ship), fitting.map(weight).sum(), rng)
            } else {
                let bows = free.bows_by_axis(ship.length());
                number_for(rank(ship, bows)..rank(ship, bows) + 1, count(bows), rng)
            };
            free.remove_hull(ship, evidence.halo);
            uncovered -= SmallBoard::hull(ship);
            left[ship.length()] -= 1;
        }
        for (start, stride) in self.sequence.0.iter_mut().zip(STRIDES) {
            *start = start.wrapping_sub(stride.wrapping_mul(index as u64 + 1));
        }
    }
}

/// The number of these positions that come before the ship's own.
fn rank(ship: Hull, bows: [SmallBoard; 2]) -> u32 {
    let earlier = bows[ship.axis] - (bows[ship.axis] >> ship.bow.index() << ship.bow.index());
    count([earlier, if ship.axis == Axis::Down { bows[0] } else { SmallBoard::EMPTY }])
}

/// Draws uniformly from the fractions of 2^64 that choose one of `wanted` among so many choices.
fn number_for(wanted: Range<u32>, choices: u32, rng: &mut Rng) -> u64 {
    let [low, high] =
        [wanted.start, wanted.end].map(|at| (u128::from(at) << 64).div_ceil(choices.into()));
    (low + rng.below_wide(high - low)) as u64
}
