//! Hands over what a batch counted, the most precious first, and says how to go on if it was cut short.

use std::collections::hash_map::{Entry, HashMap};
use std::io::ErrorKind;

use super::super::report;
use super::super::yardstick::on_uniform_fleets;
use super::plan::Plan;
use super::recorder::{Recording, save};
use crate::battleships::Rules;
use crate::cli::args::{BatchArgs, Invocation};
use crate::cli::outputs::{Outputs, Table};
use crate::cli::terminal::tell;
use crate::cli::{Failure, Result};
use crate::engine::{Options, Tally, Workers};
use crate::error::Error;
use crate::export::rows;
use crate::results::HistogramFile;
use crate::results::report::{Played, Report};
use crate::stop::Stop;
use crate::text::counted;

pub(super) struct Delivery<'a> {
    pub args: &'a BatchArgs,
    pub invocation: &'a Invocation,
    pub plan: &'a Plan,
    pub outputs: &'a Outputs,
    pub workers: Workers<'a>,
    pub stop: &'a Stop,
}

impl Delivery<'_> {
    pub fn deliver(
        &self,
        Recording { files, tallies, time, ended, streamed }: Recording,
    ) -> Result<()> {
        let plan = self.plan;
        let unplayed = plan.jobs(&files).next().map(|(job, point)| (job.games.start, point));
        let ended = match (ended, unplayed) {
            // A scheduler signals the bots too, and they may go first.
            (Err(Error::Strategy { .. }), _) if self.stop.is_requested() => Ok(()),
            (Err(error), Some((_, point))) => {
                Err(plan.with_replay(error, &plan.points[point].rules))
            }
            (ended, _) => ended.map_err(Failure),
        };
        if files.iter().all(|file| file.groups().is_empty()) {
            return Failure::worst([self.deliver_nothing(ended, unplayed.is_none()), streamed]);
        }
        let saved = save(plan, &files, self.outputs);
        let imprecise = files.iter().filter(|file| !plan.is_settled(file));
        let played = Played {
            is_finished: unplayed.is_none(),
            games: tallies.iter().map(|tally| tally.games).sum(),
            seconds: time.as_secs_f64(),
            threads: self.workers.count(),
            backend: plan.backend.name(),
            precision: plan.precision.map(|precision| (precision, imprecise.count())),
        };
        let games = counted(played.games, "game");
        let reported = self.deliver_report(files, &tallies, played);
        let reader_left = ended.as_ref().is_err_and(|failure| failure.is_io(ErrorKind::BrokenPipe));
        if let Some((next_game, _)) = unplayed.filter(|_| !reader_left) {
            tell(format_args!("Stopped after {games}: the outputs are partial."));
            if saved.is_ok()
                && self.outputs.get(Table::Histogram).is_some_and(|csv| csv.file().is_some())
            {
                tell(self.how_to_resume());
            } else if !matches!(ended, Err(Failure(Error::Io { .. }))) {
                tell(self.how_to_play_the_rest(next_game));
            }
        }
        Failure::worst([ended, saved, streamed, reported])
    }

    /// A shard of no games still owes `merge` a file. Otherwise an older file is worth more.
    fn deliver_nothing(&self, ended: Result<()>, is_finished: bool) -> Result<()> {
        ended?;
        if is_finished {
            tell("This shard holds no games.");
            return save(self.plan, &[], self.outputs);
        }
        tell("Stopped before any game was finished.");
        Ok(())
    }

    fn deliver_report(
        &self,
        files: Vec<HistogramFile>,
        tallies: &[Tally],
        played: Played,
    ) -> Result<()> {
        let (plan, outputs) = (self.plan, self.outputs);
        let standing = plan.standing(&files[0]);
        let groups = files.into_iter().flat_map(HistogramFile::into_groups).collect();
        let file = HistogramFile::of(plan.game, groups).expect("points share no games");
        let mut report = Report::of(&file, &plan.contenders)?.expect("there are games");
        report.set_baseline(plan.baseline.as_ref());
        report.standing = standing;
        let points = plan.points.iter().zip(tallies);
        report.add_rates(
            points.clone().flat_map(|(point, tally)| point.setups.iter().zip(tally.rates())),
        );
        let format = report.summary_format();
        let cells = points.flat_map(|(point, tally)| rows::heat_map(format, &point.setups, tally));
        let tables =
            [report::write_tables(&report, outputs), outputs.write_rows(Table::HeatMap, cells)];

        let may_check = self.args.check && played.is_finished;
        let rated = if played.is_finished { self.rate_single_layouts(&mut report) } else { Ok(()) };
        report.played = Some(played);
        if may_check {
            report.add_check(&plan.contenders, self.workers, self.stop)?;
        } else {
            report.add_cheap_exact_values(&plan.contenders);
        }
        let json = report::write_json(&report, outputs);
        let counted =
            Vec::from_iter(plan.points.iter().map(|point| &point.setups[..]).zip(tallies));
        let shown =
            report::show(&report, &counted, outputs, self.invocation.again(Some(plan.seed)));
        Failure::worst(tables.into_iter().chain([rated, json, shown]))
    }

    /// Plays uniform fleets for comparison, if there is a report to show them in.
    fn rate_single_layouts(&self, report: &mut Report) -> Result<()> {
        if !self.outputs.leave_room_for_report()
            && self.outputs.get(Table::Json).or(self.outputs.get(Table::Html)).is_none()
        {
            return Ok(());
        }
        let (options, mut known) = (Options::new(self.plan.seed, self.workers), HashMap::new());
        for estimate in &mut report.estimates {
            let is_single = |rules: &&Rules| rules.listed().is_some_and(|list| list.len() == 1);
            let Some((rules, strategy)) =
                estimate.rules().board().filter(is_single).zip(estimate.strategy())
            else {
                continue;
            };
            let Some(contender) = self.plan.contenders.iter().find(|one| one.name == strategy.name)
            else {
                continue;
            };
            let uniform = match known.entry((rules.as_told(), strategy)) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => {
                    *entry.insert(on_uniform_fleets(rules, contender, options, self.stop)?)
                }
            };
            estimate.on_uniform_fleets = uniform.map(Box::new);
        }
        Ok(())
    }

    fn how_to_resume(&self) -> String {
        let more = ["--seed".into(), self.plan.seed.to_string(), "--resume".into()];
        format!(
            "To resume: {}",
            self.invocation.changed(&["per-game", "heatmap", "seed", "resume"], &more)
        )
    }

    fn how_to_play_the_rest(&self, next_game: u64) -> String {
        let (plan, tip) = (self.plan, "With --csv FILE, a run can be resumed.");
        if plan.points.len() > 1 || plan.schedule().is_some() || self.args.resume {
            return tip.into();
        }
        // The outputs go too, or the rest would replace what was just saved.
        let without = [
            "csv", "summary", "json", "html", "pairs", "duels", "per-game", "heatmap", "seed",
            "first", "games", "shard",
        ];
        let rest =
            [("--seed", plan.seed), ("--first", next_game), ("-n", plan.games.end - next_game)];
        let more = rest.map(|(flag, number)| [flag.into(), number.to_string()]);
        format!(
            "To play the rest: {}\n{tip}",
            self.invocation.changed(&without, more.as_flattened())
        )
    }
}
