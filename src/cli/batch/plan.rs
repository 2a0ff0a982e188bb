//! What a batch is to play, validated before the first game.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};

use super::entries::Entries;
use crate::cli::args::BatchArgs;
use crate::cli::commands::with_replay;
use crate::engine::{self, Game, Headline, INDEX_LIMIT, Job, Precision, Settings, Stop, Tally};
use crate::error::{Error, Result};
use crate::games::battleships::Contender;
use crate::games::race;
use crate::games::{Kind, Rules};
use crate::simd::Backend;
use crate::stats::{Histogram, pairs};
use crate::tables::{Entrant, Ledger, Setup, Subject, columns};
use crate::value::Record;

/// One combination of rules, played by one strategy or by several together.
pub(super) struct Point {
    game: Box<dyn Game>,
    /// What each series of its tallies is a histogram of.
    pub setups: Vec<Setup>,
}

impl Point {
    /// The setups that are not differences.
    pub fn singles(&self) -> &[Setup] {
        &self.setups[..self
            .setups
            .partition_point(|setup| !matches!(setup.subject, Subject::Difference(..)))]
    }

    /// How far the widest headline interval reaches: that of a difference, where there are any.
    pub fn reach<'a>(&self, series: impl Iterator<Item = &'a Histogram>) -> f64 {
        let (headline, skipped) = match self.singles().len() {
            1 => (self.setups[0].rules.kind().headline(), 0),
            singles => (Headline::Mean, singles),
        };
        series.skip(skipped).map(|histogram| headline.reach(histogram)).fold(0.0, f64::max)
    }

    /// Its histograms in a ledger where each is one run, as they are under `--precision`.
    pub fn series_in<'a>(&'a self, ledger: &'a Ledger) -> impl Iterator<Item = &'a Histogram> {
        self.setups.iter().flat_map(|setup| ledger.runs_of(setup)).map(|run| &run.histogram)
    }
}

pub(super) struct Plan {
    pub kind: Kind,
    pub seed: u64,
    pub backend: Backend,
    pub contenders: Vec<Contender>,
    /// The games of each point, unless the precision is met before their end.
    pub games: Range<u64>,
    pub precision: Option<Precision>,
    pub points: Vec<Point>,
}

impl Plan {
    /// This starts each bot, to learn its revision.
    pub fn new(args: &BatchArgs, entries: Entries, seed: u64, stop: &Stop) -> Result<Self> {
        let Entries { backend, contenders, games, contests } = entries;
        let mut points = Vec::new();
        for (rules, game, places) in contests {
            let mut subjects = vec![Subject::Dice(race::REVISION)];
            if let Rules::Battleships(board) = &rules {
                let entrant = |one: &Contender| match one.revision(board, stop) {
                    Ok(revision) => Ok(Entrant { name: one.name.clone(), revision }),
                    Err(fault) => {
                        Err(with_replay(fault.blame(one, games.start), &rules, &contenders, seed))
                    }
                };
                let all = contenders[places].iter().map(entrant).collect::<Result<Vec<_>>>()?;
                let differences = pairs(all.len())
                    .map(|(a, b)| Subject::Difference(all[a].clone(), all[b].clone()));
                subjects = all.iter().cloned().map(Subject::Strategy).chain(differences).collect();
            }
            let setups = subjects
                .into_iter()
                .map(|subject| Setup { rules: rules.clone(), subject, seed })
                .collect();
            points.push(Point { game, setups });
        }
        Ok(Self {
            kind: args.game,
            seed,
            backend,
            contenders,
            games,
            precision: args.precision,
            points,
        })
    }

    /// What is still to play, each with the place of its point.
    pub fn jobs<'a>(&'a self, ledger: &Ledger) -> impl Iterator<Item = (Job<'a>, usize)> {
        let open =
            self.points.iter().enumerate().filter(|(_, point)| !self.is_precise(point, ledger));
        open.flat_map(|(place, point)| {
            let missing = ledger.missing(&point.setups[0], self.games.clone());
            missing.into_iter().map(move |games| (Job { game: &*point.game, games }, place))
        })
    }

    pub fn games_in(&self, ledger: &Ledger) -> u128 {
        let runs = self.points.iter().flat_map(|point| ledger.runs_of(&point.setups[0]));
        runs.map(|run| u128::from(run.games.end - run.games.start)).sum()
    }

    pub fn is_precise(&self, point: &Point, ledger: &Ledger) -> bool {
        self.precision.zip(ledger.runs_of(&point.setups[0]).next()).is_some_and(
            |(precision, run)| {
                precision.is_met(run.games.end - run.games.start, || {
                    point.reach(point.series_in(ledger))
                })
            },
        )
    }

    /// Whether a checkpoint lies well beyond the games needed, and yet before the ledger's end.
    pub fn overshoots(&self, point: &Point, ledger: &Ledger) -> bool {
        self.precision.zip(ledger.runs_of(&point.setups[0]).next()).is_some_and(
            |(precision, run)| {
                let games = run.games.end - run.games.start;
                let needed = precision.games_needed(games, point.reach(point.series_in(ledger)));
                Precision::checkpoint_after((1.5 * needed) as u64) < games
            },
        )
    }

    pub fn points_short_of_precision(&self, ledger: &Ledger) -> usize {
        self.points.iter().filter(|point| !self.is_precise(point, ledger)).count()
    }

    /// Refuses a precision that cannot be reached, judging by a few games of each point.
    pub fn check_precision(&self, settings: Settings, stop: &Stop) -> Result<()> {
        const PILOT: u64 = 128;
        // No game has a deviation of thousands of moves, so a coarser precision needs no pilot.
        let Some(precision) = self.precision.filter(|precision| precision.0 < 3e-4) else {
            return Ok(());
        };
        let jobs: Vec<_> =
            self.points.iter().map(|point| Job { game: &*point.game, games: 0..PILOT }).collect();
        let mut pilots: Vec<_> = jobs.iter().map(|_| Tally::default()).collect();
        let settings = Settings { checkpoints_from: None, detail: Default::default(), ..settings };
        // A strategy that fails here will fail in the batch too, where its games are saved.
        let _left_to_the_batch = engine::run(&jobs, settings, stop, |job, _, tally| {
            pilots[job].add(&tally);
            Ok(ControlFlow::Continue(()))
        });
        let piloted = self.points.iter().zip(&pilots).filter(|(_, pilot)| pilot.games == PILOT);
        let needs = piloted.map(|(point, pilot)| {
            // The interval of a share of 1 narrows far faster than others do.
            let is_certain =
                |&outcome| pilot.series[0].share(outcome).is_some_and(|share| share.count == PILOT);
            let reach = if self.kind.shares().iter().any(is_certain) {
                0.0
            } else {
                point.reach(pilot.series.iter())
            };
            precision.games_needed(PILOT, reach)
        });
        match needs.fold(0.0, f64::max) {
            needed if needed > INDEX_LIMIT as f64 => {
                let reason = format!(
                    "it would take about {:.0e} games, and the limit is 10^15",
                    needed.min(f64::MAX)
                );
                Err(Error::setting("precision", format!("{:e}", precision.0), reason))
            }
            _ => Ok(()),
        }
    }

    /// Each strategy's games per second on one thread, placing the fleets included.
    pub fn rates(&self, tallies: &[Tally]) -> BTreeMap<(Rules, Subject), f64> {
        let mut rates = BTreeMap::new();
        for (point, tally) in self.points.iter().zip(tallies) {
            let shared = tally.time.saturating_sub(tally.strategy_times.iter().sum());
            for (Setup { rules, subject, .. }, &own) in
                point.singles().iter().zip(&tally.strategy_times)
            {
                rates.insert(
                    (rules.clone(), subject.clone()),
                    tally.games as f64 / (own + shared).as_secs_f64(),
                );
            }
        }
        rates
    }

    pub fn heatmap<'a>(&'a self, tallies: &'a [Tally]) -> impl Iterator<Item = Record> {
        self.points.iter().zip(tallies).flat_map(|(point, tally)| {
            let shots = point.singles().iter().zip(tally.cells.iter().skip(1));
            shots.flat_map(|(setup, shot)| {
                columns::heatmap(setup, tally.games, &tally.cells[0], shot)
            })
        })
    }
}
