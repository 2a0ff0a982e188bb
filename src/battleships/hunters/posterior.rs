//! `posterior`: the square most likely to hold a ship, over all layouts that agree with the
//! replies. Among nearly equal ones it prefers one that shortens the search for the smallest ship.

use super::Builtin;
use super::bayesian::Bayesian;
use super::cache::Cache;
use super::cover::favour_covers;
use crate::battleships::Rules;
use crate::battleships::bitboard::SquareSet;
use crate::battleships::game::AnyHunter;
use crate::battleships::inference::{Effort, Evidence, Marginals, SquareMap, multiversioned};
use crate::simd::Backend;
use crate::stop::Stop;

pub(super) fn hunter(
    rules: &Rules,
    backend: Backend,
    cache: &Cache,
    stop: &Stop,
) -> Box<dyn AnyHunter> {
    Box::new(Bayesian::new(Builtin::Posterior, evaluate, rules, backend, cache, stop))
}

fn evaluate(backend: Backend, evidence: &Evidence) -> SquareMap {
    // Ships that keep apart depend on each other more, which makes samples noisier.
    let usual = if evidence.apart { 160 } else { 64 };
    // Positions near the start are few and cached, so they can afford more.
    let samples = usual << (evidence.possible.len().saturating_sub(80) / 3).min(5);
    let marginals = Marginals::of(backend, evidence, Effort { samples, steps: 4 * samples }, 0);
    let mut values = multiversioned!(backend, marginals.chances());
    favour_covers(backend, evidence, &mut values);
    values
}
