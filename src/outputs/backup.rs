//! Numbered backups, as GNU `cp` makes them, of the files that outputs replace.
//!
//! Every file is backed up before it is replaced, since nobody knows yet whether the work will
//! finish. Once it has, a backup that holds only an earlier run of the same command is removed
//! again, so that repeated runs leave no litter.

use std::cell::{Cell, RefCell};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::error::Result;
use crate::render::{Table, mark_in};
use crate::results::{Coverage, HistogramFile};
use crate::sys::Output;

/// Files up to this size are compared byte by byte.
const LARGEST_COMPARED: u64 = 1 << 26;

/// What was in an output's place.
#[derive(Default)]
pub(super) struct Predecessor {
    /// The length and time of the file when it last held this work's own output.
    own: Cell<Option<Stamp>>,
    backups: RefCell<Vec<PathBuf>>,
}

type Stamp = (u64, Option<SystemTime>);

/// `None` for a file that is missing or empty.
fn stamp(file: &Path) -> Option<Stamp> {
    fs::metadata(file)
        .ok()
        .map(|file| (file.len(), file.modified().ok()))
        .filter(|stamp| stamp.0 > 0)
}

impl Predecessor {
    /// Takes the file that is there now as this work's own output, which needs no backup.
    pub fn adopt(&self, output: &Output) {
        self.own.set(output.file().and_then(stamp));
    }

    /// Calls `replace`, after backing up the file unless it is this work's own.
    pub fn replace(&self, output: &Output, replace: impl FnOnce() -> Result<()>) -> Result<()> {
        if output.file().and_then(stamp).is_some_and(|stamp| Some(stamp) != self.own.get()) {
            self.backups.borrow_mut().push(output.back_up()?);
            self.adopt(output);
        }
        replace().map(|()| self.adopt(output))
    }

    /// Removes the backups that are dispensable, and returns a sentence on each of the others.
    pub fn settle(
        &self,
        table: Table,
        output: &Output,
        work: &Coverage,
        may_supersede: bool,
    ) -> Vec<String> {
        let Some(file) = output.file() else { return Vec::new() };
        let sentence = |backup: PathBuf| {
            let reason =
                match (has_same_bytes(&backup, file), supersedes(table, file, &backup, work)) {
                    (true, _) => None,
                    (_, Some(true)) => {
                        (!may_supersede).then_some("was replaced by work that did not finish")
                    }
                    (_, Some(false)) => Some("held other results, or more games"),
                    (_, None) => Some("was no output of this kind"),
                };
            let Some(reason) = reason else {
                let _only_tidiness_is_lost = fs::remove_file(&backup);
                return None;
            };
            Some(format!(
                "{} {reason}, so it is kept as {}",
                output.name.display(),
                backup.file_name()?.display()
            ))
        };
        self.backups.take().into_iter().filter_map(sentence).collect()
    }
}

fn has_same_bytes(old: &Path, new: &Path) -> bool {
    let [old_length, new_length] = [old, new].map(|file| stamp(file).map(|stamp| stamp.0));
    old_length == new_length
        && old_length.is_some_and(|length| length <= LARGEST_COMPARED)
        && fs::read(old).is_ok_and(|old| fs::read(new).is_ok_and(|new| old == new))
}

/// Whether the new file makes the old one dispensable. `None` if the old one is no output of its kind.
fn supersedes(table: Table, new: &Path, old: &Path, work: &Coverage) -> Option<bool> {
    let [new_start, old_start] = [new, old].map(beginning);
    match table {
        Table::Json | Table::Html => return Some(work.supersedes_mark(mark_in(&old_start)?)),
        // Layouts may be a person's own, or those of a far longer search.
        Table::Save => return Some(false),
        _ if own_columns(&old_start)? != own_columns(&new_start)? => return None,
        _ => {}
    }
    Some(match table {
        // The review of one typed game has the columns of a batch's review.
        _ if work.kind == "game review" => {
            old_start.lines().nth(1).is_none_or(|row| row.contains(",given,"))
        }
        _ if !work.has_games() => true,
        Table::Csv => {
            let stored = HistogramFile::read(old).ok()?;
            match work.sum {
                Some(sum) => sum.covers(&stored),
                None => work.supersedes(Coverage::of(&stored), true),
            }
        }
        _ => work.supersedes(Coverage::read(old)?, table == Table::PerGame),
    })
}

pub(super) fn beginning(file: &Path) -> String {
    let mut bytes = Vec::new();
    let _then_it_is_foreign =
        File::open(file).and_then(|file| file.take(4096).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The columns that tell one of our tables from another: those of its header, without the ones that
/// come and go with the format.
fn own_columns(text: &str) -> Option<Vec<&str>> {
    let columns = text.lines().next()?.strip_prefix("format,game,")?.split(',');
    let is_own = |column: &&str| {
        !["layout", "forfeits"].contains(column)
            && crate::games::Game::ALL
                .iter()
                .flat_map(|game| game.settings())
                .all(|setting| setting.name != *column)
    };
    Some(columns.filter(is_own).collect())
}
