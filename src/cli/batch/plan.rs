//! What a batch is to play, validated before the first game.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};

use super::Mode;
use crate::batch::game_range;
use crate::cli::args::BatchArgs;
use crate::cli::commands::with_replay;
use crate::engine::{self, Game, Headline, INDEX_LIMIT, Job, Precision, Settings, Stop, Tally};
use crate::error::{Error, Result};
use crate::games::battleships::{Builtin, Contender, Contest};
use crate::games::race::{self, Racing};
use crate::games::{Kind, Rules};
use crate::simd::Backend;
use crate::stats::{Histogram, pairs};
use crate::tables::{Entrant, Ledger, Setup, Subject, columns};
use crate::value::Record;

/// The part of a plan that needs no seed, no file and no bot.
pub(super) struct Entries {
    backend: Backend,
    contenders: Vec<Contender>,
    games: Range<u64>,
    /// Each with the places in `contenders` of those who play it.
    contests: Vec<(Rules, Box<dyn Game>, Range<usize>)>,
}

impl Entries {
    pub fn new(args: &BatchArgs, mode: Mode) -> Result<Self> {
        let backend = Backend::named(&args.simd)?;
        let combinations = args.rules.combinations(args.game)?;
        let beside_bots: &[Builtin] = if mode == Mode::Compare { &Builtin::FAST } else { &[] };
        let contenders = args.strategies.contenders(args.game, beside_bots, false)?;
        if mode == Mode::Compare && contenders.len() < 2 {
            return Err(Error::setting(
                "strategy",
                &contenders[0].name,
                "compare needs two or more, such as hunt,density",
            ));
        }
        let unless_given = match args.precision {
            Some(_) => INDEX_LIMIT - args.first,
            None => default_games(&combinations, &contenders),
        };
        let games = game_range(args.first, args.games.unwrap_or(unless_given))?;
        let games = args.shard.map_or(games.clone(), |shard| shard.of(games));
        let mut contests: Vec<(_, Box<dyn Game>, _)> = Vec::new();
        for rules in combinations {
            match &rules {
                Rules::Ludo(race) => {
                    contests.push((rules.clone(), Box::new(Racing { race: *race, backend }), 0..0))
                }
                Rules::Pix(race) => {
                    contests.push((rules.clone(), Box::new(Racing { race: *race, backend }), 0..0))
                }
                Rules::Battleships(board) => {
                    let contest = Contest::new(board, backend)?;
                    let together = if mode == Mode::Compare { contenders.len() } else { 1 };
                    for places in
                        (0..contenders.len()).step_by(together).map(|first| first..first + together)
                    {
                        contests.push((
                            rules.clone(),
                            Box::new(contest.between(&contenders[places.clone()])?),
                            places,
                        ));
                    }
                }
            }
        }
        Ok(Self { backend, contenders, games, contests })
    }
}

/// A million, or as many fewer as it takes for the slowest strategy to end in seconds.
fn default_games(combinations: &[Rules], contenders: &[Contender]) -> u64 {
    let size = match combinations.last() {
        Some(Rules::Battleships(rules)) => rules.size,
        _ => 0,
    };
    let games = |contender: &Contender| match (contender.as_builtin(), size) {
        (None, ..=10) => 2_000,
        (None, ..=32) => 200,
        (None, _) => 20,
        (Some(Builtin::Posterior), ..=10) => 2_000,
        (Some(Builtin::Lookahead), ..=10) => 500,
        (Some(_), ..=10) => 1_000_000,
        (Some(builtin), ..=32) => {
            if builtin.has_heat_map() {
                10_000
            } else {
                100_000
            }
        }
        (Some(builtin), _) => {
            if builtin.has_heat_map() {
                200
            } else {
                10_000
            }
        }
    };
    contenders.iter().map(games).min().unwrap_or(1_000_000)
}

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
