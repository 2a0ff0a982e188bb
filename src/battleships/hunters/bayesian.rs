//! What the two slow strategies share: they rate shots by the posterior over whole layouts.
//!
//! Their shot is a function of the [`Evidence`] alone, turned to a standard one of its symmetric
//! images. Even their samples are seeded by it. So a [`Cache`] cannot change a result.

use super::cache::Cache;
use super::{Builtin, Fault, Hunter, Reply, Square};
use crate::battleships::Rules;
use crate::battleships::inference::{Evidence, SquareMap};
use crate::battleships::knowledge::Knowledge;
use crate::stop::Stop;

/// Gives a value to each square. The highest among the possible ones is shot.
pub(in crate::battleships) type Evaluator = Box<dyn Fn(&Evidence) -> SquareMap>;

pub(in crate::battleships) struct Bayesian {
    strategy: Builtin,
    evaluate: Evaluator,
    known: Knowledge,
    cache: Cache,
    stop: Stop,
}

impl Bayesian {
    pub fn new(
        strategy: Builtin,
        evaluate: Evaluator,
        rules: &Rules,
        cache: &Cache,
        stop: &Stop,
    ) -> Self {
        let known = Knowledge::new(rules);
        Self { strategy, evaluate, known, cache: cache.clone(), stop: stop.clone() }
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
        let (evidence, symmetry) = Evidence::standard(&self.known);
        let shot = self.cache.get(self.strategy, &evidence).or_else(|| {
            let shot = (self.evaluate)(&evidence).highest(evidence.possible)?;
            self.cache.insert(self.strategy, &evidence, shot);
            Some(shot)
        });
        Ok(shot.map_or_else(|| self.known.any_shot(), |shot| symmetry.undo(shot)))
    }

    fn hear(&mut self, square: Square, reply: Reply) {
        self.known.hear(square, reply);
    }

    fn heat_map(&mut self) -> Option<Vec<f64>> {
        let (evidence, symmetry) = Evidence::standard(&self.known);
        let values = (self.evaluate)(&evidence);
        let mut heat = vec![0.0; self.known.grid.table_length()];
        for square in evidence.possible {
            heat[symmetry.undo(square).index()] = values[square].into();
        }
        Some(heat)
    }
}
