//! `posterior`: the square most likely to hold a ship, over all layouts that agree with the
//! replies. Among nearly equal ones it prefers one that shortens the search for the smallest ship.

use fearless_simd::Simd;

use super::cover::favour_covers;
use crate::battleships::inference::{Evidence, Marginals, SquareMap};
use crate::simd::vectorized;

pub(in crate::battleships) fn evaluate<S: Simd>(simd: S, evidence: &Evidence) -> SquareMap {
    vectorized!(simd, {
        // Ships that keep apart depend on each other more, which makes samples noisier.
        let samples = evidence.effort(if evidence.apart { 160 } else { 64 });
        let mut values = Marginals::of(simd, evidence, samples).chances(evidence);
        favour_covers(simd, evidence, &mut values);
        values
    })
}
