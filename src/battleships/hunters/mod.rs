//! The ways of hunting, a file each. A [`Hunter`] is told the rules and the replies to its shots,
//! and never sees the fleet.

pub(super) mod custom;

pub(crate) mod bot;

pub(super) mod lookahead;
pub(super) mod posterior;

pub(super) mod density;
pub(super) mod parity;
pub(super) mod robust;

pub(super) mod hunt;
pub(super) mod random;

pub(super) mod bayesian;

pub(super) mod cache;
mod cover;
pub(super) mod order;

use super::answer::Reply;
use super::geometry::Square;
use crate::error::Error;
use crate::text::keywords;

pub(crate) trait Hunter {
    /// Starts a game. Its shots must depend on nothing but this seed and the replies.
    fn begin(&mut self, seed: u32) -> Result<(), Fault>;

    /// An untried square.
    fn aim(&mut self) -> Result<Square, Fault>;

    /// Takes the reply to a shot, which is its own unless it only gives hints.
    fn hear(&mut self, square: Square, reply: Reply);

    fn end(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// By square, the values that [`Self::aim`] chooses from, if it has any.
    fn heat_map(&mut self) -> Option<Vec<f64>> {
        None
    }
}

/// Why a game was not finished.
#[derive(Debug)]
pub(crate) enum Fault {
    Stopped,
    /// The strategy failed, for this reason.
    Strategy(Box<str>),
    /// Something failed that the strategy is not to blame for.
    Other(Box<Error>),
}

impl Fault {
    pub fn in_game(self, strategy: &str, game: u64) -> Error {
        match self {
            Self::Stopped => Error::Failed("stopped".into()),
            Self::Strategy(reason) => {
                Error::Strategy { name: strategy.into(), game, reason: reason.into() }
            }
            Self::Other(error) => *error,
        }
    }
}

impl<E: Into<Error>> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::Other(Box::new(error.into()))
    }
}

keywords! {
    /// The built-in strategies, the weakest against uniform fleets first.
    pub(crate) enum Builtin {
        Random = "random",
        Hunt = "hunt",
        Parity = "parity",
        Robust = "robust",
        Density = "density",
        Posterior = "posterior",
        Lookahead = "lookahead",
    }
}

impl Builtin {
    pub const FAST: [Self; 4] = [Self::Random, Self::Hunt, Self::Parity, Self::Density];

    /// It rises only when a seed's games change.
    pub fn revision(self) -> u64 {
        if self == Self::Lookahead { 2 } else { 1 }
    }

    pub fn has_heat_map(self) -> bool {
        self >= Self::Robust
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Random => "fires at any untried cell",
            Self::Hunt => "fires at random until it hits, then finishes that ship",
            Self::Parity => "like hunt, on a lattice that no ship afloat can slip through",
            Self::Robust => {
                "like density, with dice, so that no layout is far worse (still improving)"
            }
            Self::Density => "fires where most placements of the ships afloat cross",
            Self::Posterior => "fires by each cell's probability over whole layouts (slow)",
            Self::Lookahead => {
                "weighs what a shot does for the rest of the game (strongest; still improving)"
            }
        }
    }
}
