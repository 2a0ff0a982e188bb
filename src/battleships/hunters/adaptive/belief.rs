//! Which way the hider went in this very game: by habit, by copying a past fleet, or by neither.
//!
//! Each way gives every position a weight. Its likelihood is the product of the weights of the ships
//! that were found and, for each hidden ship, of the mean weight of the positions that are left. That
//! treats the hidden ships as independent, as `density` does. So a search of the rim that finds nothing,
//! or a ship in the middle, soon discredits a liking for the rim.

use crate::battleships::geometry::Hull;
use crate::battleships::habits::{Gap, GapMap, Habits, sum_of, times};
use crate::battleships::hunters::weighted::WeightedMap;
use crate::battleships::knowledge::Afloat;

/// The ships of one length in this game.
#[derive(Clone, Default)]
struct Kind {
    /// Those that are not found yet.
    hidden: usize,
    /// The positions that are left.
    positions: f64,
    /// The sum of the weights that the tendencies give those positions.
    by_tendencies: f64,
    /// The same sum under the scenario at hand.
    by_scenario: f64,
    /// How much the tendencies count for in the mixture.
    factor: f64,
}

pub(super) struct Belief {
    pub habits: Habits,
    found: Vec<Hull>,
    kinds: Vec<Kind>,
    /// By scenario: its odds against a lapse, given the ships that were found.
    odds: Vec<f64>,
    /// By position: the weight that the tendencies give it, including contact with the ships found.
    by_tendencies: Vec<f32>,
    // Buffers that are kept only to spare allocating them.
    gap_map: GapMap,
    gaps: Vec<u8>,
    copies: Vec<(Hull, f64)>,
    mixture: Vec<f32>,
}

impl Belief {
    pub fn new(habits: Habits) -> Self {
        let index = &habits.index;
        Self {
            found: Vec::new(),
            kinds: vec![Kind::default(); index.kinds.len()],
            odds: Vec::new(),
            by_tendencies: Vec::new(),
            gap_map: GapMap::new(index),
            gaps: vec![0; index.table_length],
            copies: Vec::new(),
            mixture: vec![0.0; index.table_length],
            habits,
        }
    }

    /// Starts a game against the habits that were learned last.
    pub fn begin(&mut self) {
        let Habits { index, weights, scenarios, lapse, .. } = &self.habits;
        self.found.clear();
        self.gap_map.clear();
        self.kinds.iter_mut().zip(&index.kinds).for_each(|(now, kind)| now.hidden = kind.ships);
        self.odds = scenarios.iter().map(|scenario| scenario.chance / lapse).collect();
        self.by_tendencies.clone_from(&weights.positions);
    }

    /// Takes note of a line of hits that is taken for a whole ship.
    #[inline(always)]
    pub fn add_found(&mut self, ship: Hull, afloat: &Afloat) {
        let Habits { index, weights, scenarios, .. } = &self.habits;
        let kind = index.kind_of(ship.length());
        if index.kinds[kind].length == ship.length() && self.kinds[kind].hidden > 0 {
            self.kinds[kind].hidden -= 1;
            let by_tendencies = self.habits.by_tendencies(ship, &self.found);
            for (odds, scenario) in self.odds.iter_mut().zip(scenarios) {
                *odds = times(*odds, scenario.weight(ship, by_tendencies));
            }
        }
        self.gap_map.add(self.found.len(), ship);
        self.found.push(ship);
        for (number, kind) in index.kinds.iter().enumerate() {
            let contact = weights.contact(number, self.found.len());
            if contact != [1.0; Gap::COUNT] && afloat.count(kind.length) > 0 {
                index.least_under(&self.gap_map.nearest, kind, &mut self.gaps);
                let first = kind.entries.start;
                let terms = weights.positions[first..].iter().zip(&self.gaps[first..]);
                for (product, (weight, &gap)) in
                    self.by_tendencies[kind.entries.clone()].iter_mut().zip(terms)
                {
                    // Comparisons are quicker in vectors than a look-up is.
                    let pick = |factor, other: usize| {
                        if usize::from(gap) == other { contact[other] } else { factor }
                    };
                    *product = weight * (1..Gap::COUNT).fold(contact[0], pick);
                }
            }
        }
    }

    /// Weighs each position that is left on the map by the chance that a ship lies there. The
    /// map's biases must then be set again.
    #[inline(always)]
    pub fn reweigh(&mut self, map: &mut WeightedMap, afloat: &Afloat) {
        self.measure_what_is_left(map);
        let all_odds = self.weigh_scenarios(map);
        let index = &self.habits.index;
        // Short ships are as a rule found last, so finding one is worth more.
        let share = |length: usize| afloat.count(length) as f64 / (length as f64).sqrt() / all_odds;
        for (kind, now) in index.kinds.iter().zip(&self.kinds) {
            let factor = (share(kind.length) * now.factor) as f32;
            let by_lapse = (share(kind.length) / now.positions) as f32;
            let first = kind.entries.start;
            let terms = self.by_tendencies[first..].iter().zip(&map.weights[first..]);
            for (mixed, (weight, &old)) in self.mixture[kind.entries.clone()].iter_mut().zip(terms)
            {
                *mixed = if old > 0 { weight * factor + by_lapse } else { 0.0 };
            }
        }
        for &(hull, weight) in &self.copies {
            self.mixture[index.entry(hull)] += (weight * share(hull.length())) as f32;
        }
        // The bits of positive floats sort as they do, and integers are quicker to compare.
        let highest = self.mixture.iter().fold(0, |most, weight| most.max(weight.to_bits() as i32));
        let scale = f32::from(map.heaviest()) / f32::from_bits(highest as u32).max(1e-30);
        for (weight, exact) in map.weights.iter_mut().zip(&self.mixture) {
            // Adding 2^23 leaves the rounded number in the low bits, which a cast is slow to do.
            let rounded = (exact * scale + 8_388_608.0).to_bits() as u16;
            *weight = rounded.max((*weight).min(1));
        }
    }

    /// Counts and weighs each kind's positions that are left. Neither number is ever 0.
    #[inline(always)]
    fn measure_what_is_left(&mut self, map: &WeightedMap) {
        for (now, kind) in self.kinds.iter_mut().zip(&map.index.kinds) {
            let left = &map.weights[kind.entries.clone()];
            let weights = &self.by_tendencies[kind.entries.clone()];
            let positions: u16 = left.iter().map(|&old| old.min(1)).sum();
            let sum = sum_of(weights, left, |weight, old| if old > 0 { weight } else { 0.0 });
            now.positions = positions.max(1).into();
            now.by_tendencies = if positions > 0 { sum.into() } else { 1.0 };
            now.factor = 0.0;
        }
    }

    /// Works out what each scenario adds to the mixture, in `copies` and in the factors of the kinds.
    /// Returns the sum of their odds and those of a lapse.
    #[inline(always)]
    fn weigh_scenarios(&mut self, map: &WeightedMap) -> f64 {
        let Habits { index, scenarios, .. } = &self.habits;
        let mut all_odds = 1.0;
        self.copies.clear();
        for (scenario, &odds) in scenarios.iter().zip(&self.odds) {
            let first = self.copies.len();
            for kind in &mut self.kinds {
                kind.by_scenario = scenario.placed_anew * kind.by_tendencies;
            }
            for &(hull, weight) in &scenario.copies {
                if map.weights[index.entry(hull)] > 0 {
                    self.kinds[index.kind_of(hull.length())].by_scenario += f64::from(weight);
                    self.copies.push((hull, weight.into()));
                }
            }
            let mut odds = odds;
            for kind in &self.kinds {
                (0..kind.hidden)
                    .for_each(|_| odds = times(odds, kind.by_scenario / kind.positions));
            }
            all_odds += odds;
            for kind in &mut self.kinds {
                kind.factor += odds * scenario.placed_anew / kind.by_scenario;
            }
            for (hull, weight) in &mut self.copies[first..] {
                *weight *= odds / self.kinds[index.kind_of(hull.length())].by_scenario;
            }
        }
        all_odds
    }
}
