//! The library's error type, and the refusal of a setting.

use std::fmt::{self, Display};
use std::io::{self, ErrorKind};
use std::ops::RangeInclusive;

/// Why something could not be done.
///
/// A message names a setting either as in "invalid size 9: ...", or in backticks. The command shows
/// both as flags.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request is wrong: a value out of range, or settings that do not go together.
    #[error("{0}")]
    Invalid(String),
    /// The request is fine, but the work failed, on a damaged file for instance.
    #[error("{0}")]
    Failed(String),
    /// A strategy broke the rules or panicked, or its program failed.
    #[error("{name} failed in game {game}: {reason}")]
    #[non_exhaustive]
    Strategy {
        /// The strategy's name.
        name: String,
        /// The index of the game.
        game: u64,
        /// What went wrong.
        reason: String,
        /// The command that replays the game, if the command can play this strategy.
        replay: Option<String>,
    },
    /// The work was asked to stop before it had anything to give.
    #[error("stopped")]
    Stopped,
    /// Reading or writing failed.
    // The text holds the cause as well, since programs print it alone.
    #[error("{action}: {cause}")]
    #[non_exhaustive]
    Io {
        /// What was being done, such as "cannot write shots.csv".
        action: String,
        /// The system's reason.
        #[source]
        cause: io::Error,
    },
}

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn io(action: impl Display, cause: io::Error) -> Self {
        Self::Io { action: action.to_string(), cause }
    }

    pub(crate) fn invalid(cause: impl Display) -> Self {
        Self::Invalid(cause.to_string())
    }

    pub(crate) fn failed(cause: impl Display) -> Self {
        Self::Failed(cause.to_string())
    }

    /// Whether reading or writing failed in this way.
    pub fn is_io(&self, kind: ErrorKind) -> bool {
        matches!(self, Self::Io { cause, .. } if cause.kind() == kind)
    }

    /// The most serious failure among steps that were all tried, so that one cannot cost the others
    /// their work. A reader who has left or stalled is the least serious.
    pub fn worst(steps: impl IntoIterator<Item = Result<()>>) -> Result<()> {
        let rank =
            |error: &Self| (error.is_io(ErrorKind::BrokenPipe), error.is_io(ErrorKind::TimedOut));
        steps.into_iter().filter_map(Result::err).min_by_key(rank).map_or(Ok(()), Err)
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::io("cannot write the output", cause)
    }
}

/// Why a setting's value cannot be used.
#[derive(Clone, Debug)]
pub struct Refusal {
    /// The setting's name and the value.
    setting: String,
    reason: String,
}

impl Refusal {
    pub fn new(setting: &str, value: impl Display, reason: impl Display) -> Self {
        Self { setting: format!("{setting} {value}"), reason: reason.to_string() }
    }

    /// Adds a sentence that ends in a setting, such as "Try a larger" and "size".
    pub fn advising(self, words: &str, setting: &str) -> Self {
        Self { reason: format!("{}. {words} `{setting}`", self.reason), ..self }
    }

    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.setting, self.reason)
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Invalid(format!("invalid {refusal}"))
    }
}

/// Something that the user should hear of, and that does not stop the work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// What is being done, such as "Resuming after 500 games."
    Info(String),
    /// What may not be as the user meant it.
    Warning(String),
}

impl Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Info(text) => f.write_str(text),
            Self::Warning(text) => write!(f, "warning: {text}"),
        }
    }
}

/// Takes each [`Notice`].
pub type Notify<'a> = &'a dyn Fn(Notice);

/// Passes `value` on if the setting allows it.
pub(crate) fn within(name: &str, value: u64, allowed: RangeInclusive<u64>) -> Result<u64, Refusal> {
    if allowed.contains(&value) {
        return Ok(value);
    }
    let (low, high) = allowed.into_inner();
    Err(Refusal::new(name, value, format_args!("it must be from {low} to {high}")))
}
