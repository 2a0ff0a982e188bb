//! What a batch is to play, validated before the first game.

use std::collections::BTreeSet;
use std::ops::Range;

use rayon::prelude::*;

use super::point::{Playable, Point};
use super::run::{Mode, Run};
use super::stopping::{Rule, Stopping};
use super::yardstick::usual_games;
use crate::battleships::hunters::{Builtin, Fault};
use crate::battleships::{Contender, Name};
use crate::dice;
use crate::engine::{INDEX_LIMIT, Schedule, Simulation};
use crate::error::{Error, Refusal, Result};
use crate::games::{AnyRules, Game};
use crate::render::Table;
use crate::results::{Gate, Setup, StrategyId, Subject, commands};
use crate::simd::Backend;
use crate::text::{Keyword, did_you_mean, in_words, list};

/// The most games of a review, unless more are asked for.
const USUAL_REVIEWED_GAMES: u64 = 1000;

pub(super) struct Plan<'a> {
    pub game: Game,
    /// This is 0 until [`Self::identify`] is called.
    pub seed: u64,
    pub backend: Backend,
    /// The contenders, in the order of their names.
    pub contenders: Vec<Contender<'a>>,
    /// The games of each point, unless it stops before their end.
    pub games: Range<u64>,
    pub stopping: Stopping,
    /// The points, in the order of the files.
    pub points: Vec<Point<'a>>,
}

impl<'a> Run<'a> {
    /// The contenders that were entered, with those of the lineup, in the order of their names.
    pub(super) fn entrants(&self, shows_stderr: bool) -> Result<Vec<Contender<'a>>> {
        let (game, mut all) = (self.first_rules()?.game(), self.contenders.clone());
        if !game.has_strategies() {
            return match all.is_empty()
                && self.lineup.as_ref().is_none_or(|lineup| lineup.is_empty())
            {
                true => Ok(all),
                false => Err(Error::Invalid(format!(
                    "{game} has no choices to make, so it takes no `strategy` or `bot`"
                ))),
            };
        }
        let bots = all.iter().filter_map(Contender::as_bot);
        let mut inputs = BTreeSet::from_iter(bots.flat_map(|bot| bot.program.files()));
        if let Some(lineup) = &self.lineup {
            let compares = self.mode == Mode::Compare
                && self.gate.is_none()
                && !lineup.is_tournament()
                && all.is_empty();
            let mut beside = BTreeSet::from_iter(Builtin::FAST.into_iter().filter(|_| compares));
            beside.extend(self.baseline.iter().flat_map(|name| Builtin::parse(name.trim())));
            beside.retain(|&builtin| all.iter().all(|one| one.as_builtin() != Some(builtin)));
            let (chosen, files) =
                lineup.contenders(&beside, shows_stderr, &|notice| self.notify(notice))?;
            inputs.extend(files);
            all.extend(chosen);
            all.extend(all.is_empty().then(|| Contender::of(Builtin::Hunt)));
        }
        let all = super::lineup::distinct("strategy", all)?;
        let boards = self.rules.iter().filter_map(AnyRules::board);
        let notices =
            boards.flat_map(|rules| all.iter().filter_map(|one| one.stand_in_notice(rules)));
        BTreeSet::from_iter(notices).into_iter().for_each(|notice| self.warn(notice));
        if let Some(outputs) = self.outputs {
            let lists = self.rules.iter().filter_map(|rules| rules.board()?.listed()?.file.clone());
            inputs.extend(lists);
            outputs.refuse_inputs(&Vec::from_iter(inputs))?;
        }
        Ok(all)
    }

    /// The given seed, or a random one. A bot that guessed it would know every fleet, so the seed of
    /// a tournament is drawn from the whole range.
    pub(super) fn draw_seed(&self) -> Result<u64> {
        Ok(self
            .batch
            .draw_seed(self.lineup.as_ref().is_some_and(|lineup| lineup.is_tournament()))?)
    }

    pub(super) fn backend(&self) -> Result<Backend> {
        Ok(Backend::named(self.batch.simd.as_deref().unwrap_or("auto"))?)
    }

    /// Tells the bots to quit, and warns of any that did not.
    pub(super) fn dismiss_bots(&self, contenders: &[Contender]) {
        for lingerer in
            contenders.iter().filter(|one| one.as_bot().is_some_and(|bot| !bot.dismiss()))
        {
            self.warn(format!(
                "{lingerer} was killed, as it had not ended in time after quit (see `bot-timeout`)"
            ));
        }
    }

    /// Refuses choices that do not go with the game or with each other.
    fn refuse_misfits(&self, game: Game) -> Result<()> {
        let wanted = |tables: &[Table]| tables.iter().copied().find(|&table| self.wants(table));
        let for_boards = wanted(&[Table::HeatMap, Table::Moves, Table::Failures])
            .filter(|_| !game.has_strategies());
        let paired = wanted(&[Table::Pairs, Table::Duels, Table::Ranking]).map(Keyword::word);
        let paired = paired.or(self.baseline.as_ref().map(|_| "baseline"));
        let unstored = wanted(&[Table::PerGame, Table::HeatMap, Table::Moves, Table::Failures]);
        let stops_early = self.precision.is_some() || self.gate.is_some();
        Err(Error::Invalid(
            if matches!(self.mode, Mode::Compare | Mode::Review) && !game.has_strategies() {
                format!("{game} has no strategies to compare; compare and review take battleships")
            } else if let Some(table) = for_boards {
                format!("`{table}` is for battleships")
            } else if let Some(setting) = paired.filter(|_| self.mode == Mode::Apart) {
                format!(
                    "`{setting}` sets strategies against each other on the same fleets: use compare instead of run"
                )
            } else if let Some(table) = unstored.filter(|_| self.resumes) {
                format!(
                    "`{table}` cannot go with `resume`: it cannot be rebuilt from the histogram of the games already played"
                )
            } else if self.resumes && self.keeps_games {
                "a batch that is resumed cannot keep its games, as the file holds only their histogram".into()
            } else if self.resumes && self.mode == Mode::Review {
                "a review cannot be resumed, since no file holds its adjusted shots".into()
            } else if self.wants(Table::Mistakes) && self.mode != Mode::Review {
                "`mistakes` needs a review".into()
            } else if self.batch.shard.is_some() && (stops_early || self.batch.seed.is_none()) {
                "`shard` needs a `seed`, and cannot go with `precision` or `sprt`, which judge all games in their order".into()
            } else if self.precision.is_some() && self.gate.is_some() {
                "`precision` cannot go with `sprt`: only one of them can end the batch".into()
            } else {
                return Ok(());
            },
        ))
    }

    fn stopping(&self, contenders: &[Contender]) -> Result<Stopping> {
        let baseline =
            self.baseline.as_ref().map(|name| find_baseline(name, contenders)).transpose()?;
        let finest = if self.mode == Mode::Review { 1e-6 } else { 0.0 };
        let rule = match (self.precision, self.gate, &baseline) {
            (Some(margin), ..) if margin.is_finite() && margin > 0.0 && margin >= finest => {
                Rule::Precision(margin)
            }
            (Some(margin), ..) => {
                let reason =
                    "it must be a number above 0, such as 0.01, and in a review at least 1e-6";
                return Err(Refusal::new("precision", format!("{margin:?}"), reason).into());
            }
            (_, Some(bounds), Some(baseline)) => {
                Rule::Gate(self.new_gate(bounds, baseline, contenders)?)
            }
            (_, Some(_), None) => return Err(Error::invalid("`sprt` needs a `baseline`")),
            _ => Rule::AllGames,
        };
        let may_be_slow = self.gate.is_some() || self.mode == Mode::Review;
        Ok(Stopping {
            rule,
            schedule: if may_be_slow { Schedule::FINE } else { Schedule::COARSE },
            baseline,
        })
    }

    fn new_gate(
        &self,
        bounds @ [low, high]: [f64; 2],
        baseline: &Name,
        contenders: &[Contender],
    ) -> Result<Gate> {
        let others = Vec::from_iter(contenders.iter().filter(|one| one.name != *baseline));
        if !(high - low >= 1e-5 && low >= -1e4 && high <= 1e4) {
            let reason = "HIGH must be above LOW, by 0.00001 at least, and both within +-10,000";
            return Err(Refusal::new("sprt", format!("{low},{high}"), reason).into());
        }
        match (&others[..], &self.rules[..]) {
            ([candidate], [AnyRules::Battleships(rules)]) => {
                Ok(Gate::new(bounds, [baseline.clone(), candidate.name.clone()], rules))
            }
            ([_], _) => {
                Err(Error::invalid("`sprt` tests under one set of rules, not a list or a range"))
            }
            _ => Err(Error::Invalid(format!(
                "`sprt` tests one strategy against the baseline, not {}: choose with `strategy`",
                in_words(others, "and")
            ))),
        }
    }
}

fn find_baseline(name: &str, contenders: &[Contender]) -> Result<Name, Refusal> {
    let found = contenders.iter().find(|one| one.name.is(name)).filter(|_| contenders.len() > 1);
    found.map(|one| one.name.clone()).ok_or_else(|| {
        let others = contenders.iter().filter(|one| !one.name.is(name)).map(Contender::name);
        let reason = format!(
            "name it and one more in `strategy`, which now plays {}",
            list(contenders, ", ")
        );
        Refusal::new("baseline", name, reason + &did_you_mean(name, others))
    })
}

impl<'a> Plan<'a> {
    /// Checks all the choices. This needs no seed and no file, and starts no bot.
    pub fn new(run: &Run<'a>) -> Result<Self> {
        let (game, is_review) = (run.first_rules()?.game(), run.mode == Mode::Review);
        run.refuse_misfits(game)?;
        if is_review {
            run.only_rules("a review")?;
        }
        let contenders = run.entrants(false)?;
        let stopping = run.stopping(&contenders)?;
        let teams = match (run.mode, &contenders[..]) {
            (Mode::Apart, [_, ..]) => contenders.chunks(1).collect(),
            (Mode::Compare, [only]) => {
                return Err(Refusal::new(
                    "strategy",
                    only,
                    "compare needs two or more, such as hunt,density",
                )
                .into());
            }
            (_, [_]) if run.wants(Table::Pairs) || run.wants(Table::Duels) => {
                return Err(Error::invalid("`pairs` and `duels` need two or more strategies"));
            }
            (_, all) => vec![all],
        };
        let mut plan = Self::of(run, &run.rules, &contenders, &teams)?;
        let affordable = plan.points.iter().map(Point::affordable_games).min().unwrap_or(u64::MAX);
        let usual =
            usual_games(&run.rules, &contenders).min(10u64.pow(affordable.max(10).ilog10()));
        plan.games = run.batch.range(match stopping.checkpoints() {
            Some(_) => INDEX_LIMIT.saturating_sub(run.batch.first).max(1),
            None if is_review => usual.min(USUAL_REVIEWED_GAMES),
            None => usual,
        })?;
        for point in &mut plan.points {
            point.is_reviewed = is_review;
        }
        Ok(Self { stopping, ..plan })
    }

    /// A plan for these teams under each of these rules, as yet without games or a stopping rule.
    pub fn of<'b: 'a>(
        run: &Run<'b>,
        rules: &[AnyRules],
        contenders: &[Contender<'a>],
        teams: &[&[Contender<'a>]],
    ) -> Result<Self> {
        let (backend, mut points) = (run.backend()?, Vec::with_capacity(rules.len()));
        for rules in rules {
            points.extend(Point::for_teams(rules, teams, backend)?);
        }
        for point in &mut points {
            if let Playable::Contest(contest) = &mut point.playable {
                contest.skipped_kernels = run.skipped_kernels;
                if run.allows_forfeits {
                    contest.allow_forfeits();
                }
            }
        }
        let stopping =
            Stopping { rule: Rule::AllGames, schedule: Schedule::COARSE, baseline: None };
        Ok(Self {
            game: rules[0].game(),
            seed: 0,
            backend,
            contenders: contenders.into(),
            games: 0..0,
            stopping,
            points,
        })
    }

    /// Sets the seed, and asks each strategy for its revision, which starts the bots.
    pub fn identify(&mut self, run: &Run, seed: u64) -> Result<()> {
        self.seed = seed;
        // A bot that will forfeit for not knowing some rules need not be asked about each.
        let asked = &self.points[..if run.allows_forfeits { 1 } else { self.points.len() }];
        let (stop, allows_forfeits) = (&run.stop, run.allows_forfeits);
        let revision = |one: &Contender| {
            let mut revision = 1;
            for rules in asked.iter().filter_map(|point| point.rules.board()) {
                match one.revision(rules, stop) {
                    Ok(given) => revision = given,
                    Err(Fault::Strategy(_)) if allows_forfeits => {}
                    Err(fault) => {
                        return Err(self.with_replay(
                            fault.in_game(one.name(), self.games.start),
                            &rules.clone().into(),
                        ));
                    }
                }
            }
            Ok(StrategyId { name: one.name.clone(), revision })
        };
        let ids: Vec<_> =
            run.workers()?.install(|| self.contenders.par_iter().map(revision).collect());
        let ids = ids.into_iter().collect::<Result<Vec<_>>>()?;
        for point in &mut self.points {
            let subjects = match point.contest() {
                Some(contest) => (ids
                    .iter()
                    .filter(|id| contest.contenders.iter().any(|one| one.name == id.name)))
                .map(|id| Subject::Strategy(id.clone()))
                .collect(),
                None => vec![Subject::Dice(dice::REVISION)],
            };
            point.setups = subjects
                .into_iter()
                .map(|subject| Setup { rules: point.rules.clone(), subject, seed })
                .collect();
        }
        Ok(())
    }

    /// The games of a point, unless it is settled before their end.
    pub fn games_of(&self, point: &Point) -> Range<u64> {
        let most =
            point.rules.listed_layouts().and_then(|layouts| self.stopping.most_games_on(layouts));
        self.games.start
            ..most.map_or(self.games.end, |most| self.games.end.min(self.games.start + most))
    }

    /// Adds to a strategy's failure under these rules the command that shows it again.
    pub fn with_replay(&self, mut error: Error, rules: &AnyRules) -> Error {
        if let Error::Strategy { name, game, replay, .. } = &mut error {
            *replay = commands::replay(rules, Some(name), &self.contenders, (self.seed, *game));
        }
        error
    }
}
