//! Ludo for one player on one track.
//!
//! A *throw* is a roll of a die, and another for as long as it shows 6. It is worth their sum,
//! but a third 6 ends it and makes it worth nothing. The piece starts on field 1 and moves by the
//! whole throw, unless that would take it past the last field. The game ends on the last field,
//! and its result is the number of turns, including those that moved nothing.

mod exact;
mod replay;

pub use replay::{Replay, Turn};

use super::{Dice, OutOfDice, Race};
use crate::error::Result;
use crate::settings::{Configurable, Setting, number_setting, rules_as_text};
use crate::stats::{Bin, Outcome};

/// The rules of a game of Ludo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rules {
    pub(super) size: u32,
}

impl Default for Rules {
    fn default() -> Self {
        Self { size: 20 }
    }
}

impl Configurable for Rules {
    const SETTINGS: &[Setting<Self>] =
        &[number_setting!("size", size in 1..=1_000_000, "Fields of the track")];
}

rules_as_text!(Rules);

impl Rules {
    /// A track of `size` fields, from 1 to 1,000,000.
    pub fn new(size: u64) -> Result<Self> {
        Ok(Self::from_given(&[("size", size.to_string())])?)
    }

    /// The number of fields.
    pub fn size(&self) -> u64 {
        self.size.into()
    }

    /// Plays a game, and returns its turns. `watch` is shown the dice and the field after each.
    fn play<D: Dice>(
        &self,
        dice: &mut D,
        mut watch: impl FnMut(&mut D, u32),
    ) -> Result<u32, OutOfDice> {
        let (mut field, mut turns) = (1, 0);
        while field != self.size {
            field = self.moved(field, throw(dice)?);
            turns += 1;
            watch(dice, field);
        }
        Ok(turns)
    }

    fn moved(&self, field: u32, throw: u32) -> u32 {
        if field + throw <= self.size { field + throw } else { field }
    }
}

/// Rolls one throw, and returns its worth.
pub(crate) fn throw(dice: &mut impl Dice) -> Result<u32, OutOfDice> {
    let mut worth = 0;
    for _ in 0..3 {
        let die = dice.roll()?;
        worth += u32::from(die);
        if die != 6 {
            return Ok(worth);
        }
    }
    Ok(0)
}

/// The score is the number of turns.
impl Race for Rules {
    fn score(&self, dice: &mut impl Dice) -> Result<u32, OutOfDice> {
        self.play(dice, |_, _| ())
    }

    fn bin(&self, turns: u32) -> Bin {
        Bin { outcome: Outcome::Finished, moves: turns as i32 }
    }

    fn typical_dice(&self) -> u64 {
        self.size() / 3 + 8
    }
}
