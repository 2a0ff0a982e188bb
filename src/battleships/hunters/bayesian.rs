//! What the two slow strategies share: they rate shots by the posterior over whole layouts.
//!
//! Their shot is a function of the [`Evidence`] alone, turned to a standard one of its symmetric
//! images. Even their samples are seeded by it. So a [`Cache`] cannot change a result.

use super::cache::Cache;
use super::{Builtin, Fault, Hunter, Reply, Square};
use crate::battleships::Rules;
use crate::battleships::inference::{Evidence, SquareMap};
use crate::battleships::knowledge::Knowledge;
use crate::simd::Backend;
use crate::stop::Stop;

/// Gives a value to each square. The highest among the possible ones is shot.
pub(in crate::battleships) type Evaluator = fn(Backend, &Evidence) -> SquareMap;

pub(in crate::battleships) struct Bayesian {
    strategy: Builtin,
    evaluate: Evaluator,
    backend: Backend,
    known: Knowledge,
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
}

impl Hunter for Bayesian {
    fn begin(&mut self, _: u32) -> Result<(), Fault> {
        self.known.begin();
        Ok(())
    }

    fn aim(&mut self) -> Result<Square, Fault> {
        if self.stop.is_requested() {
            return Err(Fault::Stopped);
        }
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
        let mut heat = vec![0.0; self.known.grid.table_length()];
        for square in evidence.possible {
            heat[symmetry.undo(square).index()] = values[square].into();
        }
        Some(heat)
    }
}
