//! `--precision` and `--sprt`: how near a point is to its stop. Each `file` here holds the games of one point.

use std::ops::ControlFlow;

use super::plan::Plan;
use crate::cli::Result;
use crate::engine::{self, Detail, Headline, INDEX_LIMIT, Job, Options, Schedule};
use crate::error::Refusal;
use crate::games::ShareNames;
use crate::results::gate::{Gate, Standing};
use crate::results::{Group, HistogramFile, Subject};
use crate::stats::{Difference, Histogram};
use crate::stop::Stop;

/// Under either there are no gaps, so each setup has one group, and all have the same games.
fn games_in(file: &HistogramFile) -> u64 {
    file.groups().first().map_or(0, Group::len)
}

impl Plan {
    /// `None` if all its games are played, whatever their results.
    pub fn schedule(&self) -> Option<Schedule> {
        self.precision.map(|_| Schedule::COARSE).or(self.gate.as_ref().map(|_| Gate::SCHEDULE))
    }

    /// The histograms of the differences that are tested.
    fn differences<'a>(&self, file: &'a HistogramFile) -> impl Iterator<Item = &'a Histogram> {
        let is_tested = |subject: &Subject| {
            self.baseline
                .as_ref()
                .is_none_or(|name| subject.strategies().any(|one| one.name == *name))
        };
        let groups = file.groups().iter().filter(|group| group.setup.subject.is_difference());
        groups.filter(move |group| is_tested(&group.setup.subject)).map(Group::histogram)
    }

    /// How far the widest headline interval reaches: that of a difference, where there are any.
    fn reach(&self, file: &HistogramFile) -> f64 {
        let widest = self.differences(file).map(|one| Headline::Mean.reach(one)).reduce(f64::max);
        widest
            .or_else(|| Some(file.game.headline().reach(&file.groups().first()?.histogram)))
            .unwrap_or(f64::INFINITY)
    }

    pub fn standing(&self, file: &HistogramFile) -> Option<Standing> {
        let (gate, most) = (self.gate.as_ref()?, self.games.end - self.games.start);
        Some(gate.after(Difference::of(self.differences(file).next()?)?, most))
    }

    /// Whether the point has met the precision, or its gate has decided.
    pub fn is_settled(&self, file: &HistogramFile) -> bool {
        self.precision.is_some_and(|precision| {
            precision.is_met(Schedule::COARSE, games_in(file), || self.reach(file))
        }) || self.standing(file).is_some_and(|standing| standing.decision.is_some())
    }

    /// About how many games the point will have when it ends, if that is up to their results.
    pub fn games_needed(&self, file: &HistogramFile) -> Option<f64> {
        let games = games_in(file);
        let by_precision =
            self.precision.map(|precision| precision.games_needed(games, self.reach(file)));
        let needed = by_precision.or_else(|| Some(self.standing(file)?.games_needed()))?;
        let needed = if self.is_settled(file) { 0.0 } else { needed };
        Some(needed.max(games as f64).min((self.games.end - self.games.start) as f64))
    }

    /// Whether a checkpoint lies well beyond the games needed, and yet before the file's end.
    pub fn is_overshot(&self, file: &HistogramFile) -> bool {
        self.precision.filter(|_| games_in(file) > 0).is_some_and(|precision| {
            let needed = precision.games_needed(games_in(file), self.reach(file));
            Schedule::COARSE.after((1.5 * needed) as u64) < games_in(file)
        })
    }
}

/// Judges by a pilot run of a few games of each point.
pub(super) fn refuse_if_out_of_reach(plan: &Plan, options: Options, stop: &Stop) -> Result<()> {
    const PILOT: u64 = 128;
    // No game has a deviation of thousands of moves, so a coarser precision needs no pilot.
    let Some(precision) = plan.precision.filter(|precision| precision.0 < 3e-4) else {
        return Ok(());
    };
    let jobs =
        plan.points.iter().map(|point| Job { simulation: point.simulation(), games: 0..PILOT });
    let mut pilots = vec![HistogramFile::new(plan.game); plan.points.len()];
    let options = Options { checkpoints: None, detail: Detail::default(), ..options };
    // A strategy that fails here will fail in the batch too, where its games are saved.
    let _left_to_the_batch =
        engine::run(&Vec::from_iter(jobs), options, stop, &mut |job, first, mut tally| {
            plan.points[job].file_away(first, &mut tally, &mut pilots[job]);
            Ok(ControlFlow::Continue(()))
        });
    let needs = pilots.iter().filter(|pilot| games_in(pilot) == PILOT).map(|pilot| {
        // The interval of a share of 1 narrows far faster than others do.
        let histogram = &pilot.groups()[0].histogram;
        let is_certain =
            |names: &ShareNames| histogram.count_where(|bin| bin.outcome == names.outcome) == PILOT;
        precision.games_needed(
            PILOT,
            if plan.game.shares().iter().any(is_certain) { 0.0 } else { plan.reach(pilot) },
        )
    });
    let needed = needs.fold(0.0, f64::max).min(f64::MAX);
    if needed <= INDEX_LIMIT as f64 {
        return Ok(());
    }
    let reason = format!("it would take about {needed:.0e} games, and the limit is 10^15");
    Err(Refusal::new("precision", format!("{:e}", precision.0), reason).into())
}
