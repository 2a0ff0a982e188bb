//! Where the plain rules get their rolls.

use crate::error::Refusal;
use crate::rng::Rng;
use crate::text::counted;

/// The given rolls ended before the game did.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OutOfDice;

/// A source of rolls.
pub(crate) trait Dice {
    /// A number from 1 to 6.
    fn roll(&mut self) -> Result<u8, OutOfDice>;
}

impl<D: Dice> Dice for &mut D {
    fn roll(&mut self) -> Result<u8, OutOfDice> {
        (**self).roll()
    }
}

impl Dice for Rng {
    fn roll(&mut self) -> Result<u8, OutOfDice> {
        Ok(self.below(6) as u8 + 1)
    }
}

/// Dice that also record their rolls, for a replay.
pub(super) struct Recorded<D> {
    dice: D,
    rolls: Vec<u8>,
}

impl<D> Recorded<D> {
    pub fn new(dice: D) -> Self {
        Self { dice, rolls: Vec::new() }
    }

    /// The rolls since the last call.
    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.rolls)
    }
}

impl<D: Dice> Dice for Recorded<D> {
    fn roll(&mut self) -> Result<u8, OutOfDice> {
        self.dice.roll().inspect(|&die| self.rolls.push(die))
    }
}

/// Rolls that are known beforehand.
pub(crate) struct GivenDice<'a>(&'a [u8]);

impl<'a> GivenDice<'a> {
    /// Calls `play` with these rolls. Fails if one is not from 1 to 6, or if they run out.
    pub fn play<T>(
        rolls: &'a [u8],
        play: impl FnOnce(Self) -> Result<T, OutOfDice>,
    ) -> Result<T, Refusal> {
        if let Some(roll) = rolls.iter().find(|roll| !(1..=6).contains(*roll)) {
            return Err(Refusal::new("dice", roll, "a die shows 1 to 6"));
        }
        let given = format!("of {}", counted(rolls.len() as u64, "roll"));
        play(Self(rolls))
            .map_err(|_| Refusal::new("dice", given, "they are too few to reach the end"))
    }

    /// How many rolls are not used yet.
    pub fn left(&self) -> usize {
        self.0.len()
    }
}

impl Dice for GivenDice<'_> {
    fn roll(&mut self) -> Result<u8, OutOfDice> {
        self.0.split_off_first().copied().ok_or(OutOfDice)
    }
}
