//! Where the plain rules get their rolls.

use crate::error::{Error, Result};
use crate::rng::Rng;
use crate::text::counted;

/// The given rolls ended before the game did.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OutOfDice;

pub(crate) trait Dice {
    /// A number from 1 to 6.
    fn roll(&mut self) -> Result<u8, OutOfDice>;
}

impl Dice for &mut dyn Dice {
    fn roll(&mut self) -> Result<u8, OutOfDice> {
        (**self).roll()
    }
}

impl Dice for Rng {
    fn roll(&mut self) -> Result<u8, OutOfDice> {
        Ok(self.below(6) as u8 + 1)
    }
}

/// Notes the rolls of other dice.
pub(crate) struct Recorded<'a, D> {
    dice: &'a mut D,
    pub rolls: Vec<u8>,
}

impl<'a, D> Recorded<'a, D> {
    pub fn new(dice: &'a mut D) -> Self {
        Self { dice, rolls: Vec::new() }
    }
}

impl<D: Dice> Dice for Recorded<'_, D> {
    fn roll(&mut self) -> Result<u8, OutOfDice> {
        self.dice.roll().inspect(|&die| self.rolls.push(die))
    }
}

/// Rolls that are known beforehand.
#[derive(Clone)]
pub(crate) struct GivenDice<'a>(pub &'a [u8]);

impl GivenDice<'_> {
    /// How many rolls the game leaves over, or an error if it needs more.
    pub fn spare_after(mut self, race: &impl super::Race) -> Result<usize> {
        let given = counted(self.0.len() as u64, "roll");
        let too_few =
            |_| Error::Invalid(format!("too few --dice: the game is not over after {given}"));
        race.score(&mut self).map_err(too_few)?;
        Ok(self.0.len())
    }
}

impl Dice for GivenDice<'_> {
    fn roll(&mut self) -> Result<u8, OutOfDice> {
        self.0.split_off_first().copied().ok_or(OutOfDice)
    }
}

impl From<OutOfDice> for Error {
    fn from(_: OutOfDice) -> Self {
        Self::Invalid("the dice ran out before the game was over".into())
    }
}
