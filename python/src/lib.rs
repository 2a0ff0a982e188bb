//! `rollcast._native`: the library as the Python package calls it. It holds no rule or statistic.

// Imports point down this list.
#[path = "../../src/cli/mod.rs"]
mod cli;

mod calls;
mod games;
mod serve;

mod keywords;
mod strategy;

mod caller;
mod errors;
mod views;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::{self, Write};

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::calls::{Report, call};
    #[pymodule_export]
    use super::games::Games;
    #[pymodule_export]
    use super::keywords::flags;
    #[pymodule_export]
    use super::serve::serve;
    #[pymodule_export]
    use super::views::{Rules, View, Views};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `rollcast` command, and returns its exit status.
    #[pyfunction]
    fn main(py: Python, words: Vec<OsString>) -> u8 {
        let status = py.detach(|| super::cli::main(words));
        // Only a Rust program flushes this by itself when it ends.
        let _the_reader_has_left = io::stdout().flush();
        status
    }
}
