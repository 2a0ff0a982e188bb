//! `posterior`: the square most likely to hold a ship, over all layouts that agree with the
//! replies. Among nearly equal ones it prefers one that shortens the search for the smallest ship.

use fearless_simd::Simd;

use super::Builtin;
use super::bayesian::{Bayesian, Evaluator};
use super::cache::Cache;
use super::cover::favour_covers;
use crate::battleships::Rules;
use crate::battleships::game::AnyHunter;
use crate::battleships::inference::{Evidence, Marginals, SquareMap};
use crate::simd::{Backend, baseline, vectorized, with_isa};
use crate::stop::Stop;

pub(super) fn hunter(
    rules: &Rules,
    backend: Backend,
    cache: &Cache,
    stop: &Stop,
) -> Box<dyn AnyHunter> {
    fn evaluator<S: Simd>(simd: S) -> Evaluator {
        Box::new(move |evidence| evaluate(simd, evidence))
    }
    let evaluate = with_isa!(backend, Avx2, simd => evaluator(simd), else evaluator(baseline()));
    Box::new(Bayesian::new(Builtin::Posterior, evaluate, rules, cache, stop))
}

pub(in crate::battleships) fn evaluate<S: Simd>(simd: S, evidence: &Evidence) -> SquareMap {
    vectorized!(simd, {
        // Ships that keep apart depend on each other more, which makes samples noisier.
        let samples = evidence.effort(if evidence.apart { 160 } else { 64 });
        let mut values = Marginals::of(simd, evidence, samples).chances(evidence);
        favour_covers(simd, evidence, &mut values);
        values
    })
}
