//! Pix in vector lanes, a die at a time.

use super::LaneRace;
use super::lanes::ends_turn;
use crate::dice::ROUND;
use crate::dice::pix::{Capture, Move, Rules, Sixes};
use crate::simd::{Element, Isa, Vector};

/// The state of a game in each lane.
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
    fn start<I: Isa, E: Element>(&self, isa: I) -> Games<Vector<I, E>> {
        let home = Vector::splat(isa, E::of(self.length.into()));
        Games {
            mover: home,
            other: home,
            rolled: Vector::zero(isa),
            turn: Vector::splat(isa, E::of(1)),
        }
    }

    #[inline(always)]
    fn round<I: Isa, E: Element>(
        &self,
        games: &mut Games<Vector<I, E>>,
        dice: &[Vector<I, E>; ROUND],
    ) -> Vector<I, E> {
        use {Capture::Turn, Move::*, Sixes::*};
        // Each call gets its switches as constants, and so compiles to just the steps that they need.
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
    fn play_round<I: Isa, E: Element>(
        self,
        games: &mut Games<Vector<I, E>>,
        dice: &[Vector<I, E>; ROUND],
    ) -> Vector<I, E> {
        let Games { mut mover, mut other, mut rolled, mut turn } = *games;
        let Games { mover: home, turn: first_turn, .. } = self.start::<I, E>(mover.isa);
        let needs_total = self.sixes == Sixes::Once || self.step == Move::Sum;
        for &die in dice {
            let total = rolled.saturating_add(die);
            let last_roll = match self.sixes {
                Sixes::Chain => ends_turn(die),
                Sixes::Once => ends_turn(die) | total.equals(E::of(12)),
            };
            if needs_total {
                rolled = total.only_where(!last_roll);
            }
            let step = if self.step == Move::Die { die } else { total.only_where(last_roll) };
            // A step that is too long wraps around to more than the distance.
            mover = mover.min(mover - step);
            let met = mover.equals(other);
            let captures = if self.capture == Capture::Move { met } else { met & last_roll };
            other = captures.select(home, other);
            // A winner keeps the turn, and so the game stands still until the round is over.
            let passes = last_roll & !mover.is_zero();
            (mover, other) = (passes.select(other, mover), passes.select(mover, other));
            turn = turn.plus_one_where(passes);
        }
        // A drawn game plays on to the end of the round, but whatever happens then is cut off here.
        let drawn = E::of(self.drawn().into());
        let score = turn.min(drawn);
        let over = mover.is_zero() | score.equals(drawn);
        *games = Games {
            mover: over.select(home, mover),
            other: over.select(home, other),
            rolled: if needs_total { rolled.only_where(!over) } else { rolled },
            turn: over.select(first_turn, turn),
        };
        over.select(score, E::MAX)
    }
}
