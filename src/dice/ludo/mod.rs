//! Ludo for one player on one track, and Snakes and Ladders, which is the same game with other switches.
//!
//! In the assignment's [`Rules`], a *throw* is a roll of a die, and another for as long as it shows
//! 6. It is worth their sum, but a third 6 ends it and makes it worth nothing. The piece starts on
//! field 1 and moves by the whole throw, unless that would take it past the last field. The game
//! ends on the last field, and its result is the number of turns, including those that moved nothing.
//!
//! A [`Variant`] can change each part of that.

// Imports point down this list.
mod exact;
mod replay;

mod variant;

mod duration;

mod game;

mod jumps;
mod switches;

pub(super) use game::Game;
pub use replay::{Replay, Turn};
pub use switches::{Enter, Overshoot, Sixes, Void};
pub use variant::Variant;

use crate::error::Result;
use crate::settings::Configurable;

/// The rules of the assignment, on a track of some size. For any others, see [`Variant`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rules {
    size: u32,
}

impl Default for Rules {
    fn default() -> Self {
        Self { size: Game::default().size }
    }
}

impl Rules {
    /// A track of `size` fields, from 1 to 1,000,000.
    pub fn new(size: u64) -> Result<Self> {
        Ok(Self { size: Variant::from_given(&[("size", size.to_string())])?.game.size })
    }

    /// The number of fields.
    pub fn size(&self) -> u64 {
        self.size.into()
    }
}

impl From<Rules> for Variant {
    fn from(Rules { size }: Rules) -> Self {
        Self::without_jumps(Game { size, ..Game::default() })
    }
}
