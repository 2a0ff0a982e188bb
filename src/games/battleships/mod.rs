//! Battleships: one shooter against one hidden fleet.
//!
//! Straight ships lie across or down on a square board. The shooter fires at one untried cell at
//! a time until every ship cell is hit, and the result is the number of shots. [`Rules`] says which
//! ships there are, whether they may touch, and whether a sinking is announced.
//!
//! To try a way of hunting of your own, implement [`Strategy`].

mod bits;
pub(crate) mod bot;
mod cell;
mod census;
mod contender;
mod contest;
pub(crate) mod exact;
mod knowledge;
mod placement;
pub(crate) mod play;
mod referee;
mod rules;
mod seat;
mod strategy;
pub(crate) mod transcript;

pub use cell::Cell;
pub(crate) use cell::Ship;
pub use contender::Contender;
pub(crate) use contender::Name;
pub(crate) use contest::Contest;
pub use referee::Answer;
pub(crate) use rules::Fleet;
pub use rules::{Feedback, Placement, Preset, Rules, Touching};
pub(crate) use strategy::Builtin;
pub use strategy::{Strategy, View};

#[cfg(test)]
mod tests;
