//! One game of pix, as data.

use super::Rules;
use crate::dice::rolls::Recorded;
use crate::dice::{Dice, DiceGame, GivenDice, OutOfDice, dice_of_game};
use crate::engine::check_game;
use crate::error::Result;
use crate::stats::Outcome;

/// A whole game. [`Rules::replay`] gives one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The turns in order: Mat's first, then Pat's first, and so on.
    pub turns: Vec<Turn>,
    /// Who won, if anyone did.
    pub outcome: Outcome,
}

/// One turn of a [`Replay`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The dice that were rolled.
    pub rolls: Vec<u8>,
    /// Mat's position afterwards: 0 is Home.
    pub mat: u64,
    /// Pat's position afterwards.
    pub pat: u64,
}

impl Rules {
    /// Replays the game with this index in the batch with this seed.
    pub fn replay(&self, seed: u64, game: u64) -> Result<Replay> {
        check_game(seed, game)?;
        Ok(self.record_game(seed, game))
    }

    /// Plays a game with these rolls. Rolls that it does not need are ignored.
    pub fn replay_with(&self, rolls: &[u8]) -> Result<Replay> {
        Ok(GivenDice::play(rolls, |dice| self.record(dice))?)
    }

    pub(crate) fn record_game(&self, seed: u64, game: u64) -> Replay {
        self.record(dice_of_game(self, seed, game)).expect("a lane's dice never end")
    }

    pub(crate) fn record(&self, dice: impl Dice) -> Result<Replay, OutOfDice> {
        let mut turns = Vec::new();
        let score = self.play(&mut Recorded::new(dice), |dice, standing| {
            let seen_by_mat = if turns.len() % 2 == 0 { standing } else { standing.swapped() };
            let (mat, pat) = (seen_by_mat.mover.into(), seen_by_mat.other.into());
            turns.push(Turn { rolls: dice.take(), mat, pat });
        })?;
        Ok(Replay { turns, outcome: self.bin(score).outcome })
    }
}
