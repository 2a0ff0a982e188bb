//! Reasoning over whole layouts: counting them, and sampling those that agree with the replies.

// For any board.
mod occupancy;

mod constraints;

mod history;
mod profile;

// For small boards.
mod replies;

mod marginals;

mod enumerate;
mod sample;

mod partial;

mod evidence;
mod map;

pub(super) use enumerate::layouts;
pub use evidence::Evidence;
pub(super) use evidence::LENGTHS;
pub(super) use history::{History, NO_LAYOUT};
pub(super) use map::{Padded, SquareMap};
pub use marginals::Marginals;
pub(super) use marginals::ShipChances;
pub(crate) use occupancy::{Accuracy, Occupancy};
pub(super) use partial::MOST_SHIPS;
pub(super) use profile::{LayoutCounter, LayoutUnranker, TooLarge, WIDEST_SPAN, upright};
pub use replies::replies;
pub use sample::Truth;

use super::Rules;

/// Whether [`Marginals`] can be worked out under these rules.
pub(super) fn is_within_reach(rules: &Rules) -> bool {
    rules.grid().is_small() && rules.fleet().len() <= MOST_SHIPS
}

#[cfg(test)]
mod tests;
