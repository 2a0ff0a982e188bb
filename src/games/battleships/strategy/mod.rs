//! The ways of hunting. Each is a [`Hunter`], and sees nothing but [`Knowledge`].

mod cover;
mod deck;
mod density;
mod guest;
mod hunt;
mod inference;
mod lookahead;
mod lots;
mod parity;
mod posterior;
mod random;

use fearless_simd::{Fallback, Simd};
pub(super) use guest::Guest;
pub use guest::{Strategy, View};
pub(super) use inference::Cache;
use inference::{Reasoner, can_reason_about};
use lots::Lots;

use super::bits::{Bits, SMALL, with_words};
use super::knowledge::Knowledge;
use super::seat::{Seat, Seated};
use super::{Answer, Contender, Rules};
use crate::engine::Stop;
use crate::error::Error;
use crate::simd::{Backend, with_simd};
use crate::text::keywords;

/// Why a game was not finished.
#[derive(Debug)]
pub(crate) enum Fault {
    Stopped,
    /// The strategy failed, for this reason.
    Broke(Box<str>),
}

impl Fault {
    pub fn blame(self, contender: &Contender, game: u64) -> Error {
        match self {
            Self::Stopped => Error::Failed("stopped".into()),
            Self::Broke(reason) => {
                Error::Strategy { name: contender.name().into(), game, reason: reason.into() }
            }
        }
    }
}

pub(super) trait Hunter<const W: usize> {
    /// Whether a game on a small board is too short to be worth stopping.
    const QUICK: bool = true;

    /// Whether it looks at more of [`Knowledge`] than the untried cells.
    const DEDUCES: bool = true;

    /// Starts a game. Its shots must depend on nothing but this seed and the answers.
    fn begin(&mut self, seed: u32) -> Result<(), Fault>;

    /// An untried spot.
    fn aim(&mut self, known: &Knowledge<W>) -> Result<usize, Fault>;

    /// If it is about to fire at some cells in the order of their lots for as long as it misses:
    /// those cells, which must not be none, and the lots. A batch fires them all at once,
    /// and follows the hit up by [`Knowledge::chase`], so the hunter must play just as that does.
    #[inline(always)]
    fn volley(&mut self, _known: &Knowledge<W>) -> Option<(Bits<W>, &Lots)> {
        None
    }

    #[inline(always)]
    fn hear(&mut self, _spot: usize, _answer: Answer) {}

    #[inline(always)]
    fn end(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// By spot, the values that [`Self::aim`] would choose from.
    fn heat(&mut self, _known: &Knowledge<W>) -> Option<Vec<f64>> {
        None
    }
}

keywords! {
    /// The built-in strategies, weakest first.
    pub(crate) enum Builtin {
        Random = "random",
        Hunt = "hunt",
        Parity = "parity",
        Density = "density",
        Posterior = "posterior",
        Lookahead = "lookahead",
    }
}

impl Builtin {
    pub const FAST: [Self; 4] = [Self::Random, Self::Hunt, Self::Parity, Self::Density];

    /// It rises only when a seed's games change.
    pub fn revision(self) -> u64 {
        1
    }

    pub fn has_heat_map(self) -> bool {
        self >= Self::Density
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Random => "fires at any untried cell",
            Self::Hunt => "fires at random until it hits, then finishes that ship",
            Self::Parity => "like hunt, on a lattice that no ship afloat can slip through",
            Self::Density => "fires where most placements of the ships afloat cross",
            Self::Posterior => "fires by each cell's probability over whole layouts (slow)",
            Self::Lookahead => {
                "weighs what a shot does for the rest of the game (strongest; still improving)"
            }
        }
    }

    pub(super) fn seat(
        self,
        rules: &Rules,
        backend: Backend,
        cache: &Cache,
        stop: &Stop,
    ) -> Box<dyn Seat> {
        if rules.size > Bits::<SMALL>::SIDE {
            return with_words!(rules.size, W => self.seat_on::<_, W>(Fallback::new(), rules, stop));
        }
        with_simd!(backend, simd => match self {
            Self::Posterior if can_reason_about(rules) => {
                let reasoner = Reasoner::<_, posterior::Posterior>::new(simd, cache);
                Seated::boxed(Fallback::new(), reasoner, rules, stop)
            }
            Self::Lookahead if can_reason_about(rules) => {
                let reasoner = Reasoner::<_, lookahead::Lookahead>::new(simd, cache);
                Seated::boxed(Fallback::new(), reasoner, rules, stop)
            }
            Self::Density if density::fits_bytes(rules) && !matches!(backend, Backend::Scalar) => {
                Seated::boxed(simd, density::Density::new(density::ByteSurvey::new(simd, rules)), rules, stop)
            }
            _ => self.seat_on::<_, SMALL>(simd, rules, stop),
        })
    }

    fn seat_on<S: Simd, const W: usize>(
        self,
        simd: S,
        rules: &Rules,
        stop: &Stop,
    ) -> Box<dyn Seat> {
        match self {
            Self::Random => Seated::<_, _, W>::boxed(simd, random::Random::default(), rules, stop),
            Self::Hunt => {
                Seated::<_, _, W>::boxed(simd, hunt::Hunt::new(hunt::Everywhere), rules, stop)
            }
            Self::Parity => Seated::<_, _, W>::boxed(
                simd,
                hunt::Hunt::new(parity::Lattices::default()),
                rules,
                stop,
            ),
            // Beyond their reach, the slow strategies play as `density` does.
            Self::Density | Self::Posterior | Self::Lookahead => {
                let density = density::Density::new(density::PlainSurvey::new(rules));
                Seated::<_, _, W>::boxed(simd, density, rules, stop)
            }
        }
    }
}
