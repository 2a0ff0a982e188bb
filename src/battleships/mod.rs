//! Battleships: one shooter against one hidden fleet.
//!
//! Straight ships lie across or down on a board. The shooter fires at one untried cell at
//! a time until every ship cell is hit, and the result is the number of shots. [`Rules`] says which
//! ships there are, whether they may touch, and what is told of a hit.
//!
//! To try a way of hunting of your own, implement [`Strategy`].

// Imports point down this list.
pub(crate) mod analysis;
pub(crate) mod bot_server;
mod replay;

mod contest;

mod contender;

pub(crate) mod record;

pub(crate) mod layout_file;

mod name;

mod kernels;

pub(crate) mod game;

pub(crate) mod hunters;

pub(crate) mod exact;

mod hiders;

mod inference;

mod knowledge;

mod referee;

pub(crate) mod answer;

mod rules;

pub(crate) mod layout;

mod bitboard;

pub(crate) mod geometry;

#[cfg(feature = "training")]
pub use analysis::review::training::train_critic;
pub use answer::{Answer, Shot};
pub(crate) use contender::stand_in_notice;
pub use contender::{Contender, ScopedContender};
pub(crate) use contest::Contest;
pub use exact::Layouts;
pub use geometry::Cell;
pub use hunters::custom::{Position, Strategy, View};
#[cfg(feature = "training")]
pub use hunters::lookahead::training::{train_lookahead, train_lookahead_from};
#[cfg(feature = "training")]
pub use hunters::robust::fitting::fit_robust;
pub(crate) use inference::Accuracy;
pub(crate) use name::Name;
pub use replay::{Replay, Ship};
pub use rules::{Feedback, Placement, Preset, Rules, Touching};

#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
