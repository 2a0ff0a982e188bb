//! Reasoning over whole layouts: counting them, and sampling those that agree with the replies.
//!
//! | Question | Board | Answered by |
//! |---|---|---|
//! | Could the replies all be true? | Any | [`History`] |
//! | What is each cell's chance of a ship, and how sure is that? | Any | [`Occupancy`] |
//! | How many layouts has the fleet? | Any that is narrow enough | [`LayoutCounter`] |
//! | How likely is each position of each ship? (quickly, for a hunter) | Up to 10 x 10 | [`Marginals`] |
//!
//! They rest on one depth-first [`search`], and on two samplers that take its steps at random: a
//! vector [`sampler`] for uniform fleets on small boards, and a [`weighted`] one for all else.

mod constraints;
mod evidence;
mod history;
mod layouts;
mod map;
mod marginals;
mod multiversion;
mod occupancy;
mod profile;
mod replies;
mod sampler;
mod search;
mod ship_chances;
mod weighted;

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
pub(super) use weighted::marginals_with_habits;

use super::Rules;

/// The most ships for which [`Marginals`] can be worked out.
pub(super) const MOST_SHIPS: usize = 16;

/// Whether [`Marginals`] can be worked out under these rules.
pub(super) fn has_marginals(rules: &Rules) -> bool {
    rules.grid().is_small() && rules.fleet().len() <= MOST_SHIPS
}

#[cfg(test)]
mod tests;
