//! Numbered backups, as GNU `cp` makes them, of files that would be missed. One that is only an
//! earlier run's output is replaced, so that repeated runs leave no litter.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{Precautions, Table};
use crate::cli::Result;
use crate::cli::terminal::tell;
use crate::results::HistogramFile;
use crate::sys::Output;
use crate::text::counted;

/// What takes a file's place.
#[derive(Clone, Copy)]
pub(in crate::cli) enum Replacement<'a> {
    /// Anything but a histogram.
    Table,
    /// The histogram of so many games that were played.
    Games(u128),
    /// The sum of some histogram files.
    Sum(&'a HistogramFile),
}

/// What a file holds that is about to be replaced.
enum Contents {
    Dispensable,
    Foreign,
    /// The number of its games and, where a sum will replace it, which they are.
    Histogram(u128, Option<HistogramFile>),
}

/// The file that was in an output's place.
pub(super) struct Predecessor {
    /// `None` where no backup is kept at all.
    state: Option<RefCell<State>>,
}

struct State {
    contents: Contents,
    /// The length and time of the file when we last knew what it held.
    stamp: Option<(u64, Option<SystemTime>)>,
    /// A backup that was made for a checkpoint, and the games at which the run has caught up with it.
    provisional: Option<(PathBuf, u128)>,
}

fn stamp(file: &Path) -> Option<(u64, Option<SystemTime>)> {
    fs::metadata(file).ok().map(|file| (file.len(), file.modified().ok()))
}

impl Predecessor {
    /// The file is read now, and not when an interrupted batch is in a hurry to save.
    pub fn of(table: Table, output: &Output, precautions: Precautions) -> Self {
        let state = output.file().filter(|_| !precautions.overwrites).map(|file| {
            let stamp = stamp(file);
            let contents = match table {
                _ if stamp.is_none_or(|(length, _)| length == 0) => Contents::Dispensable,
                Table::Histogram if precautions.resumes => Contents::Dispensable,
                Table::Histogram => HistogramFile::read(file).map_or(Contents::Foreign, |old| {
                    Contents::Histogram(
                        old.games(),
                        (!precautions.inputs.is_empty()).then_some(old),
                    )
                }),
                _ if table.begins(&beginning(file)) => Contents::Dispensable,
                _ => Contents::Foreign,
            };
            RefCell::new(State { contents, stamp, provisional: None })
        });
        Self { state }
    }

    /// Calls `replace`, after making a backup if one is due.
    pub fn make_way(
        &self,
        output: &Output,
        replacement: Replacement,
        replace: impl FnOnce() -> crate::Result<()>,
    ) -> Result<()> {
        let (Some(state), Some(file)) = (&self.state, output.file()) else { return Ok(replace()?) };
        let (state, name) = (&mut *state.borrow_mut(), output.name.display());
        let mut caught_up_at = None;
        let reason = match (&state.contents, replacement) {
            _ if stamp(file).is_none_or(|(length, _)| length == 0) => None,
            _ if stamp(file) != state.stamp => Some("was changed by another program".into()),
            (Contents::Foreign, _) => Some("was no output of this kind".into()),
            (&Contents::Histogram(old, _), Replacement::Games(new)) if new < old => {
                caught_up_at = Some(old);
                Some(format!("held more games ({})", counted(old, "game")))
            }
            (Contents::Histogram(_, Some(old)), Replacement::Sum(sum)) if !sum.covers(old) => {
                Some("held games that the result lacks".into())
            }
            _ => None,
        };
        if let Some(reason) = reason {
            let backup = output.back_up()?;
            let shown = backup.file_name().unwrap_or_default().display();
            tell(format_args!("{name} {reason}, so it is kept as {shown}"));
            state.provisional = caught_up_at.map(|games| (backup, games));
        }
        state.contents = Contents::Dispensable;
        replace()?;
        state.stamp = stamp(file);
        let is_caught_up = |(_, old): &mut (_, u128)| matches!(replacement, Replacement::Games(new) if new >= *old);
        if let Some((backup, _)) = state.provisional.take_if(is_caught_up)
            && fs::remove_file(&backup).is_ok()
        {
            tell(format_args!("{name} now has as many games as that backup, which is removed"));
        }
        Ok(())
    }
}

fn beginning(file: &Path) -> String {
    let mut bytes = Vec::new();
    let _then_it_is_foreign =
        File::open(file).and_then(|file| file.take(4096).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}
