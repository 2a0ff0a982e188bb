//! Takes in the tallies of a running batch: the ledger, checkpoints, single games and progress.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::plan::Plan;
use crate::cli::outputs::Outputs;
use crate::cli::progress::{Progress, Style};
use crate::engine::{Job, Precision, Stop, Tally};
use crate::error::Result;
use crate::tables::{Ledger, Output, PerGame, columns};

const CHECKPOINT_EVERY: Duration = Duration::from_secs(10);

pub(super) struct Recorder<'a> {
    plan: &'a Plan,
    ledger: Ledger,
    /// For each point: all but the histograms, which go to the ledger.
    tallies: Vec<Tally>,
    per_game: Option<PerGame<'a>>,
    checkpoint: Option<(&'a Output, Instant)>,
    progress: Progress,
}

impl<'a> Recorder<'a> {
    pub fn new(
        plan: &'a Plan,
        ledger: Ledger,
        jobs: &[Job],
        outputs: &'a Outputs,
        style: Style,
        stop: &Stop,
    ) -> Result<Self> {
        let games = |job: &Job| match plan.precision {
            Some(_) => Precision::FIRST_CHECKPOINT,
            None => job.games.end - job.games.start,
        };
        Ok(Self {
            plan,
            ledger,
            tallies: plan.points.iter().map(|_| Tally::default()).collect(),
            per_game: outputs
                .get("per-game")
                .map(|output| PerGame::start(output, plan.kind, stop))
                .transpose()?,
            checkpoint: outputs
                .get("csv")
                .filter(|csv| csv.is_file())
                .map(|csv| (csv, Instant::now() + CHECKPOINT_EVERY)),
            progress: Progress::new(
                style,
                jobs.iter().map(games).fold(0, u64::saturating_add),
                "games",
            ),
        })
    }

    /// Breaks once the point has met the precision.
    pub fn record(
        &mut self,
        place: usize,
        first: u64,
        mut tally: Tally,
    ) -> Result<ControlFlow<()>> {
        let point = &self.plan.points[place];
        let end = first + tally.games;
        for (setup, histogram) in point.setups.iter().zip(std::mem::take(&mut tally.series)) {
            self.ledger.add(setup, first..end, histogram).expect("only missing games are played");
        }
        self.tallies[place].add(&tally);
        self.progress.advance(tally.games);
        if let Some(per_game) = &mut self.per_game {
            per_game
                .add(point.singles(), first, &tally.results)
                .inspect_err(|_| self.per_game = None)?;
        }
        self.checkpoint_if_due()?;
        let Some(precision) = self.plan.precision else { return Ok(ControlFlow::Continue(())) };
        let (played, is_precise) =
            (end - self.plan.games.start, self.plan.is_precise(point, &self.ledger));
        let needed = match is_precise {
            true => played as f64,
            false => precision.games_needed(played, point.reach(point.series_in(&self.ledger))),
        };
        let needed =
            needed.max(played as f64).min((self.plan.games.end - self.plan.games.start) as f64);
        self.progress.expect_more(needed * (self.plan.points.len() - place) as f64 - played as f64);
        Ok(if is_precise { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn checkpoint_if_due(&mut self) -> Result<()> {
        let now = Instant::now();
        if let Some((csv, due)) = self.checkpoint.as_mut().filter(|(_, due)| now >= *due) {
            csv.write(|out| columns::write_ledger(&self.ledger, out))?;
            // A huge file must not take more than a tenth of the time.
            *due = Instant::now() + CHECKPOINT_EVERY.max(10 * now.elapsed());
        }
        Ok(())
    }

    /// Also returns how the table of single games fared.
    pub fn finish(self) -> (Ledger, Vec<Tally>, Result<()>) {
        let worth_keeping = !self.ledger.is_empty() || self.plan.games.is_empty();
        let streamed = self.per_game.filter(|_| worth_keeping).map_or(Ok(()), PerGame::finish);
        (self.ledger, self.tallies, streamed)
    }
}
