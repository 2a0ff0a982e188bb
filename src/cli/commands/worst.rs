//! `worst`: search for costly layouts, measure them afresh, and report.

use std::slice;

use super::yardstick::{default_games, on_uniform_fleets};
use super::{dismiss_bots, random_seed, warn_of_stand_ins, with_replay};
use crate::batch::Point;
use crate::battleships::analysis::worst::{Findings, Request};
use crate::battleships::geometry::Hull;
use crate::battleships::layout::spelled;
use crate::battleships::{Contender, Contest, Placement, Rules};
use crate::cli::args::{Invocation, ONE_LAYOUT, WorstArgs};
use crate::cli::outputs::{Outputs, Precautions, Replacement, Table};
use crate::cli::page::plots;
use crate::cli::terminal::progress::Progress;
use crate::cli::terminal::tell;
use crate::cli::{Failure, Result, interrupts, reports};
use crate::engine::Options;
use crate::error::Error;
use crate::export::{csv, json, rows};
use crate::games::Game;
use crate::results::HistogramFile;
use crate::results::report::Report;
use crate::results::worst::WorstLayouts;
use crate::simd::Backend;
use crate::stop::Stop;
use crate::text::counted;

pub(super) fn worst(args: &WorstArgs, invocation: &Invocation) -> Result<()> {
    let (stop, rules) = (&interrupts::listen()?, args.rules.single_board()?);
    let team = args.strategies.contenders(Game::Battleships, &[], false)?;
    if team.len() != 1 {
        return Err(Failure::invalid(
            "worst searches against one strategy: choose it with --strategy",
        ));
    }
    let contest = Contest::new(&rules, Backend::best())?;
    warn_of_stand_ins(&team, [&rules]);
    let wanted = [
        (Table::Histogram, &args.outputs.csv),
        (Table::WorstSummary, &args.outputs.summary),
        (Table::Json, &args.outputs.whole.json),
        (Table::Html, &args.outputs.whole.html),
        (Table::Layouts, &args.save),
    ];
    let precautions =
        Precautions { overwrites: args.outputs.whole.overwrite, ..Precautions::default() };
    let outputs = &Outputs::open(&wanted, precautions, stop)?;
    let options = Options::new(args.seed.unwrap_or_else(random_seed), args.work.workers());
    let done = Job { args, invocation, rules: &rules, contender: &team[0], options, outputs, stop }
        .carry_out(&contest.between(&team)?);
    dismiss_bots(&team);
    done
}

#[derive(Clone, Copy)]
struct Job<'a> {
    args: &'a WorstArgs,
    invocation: &'a Invocation,
    rules: &'a Rules,
    contender: &'a Contender<'static>,
    options: Options<'a>,
    outputs: &'a Outputs,
    stop: &'a Stop,
}

impl Job<'_> {
    fn carry_out(&self, contest: &Contest) -> Result<()> {
        let (Self { args, rules, contender, options, stop, .. }, team) =
            (*self, slice::from_ref(self.contender));
        let failed =
            |(error, rules): (_, Rules)| with_replay(error, &rules.into(), team, options.seed);
        let uniform = on_uniform_fleets(rules, contender, options, stop)
            .map_err(|error| failed((error, rules.clone().with_placement(Placement::Uniform))))?;
        // From here on a bot is always told the same rules.
        contender.as_bot().iter().for_each(|bot| bot.keep_processes());
        let games = args.games.unwrap_or(default_games(&[rules.clone().into()], team));
        let progress = Progress::new(args.work.progress, games, "games");
        let (Options { seed, workers, .. }, advance) = (options, &|games| progress.advance(games));
        interrupts::set_games_to_save(true);
        let mut found =
            Request { contest, games, keep: args.keep as usize, seed, workers, stop, advance }
                .search();
        let measured = match found.failure.take() {
            Some(failure) => Err(failure),
            None => self.measure(&found, &progress),
        };
        drop(progress);
        let file = match measured {
            Ok(file) if !stop.is_requested() => file,
            unfinished => {
                let failure = unfinished.err().filter(|_| !stop.is_requested());
                return Failure::worst([
                    failure.map_or(Ok(()), |failure| Err(failed(failure))),
                    self.salvage(&found),
                ]);
            }
        };
        let report = Report::of(&file, team)?.expect("a layout was played");
        self.deliver(&file, &WorstLayouts::of(&report, contender, found.games, uniform))
    }

    /// Plays fresh games on each layout: together a fifth as many as the search, within limits.
    fn measure(
        &self,
        found: &Findings,
        progress: &Progress,
    ) -> Result<HistogramFile, (Error, Rules)> {
        let each = (found.games / 5 / self.args.keep)
            .clamp(31, if found.has_dice { 1_000_000 } else { 31 });
        progress.expect_more((each * found.layouts.len() as u64) as f64);
        let mut groups = Vec::new();
        for layout in &found.layouts {
            let rules = self.rules.with_list(ONE_LAYOUT, layout.clone(), None);
            let play = || {
                let team = slice::from_ref(self.contender);
                let mut point =
                    Point::for_teams(&rules.clone().into(), &[team], Backend::best())?.remove(0);
                point.identify(self.options.seed, 0, self.stop)?;
                Point::play_all(&[(point, each)], self.options, self.stop, &|games| {
                    progress.advance(games)
                })
            };
            groups.extend(play().map_err(|error| (error, rules))?.into_groups());
        }
        // Two of a thousand layouts can share a hash, and then count as one.
        groups.sort_by(|a, b| a.rules().cmp(b.rules()));
        groups.dedup_by(|a, b| a.rules() == b.rules());
        Ok(HistogramFile::of(Game::Battleships, groups).expect("each layout has its own games"))
    }

    /// Keeps the layouts of a search that was cut short.
    fn salvage(&self, found: &Findings) -> Result<()> {
        if found.layouts.is_empty() {
            return Ok(());
        }
        let ships = |layout: &Vec<Hull>| spelled(self.rules.grid(), layout);
        let layouts: Vec<_> = found.layouts.iter().map(ships).collect();
        let games = counted(found.games, "game");
        tell(format_args!(
            "Stopped after {games}, so of the outputs only --save is written. The worst layouts so far, unmeasured:\n{}",
            layouts.join("\n")
        ));
        self.save(&layouts)
    }

    fn save(&self, layouts: &[String]) -> Result<()> {
        self.outputs.write(Table::Layouts, Replacement::Table, &mut |out| {
            layouts.iter().try_for_each(|ships| writeln!(out, "{ships}"))
        })
    }

    fn deliver(&self, file: &HistogramFile, worst: &WorstLayouts) -> Result<()> {
        let outputs = self.outputs;
        let written = [
            self.save(&Vec::from_iter(worst.layouts.iter().map(|found| found.ships.clone()))),
            outputs.write_rows(Table::WorstSummary, worst.layouts.iter().map(rows::worst_layout)),
            outputs.write(Table::Histogram, Replacement::Games(file.games()), &mut |out| {
                csv::write_histograms(Game::Battleships, file.groups(), out)
            }),
            outputs
                .write(Table::Json, Replacement::Table, &mut |out| json::write_worst(worst, out)),
        ];
        let page = || (reports::worst::verdict(worst), plots::of_worst(worst));
        let shown = outputs.present(
            &|out| reports::worst::write(worst, out),
            &page,
            self.invocation.again(Some(worst.seed)),
        );
        Failure::worst(written.into_iter().chain([shown]))
    }
}
