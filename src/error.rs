//! The library's error type, and the refusal of a setting.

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
    },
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
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::io("cannot write the output", cause)
    }
}

/// Why a setting's value cannot be used. It is kept in parts, since the library calls the setting
/// `size` and the command calls it `--size`.
#[derive(Clone, Debug)]
pub struct Refusal {
    /// The setting's name, and the value.
    setting: String,
    reason: String,
    /// Some words, and the setting that they lead up to.
    advice: Option<(&'static str, &'static str)>,
}

impl Refusal {
    pub fn new(setting: &str, value: impl Display, reason: impl Display) -> Self {
        Self { setting: format!("{setting} {value}"), reason: reason.to_string(), advice: None }
    }

    /// Adds a sentence that ends in a setting, such as "Try a larger" and "size".
    pub fn advising(self, words: &'static str, setting: &'static str) -> Self {
        Self { advice: Some((words, setting)), ..self }
    }

    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The setting and the reason, with `dashes` before the name of each setting.
    pub fn spelled(&self, dashes: &str) -> String {
        let advice = self.advice.map(|(words, setting)| format!(". {words} {dashes}{setting}"));
        format!("{dashes}{}: {}{}", self.setting, self.reason, advice.unwrap_or_default())
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Invalid(format!("invalid {}", refusal.spelled("")))
    }
}

/// Passes `value` on if the setting allows it.
pub(crate) fn within(name: &str, value: u64, allowed: RangeInclusive<u64>) -> Result<u64, Refusal> {
    if allowed.contains(&value) {
        return Ok(value);
    }
    let (low, high) = allowed.into_inner();
    Err(Refusal::new(name, value, format_args!("it must be from {low} to {high}")))
}
