//! What the two slow strategies share: they rate shots by the posterior over whole layouts.
//!
//! Their shot is a function of the [`Evidence`] alone, turned to the canonical one of its symmetric
//! images. Even their samples are seeded by it, so a [`Cache`] cannot change a result.

use super::cache::Cache;
use super::{Builtin, Fault, Hunter, Reply, Square};
use crate::battleships::Rules;
use crate::battleships::inference::{Evidence, SquareMap};
use crate::battleships::knowledge::Knowledge;
use crate::simd::Backend;
use crate::stop::Stop;

/// Gives a value to each square. The hunter fires at the possible square with the highest.
pub(in crate::battleships) type Evaluator = fn(Backend, &Evidence) -> SquareMap;

pub(in crate::battleships) struct Bayesian {
    strategy: Builtin,
    evaluate: Evaluator,
    pub backend: Backend,
    pub known: Knowledge,
    cache: Cache,
    stop: Stop,
}

impl Bayesian {
    pub fn new(
        strategy: Builtin,
        evaluate: Evaluator,
        rules: &Rules,
        backend: Backend,
        cache: &Cache,
        stop: &Stop,
    ) -> Self {
        let known = Knowledge::new(rules);
        Self { strategy, evaluate, backend, known, cache: cache.clone(), stop: stop.clone() }
    }

    pub fn check_stop(&self) -> Result<(), Fault> {
        if self.stop.is_requested() { Err(Fault::Stopped) } else { Ok(()) }
    }
}

impl Hunter for Bayesian {
    fn begin(&mut self, _: u32) -> Result<(), Fault> {
        self.known.begin();
        Ok(())
    }

    fn aim(&mut self) -> Result<Square, Fault> {
        self.check_stop()?;
        let (evidence, symmetry) = Evidence::canonical(&self.known);
        let best = || (self.evaluate)(self.backend, &evidence).highest(evidence.possible);
        let shot = self.cache.get_or(self.strategy, &evidence, best);
        Ok(shot.map_or_else(|| self.known.any_shot(), |shot| symmetry.undo(shot)))
    }

    fn hear(&mut self, square: Square, reply: Reply) {
        self.known.hear(square, reply);
    }

    fn heat_map(&mut self) -> Option<Vec<f64>> {
        let (evidence, symmetry) = Evidence::canonical(&self.known);
        let values = (self.evaluate)(self.backend, &evidence);
        Some(heat_map(&evidence, &values, |square| symmetry.undo(square)))
    }
}

/// The values of the possible squares, each at the square that `place` gives for it.
pub(super) fn heat_map(
    evidence: &Evidence,
    values: &SquareMap,
    place: impl Fn(Square) -> Square,
) -> Vec<f64> {
    let mut heat = vec![0.0; evidence.grid.table_length()];
    for square in evidence.possible {
        heat[place(square).index()] = values[square].into();
    }
    heat
}
