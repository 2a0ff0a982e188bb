//! Reasoning over whole layouts: counting them, and sampling those that agree with the replies.

// For any board.
mod occupancy;

mod constraints;

mod history;
mod profile;

// For small boards.
mod replies;

mod marginals;

mod sampler;

mod layouts;

mod ship_chances;

mod evidence;
mod map;
mod multiversion;

mod search;

pub use evidence::Evidence;
pub(super) use evidence::LENGTHS;
pub(super) use history::{History, NO_LAYOUT};
pub(super) use layouts::list_layouts;
pub(super) use map::{Padded, SquareMap};
pub use marginals::{Effort, Marginals};
pub(super) use multiversion::multiversioned;
pub(crate) use occupancy::{Accuracy, Occupancy};
pub(super) use profile::{LayoutCounter, LayoutUnranker, TooLarge, WIDEST_SPAN, upright};
pub use replies::replies;
pub use sampler::Truth;
pub use ship_chances::ShipChances;

use super::Rules;

/// The most ships for which [`Marginals`] can be worked out.
pub(super) const MOST_SHIPS: usize = 16;

/// Whether [`Marginals`] can be worked out under these rules.
pub(super) fn is_within_reach(rules: &Rules) -> bool {
    rules.grid().is_small() && rules.fleet().len() <= MOST_SHIPS
}

#[cfg(test)]
mod tests;
