//! What a batch is to play, validated before the first game.

use std::ops::Range;

use super::super::with_replay;
use super::super::yardstick::default_games;
use crate::batch::Point;
use crate::battleships::hunters::Builtin;
use crate::battleships::{Contender, Name};
use crate::cli::args::BatchArgs;
use crate::cli::{Failure, Result};
use crate::engine::{INDEX_LIMIT, Job, Precision, game_range};
use crate::error::{Error, Refusal};
use crate::games::{AnyRules, Game};
use crate::results::HistogramFile;
use crate::results::gate::Gate;
use crate::settings::Format;
use crate::simd::Backend;
use crate::stop::Stop;

#[derive(Clone, Copy, PartialEq)]
pub(in super::super) enum Mode {
    /// `run`: each strategy on its own.
    Apart,
    /// `compare`: the strategies together, with their differences.
    Together,
}

pub(super) struct Plan {
    pub game: Game,
    /// That of a table with all its points.
    pub format: Format,
    /// It is 0 until [`Self::identify`] is called.
    pub seed: u64,
    pub backend: Backend,
    pub contenders: Vec<Contender<'static>>,
    /// The games of each point, unless the precision or the gate is met before their end.
    pub games: Range<u64>,
    /// Those of a file that was begun when the default number of games went by the last point alone.
    pub games_by_last_point: Range<u64>,
    pub precision: Option<Precision>,
    pub baseline: Option<Name>,
    pub gate: Option<Gate>,
    /// In the order of the files.
    pub points: Vec<Point<'static>>,
}

impl Plan {
    /// This needs no seed, no file and no bot.
    pub fn new(args: &BatchArgs, mode: Mode) -> Result<Self> {
        refuse_misfits(args, mode)?;
        let backend = Backend::named(&args.simd)?;
        let combinations = args.rules.combinations(args.game)?;
        let beside_bots: &[Builtin] = if mode == Mode::Together { &Builtin::FAST } else { &[] };
        let contenders =
            args.strategies.contenders(args.game, &args.gate.beside_bots(beside_bots), false)?;
        let gate = args.gate.gate(&contenders, &combinations)?;
        let teams: Vec<_> = match (mode, &contenders[..]) {
            (Mode::Apart, _) => contenders.chunks(1).collect(),
            (Mode::Together, [only]) => {
                return Err(Refusal::new(
                    "strategy",
                    only,
                    "compare needs two or more, such as hunt,density",
                )
                .into());
            }
            (Mode::Together, all) => vec![all],
        };
        let mut points = Vec::with_capacity(combinations.len());
        for rules in &combinations {
            points.extend(Point::for_teams(rules, &teams, backend)?);
        }
        let affordable = points.iter().map(|point| point.simulation().affordable_games());
        let affordable =
            affordable.min().map_or(u64::MAX, |games| 10u64.pow(games.max(10).ilog10()));
        let games_by = |combinations: &[AnyRules]| {
            let usual = match args.precision.is_some() || gate.is_some() {
                true => INDEX_LIMIT - args.first,
                false => default_games(combinations, &contenders).min(affordable),
            };
            let games = game_range(args.first, args.games.unwrap_or(usual))?;
            Ok::<_, Refusal>(args.shard.map_or(games.clone(), |shard| shard.of(games)))
        };
        let games = games_by(&combinations)?;
        let games_by_last_point =
            games_by(&combinations[combinations.len() - 1..]).unwrap_or(games.clone());
        let (game, precision) = (args.game, args.precision);
        Ok(Self {
            game,
            format: AnyRules::format_for(&combinations),
            seed: 0,
            backend,
            contenders,
            games,
            games_by_last_point,
            precision,
            baseline: args.gate.baseline.clone(),
            gate,
            points,
        })
    }

    /// Sets the seed. This starts each bot, to learn its revision.
    pub fn identify(&mut self, seed: u64, stop: &Stop) -> Result<()> {
        self.seed = seed;
        for at in 0..self.points.len() {
            let identified = self.points[at].identify(seed, self.games.start, stop);
            identified.map_err(|error| self.with_replay(error, &self.points[at].rules))?;
        }
        Ok(())
    }

    /// What is still to play, each with the place of its point. `files` has the games of each point.
    pub fn jobs<'a>(&'a self, files: &[HistogramFile]) -> impl Iterator<Item = (Job<'a>, usize)> {
        let all = self.points.iter().zip(files).enumerate();
        all.filter(|(_, (_, file))| !self.is_settled(file)).flat_map(|(place, (point, file))| {
            let missing = file.missing(&point.setups[0], self.games.clone());
            missing
                .into_iter()
                .map(move |games| (Job { simulation: point.simulation(), games }, place))
        })
    }

    /// Adds to a strategy's failure the command that shows it again.
    pub fn with_replay(&self, error: Error, rules: &AnyRules) -> Failure {
        with_replay(error, rules, &self.contenders, self.seed)
    }
}

/// Refuses flags that do not go with the command, the game or each other.
fn refuse_misfits(args: &BatchArgs, mode: Mode) -> Result<()> {
    let game = args.game;
    let lost_on_resume = |flag| {
        format!(
            "--{flag} cannot go with --resume: it cannot be rebuilt from the histogram of the games already played"
        )
    };
    Err(Failure::invalid(if mode == Mode::Together && !game.has_strategies() {
        format!("{game} has no strategies to compare; compare takes battleships")
    } else if mode == Mode::Apart && args.pairs.is_some() {
        "--pairs needs paired games: use compare instead of run".into()
    } else if mode == Mode::Apart && args.gate.baseline.is_some() {
        "--baseline needs paired games: use compare instead of run".into()
    } else if mode == Mode::Apart && args.duels.is_some() {
        "--duels sets strategies against each other: use compare instead of run".into()
    } else if args.heatmap.is_some() && game.default_rules().board().is_none() {
        "--heatmap is for battleships".into()
    } else if args.resume && args.per_game.is_some() {
        lost_on_resume("per-game")
    } else if args.resume && args.heatmap.is_some() {
        lost_on_resume("heatmap")
    } else {
        return Ok(());
    }))
}
