//! Each cell's chance of a ship given all the replies, on a board of any size. The layouts are
//! counted if one of two methods does so within its budget, and sampled otherwise.

use std::ops::ControlFlow::{Break, Continue};

use rayon::prelude::*;

use super::constraints::Constraints;
use super::search::{Group, Halt, Search};
use super::weighted::WeightedSampler;
use super::{Effort, Evidence, History, LayoutCounter, Marginals, has_marginals};
use crate::battleships::bitboard::{Bitboard, SquareSet};
use crate::battleships::geometry::{Grid, Hull};
use crate::battleships::habits::Habits;
use crate::rng::{Rng, Stream};
use crate::simd::Backend;
use crate::stats::Running;

// Each budget is spent in about a tenth of a second.
const MOST_STATES: usize = 1_000_000;
const MOST_STEPS: usize = 3_000_000;
const SHIPS_IN_A_ROUND: usize = 4_000_000;
const MOST_ROUNDS: u64 = 6;
/// Sampling ends once no chance has a wider 95% margin of error.
const WANTED_MARGIN: f64 = 0.002;
/// The spread between so many independent batches gives the error (the method of batch means).
const BATCHES: usize = 40;

pub(crate) struct Occupancy {
    /// Each square's chance of a ship. That of a hit is 1.
    pub chances: Vec<f64>,
    pub accuracy: Accuracy,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Accuracy {
    /// All the layouts were counted, and there are so many.
    Counted(u128),
    /// The number of samples, an estimate of the number of layouts, and the widest 95% margin of
    /// error of a chance.
    Sampled { samples: u64, layouts: f64, margin: f64 },
}

/// The weight of some layouts, in all and by the squares that they occupy.
#[derive(Clone)]
struct Totals {
    weight: f64,
    occupied: Vec<f64>,
    stride: usize,
}

impl Totals {
    fn new(grid: Grid) -> Self {
        Self { weight: 0.0, occupied: vec![0.0; grid.table_length()], stride: grid.stride }
    }

    fn add_ship(&mut self, ship: Hull, weight: f64) {
        ship.squares(self.stride).for_each(|square| self.occupied[square.index()] += weight);
    }
}

/// Adds an estimate from so many samples to the totals of a batch.
type AddEstimate<'a> = &'a (dyn Fn(usize, &mut Rng, &mut Totals) + Sync);

impl Occupancy {
    /// The chances against uniform fleets, or `None` if no sample was a layout. Any sampling runs on
    /// the current rayon pool.
    pub(in crate::battleships) fn of(history: &History) -> Option<Self> {
        Self::uniform(history, SHIPS_IN_A_ROUND)
    }

    fn uniform(history: &History, ships: usize) -> Option<Self> {
        let left = &Constraints::of(history);
        Self::count(left).or_else(|| match has_marginals(&left.rules) {
            true => Self::by_vector_sampler(left, history, ships),
            false => {
                let uniform = &Habits::new(&left.rules, Backend::best());
                Self::by_weighted_sampler(left, uniform, ships)
            }
        })
    }

    /// The same against a hider with these habits. The number of layouts is still that of all
    /// which agree with the replies.
    pub(in crate::battleships) fn with_habits(history: &History, habits: &Habits) -> Option<Self> {
        if habits.is_negligible() {
            return Self::of(history);
        }
        // Only the number of layouts is needed, for which few samples are enough.
        let uniform = Self::uniform(history, SHIPS_IN_A_ROUND / 16)?;
        let all = match uniform.accuracy {
            // Habits cannot change chances that are all 0 or 1.
            Accuracy::Counted(0 | 1) => return Some(uniform),
            Accuracy::Counted(layouts) => layouts as f64,
            Accuracy::Sampled { layouts, .. } => layouts,
        };
        // Weighing every position of a ship takes far longer than counting them.
        let ships = SHIPS_IN_A_ROUND / (8 + history.rules.grid().area() / 200).min(16);
        let mut found = Self::by_weighted_sampler(&Constraints::of(history), habits, ships)?;
        if let Accuracy::Sampled { layouts, .. } = &mut found.accuracy {
            *layouts = all;
        }
        Some(found)
    }

    /// The exact chances against uniform fleets, or `None` if counting is too much work.
    pub(in crate::battleships) fn counted(history: &History) -> Option<Self> {
        Self::count(&Constraints::of(history))
    }

    pub fn has_no_layout(&self) -> bool {
        matches!(self.accuracy, Accuracy::Counted(0))
    }

    fn new(left: &Constraints, mut chances: Vec<f64>, accuracy: Accuracy) -> Self {
        let fixed = left.fixed.iter().flat_map(|ship| ship.squares(left.rules.grid().stride));
        fixed.chain(left.uncovered.squares()).for_each(|sure| chances[sure.index()] = 1.0);
        Self { chances, accuracy }
    }

    fn count(left: &Constraints) -> Option<Self> {
        Self::by_profiles(left).or_else(|| Self::by_search(left))
    }

    fn by_profiles(left: &Constraints) -> Option<Self> {
        let (grid, hits) = (left.rules.grid(), Vec::from_iter(left.uncovered.squares()));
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

    /// Counts few layouts on a board that is too wide for profiles.
    fn by_search(left: &Constraints) -> Option<Self> {
        let (grid, mut totals) = (left.rules.grid(), Totals::new(left.rules.grid()));
        let visit = &mut |group: Group<Bitboard>| {
            let layouts = group.layouts() as f64;
            group.others.iter().for_each(|&ship| totals.add_ship(ship, layouts));
            group.last_ships().for_each(|ship| totals.add_ship(ship, 1.0));
            totals.weight += layouts;
            if totals.weight > MOST_STEPS as f64 { Break(Halt::OutOfSteps) } else { Continue(()) }
        };
        let covers = |hit| left.covers_of(hit).iter().copied();
        let steps = MOST_STEPS / (4 + grid.area() / 128 + left.hits.len() / 8);
        let mut search =
            Search::new(left.fleet.iter().copied(), left.rules.halo(), steps, covers, visit);
        if left.fleet.is_empty() {
            totals.weight = f64::from(left.hits.is_empty());
        } else {
            search.run(&left.free, &left.uncovered).continue_value()?;
        }
        let chances = totals.occupied.iter().map(|count| count / totals.weight.max(1.0));
        Some(Self::new(left, chances.collect(), Accuracy::Counted(totals.weight as u128)))
    }

    fn by_vector_sampler(left: &Constraints, history: &History, ships: usize) -> Option<Self> {
        let evidence = &Evidence::of(&history.knowledge());
        Self::by_batches(left, ships, 1.0, &|samples, rng, totals| {
            let marginals =
                Marginals::of(Backend::best(), evidence, Effort { samples, steps: 0 }, rng.word());
            let layouts = f64::from(marginals.layouts) / marginals.samples.max(1) as f64;
            let chances = marginals.chances();
            totals.weight += layouts;
            for square in evidence.possible {
                totals.occupied[square.index()] += layouts * f64::from(chances[square]);
            }
        })
    }

    fn by_weighted_sampler(left: &Constraints, habits: &Habits, ships: usize) -> Option<Self> {
        let unit = WeightedSampler::new(left, habits).unit_of_weight();
        let ships = ships / (3 + left.rules.grid().area() / 150);
        Self::by_batches(left, ships, unit, &|samples, rng, totals| {
            WeightedSampler::new(left, habits).sample(samples, rng, &mut |sampler, weight| {
                totals.weight += weight;
                sampler.fleet.iter().for_each(|&ship| totals.add_ship(ship, weight));
            });
        })
    }

    /// Samples in rounds, each of which places about so many ships, until the error is small enough.
    /// A weight of 1 stands for `unit` layouts.
    fn by_batches(left: &Constraints, ships: usize, unit: f64, add: AddEstimate) -> Option<Self> {
        let (grid, each) = (left.rules.grid(), (ships / left.fleet.len().max(1)).div_ceil(BATCHES));
        let batch = |number| (Rng::new(0, Stream::Sampler, number as u64), Totals::new(grid));
        let (mut batches, mut found) = (Vec::from_iter((0..BATCHES).map(batch)), None);
        for round in 1..=MOST_ROUNDS {
            batches.par_iter_mut().for_each(|(rng, totals)| add(each, rng, totals));
            let all = || batches.iter().map(|batch| &batch.1);
            let weight = all().map(|one| one.weight).sum::<f64>() / BATCHES as f64;
            if !weight.is_normal() {
                continue;
            }
            let (mut chances, mut margin) = (vec![0.0; grid.table_length()], 0.0f64);
            for (at, chance) in chances.iter_mut().enumerate() {
                let mean = all().map(|one| one.occupied[at]).sum::<f64>() / BATCHES as f64;
                *chance = (mean / weight).min(1.0);
                // This is the error of a ratio, by the delta method.
                let residuals = all().map(|one| (one.occupied[at] - *chance * one.weight) / weight);
                margin = margin.max(Running::from_iter(residuals).estimate().margin());
            }
            // Where a few samples have all the weight, the batches cannot show their own error.
            let squares: f64 = all().map(|one| (one.weight / weight).powi(2)).sum();
            if (BATCHES * BATCHES) as f64 / squares < 10.0 {
                margin = 1.0;
            }
            let (samples, layouts) =
                (round * (BATCHES * each) as u64, weight / round as f64 * unit);
            let accuracy = Accuracy::Sampled { samples, layouts: layouts.round(), margin };
            found = Some(Self::new(left, chances, accuracy));
            if margin <= WANTED_MARGIN {
                break;
            }
        }
        found
    }

    /// The results of all the methods, with few samples.
    #[cfg(test)]
    pub(super) fn by_each_method(history: &History, habits: &Habits) -> Vec<Self> {
        let left = &Constraints::of(history);
        let mut all = vec![Self::by_weighted_sampler(left, habits, 30_000).unwrap()];
        if habits.is_negligible() {
            all.push(Self::by_vector_sampler(left, history, 10_000).unwrap());
            all.push(Self::by_search(left).unwrap());
            all.extend((!left.fleet.is_empty()).then(|| Self::by_profiles(left).unwrap()));
        }
        all
    }
}
