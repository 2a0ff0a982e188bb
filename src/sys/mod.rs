//! All that depends on the operating system: child processes, signals, shells and atomic files.
//! [`unix`] and `windows` offer the same items.

// Imports point down this list.
mod output;

mod claim;
mod pump;

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub(crate) use claim::remove_scratch_files;
pub(crate) use output::{Draft, Output};
#[cfg(unix)]
use unix as platform;
#[cfg(windows)]
use windows as platform;

pub(crate) use platform::child::{Child, is_out_of_descriptors, kill_children};
pub(crate) use platform::shell::{join_command, quote_for_shell, split_command};
#[cfg(feature = "cli")]
pub(crate) use platform::signals::{die_of, on_signals};

/// How a child process ended.
pub(crate) enum Ending {
    Status(i32),
    #[cfg_attr(windows, expect(dead_code))]
    Signal(i32),
}

/// A request from outside to end this process.
#[derive(Clone, Copy)]
pub(crate) struct Signal {
    pub number: u8,
    /// Whether a person can send it, as nobody does by closing a terminal twice.
    pub may_be_deliberate: bool,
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
