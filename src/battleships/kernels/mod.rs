//! Fast twins of the plain code. Each gives the very same games, and is tested game by game
//! against it. Without this folder only the speed would change.

mod density;
mod keys;
mod lanes;
mod rejection;
mod turns;
mod volleys;

use super::Rules;
use super::game::BatchHunter;
use super::hiders::Sampler;
use super::hiders::rejection::Proposal;
use super::hunters::Builtin;
use crate::simd::{Backend, Isa, with_isa};
use crate::text::{Keyword, keywords};

keywords! {
    /// The kernels for hunters, the fastest first. `cargo bench` shows what each gains.
    pub(crate) enum Kernel {
        Lanes = "lanes",
        Volleys = "volleys",
        ByteMap = "byte-map",
        ScoreMap = "score-map",
    }
}

/// The name under which the opening book of both maps can be skipped.
const OPENING_BOOK: &str = "opening-book";

/// The fastest twin of this strategy under these rules, if the back end has one that is not `skipped`.
pub(super) fn hunter(
    strategy: Builtin,
    rules: &Rules,
    backend: Backend,
    skipped: &[&str],
) -> Option<Box<dyn BatchHunter>> {
    let (is_small, has_book) = (rules.grid().is_small(), !skipped.contains(&OPENING_BOOK));
    let mut kernels = Kernel::ALL.iter().filter(|kernel| !skipped.contains(&kernel.word()));
    kernels.find_map(|kernel| -> Option<Box<dyn BatchHunter>> {
        match (kernel, strategy) {
            (Kernel::Lanes, Builtin::Hunt) if is_small && rules.keeps_ships_apart() => {
                with_isa!(backend, Avx2 | Avx512, isa => Some(Box::new(lanes::Lanes::new(isa, rules))), else None)
            }
            (Kernel::Volleys, Builtin::Hunt | Builtin::Parity) => {
                with_isa!(backend, Avx2, isa => Some(volleys::boxed(isa, rules, strategy == Builtin::Parity)), else None)
            }
            (Kernel::ByteMap, Builtin::Density) if density::fits_bytes(rules) => {
                with_isa!(backend.for_mixed_work(), Avx2 | Avx512, isa => Some(density::with_byte_map(isa, rules, has_book)), else None)
            }
            (Kernel::ScoreMap, Builtin::Density) if density::fits_scores(rules) => {
                with_isa!(backend, Avx2, isa => Some(density::with_score_map(isa, rules, has_book)), else None)
            }
            _ => None,
        }
    })
}

/// Whether vectors do nearly all the work of these games, drawing the fleets included. Only then
/// is AVX-512 worth the lower clock that it causes on some CPUs.
pub(super) fn is_all_vectors(
    rules: &Rules,
    mut strategies: impl Iterator<Item = Option<Builtin>>,
) -> bool {
    // With so many ships, the failed tries at a fleet take longer than any game.
    let is_mostly_tries = rules.fleet().len() > 8;
    let plays_in_lanes =
        strategies.all(|one| one == Some(Builtin::Hunt)) && rules.grid().is_small();
    rules.keeps_ships_apart() && (is_mostly_tries || plays_in_lanes)
}

/// The fast twin of the sampler for this proposal, if the back end has vectors.
pub(super) fn rejection_sampler(proposal: &Proposal, backend: Backend) -> Option<Box<dyn Sampler>> {
    with_isa!(backend, Sse42 | Avx2 | Avx512, isa => Some(Box::new(rejection::LaneSampler(isa.wide(), proposal.clone()))), else None)
}
