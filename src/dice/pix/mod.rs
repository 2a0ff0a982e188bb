//! Pix, a dice race of Mat against Pat.
//!
//! Both start at Home, position 0, and race to Finish, position `length`. In each *leg* Mat takes
//! a turn and then Pat. A player moves by the die, and a 6 earns another roll. A move that would
//! pass Finish moves nothing. Landing on the other player sends that player Home. The first to
//! land on Finish wins at once, and if the legs run out first it is a draw.
//!
//! These rules can be read in several ways: see [`Sixes`], [`Move`] and [`Capture`].

mod exact;
mod replay;

pub use replay::{Replay, Turn};

use super::{Dice, DiceGame, OutOfDice};
use crate::error::{Refusal, Result};
use crate::settings::{
    Configurable, Given, Setting, keyword_setting, number_setting, rules_as_text,
};
use crate::stats::{Bin, Outcome};
use crate::text::keywords;

keywords! {
    /// Which sixes earn another roll.
    #[derive(Default)]
    pub enum Sixes {
        /// Every 6 earns a roll, even one that moved nothing.
        #[default]
        Chain = "chain",
        /// Only the first 6 of a turn earns a roll.
        Once = "once",
    }
}

keywords! {
    /// What makes one move.
    #[derive(Default)]
    pub enum Move {
        /// Each die is a move.
        #[default]
        Die = "die",
        /// The total of a turn is one move.
        Sum = "sum",
    }
}

keywords! {
    /// When landing on the other player sends that player Home.
    #[derive(Default)]
    pub enum Capture {
        /// Every move captures.
        #[default]
        Move = "move",
        /// Only the last move of a turn captures.
        Turn = "turn",
    }
}

/// The ways in which a game ends.
pub(crate) const OUTCOMES: [Outcome; 3] = [Outcome::Mat, Outcome::Pat, Outcome::Draw];

/// The rules of a game of pix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rules {
    pub(super) length: u32,
    pub(super) legs: u32,
    pub(super) sixes: Sixes,
    pub(super) step: Move,
    pub(super) capture: Capture,
}

impl Default for Rules {
    fn default() -> Self {
        Self { length: 20, legs: 12, sixes: Sixes::Chain, step: Move::Die, capture: Capture::Move }
    }
}

impl Configurable for Rules {
    const SETTINGS: &[Setting<Self>] = &[
        number_setting!("length", length in 1..=1_000_000, "The position of Finish"),
        number_setting!("legs", legs in 1..=1_000_000, "The legs before it is a draw"),
        keyword_setting!("sixes", sixes: Sixes, "Whether every 6 earns another roll, or only the first"),
        keyword_setting!("move", step: Move, "Whether each die is a move, or the turn's sum"),
        keyword_setting!("capture", capture: Capture, "Whether every move captures, or only the end of a turn"),
    ];

    fn settled(self, _: &Given) -> Result<Self, Refusal> {
        Ok(self.with_reading(self.sixes, self.step, self.capture))
    }
}

rules_as_text!(Rules);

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
        Ok(Self::from_given(&[("length", length.to_string()), ("legs", legs.to_string())])?)
    }

    /// The same track in another reading.
    #[must_use]
    #[inline]
    pub fn with_reading(self, sixes: Sixes, step: Move, capture: Capture) -> Self {
        // A turn of one move ends where that move does, so this reading has one spelling.
        let capture = if step == Move::Sum { Capture::Move } else { capture };
        Self { sixes, step, capture, ..self }
    }

    /// The position of Finish.
    pub fn length(&self) -> u64 {
        self.length.into()
    }

    /// The most legs of a game.
    pub fn legs(&self) -> u64 {
        self.legs.into()
    }

    /// Which sixes earn another roll.
    pub fn sixes(&self) -> Sixes {
        self.sixes
    }

    /// What makes one move. The setting is called `move`, which is a keyword in Rust.
    pub fn step(&self) -> Move {
        self.step
    }

    /// When a player is sent Home.
    pub fn capture(&self) -> Capture {
        self.capture
    }

    /// Plays a game. Returns the number of the winning turn, from 1, or [`Self::drawn`]. `watch` is
    /// shown the dice and the standing after each turn.
    fn play<D: Dice>(
        &self,
        dice: &mut D,
        mut watch: impl FnMut(&mut D, Standing),
    ) -> Result<u32, OutOfDice> {
        let mut standing = Standing::default();
        for turn in 1..self.drawn() {
            standing = self.turn(standing, dice)?;
            watch(dice, standing);
            if standing.mover == self.length {
                return Ok(turn);
            }
            standing = standing.swapped();
        }
        Ok(self.drawn())
    }

    /// The score of a draw, which is the number of the first turn that is never played.
    pub(super) fn drawn(&self) -> u32 {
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

/// The score is the number of the winning turn, so Mat's wins are odd.
impl DiceGame for Rules {
    fn score(&self, dice: &mut impl Dice) -> Result<u32, OutOfDice> {
        self.play(dice, |_, _| ())
    }

    fn bin(&self, turn: u32) -> Bin {
        let outcome = match turn % 2 {
            _ if turn == self.drawn() => Outcome::Draw,
            1 => Outcome::Mat,
            _ => Outcome::Pat,
        };
        Bin { outcome, moves: turn.div_ceil(2).min(self.legs) as i32 }
    }

    fn typical_dice(&self) -> u64 {
        (self.length * 2 / 3 + 8).min(3 * self.legs).into()
    }
}
