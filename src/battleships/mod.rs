//! Battleships: one shooter against one hidden fleet.
//!
//! Straight ships lie across or down on a square board. The shooter fires at one untried cell at
//! a time until every ship cell is hit, and the result is the number of shots. [`Rules`] says which
//! ships there are, whether they may touch, and whether a sinking is announced.
//!
//! To try a way of hunting of your own, implement [`Strategy`].

// Imports point down this list.
pub(crate) mod bot_server;
mod replay;

mod contest;

mod contender;

mod name;

mod kernels;

pub(crate) mod game;

pub(crate) mod hunters;

mod hiders;

pub(crate) mod exact;

mod inference;

mod knowledge;

pub(crate) mod referee;

mod rules;

mod bitboard;

pub(crate) mod geometry;

pub use contender::{Contender, ScopedContender};
pub(crate) use contest::Contest;
pub use exact::Layouts;
pub use geometry::Cell;
pub use hunters::custom::{Position, Strategy, View};
#[cfg(feature = "training")]
pub use hunters::lookahead::training::train_lookahead;
pub(crate) use name::Name;
pub use referee::Answer;
pub use replay::{Replay, Ship, Shot};
pub use rules::{Feedback, Placement, Preset, Rules, Touching};

#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
