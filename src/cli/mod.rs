//! The command line: arguments, a module for each command, and what appears in the terminal.

// Imports point down this list.
mod commands;

mod outputs;

mod args;

mod interrupts;
mod page;
mod terminal;

mod reports;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use terminal::tell;

use crate::error::{Error, Refusal};

/// The whole `rollcast` command: reads the arguments of this process, and does what they say.
pub fn command_line() -> ExitCode {
    let result = match args::parse() {
        Ok((command, invocation)) => commands::dispatch(command, &invocation),
        Err(wrong) if wrong.use_stderr() => {
            tell(wrong.to_string().trim_end());
            return ExitCode::from(2);
        }
        Err(help) => help.print().map(|()| 0).map_err(Failure::from),
    };
    let status = match result {
        Ok(status) => status,
        Err(failure) if failure.is_io(ErrorKind::BrokenPipe) => 0,
        Err(failure) => {
            tell(format_args!("error: {}", failure.0));
            match failure.0 {
                Error::Invalid(_) => 2,
                // A stalled reader is given up on only for a signal.
                _ if failure.is_io(ErrorKind::TimedOut) => interrupts::exit_status().unwrap_or(1),
                _ => 1,
            }
        }
    };
    ExitCode::from(interrupts::exit_status().filter(|_| !matches!(status, 1 | 2)).unwrap_or(status))
}

/// An error in the command's words, in which a setting is a flag.
#[derive(Debug)]
struct Failure(Error);

type Result<T, E = Failure> = std::result::Result<T, E>;

impl Failure {
    /// The call is wrong.
    fn invalid(cause: impl std::fmt::Display) -> Self {
        Self(Error::Invalid(cause.to_string()))
    }

    /// The call is fine, but the work failed.
    fn failed(cause: impl std::fmt::Display) -> Self {
        Self(Error::Failed(cause.to_string()))
    }

    fn is_io(&self, kind: ErrorKind) -> bool {
        matches!(&self.0, Error::Io { cause, .. } if cause.kind() == kind)
    }

    /// The first failure among steps that were all tried, so that one cannot cost the others their
    /// work. A reader who has left or stalled is the least of failures.
    fn worst(results: impl IntoIterator<Item = Result<()>>) -> Result<()> {
        let rank = |failure: &Self| {
            (failure.is_io(ErrorKind::BrokenPipe), failure.is_io(ErrorKind::TimedOut))
        };
        results.into_iter().filter_map(Result::err).min_by_key(rank).map_or(Ok(()), Err)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self(error.into())
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::invalid(format_args!("invalid {}", refusal.spelled("--")))
    }
}
