//! `posterior`: the cell most likely to hold a ship, over all layouts that agree with the answers.
//! Among nearly equal cells it prefers one that shortens the search for the smallest ship.

use fearless_simd::Simd;

use super::Builtin;
use super::cover::favour_covers;
use super::inference::{Judge, Map, Odds, Position};

pub(in crate::games::battleships) struct Posterior;

impl Judge for Posterior {
    const STRATEGY: Builtin = Builtin::Posterior;

    #[inline(always)]
    fn rate<S: Simd>(simd: S, position: &Position) -> Map {
        // Ships that keep apart depend on each other more, which makes samples noisier.
        let samples = position.effort(if position.apart { 160 } else { 64 });
        let mut values = Odds::of(simd, position, samples).chances(position);
        favour_covers(position, &mut values);
        values
    }
}
