//! The marginals on a small board against a hider with habits, for `lookahead`.
//!
//! Each ship shares a sample's weight among the positions that the others leave it, by their own
//! weights. That ignores how a ship's place changes the gaps of the others, so with a habit of contact
//! the result is a close approximation. In return a few dozen samples are enough.

use super::WeightedSampler;
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::Hull;
use crate::battleships::habits::Habits;
use crate::battleships::inference::constraints::Constraints;
use crate::battleships::inference::{Evidence, History, Marginals};
use crate::rng::{Rng, Stream};

/// Where nearly all samples are dead ends, it tries again up to so many times.
const MOST_ROUNDS: usize = 16;

/// `evidence` and `history` must be of the same replies. The result depends only on the arguments,
/// and is `None` if no sample was a layout.
pub(in crate::battleships) fn marginals_with_habits(
    evidence: &Evidence,
    history: &History,
    habits: &Habits,
    samples: usize,
) -> Option<Marginals> {
    let (left, index) = (&Constraints::of(history), &habits.index);
    let mut sampler = WeightedSampler::new(left, habits);
    let mut rng = Rng::new(evidence.fingerprint(), Stream::Sampler, 0);
    let (mut sums, mut total, mut found) = (vec![0.0; index.table_length], 0.0, 0);
    for _ in 0..MOST_ROUNDS {
        sampler.sample(samples, &mut rng, &mut |sampler, weight| {
            sampler.share_out(&mut |ship, share| sums[index.entry(ship)] += weight * share);
            (total, found) = (total + weight, found + 1);
        });
        if 4 * found >= samples {
            break;
        }
    }
    let mut marginals = Marginals { samples, layouts: found as f32, ..Marginals::zero(evidence) };
    for ships in &mut marginals.ships {
        let (length, axis) = (ships.length, ships.axis);
        // The samples hold the sunk ships too, which the marginals leave out.
        let sunk = if evidence.announces { evidence.open } else { SmallBoard::EMPTY };
        for bow in (evidence.possible | evidence.open).bows(length, axis) - sunk.bows(length, axis)
        {
            ships.chances[bow] = (sums[index.entry(Hull::new(length, axis, bow))] / total) as f32;
        }
    }
    (found > 0).then_some(marginals)
}

impl WeightedSampler<'_> {
    /// Calls `add` with the positions of each ship of the sample, and with shares that add up to 1.
    fn share_out(&mut self, add: &mut impl FnMut(Hull, f64)) {
        let left = self.left;
        left.fixed.iter().for_each(|&ship| add(ship, 1.0));
        self.map_gaps();
        for number in left.fixed.len()..self.fleet.len() {
            let mut others = self.fleet.clone();
            let ship = others.remove(number);
            self.free.clone_from(&left.free);
            for &other in &others[left.fixed.len()..] {
                self.free.remove_hull(other, left.rules.halo());
            }
            if let Some(hit) = left.hits_of(ship).next() {
                let is_alike = |&&moved: &&Hull| {
                    moved.length() == ship.length()
                        && self.free.has_hull(moved)
                        && left.hits_of(moved).eq(left.hits_of(ship))
                };
                let weighed = |&moved| (moved, self.position_weight(moved, &others));
                self.choices = left.covers_of(hit).iter().filter(is_alike).map(weighed).collect();
            } else {
                self.list_free_positions(ship.length(), number, others.len());
            }
            let scale = self.choices.iter().map(|choice| choice.1).sum::<f64>().recip();
            self.choices.iter().for_each(|&(position, weight)| add(position, weight * scale));
        }
    }
}
