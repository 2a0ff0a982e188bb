//! `--precision`: how near a point is to it. Each `file` here holds the games of one point.

use std::ops::ControlFlow;

use super::plan::Plan;
use crate::cli::Result;
use crate::engine::{self, Detail, Headline, INDEX_LIMIT, Job, Options, Precision};
use crate::error::Refusal;
use crate::games::ShareNames;
use crate::results::{Group, HistogramFile};
use crate::stop::Stop;

/// Under `--precision` there are no gaps, so each setup has one group, and all have the same games.
fn games_in(file: &HistogramFile) -> u64 {
    file.groups().first().map_or(0, Group::len)
}

/// How far the widest headline interval reaches: that of a difference, where there are any.
fn reach(file: &HistogramFile) -> f64 {
    let differences = file.groups().iter().filter(|group| group.setup.subject.is_difference());
    let widest = differences.map(|group| Headline::Mean.reach(&group.histogram)).reduce(f64::max);
    widest
        .or_else(|| Some(file.game.headline().reach(&file.groups().first()?.histogram)))
        .unwrap_or(f64::INFINITY)
}

impl Plan {
    pub fn is_precise(&self, file: &HistogramFile) -> bool {
        self.precision.is_some_and(|precision| precision.is_met(games_in(file), || reach(file)))
    }

    /// About how many games the point will have when it ends, if there is a precision.
    pub fn games_needed(&self, file: &HistogramFile) -> Option<f64> {
        let (precision, games) = (self.precision?, games_in(file));
        let needed =
            if self.is_precise(file) { 0.0 } else { precision.games_needed(games, reach(file)) };
        Some(needed.max(games as f64).min((self.games.end - self.games.start) as f64))
    }

    /// Whether a checkpoint lies well beyond the games needed, and yet before the file's end.
    pub fn is_overshot(&self, file: &HistogramFile) -> bool {
        self.precision.filter(|_| games_in(file) > 0).is_some_and(|precision| {
            let needed = precision.games_needed(games_in(file), reach(file));
            Precision::checkpoint_after((1.5 * needed) as u64) < games_in(file)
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
    let options = Options { checkpoints_from: None, detail: Detail::default(), ..options };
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
            if plan.game.shares().iter().any(is_certain) { 0.0 } else { reach(pilot) },
        )
    });
    let needed = needs.fold(0.0, f64::max).min(f64::MAX);
    if needed <= INDEX_LIMIT as f64 {
        return Ok(());
    }
    let reason = format!("it would take about {needed:.0e} games, and the limit is 10^15");
    Err(Refusal::new("precision", format!("{:e}", precision.0), reason).into())
}
