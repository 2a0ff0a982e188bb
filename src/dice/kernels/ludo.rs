//! Ludo in vector lanes, a die at a time.

use fearless_simd::prelude::*;

use super::lane::ends_turn;
use super::{Lane, LaneRace, ROUND};
use crate::dice::ludo::Rules;

#[derive(Clone, Copy)]
pub(crate) struct Games<V> {
    /// Fields still to go.
    distance: V,
    /// The worth of the sixes of an unfinished throw.
    sixes: V,
    turns: V,
}

impl LaneRace for Rules {
    type Games<V: Copy> = Games<V>;

    fn largest_value(&self) -> u32 {
        self.size - 1
    }

    #[inline(always)]
    fn start<S: Simd, V: Lane<S>>(&self, simd: S) -> Games<V> {
        let zero = V::all(simd, 0);
        Games { distance: V::all(simd, self.size - 1), sixes: zero, turns: zero }
    }

    #[inline(always)]
    fn round<S: Simd, V: Lane<S>>(&self, games: &mut Games<V>, dice: &[V; ROUND]) -> (V::Mask, V) {
        let Games { mut distance, mut sixes, mut turns } = *games;
        let simd = distance.token();
        let (zero, one) = (V::all(simd, 0), V::all(simd, 1));
        for &die in dice {
            let sum = sixes + die;
            let moves = ends_turn(die);
            let thrown = moves | sum.simd_eq(V::all(simd, 18));
            sixes = thrown.select(zero, sum);
            // A finished game is at distance 0, where it neither counts turns nor moves.
            turns = turns.saturating_add(thrown.select(one, zero).min(distance));
            // A throw that is too long wraps around to more than the distance.
            distance = distance.min(distance - moves.select(sum, zero));
        }
        let over = distance.simd_eq(zero);
        *games = Games {
            distance: distance | over.select(V::all(simd, self.size - 1), zero),
            sixes: over.select(zero, sixes),
            turns: over.select(zero, turns),
        };
        (over, turns)
    }
}
