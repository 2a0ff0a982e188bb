//! The files and pipes that a report goes to. They are tried before any work is done, and no file
//! that would be missed is lost.

mod backup;

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use backup::Predecessor;

use crate::error::{Error, Notice, Notify, Refusal, Result};
use crate::games::Game;
use crate::render::{PageNotes, Report, Table, csv};
use crate::results::{Coverage, Group, HistogramFile};
use crate::stop::Stop;
use crate::sys::{Draft, Output};

/// Where the tables of some work should go, as the command's output flags give it.
#[derive(Clone, Debug, Default)]
pub struct Destinations {
    /// Each table with its file, pipe or device. `-` is standard output.
    pub tables: Vec<(Table, PathBuf)>,
    /// The files that the work reads. An output that is one of them is refused.
    pub inputs: Vec<PathBuf>,
    /// Files of results that the work adds up. Only their sum, [`Table::Csv`], may take the place of one.
    pub summed: Vec<PathBuf>,
    /// Whether to keep no backup of a file that would be missed.
    pub overwrite: bool,
    /// What the page says of itself.
    pub page: PageNotes,
}

/// Open [`Destinations`], which no other run can write to. Give them to [`Run::save_to`](crate::Run::save_to).
///
/// A file is replaced atomically. It is kept as `FILE.~1~` unless finished work on the same rules,
/// strategies and range, with as many games or more, takes its place.
pub struct Outputs<'a> {
    slots: Vec<Slot>,
    page: PageNotes,
    stop: Stop,
    notify: Notify<'a>,
    /// Whether the work carries on the games of the histogram file.
    resumes: Cell<bool>,
}

struct Slot {
    table: Table,
    output: Output,
    /// This is `None` where no backup is kept at all.
    predecessor: Option<Predecessor>,
}

type Contents<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;

impl Destinations {
    /// Makes sure that each can be written, without touching a file that is there. Once `stop` is
    /// requested, a reader who has stalled is given up.
    pub fn open<'a>(self, stop: &Stop, notify: Notify<'a>) -> Result<Outputs<'a>> {
        let given =
            Vec::from_iter(self.tables.iter().map(|(table, path)| (*table, path.as_path())));
        // A sum is no substitute for a table of single games.
        let has_single_games = |path: &&PathBuf| {
            path.is_file()
                && backup::beginning(path).lines().take(1).any(|header| header.contains("index"))
        };
        let inputs = self.inputs.iter().chain(self.summed.iter().filter(has_single_games));
        refuse_clashes(&given, &Vec::from_iter(inputs.cloned()))?;
        refuse_clashes(
            &Vec::from_iter(given.iter().copied().filter(|one| one.0 != Table::Csv)),
            &self.summed,
        )?;
        let open = |(table, path)| {
            let output = Output::open(path)?;
            let predecessor =
                (output.file().is_some() && !self.overwrite).then(Predecessor::default);
            Ok(Slot { table, output, predecessor })
        };
        let slots = given.into_iter().map(open).collect::<Result<_>>()?;
        Ok(Outputs {
            slots,
            page: self.page,
            stop: stop.clone(),
            notify,
            resumes: Cell::new(false),
        })
    }
}

fn refuse_clashes(given: &[(Table, &Path)], inputs: &[PathBuf]) -> Result<(), Refusal> {
    // Standard input may be a file too, which Linux and macOS let us find by this name.
    let input =
        |path: &PathBuf| Output::identity(if path == "-" { Path::new("/dev/stdin") } else { path });
    let inputs = Vec::from_iter(inputs.iter().map(input).filter(|path| path.is_file()));
    let identities: Vec<_> = given.iter().map(|(_, path)| Output::identity(path)).collect();
    for (at, &(table, path)) in given.iter().enumerate().filter(|(_, one)| !Output::is_null(one.1))
    {
        let clash = match identities[..at].iter().position(|other| *other == identities[at]) {
            Some(other) => {
                format!("`{}` writes there too; give each output its own file", given[other].0)
            }
            None if inputs.contains(&identities[at]) => "that would overwrite an input".into(),
            None => continue,
        };
        return Err(Refusal::new(&table.to_string(), path.display(), clash));
    }
    Ok(())
}

impl Outputs<'_> {
    fn slot(&self, table: Table) -> Option<&Slot> {
        self.slots.iter().find(|slot| slot.table == table)
    }

    /// Whether this table was asked for.
    pub fn has(&self, table: Table) -> bool {
        self.slot(table).is_some()
    }

    /// The name of this table's file, if it goes to a regular file, which can be read back.
    pub fn file(&self, table: Table) -> Option<&Path> {
        self.slot(table).filter(|slot| slot.output.file().is_some()).map(|slot| &*slot.output.name)
    }

    /// Whether a table goes to standard output, where it should stand alone.
    pub fn use_stdout(&self) -> bool {
        self.slots.iter().any(|slot| Output::is_stdout(&slot.output.name))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// Whether anyone will see more of the report than its tables.
    pub(crate) fn show_a_report(&self) -> bool {
        !self.use_stdout() || self.has(Table::Json) || self.has(Table::Html)
    }

    /// Whether anything is to be kept apart from this table. A pipe counts, as `>(gzip >FILE)` is one.
    pub(crate) fn has_more_than(&self, table: Table) -> bool {
        self.slots.iter().any(|slot| slot.table != table && !Output::is_null(&slot.output.name))
    }

    pub(crate) fn refuse_inputs(&self, inputs: &[PathBuf]) -> Result<()> {
        let given =
            Vec::from_iter(self.slots.iter().map(|slot| (slot.table, slot.output.name.as_path())));
        Ok(refuse_clashes(&given, inputs)?)
    }

    /// Takes the histogram file as the work's own, since all its games are carried on.
    pub(crate) fn resume(&self) {
        self.resumes.set(true);
        if let Some(Slot { output, predecessor: Some(predecessor), .. }) = self.slot(Table::Csv) {
            predecessor.adopt(output);
        }
    }

    /// Writes each table of a report, the most precious first. One that fails does not keep the others
    /// from being written.
    pub fn save(&self, report: &dyn Report) -> Result<()> {
        let mut slots = Vec::from_iter(self.slots.iter().filter(|slot| !slot.table.is_streamed()));
        slots.sort_by_key(|slot| slot.table);
        let written = slots.into_iter().map(|slot| match report.has(slot.table)? {
            true => self.write(slot, &mut |out| report.render(slot.table, &self.page, out)),
            false => Ok(()),
        });
        let written = Vec::from_iter(written);
        self.settle(&report.coverage());
        Error::worst(written)
    }

    /// Writes the sum of some histogram files as the table [`Table::Csv`].
    pub fn save_sum(&self, sum: &HistogramFile) -> Result<()> {
        let groups = Vec::from_iter(sum.groups());
        let write =
            |slot| self.write(slot, &mut |out| csv::write_histograms(sum.game, &groups, out));
        let written = self.slot(Table::Csv).map_or(Ok(()), write);
        self.settle(&Coverage::of_sum(sum));
        written
    }

    /// Writes the histograms so far.
    pub(crate) fn checkpoint(&self, game: Game, groups: &[&Group]) -> Result<()> {
        let Some(slot) = self.slot(Table::Csv) else { return Ok(()) };
        let draft =
            slot.output.write(&self.stop, &mut |out| csv::write_histograms(game, groups, out));
        self.commit(slot, &mut draft?)
    }

    /// Starts on a table that is streamed, if it was asked for.
    pub(crate) fn begin(&self, table: Table) -> Result<Option<Draft<'_>>> {
        self.slot(table).map(|slot| slot.output.begin(&self.stop)).transpose()
    }

    /// Puts a table that was streamed in its place.
    pub(crate) fn finish(&self, table: Table, mut draft: Draft) -> Result<()> {
        let slot = self.slot(table).expect("it has a draft");
        draft.append(|out| out.flush())?;
        self.commit(slot, &mut draft).map_err(|error| match draft.path() {
            Some(path) => {
                rescue(slot, error, &mut |out| io::copy(&mut File::open(path)?, out).map(drop))
            }
            None => error,
        })
    }

    fn write(&self, slot: &Slot, contents: Contents) -> Result<()> {
        let written = slot
            .output
            .write(&self.stop, contents)
            .and_then(|mut draft| self.commit(slot, &mut draft));
        written.map_err(|error| rescue(slot, error, contents))
    }

    fn commit(&self, slot: &Slot, draft: &mut Draft) -> Result<()> {
        match &slot.predecessor {
            Some(predecessor) => predecessor.replace(&slot.output, || draft.commit()),
            None => draft.commit(),
        }
    }

    /// Removes the backups that the work has made dispensable, and tells of the others.
    fn settle(&self, work: &Coverage) {
        let may_supersede = !work.is_partial || self.resumes.get();
        for Slot { table, output, predecessor } in &self.slots {
            let kept =
                predecessor.iter().flat_map(|old| old.settle(*table, output, work, may_supersede));
            kept.map(Notice::Info).for_each(self.notify);
        }
    }
}

impl Drop for Outputs<'_> {
    /// Work that has ended without a report may have made checkpoints.
    fn drop(&mut self) {
        self.resumes.set(false);
        self.settle(&Coverage::of_failed_work());
    }
}

/// Writes a table that could not take its file's place under another name, beside that file or else
/// among the temporary files, and adds that name to the error.
fn rescue(slot: &Slot, error: Error, contents: Contents) -> Error {
    let (Some(file), Error::Io { .. }) = (slot.output.file(), &error) else { return error };
    let (stem, extension) =
        (file.file_stem().unwrap_or_default(), file.extension().unwrap_or_default());
    for folder in file.parent().into_iter().chain([&*std::env::temp_dir()]) {
        let name = |number| {
            folder
                .join(stem)
                .with_added_extension(format!("saved-{number}"))
                .with_added_extension(extension)
        };
        let Some(path) = (1u32..).map(name).find(|path| path.symlink_metadata().is_err()) else {
            continue;
        };
        let Ok(mut out) = File::create_new(&path).map(BufWriter::new) else { continue };
        if contents(&mut out).and_then(|()| out.flush()).is_ok() {
            return Error::Failed(format!("{error}\n  It is saved as {} instead", path.display()));
        }
        let _only_tidiness_is_lost = fs::remove_file(path);
    }
    error
}
