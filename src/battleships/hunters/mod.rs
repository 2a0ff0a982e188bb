//! The ways of hunting, a file each. A [`Hunter`] is told the rules and the replies to its shots,
//! and never sees the fleet.

pub(super) mod builtin;

pub(super) mod custom;

pub(crate) mod bot;

pub(super) mod lookahead;
pub(super) mod posterior;

mod adaptive;
pub(super) mod density;
pub(super) mod parity;
pub(super) mod robust;

pub(super) mod hunt;
pub(super) mod random;

pub(super) mod bayesian;
mod weighted;

pub(super) mod cache;
mod cover;
pub(super) mod order;

pub(crate) use builtin::Builtin;

use super::answer::Reply;
use super::geometry::{Hull, Square};
use crate::error::Error;

pub trait Hunter {
    /// Whether it has a use for past fleets. They are drawn only for hunters that do.
    fn studies(&self) -> bool {
        false
    }

    /// Takes the past fleets of the next game, one after the other, each with its longest ship
    /// first. It is called before [`Self::begin`], unless the rules have no past.
    fn study(&mut self, _past: &[Hull]) {}

    /// Starts a game. Its shots must depend on nothing but the past fleets, this seed and the replies.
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
pub enum Fault {
    Stopped,
    /// The strategy failed, for this reason.
    Strategy(Box<str>),
    /// Something failed that the strategy is not to blame for.
    Other(Box<Error>),
}

impl Fault {
    pub fn in_game(self, strategy: &str, game: u64) -> Error {
        match self {
            Self::Stopped => Error::Stopped,
            Self::Strategy(reason) => {
                Error::Strategy { name: strategy.into(), game, reason: reason.into(), replay: None }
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
