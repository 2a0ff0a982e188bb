//! The one error type.

use std::fmt::Display;
use std::io;
use std::ops::RangeInclusive;

/// Why something could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request is wrong: a value out of range, or settings that do not go together.
    #[error("{0}")]
    Invalid(String),
    /// The request is fine, but the work failed, on a damaged file for instance.
    #[error("{0}")]
    Failed(String),
    /// A strategy broke the rules, or its program failed.
    #[error("{name} failed in game {game}: {reason}")]
    #[non_exhaustive]
    Strategy {
        /// The strategy's name.
        name: String,
        /// The index of the game.
        game: u64,
        /// What went wrong.
        reason: String,
    },
    /// Reading or writing failed.
    #[error("{action}: {cause}")]
    #[non_exhaustive]
    Io {
        /// What was being done, such as "cannot write shots.csv".
        action: String,
        /// The system's reason.
        cause: io::Error,
    },
}

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// A bad value of a setting. Settings bear the names of their flags.
    pub(crate) fn setting(name: &str, value: impl Display, reason: impl Display) -> Self {
        Self::Invalid(format!("invalid --{name} {value}: {reason}"))
    }

    pub(crate) fn io(action: impl Display, cause: io::Error) -> Self {
        Self::Io { action: action.to_string(), cause }
    }

    pub(crate) fn is_broken_pipe(&self) -> bool {
        matches!(self, Self::Io { cause, .. } if cause.kind() == io::ErrorKind::BrokenPipe)
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::io("cannot write the output", cause)
    }
}

/// Passes `value` on if the setting allows it.
pub(crate) fn within(name: &str, value: u64, allowed: RangeInclusive<u64>) -> Result<u64> {
    if allowed.contains(&value) {
        return Ok(value);
    }
    let (low, high) = allowed.into_inner();
    Err(Error::setting(name, value, format_args!("it must be from {low} to {high}")))
}
