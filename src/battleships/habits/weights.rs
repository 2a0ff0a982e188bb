//! The habits of single ships, as factors on the chances that uniform placement gives.

use std::array;

use super::arithmetic::sum_of;
use super::gaps::Gap;
use super::positions::{Kind, PositionIndex};

/// No weight is lower, so that nothing legal is ever ruled out.
const LEAST: f32 = 1e-5;

#[derive(Clone)]
pub(in crate::battleships) struct Weights {
    /// By entry of the [`PositionIndex`].
    pub positions: Vec<f32>,
    /// By kind, and by the gap to the nearest other ship.
    pub(super) gaps: Vec<[f32; Gap::COUNT]>,
    /// By kind and gap: the mean of `gaps` if the rest of the fleet, placed by chance, may narrow the gap.
    provisional_gaps: Vec<[f32; Gap::COUNT]>,
    /// The ships of a fleet, less one.
    other_ships: usize,
}

impl Weights {
    /// The weights of a hider without habits, which are all 1.
    pub(super) fn uniform(index: &PositionIndex) -> Self {
        let gaps = vec![[1.0; Gap::COUNT]; index.kinds.len()];
        let other_ships = index.kinds.iter().map(|kind| kind.ships).sum::<usize>() - 1;
        Self { positions: index.table(|_| 1.0), provisional_gaps: gaps.clone(), gaps, other_ships }
    }

    /// Scales the weights of a kind's positions to a mean of 1.
    pub(super) fn normalise_positions(&mut self, kind: &Kind) {
        let weights = &mut self.positions[kind.entries.clone()];
        let scale = kind.positions as f32 / sum_of(weights, weights, |weight, _| weight);
        for weight in weights {
            *weight = if *weight > 0.0 { (*weight * scale).max(LEAST) } else { 0.0 };
        }
    }

    /// Scales the factors of a kind's gaps to a mean of 1, given how often chance leaves each gap.
    pub(super) fn normalise_gaps(&mut self, kind: usize, by_chance: [f32; Gap::COUNT]) {
        let factors = self.gaps[kind];
        let with_nearest = |nearest: usize| -> f32 {
            (0..Gap::COUNT).map(|gap| by_chance[gap] * factors[gap.min(nearest)]).sum()
        };
        let total = with_nearest(Gap::Wide as usize);
        let mean = total / by_chance.iter().sum::<f32>();
        self.gaps[kind] = factors.map(|factor| (factor / mean).max(LEAST));
        self.provisional_gaps[kind] = array::from_fn(|gap| (with_nearest(gap) / total).max(LEAST));
    }

    /// By gap to the nearest of so many placed ships, the factor for one more of this kind. The ships
    /// that are still to come may lie nearer, so the more they are, the less a wide gap says.
    #[inline]
    pub fn contact(&self, kind: usize, placed: usize) -> [f32; Gap::COUNT] {
        let known = placed.min(self.other_ships) as f32 / self.other_ships.max(1) as f32;
        let (last, provisional) = (self.gaps[kind], self.provisional_gaps[kind]);
        array::from_fn(|gap| known * last[gap] + (1.0 - known) * provisional[gap])
    }
}
