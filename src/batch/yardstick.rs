//! How many games are soon played, and the small batches that go beside a real one.

use std::collections::hash_map::{Entry, HashMap};
use std::ops::ControlFlow;
use std::slice;

use super::plan::Plan;
use super::run::Run;
use super::stopping::{Evidence, Rule};
use crate::battleships::hunters::Builtin;
use crate::battleships::{Contender, Placement, Rules};
use crate::engine::{self, INDEX_LIMIT, Job, Options, Simulation};
use crate::error::{Refusal, Result};
use crate::games::AnyRules;
use crate::results::{HistogramFile, Results};
use crate::stats::Mean;

/// A million games, or as many fewer as it takes for the slowest strategy and board to end in seconds.
pub(super) fn usual_games(combinations: &[AnyRules], contenders: &[Contender]) -> u64 {
    let games = |area, contender: &Contender| {
        let [small, medium, large] = match contender.as_builtin() {
            None => [2_000, 200, 20],
            Some(Builtin::Random | Builtin::Hunt | Builtin::Parity) => [1_000_000, 100_000, 10_000],
            Some(Builtin::Robust | Builtin::Adaptive) => [100_000, 10_000, 200],
            Some(Builtin::Density) => [1_000_000, 10_000, 200],
            Some(Builtin::Posterior) => [2_000, 10_000, 200],
            Some(Builtin::Lookahead) => [500, 100, 200],
        };
        match area {
            ..=100 => small,
            101..=1024 => medium,
            _ => large,
        }
    };
    let areas = combinations.iter().filter_map(|rules| Some(rules.board()?.grid().area()));
    areas
        .flat_map(|area| contenders.iter().map(move |one| games(area, one)))
        .min()
        .unwrap_or(1_000_000)
}

impl Run<'_> {
    /// Plays the first so many games of each point, and gives a file for each. If it is stopped or
    /// fails, they lack some games.
    pub(super) fn play_aside(
        &self,
        plan: &Plan,
        games: u64,
        advance: &dyn Fn(u64),
    ) -> Result<(Vec<HistogramFile>, Result<()>)> {
        let jobs = Vec::from_iter(
            plan.points.iter().map(|point| Job { simulation: point, games: 0..games }),
        );
        let (mut files, mut place) = (vec![HistogramFile::new(plan.game); jobs.len()], 0);
        let options = Options::new(plan.seed, self.workers()?);
        let ended = engine::run(&jobs, options, &self.stop, &mut |job, first, mut counted| {
            plan.points[job].file_away(first, &mut counted.tally, &mut files[job]);
            place = job + usize::from(first + counted.tally.games == games);
            advance(counted.tally.games);
            Ok(ControlFlow::Continue(()))
        });
        Ok((files, ended.map_err(|error| plan.with_replay(error, &plan.points[place].rules))))
    }

    /// Refuses a precision that would take too many games, judging by a few games of each point.
    pub(super) fn refuse_if_out_of_reach(&self, plan: &Plan) -> Result<()> {
        const PILOT: u64 = 128;
        // No game has a deviation of thousands of moves, so a coarser precision needs no pilot.
        let Rule::Precision(precision @ ..3e-4) = plan.stopping.rule else { return Ok(()) };
        if plan.points[0].is_reviewed {
            return Ok(());
        }
        // A strategy that fails here will fail in the batch too, where its games are saved.
        let (pilots, _) = self.play_aside(plan, PILOT, &drop)?;
        let needs = pilots.iter().filter_map(|pilot| {
            let evidence =
                plan.stopping.evidence(pilot, None).filter(|evidence| evidence.games == PILOT)?;
            // The interval of a share of 1 narrows far faster than others do.
            let mut shares = plan
                .game
                .shares()
                .iter()
                .filter_map(|names| pilot.groups()[0].histogram.share(names.outcome));
            let margin =
                if shares.any(|share| share.count == PILOT) { 0.0 } else { evidence.margin };
            Some(plan.stopping.games_needed(Evidence { margin, ..evidence }))
        });
        let needed = needs.fold(0.0, f64::max).min(f64::MAX);
        if needed <= INDEX_LIMIT as f64 {
            return Ok(());
        }
        let reason = format!("it would take about {needed:.0e} games, and the limit is 10^15");
        Err(Refusal::new("precision", format!("{precision:e}"), reason).into())
    }

    /// Plays uniform fleets to measure each single layout by, if there is a report to show them in.
    pub(super) fn rate_single_layouts(&self, plan: &Plan, results: &mut Results) -> Result<()> {
        if !results.is_complete() || !self.outputs.is_some_and(|outputs| outputs.show_a_report()) {
            return Ok(());
        }
        let mut known = HashMap::new();
        for estimate in
            results.estimates.iter_mut().filter(|one| one.rules().listed_layouts() == Some(1))
        {
            let contender =
                plan.contenders.iter().find(|one| estimate.strategy() == Some(one.name()));
            let Some((rules, contender)) = estimate.rules().board().zip(contender) else {
                continue;
            };
            let uniform = match known.entry((rules.as_told(), contender.name())) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => {
                    *entry.insert(self.on_uniform_fleets(rules, contender, plan.seed)?)
                }
            };
            estimate.uniform = uniform.map(Box::new);
        }
        Ok(())
    }

    /// The mean of a tenth of the usual games. `None` if it is stopped, or if no uniform fleet can be drawn.
    pub(super) fn on_uniform_fleets(
        &self,
        rules: &Rules,
        contender: &Contender,
        seed: u64,
    ) -> Result<Option<Mean>> {
        let (rules, team) =
            ([rules.clone().with_placement(Placement::Uniform).into()], slice::from_ref(contender));
        let Ok(mut plan) = Plan::of(self, &rules, team, &[team]) else { return Ok(None) };
        plan.identify(self, seed)?;
        let games = usual_games(&rules, team).min(plan.points[0].affordable_games()).div_ceil(10);
        let (files, ended) = self.play_aside(&plan, games, &drop)?;
        let summary = files[0].groups().first().and_then(|group| group.histogram.summary());
        ended.map(|()| summary.filter(|_| !self.stop.is_requested()).map(Mean::from))
    }
}
