//! The ways of hunting. Each is a [`Hunter`], and sees nothing but [`Knowledge`].

mod cover;
mod deck;
mod density;
mod guest;
mod hunt;
mod inference;
mod lookahead;
mod posterior;
mod random;

pub(super) use deck::Deck;
pub(super) use density::{ByteSurvey, Density, PlainSurvey, fits_bytes};
pub(super) use guest::Guest;
pub use guest::{Strategy, View};
pub(super) use hunt::{Everywhere, Hunt, LaneLots, Lattices, Lots, Search};
pub(super) use inference::{Cache, Reasoner, can_reason_about};
pub(super) use lookahead::Lookahead;
pub(super) use posterior::Posterior;
pub(super) use random::Random;

use super::bits::{Bits, SMALL};
use super::knowledge::Knowledge;
use super::{Answer, Contender};
use crate::error::Error;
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
}
