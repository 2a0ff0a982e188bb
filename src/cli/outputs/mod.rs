//! The output flags of a command, checked before any work is done.

mod backup;
mod table;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use backup::Predecessor;
pub(super) use backup::Replacement;
pub(super) use table::Table;

use maud::Markup;

use super::page::Page;
use super::reports::Surface;
use super::terminal::show;
use super::{Failure, Result, interrupts};
use crate::error::Refusal;
use crate::export::csv;
use crate::stop::Stop;
use crate::sys::{Draft, Output};
use crate::value::Record;

/// The tables that were asked for.
pub(super) struct Outputs {
    all: Vec<(Table, Output, Predecessor)>,
    stop: Stop,
}

/// What may become of the files that are there.
#[derive(Clone, Copy, Default)]
pub(super) struct Precautions<'a> {
    /// Keep no backup.
    pub overwrites: bool,
    /// The histogram file will be carried on, and so loses nothing.
    pub resumes: bool,
    /// Only the histogram may replace one of these, since it alone keeps all that they hold.
    pub inputs: &'a [PathBuf],
}

impl Outputs {
    pub fn open(
        wanted: &[(Table, &Option<PathBuf>)],
        precautions: Precautions,
        stop: &Stop,
    ) -> Result<Self> {
        let given = wanted.iter().filter_map(|&(table, path)| Some((table, path.as_deref()?)));
        let given: Vec<_> = given.collect();
        refuse_clashes(&given, precautions.inputs)?;
        let open = |(table, path)| {
            let output = Output::open(path)?;
            let predecessor = Predecessor::of(table, &output, precautions);
            Ok((table, output, predecessor))
        };
        Ok(Self { all: given.into_iter().map(open).collect::<Result<_>>()?, stop: stop.clone() })
    }

    pub fn get(&self, table: Table) -> Option<&Output> {
        self.all.iter().find(|output| output.0 == table).map(|output| &output.1)
    }

    /// A table on standard output is there alone.
    pub fn leave_room_for_report(&self) -> bool {
        !self.all.iter().any(|(_, output, _)| Output::is_stdout(&output.name))
    }

    /// Whether anything is to be kept apart from this table. A pipe counts, as `>(gzip >FILE)` is one.
    pub fn has_more_than(&self, table: Table) -> bool {
        self.all.iter().any(|(other, output, _)| *other != table && !Output::is_null(&output.name))
    }

    /// Starts on a table that is streamed, if it was asked for.
    pub fn begin(&self, table: Table) -> Result<Option<Draft<'_>>> {
        Ok(self.get(table).map(|output| output.begin(&self.stop)).transpose()?)
    }

    /// Puts a finished draft in the place of the old file, which is backed up if it would be missed.
    pub fn commit(&self, table: Table, mut draft: Draft, replacement: Replacement) -> Result<()> {
        let (_, output, predecessor) =
            self.all.iter().find(|one| one.0 == table).expect("it has a draft");
        draft.append(|out| out.flush())?;
        predecessor.make_way(output, replacement, || draft.commit())
    }

    /// Writes a table, if it was asked for.
    pub fn write(
        &self,
        table: Table,
        replacement: Replacement,
        contents: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let Some(output) = self.get(table) else { return Ok(()) };
        self.commit(table, output.write(&self.stop, contents)?, replacement)
    }

    /// Writes the page, if it was asked for, and shows its report, if there is room.
    pub fn present(
        &self,
        report: &dyn Fn(&mut dyn Surface) -> io::Result<()>,
        page: &dyn Fn() -> (String, Vec<Markup>),
        command: String,
    ) -> Result<()> {
        let written = self.write(Table::Html, Replacement::Table, &mut |out| {
            let (verdict, figures) = page();
            Page { verdict, figures, report, command: command.clone() }.write(out)
        });
        interrupts::set_games_to_save(false);
        Failure::worst([written, if self.leave_room_for_report() { show(report) } else { Ok(()) }])
    }

    pub fn write_rows(&self, table: Table, mut rows: impl Iterator<Item = Record>) -> Result<()> {
        self.write(table, Replacement::Table, &mut |out| csv::write_rows(&mut rows, out))
    }
}

fn refuse_clashes(given: &[(Table, &Path)], inputs: &[PathBuf]) -> Result<(), Refusal> {
    let identities: Vec<_> = given.iter().map(|(_, path)| Output::identity(path)).collect();
    for (at, &(table, path)) in given.iter().enumerate().filter(|(_, one)| !Output::is_null(one.1))
    {
        let is_ours = |input: &PathBuf| input != "-" && Output::identity(input) == identities[at];
        let clash = match identities[..at].iter().position(|other| *other == identities[at]) {
            Some(other) => format!(
                "--{} writes there too; give each output its own file",
                given[other].0.flag()
            ),
            None if table != Table::Histogram && inputs.iter().any(is_ours) => {
                "that would overwrite an input".into()
            }
            None => continue,
        };
        return Err(Refusal::new(table.flag(), path.display(), clash));
    }
    Ok(())
}
