//! The library's errors as Python's exceptions.

use std::io;

use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::prelude::*;
use rollcast::Error;

mod own {
    pyo3::import_exception!(rollcast._errors, Error);
    pyo3::import_exception!(rollcast._errors, StrategyError);
}

pub fn exception(error: Error) -> PyErr {
    let message = with_keywords(&error.to_string());
    match error {
        Error::Invalid(_) => PyValueError::new_err(message),
        Error::Strategy { name, game, .. } => {
            own::StrategyError::new_err((error_text(&message), name, game))
        }
        Error::Stopped => PyKeyboardInterrupt::new_err(()),
        Error::Io { cause, .. } if cause.get_ref().is_some_and(|inner| inner.is::<PyErr>()) => {
            cause.into()
        }
        Error::Io { cause, .. } => io::Error::new(cause.kind(), message).into(),
        _ => own::Error::new_err(message),
    }
}

/// A Python strategy's failure reaches the library as a panic, but the user should not read that.
fn error_text(message: &str) -> String {
    message.replacen("it panicked: ", "", 1)
}

/// A message of the library, with the settings that it names in backticks spelled as keywords.
pub fn with_keywords(message: &str) -> String {
    let parts = message.split('`').enumerate().map(|(at, part)| {
        let is_setting = at % 2 == 1 && part.chars().all(|c| c.is_ascii_lowercase() || c == '-');
        if is_setting { part.replace('-', "_") } else { part.into() }
    });
    let message = Vec::from_iter(parts).join("`");
    match message.strip_prefix("invalid ").and_then(|rest| rest.split_once(' ')) {
        Some((setting, rest)) => format!("invalid {} {rest}", setting.replace('-', "_")),
        None => message,
    }
}
