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
pub(super) use evidence::{Evidence, LENGTHS};
pub(super) use history::{History, NO_LAYOUT};
pub(super) use map::{Padded, SquareMap};
pub(super) use marginals::{Marginals, ShipChances};
pub(crate) use occupancy::{Accuracy, Occupancy};
pub(super) use partial::MOST_SHIPS;
pub(super) use profile::{LayoutCounter, LayoutUnranker, TooLarge, WIDEST_SPAN, upright};
pub(super) use replies::replies;
pub(super) use sample::Truth;

use super::Rules;

/// Whether [`Marginals`] can be worked out under these rules.
pub(super) fn is_within_reach(rules: &Rules) -> bool {
    rules.grid().is_small() && rules.fleet().len() <= MOST_SHIPS
}

#[cfg(test)]
mod tests;
