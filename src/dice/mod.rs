//! The dice games, and what they share: dice, and the playing of many games side by side.
//!
//! Games come in *blocks*, whose length depends on the rules alone. A block has 64 *lanes*, each
//! with its own endless column of dice, and time passes in *rounds* of four rows of dice. A game
//! keeps its lane until the end of the round in which it ends. Free lanes then take the next games
//! of the block, lowest lane first. So games are numbered as they start, before any of their dice
//! are rolled, and every game that starts is played to its end: no length of game is favoured.
//!
//! [`block`] does this one game at a time with the plain rules, and [`kernels`] all at once.

// Imports point down this list.
mod simulation;

mod kernels;

pub mod ludo;
pub mod pix;

mod block;

mod rolls;
mod stream;

pub(crate) use block::dice_of_game;
pub(crate) use rolls::{Dice, GivenDice, OutOfDice};

use crate::stats::Bin;

/// The revision of the dice games' results. It rises only when a seed's games change.
pub(crate) const REVISION: u64 = 1;

/// The games of a block that are played side by side.
const LANES: usize = 64;
/// The rows of dice in a round.
const ROUND: usize = 4;

/// A dice game whose result is one number, its *score*.
pub(crate) trait DiceGame: Sync {
    /// Plays one game by the plain rules, and returns its score.
    fn score(&self, dice: &mut impl Dice) -> Result<u32, OutOfDice>;

    /// The histogram's bin for a game with this score.
    fn bin(&self, score: u32) -> Bin;

    /// Roughly how many dice one game rolls. It sets the length of a block, so it may never change.
    fn typical_dice(&self) -> u64;
}

#[cfg(test)]
mod tests;
