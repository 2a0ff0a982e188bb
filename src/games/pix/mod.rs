//! Pix, a dice race of Mat against Pat.
//!
//! Both start at Home, position 0, and race to Finish, position `length`. In each *leg* Mat takes
//! a turn and then Pat. A player moves by the die, and a 6 earns another roll. A move that would
//! pass Finish moves nothing. Landing on the other player sends that player Home. The first to
//! land on Finish wins at once, and if the legs run out first it is a draw.
//!
//! These rules can be read in several ways: see [`Sixes`], [`Move`] and [`Capture`].

mod exact;
mod lanes;
mod transcript;

use super::race::{Dice, OutOfDice};
use crate::error::{Result, within};
use crate::stats::Outcome;
use crate::text::keywords;

keywords! {
    /// Which sixes earn another roll.
    #[derive(Default)]
    pub enum Sixes {
        /// Every 6, also one that could not be moved.
        #[default]
        Chain = "chain",
        /// Only the first of a turn.
        Once = "once",
    }
}

keywords! {
    /// What makes one move.
    #[derive(Default)]
    pub enum Move {
        /// Each die.
        #[default]
        Die = "die",
        /// The total of a turn.
        Sum = "sum",
    }
}

keywords! {
    /// When landing on the other player sends that player Home.
    #[derive(Default)]
    pub enum Capture {
        /// After every move.
        #[default]
        Move = "move",
        /// Only where the turn ends.
        Turn = "turn",
    }
}

/// The ways in which a game ends.
pub(crate) const OUTCOMES: [Outcome; 3] = [Outcome::Mat, Outcome::Pat, Outcome::Draw];

/// The rules of a game of pix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rules {
    pub(crate) length: u32,
    pub(crate) legs: u32,
    pub(crate) sixes: Sixes,
    pub(crate) step: Move,
    pub(crate) capture: Capture,
}

impl Default for Rules {
    fn default() -> Self {
        Self { length: 20, legs: 12, sixes: Sixes::Chain, step: Move::Die, capture: Capture::Move }
    }
}

/// Where the player in turn and the other one stand.
#[derive(Clone, Copy, Default)]
struct Standing {
    mover: u32,
    other: u32,
}

impl Standing {
    fn swapped(self) -> Self {
        Self { mover: self.other, other: self.mover }
    }

    fn capture(&mut self) {
        if self.mover == self.other {
            self.other = 0;
        }
    }
}

impl Rules {
    /// A track of `length` and at most `legs` legs, each from 1 to 1,000,000, in the default reading.
    pub fn new(length: u64, legs: u64) -> Result<Self> {
        let length = within("length", length, 1..=1_000_000)? as u32;
        let legs = within("legs", legs, 1..=1_000_000)? as u32;
        Ok(Self { length, legs, ..Self::default() })
    }

    /// The same track in another reading.
    #[must_use]
    pub fn with_reading(self, sixes: Sixes, step: Move, capture: Capture) -> Self {
        // A turn of one move ends where that move does, so this reading has one spelling.
        let capture = if step == Move::Sum { Capture::Move } else { capture };
        Self { sixes, step, capture, ..self }
    }

    /// Plays a game. Returns the number of the winning turn, from 1, or [`Self::drawn`].
    fn play(&self, dice: &mut impl Dice) -> Result<u32, OutOfDice> {
        let mut standing = Standing::default();
        for turn in 1..self.drawn() {
            standing = self.turn(standing, dice)?;
            if standing.mover == self.length {
                return Ok(turn);
            }
            standing = standing.swapped();
        }
        Ok(self.drawn())
    }

    /// The first turn that is never played.
    fn drawn(&self) -> u32 {
        2 * self.legs + 1
    }

    fn turn(&self, mut standing: Standing, dice: &mut impl Dice) -> Result<Standing, OutOfDice> {
        let mut total = 0;
        loop {
            let die = u32::from(dice.roll()?);
            total += die;
            let rolls_again = die == 6 && (self.sixes == Sixes::Chain || total == 6);
            let step = match self.step {
                Move::Die => die,
                Move::Sum if rolls_again => 0,
                Move::Sum => total,
            };
            if standing.mover + step <= self.length {
                standing.mover += step;
            }
            if self.capture == Capture::Move || !rolls_again {
                standing.capture();
            }
            if standing.mover == self.length || !rolls_again {
                return Ok(standing);
            }
        }
    }

    /// This track in each of the six readings.
    #[cfg(test)]
    pub(crate) fn readings(self) -> impl Iterator<Item = Self> {
        let moves =
            [(Move::Die, Capture::Move), (Move::Die, Capture::Turn), (Move::Sum, Capture::Move)];
        let with =
            move |sixes| moves.map(|(step, capture)| self.with_reading(sixes, step, capture));
        [Sixes::Chain, Sixes::Once].into_iter().flat_map(with)
    }
}
