//! Takes in the tallies of a running batch: histograms, checkpoints, single games and progress.

use std::io::ErrorKind;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use super::plan::Plan;
use crate::cli::outputs::{Outputs, Replacement, Table};
use crate::cli::terminal::progress::{Progress, Style};
use crate::cli::{Failure, Result};
use crate::engine::{Job, Tally};
use crate::export::csv;
use crate::results::HistogramFile;
use crate::sys::{Draft, Output};

const CHECKPOINT_EVERY: Duration = Duration::from_secs(10);

pub(super) struct Recorder<'a> {
    plan: &'a Plan,
    outputs: &'a Outputs,
    files: Vec<HistogramFile>,
    tallies: Vec<Tally>,
    /// The table of single games, if it is wanted, or why it was given up.
    per_game: Result<Option<Draft<'a>>>,
    /// `None` unless the histogram goes to a file that may be replaced early.
    next_checkpoint: Option<Instant>,
    progress: Progress,
}

/// What a batch came to.
pub(super) struct Recording {
    /// For each point: its games, also those that were there before.
    pub files: Vec<HistogramFile>,
    /// For each point: all that this process counted but the histograms.
    pub tallies: Vec<Tally>,
    pub time: Duration,
    /// How the playing fared, and how the table of single games did.
    pub ended: crate::Result<()>,
    pub streamed: Result<()>,
}

impl<'a> Recorder<'a> {
    pub fn new(
        plan: &'a Plan,
        files: Vec<HistogramFile>,
        jobs: &[Job],
        outputs: &'a Outputs,
        style: Style,
    ) -> Result<Self> {
        let mut per_game = outputs.begin(Table::PerGame)?;
        per_game.iter_mut().try_for_each(|draft| {
            draft.append(|out| csv::write_per_game_header(plan.format, plan.game, out))
        })?;
        let games = |job: &Job| {
            plan.schedule().map_or(job.games.end - job.games.start, |schedule| schedule.after(0))
        };
        let csv_file = outputs.get(Table::Histogram).and_then(|csv| csv.file());
        let csv_file = csv_file.filter(|file| !is_part_of_a_bot(file, plan));
        Ok(Self {
            plan,
            outputs,
            tallies: files.iter().map(|_| Tally::default()).collect(),
            files,
            per_game: Ok(per_game),
            next_checkpoint: csv_file.map(|_| Instant::now() + CHECKPOINT_EVERY),
            progress: Progress::new(
                style,
                jobs.iter().map(games).fold(0, u64::saturating_add),
                "games",
            ),
        })
    }

    /// Breaks once the point is settled.
    pub fn record(
        &mut self,
        place: usize,
        first: u64,
        mut tally: Tally,
    ) -> crate::Result<ControlFlow<()>> {
        let (plan, played) = (self.plan, first + tally.games - self.plan.games.start);
        plan.points[place].file_away(first, &mut tally, &mut self.files[place]);
        self.progress.advance(tally.games);
        let streamed = self.stream(place, first, &tally);
        tally.series.iter_mut().for_each(|series| series.results = Vec::new());
        self.tallies[place].add(tally);
        streamed.and_then(|()| self.checkpoint_if_due()).map_err(|failure| failure.0)?;
        if let Some(needed) = plan.games_needed(&self.files[place]) {
            self.progress.expect_more(needed * (plan.points.len() - place) as f64 - played as f64);
        }
        Ok(if plan.is_settled(&self.files[place]) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    }

    /// If the table's reader has gone, the batch still goes on for the other outputs, or a gate.
    fn stream(&mut self, place: usize, first: u64, tally: &Tally) -> Result<()> {
        let Ok(Some(draft)) = &mut self.per_game else { return Ok(()) };
        let (format, setups) = (self.plan.format, &self.plan.points[place].setups);
        let Err(error) =
            draft.append(|out| csv::write_games(format, setups, first, &tally.series, out))
        else {
            return Ok(());
        };
        let failure = Failure(error);
        let has_gone =
            failure.is_io(ErrorKind::BrokenPipe) || failure.is_io(ErrorKind::ConnectionAborted);
        if failure.is_io(ErrorKind::TimedOut)
            || (has_gone
                && (self.outputs.has_more_than(Table::PerGame) || self.plan.gate.is_some()))
        {
            self.per_game = Err(failure);
            return Ok(());
        }
        self.per_game = Ok(None);
        Err(failure)
    }

    fn checkpoint_if_due(&mut self) -> Result<()> {
        let now = Instant::now();
        if self.next_checkpoint.is_some_and(|due| now >= due) {
            save(self.plan, &self.files, self.outputs)?;
            // A huge file must not take more than a tenth of the time.
            self.next_checkpoint = Some(Instant::now() + CHECKPOINT_EVERY.max(10 * now.elapsed()));
        }
        Ok(())
    }

    pub fn finish(self, ended: crate::Result<()>, time: Duration) -> Recording {
        let Self { plan, outputs, files, tallies, per_game, .. } = self;
        let is_worth_keeping = plan.games.is_empty() || tallies.iter().any(|tally| tally.games > 0);
        let streamed = per_game.and_then(|draft| match draft.filter(|_| is_worth_keeping) {
            Some(draft) => outputs.commit(Table::PerGame, draft, Replacement::Table),
            None => Ok(()),
        });
        Recording { files, tallies, time, ended, streamed }
    }
}

/// A checkpoint would take such a file from the processes that are still to be started.
fn is_part_of_a_bot(file: &Path, plan: &Plan) -> bool {
    let mut words =
        plan.contenders.iter().filter_map(|one| one.as_bot()).flat_map(|bot| &bot.command);
    file.exists() && words.any(|word| Output::identity(Path::new(word)) == file)
}

/// Writes the histogram file, if one was asked for.
pub(super) fn save(plan: &Plan, files: &[HistogramFile], outputs: &Outputs) -> Result<()> {
    let games = Replacement::Games(files.iter().map(HistogramFile::games).sum());
    let groups = files.iter().flat_map(HistogramFile::groups);
    outputs.write(Table::Histogram, games, &mut |out| {
        csv::write_histograms(plan.game, groups.clone(), out)
    })
}
