//! Playing a batch from its plan to its results.

use std::io::ErrorKind;
use std::time::Instant;

use super::plan::Plan;
use super::point::Point;
use super::recorder::{Ledger, Recorder};
use super::run::{Attempt, Run};
use super::stopping::Rule;
use super::{recheck, resume};
use crate::engine::{Series, Tally};
use crate::error::{Error, Result};
use crate::results::{CellShares, Ending, Estimate, GameLog, HistogramFile, Played, Results};
use crate::text::counted;

impl Run<'_> {
    /// Plays the games. A batch that is stopped gives the results so far, and one that fails an error.
    pub fn play(self) -> Result<Results> {
        self.attempt()?.into_result()
    }

    /// Plays the games, and gives the results so far even if a strategy or an output fails part way.
    /// An error means that no game was played.
    pub fn attempt(self) -> Result<Attempt<Results>> {
        let mut plan = Plan::new(&self)?;
        let attempt = self.prepare(&mut plan).and_then(|files| self.carry_out(&plan, files));
        self.dismiss_bots(&plan.contenders);
        attempt
    }

    /// Sets the plan's seed, and returns the stored games of each point.
    fn prepare(&self, plan: &mut Plan) -> Result<Vec<HistogramFile>> {
        let stored = if self.resumes { resume::stored(self)? } else { None };
        let stored_seed = stored.as_ref().and_then(|file| Some(file.groups().first()?.seed()));
        let seed = stored_seed.filter(|_| self.batch.seed.is_none());
        plan.identify(self, seed.map_or_else(|| self.draw_seed(), Ok)?)?;
        let files = match stored {
            Some(stored) => resume::take_up(self, plan, stored)?,
            None => vec![HistogramFile::new(plan.game); plan.points.len()],
        };
        self.refuse_if_out_of_reach(plan).map(|()| files)
    }

    fn carry_out(&self, plan: &Plan, files: Vec<HistogramFile>) -> Result<Attempt<Results>> {
        let (mut recorder, started) = (Recorder::new(self, plan, files)?, Instant::now());
        let ended = recorder.play();
        let played = self.how_it_went(plan, &recorder.ledgers, started.elapsed().as_secs_f64())?;
        if self.checks || plan.points.iter().any(|point| point.rules.listed_layouts() == Some(1)) {
            // Slow work may follow, which must not put the games at risk.
            recorder.checkpoint();
        }
        let Recorder { ledgers, streams, .. } = recorder;
        let unfinished = plan
            .points
            .iter()
            .zip(&ledgers)
            .find(|(point, ledger)| !ledger.missing(plan, point).is_empty());
        let ended = ended.map_err(|error| match unfinished {
            Some((point, _)) => plan.with_replay(error, &point.rules),
            None => error,
        });
        // A shard of no games still owes `merge` a file. Otherwise an older file is worth more than none.
        let is_worth_saving =
            plan.games.is_empty() || ledgers.iter().any(|ledger| !ledger.file.groups().is_empty());
        let streamed = if is_worth_saving { streams.finish() } else { Ok(()) };
        let reader_left = ended.as_ref().is_err_and(|error| error.is_io(ErrorKind::BrokenPipe));
        let games = counted(played.games_played, "game");
        match (is_worth_saving, played.partial) {
            (true, true) if !reader_left => {
                self.tell(format!("Stopped after {games}: the outputs are partial."))
            }
            (true, false) if plan.games.is_empty() => self.tell("This shard holds no games."),
            (false, _) if ended.is_ok() => self.tell("Stopped before any game was finished."),
            _ => {}
        }

        let mut results = self.gather(plan, ledgers, played)?;
        let rated = self.rate_single_layouts(plan, &mut results);
        match self.checks && results.is_complete() {
            true => results.add_check(self.workers()?, &self.stop, &|notice| self.notify(notice)),
            false => results.add_cheap_exact_values(),
        }
        let results = results.conclude(plan.stopping.baseline.as_ref());
        let saved = if is_worth_saving { self.save(&results) } else { Ok(()) };
        if results.is_complete() {
            recheck::warn_of_bots_that_do_not_repeat(self, plan, &results.file);
        }
        let failure = Error::worst([ended, saved, streamed, rated, results.checked()]).err();
        Ok(Attempt { report: results, failure })
    }

    fn how_it_went(&self, plan: &Plan, ledgers: &[Ledger], seconds: f64) -> Result<Played> {
        let points = || plan.points.iter().zip(ledgers);
        let missing = Vec::from_iter(
            points().flat_map(|(point, ledger)| ledger.missing(plan, point)).take(2),
        );
        let ending = |(point, ledger): (&Point, &Ledger)| match &plan.stopping.rule {
            Rule::AllGames => None,
            Rule::Gate(_) if ledger.is_settled => None,
            Rule::Precision(_) if ledger.is_settled => Some(Ending::Precision),
            _ if plan.games_of(point).end < plan.games.end => Some(Ending::Layouts),
            _ => Some(Ending::Cap),
        };
        let is_one_range =
            plan.points.len() == 1 && plan.stopping.checkpoints().is_none() && !self.resumes;
        let games_played = ledgers.iter().map(|ledger| ledger.tally.games).sum();
        Ok(Played {
            backend: plan.backend.name(),
            threads: self.workers()?.current_num_threads(),
            games_played,
            seconds,
            games_per_second: games_played as f64 / seconds,
            precision: self.precision,
            ended_by: points().filter_map(ending).max().filter(|_| missing.is_empty()),
            partial: !missing.is_empty(),
            seed: plan.seed,
            is_shard: self.batch.shard.is_some(),
            unplayed: missing.first().filter(|_| is_one_range).cloned(),
        })
    }

    /// The results, with all that only this process knows of them. The pairs are not tested yet.
    fn gather(&self, plan: &Plan, mut ledgers: Vec<Ledger>, played: Played) -> Result<Results> {
        let evidence = Vec::from_iter(ledgers.iter().map(|ledger| ledger.evidence(plan)));
        let files = ledgers
            .iter_mut()
            .map(|ledger| std::mem::replace(&mut ledger.file, HistogramFile::new(plan.game)));
        let file =
            HistogramFile::of(plan.game, files.flat_map(HistogramFile::into_groups).collect());
        let mut results = Results::new(file.expect("points share no games"), &plan.contenders)?;
        results.played = Some(played);
        for ((point, ledger), evidence) in plan.points.iter().zip(&mut ledgers).zip(evidence) {
            let (games, start) = (
                plan.games_of(point),
                results.estimates.partition_point(|one| *one.rules() < point.rules),
            );
            let most = games.end - games.start;
            results.gate = evidence.and_then(|evidence| plan.stopping.standing(evidence, most));
            let could_stop = evidence.map(|evidence| {
                (plan.stopping.schedule, most.min(plan.stopping.latest_stop(evidence)))
            });
            ledger.tally.series.resize_with(point.setups.len(), Series::default);
            for (at, setup) in point.setups.iter().enumerate() {
                let mut under_its_rules = results.estimates[start..]
                    .iter_mut()
                    .take_while(|one| *one.rules() == point.rules);
                if let Some(estimate) = under_its_rules.find(|one| *one.subject() == setup.subject)
                {
                    estimate.could_stop = could_stop;
                    add_tally(estimate, &ledger.tally, &ledger.tally.series[at]);
                    ledger
                        .reasons
                        .get(at)
                        .into_iter()
                        .for_each(|reasons| estimate.explain_forfeits(reasons, &plan.contenders));
                }
                results.logs.extend(self.keeps_games.then(|| GameLog {
                    rules: setup.rules.clone(),
                    strategy: setup.subject.strategy(),
                    seed: plan.seed,
                    first: games.start,
                    results: std::mem::take(&mut ledger.tally.series[at].results),
                }));
            }
            if let Some(scores) = &ledger.scores {
                self.workers()?.install(|| results.add_review(scores, &plan.contenders));
            }
        }
        // Beating a baseline that never played shows nothing.
        if results.has_dead_baseline() {
            results.gate.iter_mut().for_each(|gate| gate.decision = None);
        }
        Ok(results)
    }
}

/// Adds a strategy's times and its counts for each cell.
fn add_tally(estimate: &mut Estimate, tally: &Tally, series: &Series) {
    let games = tally.games as f64;
    if estimate.strategy().is_some() && tally.games > 0 {
        estimate.games_per_core_second =
            Some(games / (series.time + tally.shared_time).as_secs_f64());
        estimate.thinking_seconds = Some(series.time.as_secs_f64() / games);
    }
    let shares = |counts: &[u64]| counts.iter().map(|&count| count as f64 / games).collect();
    let cells =
        || CellShares { occupied: shares(&tally.occupied), shot: shares(&series.shot_at) }.into();
    estimate.cells = (!tally.occupied.is_empty()).then(cells);
}
