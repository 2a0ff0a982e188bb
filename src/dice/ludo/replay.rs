//! One game of Ludo, as data.

use super::Rules;
use crate::dice::rolls::Recorded;
use crate::dice::{Dice, GivenDice, OutOfDice, dice_of_game};
use crate::engine::check_game;
use crate::error::Result;

/// A whole game. [`Rules::replay`] gives one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The turns in order.
    pub turns: Vec<Turn>,
}

/// One turn of a [`Replay`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The dice that were rolled.
    pub rolls: Vec<u8>,
    /// Where the piece stood afterwards: 0 is off the board, and so is a piece that waits to enter.
    pub field: u64,
    /// Where its move ended, if a jump then took it on.
    pub jumped_from: Option<u64>,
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
        self.game.play(&mut Recorded::new(dice), |dice, step| {
            let (field, jumped_from) =
                (step.field.unwrap_or(0).into(), step.jumped_from.map(u64::from));
            turns.push(Turn { rolls: dice.take(), field, jumped_from });
        })?;
        Ok(Replay { turns })
    }
}
