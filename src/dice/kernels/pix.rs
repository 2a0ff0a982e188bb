//! Pix in vector lanes, a die at a time.

use fearless_simd::prelude::*;

use super::lane::ends_turn;
use super::{Lane, LaneRace, ROUND};
use crate::dice::pix::{Capture, Move, Rules, Sixes};

#[derive(Clone, Copy)]
pub(crate) struct Games<V> {
    /// How far the player in turn is from Finish.
    mover: V,
    other: V,
    /// The sum of the dice of the unfinished turn.
    rolled: V,
    turn: V,
}

impl LaneRace for Rules {
    type Games<V: Copy> = Games<V>;

    fn largest_value(&self) -> u32 {
        self.length.max(self.drawn() + ROUND as u32)
    }

    #[inline(always)]
    fn start<S: Simd, V: Lane<S>>(&self, simd: S) -> Games<V> {
        let home = V::all(simd, self.length);
        Games { mover: home, other: home, rolled: V::all(simd, 0), turn: V::all(simd, 1) }
    }

    #[inline(always)]
    fn round<S: Simd, V: Lane<S>>(&self, games: &mut Games<V>, dice: &[V; ROUND]) -> (V::Mask, V) {
        use {Capture::Turn, Move::*, Sixes::*};
        // With its reading a constant, each call compiles to just the steps that it needs.
        match (self.sixes, self.step, self.capture) {
            (Chain, Die, Turn) => self.with_reading(Chain, Die, Turn).play_round(games, dice),
            (Once, Die, Turn) => self.with_reading(Once, Die, Turn).play_round(games, dice),
            (Chain, Die, _) => self.with_reading(Chain, Die, Capture::Move).play_round(games, dice),
            (Once, Die, _) => self.with_reading(Once, Die, Capture::Move).play_round(games, dice),
            (Chain, Sum, _) => self.with_reading(Chain, Sum, Capture::Move).play_round(games, dice),
            (Once, Sum, _) => self.with_reading(Once, Sum, Capture::Move).play_round(games, dice),
        }
    }
}

impl Rules {
    #[inline(always)]
    fn play_round<S: Simd, V: Lane<S>>(
        self,
        games: &mut Games<V>,
        dice: &[V; ROUND],
    ) -> (V::Mask, V) {
        let Games { mut mover, mut other, mut rolled, mut turn } = *games;
        let simd = mover.token();
        let (zero, one, home) = (V::all(simd, 0), V::all(simd, 1), V::all(simd, self.length));
        let needs_total = self.sixes == Sixes::Once || self.step == Move::Sum;
        for &die in dice {
            let total = rolled.saturating_add(die);
            let last_roll = match self.sixes {
                Sixes::Chain => ends_turn(die),
                Sixes::Once => ends_turn(die) | total.simd_eq(V::all(simd, 12)),
            };
            if needs_total {
                rolled = last_roll.select(zero, total);
            }
            let step = if self.step == Move::Die { die } else { last_roll.select(total, zero) };
            // A step that is too long wraps around to more than the distance.
            mover = mover.min(mover - step);
            let met = mover.simd_eq(other);
            let captures = if self.capture == Capture::Move { met } else { met & last_roll };
            other = captures.select(home, other);
            // A winner keeps the turn, and so the game stands still until the round is over.
            let passes = last_roll & !mover.simd_eq(zero);
            (mover, other) = (passes.select(other, mover), passes.select(mover, other));
            turn += passes.select(one, zero);
        }
        // A drawn game plays on to the end of the round, but whatever happens then is cut off here.
        let score = turn.min(V::all(simd, self.drawn()));
        let over = mover.simd_eq(zero) | score.simd_eq(V::all(simd, self.drawn()));
        *games = Games {
            mover: over.select(home, mover),
            other: over.select(home, other),
            rolled: if needs_total { over.select(zero, rolled) } else { rolled },
            turn: over.select(one, turn),
        };
        (over, score)
    }
}
