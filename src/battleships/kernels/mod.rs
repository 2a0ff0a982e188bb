//! Fast twins of the plain code. Each gives the very same games, and is tested game by game
//! against it. Without this folder only the speed would change.

mod density;
mod interleaved;
mod lanes;
mod rejection;

mod keys;

use super::Rules;
use super::game::BatchHunter;
use super::hiders::Sampler;
use super::hiders::rejection::Proposal;
use super::hunters::Builtin;
use super::hunters::hunt::Everywhere;
use super::hunters::parity::SmallestLattice;
use crate::simd::{Backend, Isa, with_isa};
use crate::text::keywords;

keywords! {
    /// The kernels for hunters, the fastest first. `cargo bench` shows what each pays.
    pub(crate) enum Kernel {
        Lanes = "lanes",
        Interleaved = "interleaved",
        ByteMap = "byte-map",
        OpeningBook = "opening-book",
    }
}

impl Kernel {
    /// `None` if it is no twin of this strategy under these rules, or needs another back end.
    pub(super) fn hunter(
        self,
        strategy: Builtin,
        rules: &Rules,
        backend: Backend,
    ) -> Option<Box<dyn BatchHunter>> {
        let is_small = rules.grid().is_small();
        match (self, strategy) {
            (Self::Lanes, Builtin::Hunt) if is_small && rules.keeps_ships_apart() => {
                with_isa!(backend, Avx2, simd => Some(Box::new(lanes::Lanes::new(simd, rules))), else None)
            }
            (Self::Interleaved, Builtin::Hunt) if is_small => {
                with_isa!(backend, Avx2, simd => Some(interleaved::boxed::<_, Everywhere>(simd, rules)), else None)
            }
            (Self::Interleaved, Builtin::Parity) if is_small => {
                with_isa!(backend, Avx2, simd => Some(interleaved::boxed::<_, SmallestLattice<_>>(simd, rules)), else None)
            }
            (Self::ByteMap, Builtin::Density) if density::fits_bytes(rules) => {
                with_isa!(backend, Avx2, simd => Some(density::with_byte_map(simd, rules)), else None)
            }
            (Self::OpeningBook, Builtin::Density) => Some(density::with_plain_map(rules)),
            _ => None,
        }
    }
}

pub(super) fn rejection_sampler(proposal: &Proposal, backend: Backend) -> Option<Box<dyn Sampler>> {
    with_isa!(backend, Sse42 | Avx2 | Avx512, isa => Some(Box::new(rejection::LaneSampler(isa.wide(), proposal.clone()))), else None)
}
