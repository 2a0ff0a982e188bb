//! Battleships: one shooter against one hidden fleet.
//!
//! Straight ships lie across or down on a board. The shooter fires at one untried cell at
//! a time until every ship cell is hit, and the result is the number of shots. [`Rules`] says which
//! ships there are, whether they may touch, and what is told of a hit.
//!
//! To try a way of hunting of your own, implement [`Strategy`].

// Imports point down this list.
#[cfg(feature = "training")]
pub(crate) mod internals;

pub(crate) mod analysis;
mod bot_server;
mod limit;
mod replay;
mod simulation;

mod contest;
mod hunts;
mod round;

mod contender;

pub(crate) mod record;

pub(crate) mod layout_file;

mod name;

mod kernels;

pub(crate) mod game;

pub(crate) mod hunters;

pub(crate) mod exact;

mod habits;

mod hiders;

mod inference;

mod knowledge;

mod referee;

pub(crate) mod answer;

mod rules;

pub(crate) mod placement;

pub(crate) mod layout;

mod bitboard;

pub(crate) mod geometry;

pub use analysis::advice::{Advice, Adviser, GoodShot};
pub use answer::{Answer, Shot};
pub use bot_server::serve;
pub use contender::Contender;
pub(crate) use contest::Contest;
pub use exact::Layouts;
pub use geometry::Cell;
pub use habits::Finding;
pub(crate) use hunters::builtin::stand_in_notice;
pub use hunters::custom::{Position, Strategy, View};
pub(crate) use hunts::{Hunt, IS_OUT, TRIAL_GAMES};
pub(crate) use inference::Accuracy;
pub use layout::Ship;
#[doc(hidden)]
pub use limit::without_hunter;
pub(crate) use name::Name;
pub use placement::{LayoutList, Placement};
pub use replay::Replay;
pub use round::{Dealer, Round};
pub use rules::{Feedback, Preset, Rules, Touching};
pub(crate) use simulation::{ContestTally, NumberedHunt};

#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
