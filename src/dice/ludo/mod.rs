//! Ludo for one player on one track, and Snakes and Ladders, which is the same game with other switches.
//!
//! Under the default [`Rules`], those of the assignment, a *throw* is a roll of a die, and another for as long as it shows
//! 6. It is worth their sum, but a third 6 ends it and makes it worth nothing. The piece starts on
//! field 1 and moves by the whole throw, unless that would take it past the last field. The game
//! ends on the last field, and its result is the number of turns, including those that moved nothing.
//!
//! A switch can change each part of that.

// Imports point down this list.
mod race;

mod exact;
mod replay;

mod rules;

mod duration;

mod game;

mod jumps;
mod switches;

pub(super) use game::Game;
pub use race::Race;
pub use replay::{Replay, Turn};
pub use rules::Rules;
pub use switches::{Enter, Overshoot, Sixes, Void};
