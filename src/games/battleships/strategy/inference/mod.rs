//! What the two slow strategies share: reasoning over whole layouts of a small board.
//!
//! Their shot is a function of the [`Position`] alone, turned to a standard one of its eight
//! images. Even their samples are seeded by it. So a [`Cache`] cannot change a result.

mod cache;
mod count;
mod draft;
mod map;
mod odds;
mod position;
mod sample;

use std::marker::PhantomData;

pub(in crate::games::battleships) use cache::Cache;
pub(super) use count::layouts;
pub(super) use draft::MOST_SHIPS;
use fearless_simd::Simd;
pub(super) use map::Map;
pub(super) use odds::{Berths, Odds};
pub(super) use position::{Board, Position, STEPS};

use super::{Builtin, Fault, Hunter, Knowledge, SMALL};
use crate::games::battleships::Rules;
use crate::simd::vectorized;

/// Whether these rules are within reach. Beyond it, both strategies play as `density` does.
pub(in crate::games::battleships) fn can_reason_about(rules: &Rules) -> bool {
    rules.size <= Board::SIDE && rules.fleet().len() <= MOST_SHIPS
}

/// A way of rating shots.
pub(in crate::games::battleships) trait Judge {
    const STRATEGY: Builtin;

    /// A value for each cell. The highest among the possible cells is shot.
    fn rate<S: Simd>(simd: S, position: &Position) -> Map;
}

pub(in crate::games::battleships) struct Reasoner<S, J> {
    simd: S,
    cache: Cache,
    judge: PhantomData<J>,
}

impl<S: Simd, J: Judge> Reasoner<S, J> {
    pub fn new(simd: S, cache: &Cache) -> Self {
        Self { simd, cache: cache.clone(), judge: PhantomData }
    }

    fn rate(&self, position: &Position) -> Map {
        vectorized!(self.simd, J::rate(self.simd, position))
    }
}

impl<S: Simd, J: Judge> Hunter<SMALL> for Reasoner<S, J> {
    const QUICK: bool = false;

    fn begin(&mut self, _: u32) -> Result<(), Fault> {
        Ok(())
    }

    fn aim(&mut self, known: &Knowledge<SMALL>) -> Result<usize, Fault> {
        let (position, turn) = Position::standard(known);
        let shot = self.cache.get(J::STRATEGY, &position).or_else(|| {
            let shot = self.rate(&position).highest(position.possible)?;
            self.cache.insert(J::STRATEGY, &position, shot);
            Some(shot)
        });
        Ok(shot.map_or_else(|| known.any_shot(), |shot| turn.undo(shot)))
    }

    fn heat(&mut self, known: &Knowledge<SMALL>) -> Option<Vec<f64>> {
        let (position, turn) = Position::standard(known);
        let (values, mut heat) = (self.rate(&position), vec![0.0; Board::SPOTS]);
        position.possible.spots().for_each(|spot| heat[turn.undo(spot)] = values[spot].into());
        Some(heat)
    }
}

#[cfg(test)]
mod tests;
