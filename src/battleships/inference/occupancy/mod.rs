//! Each cell's chance of a ship given all the replies, on a board of any size. The layouts are
//! counted if one of two methods does so within its budget, and otherwise sampled.

mod placer;

use placer::{Placer, Totals};
use rayon::prelude::*;

use super::constraints::Constraints;
use super::{History, LayoutCounter};
use crate::battleships::bitboard::{Bitboard, SmallBoard, SquareSet};
use crate::rng::{Rng, Stream};
use crate::stats::Running;

// Each budget is spent in about a tenth of a second.
const MOST_STATES: usize = 1_000_000;
const MOST_STEPS: usize = 3_000_000;
const SHIPS_IN_A_ROUND: usize = 4_000_000;
const MOST_ROUNDS: u64 = 6;
/// Sampling ends once no chance's 95% interval reaches further.
const WANTED_REACH: f64 = 0.002;
/// The spread between so many independent batches gives the error (the method of batch means).
const BATCHES: u64 = 40;

pub(crate) struct Occupancy {
    /// By square.
    pub chances: Vec<f64>,
    pub accuracy: Accuracy,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Accuracy {
    /// The number of layouts.
    Counted(u128),
    /// The samples, the estimated layouts, and how far the widest 95% interval of a chance reaches.
    Sampled { samples: u64, layouts: f64, reach: f64 },
}

impl Occupancy {
    /// Any sampling runs on the current rayon pool. Returns `None` if no sample was a layout.
    pub(in crate::battleships) fn of(history: &History) -> Option<Self> {
        let left = &Constraints::of(history);
        if let Some(counted) = Self::count(left) {
            return Some(counted);
        }
        match left.rules.grid().is_small() {
            true => Self::sampled::<SmallBoard>(left, SHIPS_IN_A_ROUND),
            false => Self::sampled::<Bitboard>(left, SHIPS_IN_A_ROUND),
        }
    }

    /// `None` if that is too much work.
    pub(in crate::battleships) fn counted(history: &History) -> Option<Self> {
        Self::count(&Constraints::of(history))
    }

    fn count(left: &Constraints) -> Option<Self> {
        Self::by_profiles(left).or_else(|| Self::one_by_one(left))
    }

    pub fn has_no_layout(&self) -> bool {
        matches!(self.accuracy, Accuracy::Counted(0))
    }

    fn new(left: &Constraints, mut chances: Vec<f64>, accuracy: Accuracy) -> Self {
        let fixed = left.fixed.iter().flat_map(|ship| ship.squares(left.rules.grid().stride));
        fixed.chain(left.hits.iter().map(|hit| hit.0)).for_each(|sure| chances[sure.index()] = 1.0);
        Self { chances, accuracy }
    }

    fn by_profiles(left: &Constraints) -> Option<Self> {
        let (grid, hits) = (left.rules.grid(), Vec::from_iter(left.hits.iter().map(|hit| hit.0)));
        let fleet = Some(&left.fleet).filter(|fleet| !fleet.is_empty())?;
        let counter =
            LayoutCounter::restricted(&left.rules, fleet, &|ship| left.allows(ship), &hits);
        let (layouts, occupied) = counter.ok()?.occupancy(MOST_STATES, false, || ()).ok()?;
        let mut chances = vec![0.0; grid.table_length()];
        for (square, count) in grid.squares().zip(occupied) {
            chances[square.index()] = count as f64 / layouts.max(1) as f64;
        }
        Some(Self::new(left, chances, Accuracy::Counted(layouts)))
    }

    /// For few layouts on a board that is too wide for the other way.
    fn one_by_one(left: &Constraints) -> Option<Self> {
        let totals = Placer::<Bitboard>::new(left).enumerate(MOST_STEPS)?;
        let chances = totals.occupied.iter().map(|count| count / totals.weight.max(1.0));
        Some(Self::new(left, chances.collect(), Accuracy::Counted(totals.weight as u128)))
    }

    fn sampled<B: SquareSet + Sync>(left: &Constraints, ships_in_a_round: usize) -> Option<Self> {
        let (placer, grid) = (Placer::<B>::new(left), left.rules.grid());
        let cost = if grid.is_small() { 1 } else { 3 + grid.area() / 150 };
        let each = (ships_in_a_round / cost / left.fleet.len().max(1)).div_ceil(BATCHES as usize);
        let batch = |number| (Rng::new(0, Stream::Sampler, number), Totals::new(grid));
        let (mut batches, mut found) = (Vec::from_iter((0..BATCHES).map(batch)), None);
        for round in 1..=MOST_ROUNDS {
            batches.par_iter_mut().for_each(|(rng, totals)| placer.sample(each, rng, totals));
            let all = || batches.iter().map(|batch| &batch.1);
            let weight = all().map(|one| one.weight).sum::<f64>() / BATCHES as f64;
            if !weight.is_normal() {
                continue;
            }
            let (mut chances, mut reach) = (vec![0.0; grid.table_length()], 0.0f64);
            for (at, chance) in chances.iter_mut().enumerate() {
                let mean = all().map(|one| one.occupied[at]).sum::<f64>() / BATCHES as f64;
                *chance = (mean / weight).min(1.0);
                // The error of a ratio, by the delta method.
                let residuals = all().map(|one| (one.occupied[at] - *chance * one.weight) / weight);
                reach = reach.max(Running::from_iter(residuals).estimate().margin());
            }
            // Where a few samples have all the weight, the batches cannot show their own error.
            let squares: f64 = all().map(|one| (one.weight / weight).powi(2)).sum();
            if (BATCHES * BATCHES) as f64 / squares < 10.0 {
                reach = 1.0;
            }
            let drawn = round * each as u64;
            let layouts = (weight / drawn as f64 * placer.unit_of_weight()).round();
            let accuracy = Accuracy::Sampled { samples: BATCHES * drawn, layouts, reach };
            found = Some(Self::new(left, chances, accuracy));
            if reach <= WANTED_REACH {
                break;
            }
        }
        found
    }

    #[cfg(test)]
    pub(super) fn by_each_method(history: &History) -> Vec<Self> {
        let left = &Constraints::of(history);
        let sampled = Self::sampled::<SmallBoard>(left, 10_000);
        let by_profiles = (!left.fleet.is_empty()).then(|| Self::by_profiles(left).unwrap());
        [sampled.unwrap(), Self::one_by_one(left).unwrap()].into_iter().chain(by_profiles).collect()
    }
}
