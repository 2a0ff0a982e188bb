//! All that depends on the operating system: child processes, shells and atomic files.
//! [`unix`] and `windows` offer the same items.

// Imports point down this list.
mod output;

mod claim;
mod pump;

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::error::{Error, Result};
pub(crate) use output::{Draft, Output};
#[cfg(unix)]
use unix as platform;
#[cfg(windows)]
use windows as platform;

pub(crate) use platform::child::{Child, is_out_of_resources};
pub(crate) use platform::shell::{join_command, quote_for_shell, split_command};

/// Ends all bots and removes the lock files and drafts of all outputs. Call it just before an exit
/// that runs no destructors, as on a signal. No bot can be started afterwards, and no output opened.
pub fn clean_up() {
    platform::child::kill_children();
    claim::remove_scratch_files();
}

/// Opens a file that the user has named, where `-` is standard input.
pub(crate) fn open_input(path: &Path) -> Result<Box<dyn Read>> {
    let unreadable = |cause| Error::io(format_args!("cannot read {}", path.display()), cause);
    Ok(if path == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(unreadable)?)
    })
}

/// How a child process ended.
pub(crate) enum Ending {
    Status(i32),
    #[cfg_attr(windows, expect(dead_code))]
    Signal(i32),
}

/// Keeps the end of a child's stderr.
fn keep_tail(tail: &mut Vec<u8>, more: &[u8]) {
    const KEPT: usize = 2000;
    tail.extend(more);
    tail.drain(..tail.len().saturating_sub(KEPT));
}

/// Whether no shell gives any of its signs a meaning.
fn is_plain_word(word: &str) -> bool {
    let is_plain = |sign: char| sign.is_alphanumeric() || "_+=:,./-".contains(sign);
    !word.is_empty() && !word.starts_with('=') && word.chars().all(is_plain)
}
