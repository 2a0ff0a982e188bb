//! Takes in the tallies of a running batch: histograms, checkpoints, single games and progress.

use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use super::plan::Plan;
use super::point::{Point, PointTally};
use super::run::Run;
use super::stopping::Evidence;
use super::streams::Streams;
use crate::engine::{self, Detail, Job, Options, Tally};
use crate::error::Result;
use crate::render::Table;
use crate::results::review::Scores;
use crate::results::{Group, HistogramFile, Reasons};

const CHECKPOINT_EVERY: Duration = Duration::from_secs(10);

/// All that is known of one point's games.
pub(super) struct Ledger {
    /// Its histograms, with any games that were resumed.
    pub file: HistogramFile,
    /// All else that this process has counted.
    pub tally: Tally,
    /// For each contender, why it forfeited games.
    pub reasons: Vec<Reasons>,
    /// In a review, the running sums.
    pub scores: Option<Box<Scores>>,
    /// Whether the stopping rule has ended the point.
    pub is_settled: bool,
}

impl Ledger {
    pub fn new(plan: &Plan, point: &Point, file: HistogramFile) -> Self {
        let reviewed = point.contest().filter(|_| point.is_reviewed);
        let scores =
            reviewed.map(|contest| Scores::new(&contest.rules, contest.contenders.len()).into());
        let mut ledger =
            Self { file, tally: Tally::default(), reasons: Vec::new(), scores, is_settled: false };
        ledger.judge(plan, point);
        ledger
    }

    pub fn evidence(&self, plan: &Plan) -> Option<Evidence> {
        plan.stopping
            .checkpoints()
            .and_then(|_| plan.stopping.evidence(&self.file, self.scores.as_deref()))
    }

    /// Applies the stopping rule if that is due, and then returns about how many games are needed.
    fn judge(&mut self, plan: &Plan, point: &Point) -> Option<u64> {
        let (games, played) = (plan.games_of(point), self.file.groups().first()?.len());
        let most = games.end - games.start;
        let evidence = plan.stopping.is_due(played, most).then(|| self.evidence(plan))??;
        self.is_settled = plan.stopping.is_settled(evidence, most);
        Some(if self.is_settled {
            played
        } else {
            (plan.stopping.games_needed(evidence) as u64).clamp(played, most)
        })
    }

    /// The games that are still to play.
    pub fn missing(&self, plan: &Plan, point: &Point) -> Vec<Range<u64>> {
        if self.is_settled {
            Vec::new()
        } else {
            self.file.missing(&point.setups[0], plan.games_of(point))
        }
    }
}

pub(super) struct Recorder<'a> {
    run: &'a Run<'a>,
    plan: &'a Plan<'a>,
    pub ledgers: Vec<Ledger>,
    pub streams: Streams<'a>,
    /// This is `None` unless the histogram goes to a file, which can be replaced again and again.
    next_checkpoint: Option<Instant>,
}

impl<'a> Recorder<'a> {
    /// `files` has the stored games of each point.
    pub fn new(run: &'a Run<'a>, plan: &'a Plan<'a>, files: Vec<HistogramFile>) -> Result<Self> {
        let ledgers =
            plan.points.iter().zip(files).map(|(point, file)| Ledger::new(plan, point, file));
        let has_file = run.outputs.is_some_and(|outputs| outputs.file(Table::Csv).is_some());
        let next_checkpoint = has_file.then(|| Instant::now() + CHECKPOINT_EVERY);
        Ok(Self {
            run,
            plan,
            ledgers: ledgers.collect(),
            streams: Streams::open(run, plan)?,
            next_checkpoint,
        })
    }

    /// Plays the games that are missing.
    pub fn play(&mut self) -> Result<()> {
        let (run, plan, mut jobs, mut owners) = (self.run, self.plan, Vec::new(), Vec::new());
        for (place, (point, ledger)) in plan.points.iter().zip(&self.ledgers).enumerate() {
            for games in ledger.missing(plan, point) {
                jobs.push(Job { simulation: point, games });
                owners.push(place);
            }
        }
        let at_least = plan.stopping.checkpoints().map_or(u64::MAX, |schedule| schedule.after(0));
        run.expect(
            jobs.iter()
                .map(|job| at_least.min(job.games.end - job.games.start))
                .fold(0, u64::saturating_add),
        );
        let options = Options {
            seed: plan.seed,
            pool: run.workers()?,
            detail: Detail {
                results: run.keeps_games || run.wants(Table::PerGame),
                cells: run.wants(Table::HeatMap),
                shots: run.wants(Table::Moves) || plan.points[0].is_reviewed,
            },
            checkpoints: plan.stopping.checkpoints().map(|schedule| (schedule, plan.games.start)),
        };
        engine::run(&jobs, options, &run.stop, &mut |job, first, counted| {
            self.record(owners[job], first, counted)
        })
    }

    /// Breaks once the point is settled.
    fn record(
        &mut self,
        place: usize,
        first: u64,
        mut counted: PointTally,
    ) -> Result<ControlFlow<()>> {
        let (plan, point, ledger) = (self.plan, &self.plan.points[place], &mut self.ledgers[place]);
        point.file_away(first, &mut counted.tally, &mut ledger.file);
        let streamed = self.streams.write(place, first, &counted);
        let PointTally { mut tally, hunts, assessments } = counted;
        for one in &hunts {
            if let Some(reason) = one.hunt.reason() {
                ledger.reasons.resize_with(point.setups.len(), Reasons::default);
                ledger.reasons[one.contender].add(one.game, reason);
            }
        }
        if let Some((scores, rules)) = ledger.scores.as_mut().zip(point.rules.board()) {
            let judged = Vec::from_iter(
                hunts.iter().map(|one| one.hunt.result(rules).moves).zip(&assessments),
            );
            (first..)
                .zip(judged.chunks(point.setups.len()))
                .for_each(|(game, all)| scores.add(game, all));
        }
        if !self.run.keeps_games {
            tally.series.iter_mut().for_each(|series| series.results = Vec::new());
        }
        let (games, played) = (tally.games, first + tally.games - plan.games.start);
        ledger.tally.add(tally);
        if let Some(needed) = ledger.judge(plan, point) {
            self.run
                .expect(needed.saturating_mul((plan.points.len() - place) as u64) - played + games);
        }
        let is_settled = ledger.is_settled;
        self.run.advance(games);
        streamed?;
        self.checkpoint_if_due();
        Ok(if is_settled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn checkpoint_if_due(&mut self) {
        let now = Instant::now();
        if self.next_checkpoint.is_some_and(|due| now >= due) {
            self.checkpoint();
            // A huge file must not take more than a tenth of the time.
            self.next_checkpoint = Some(Instant::now() + CHECKPOINT_EVERY.max(10 * now.elapsed()));
        }
    }

    /// Saves the histograms so far. The games are still in memory, so a failure need not end the batch.
    pub fn checkpoint(&self) {
        let groups: Vec<&Group> =
            self.ledgers.iter().flat_map(|ledger| ledger.file.groups()).collect();
        let outputs =
            self.run.outputs.filter(|_| self.next_checkpoint.is_some() && !groups.is_empty());
        if let Some(Err(error)) = outputs.map(|outputs| outputs.checkpoint(self.plan.game, &groups))
        {
            self.run.warn(format!("a checkpoint failed, and the batch goes on: {error}"));
        }
    }
}
