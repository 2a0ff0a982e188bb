//! The exact answers for some rules.

use std::num::NonZero;

use serde::{Serialize, Serializer};

use super::RuleColumns;
use crate::battleships::Placement;
use crate::battleships::hunters::Builtin;
use crate::dice::ludo::Race;
use crate::error::{Refusal, Result};
use crate::games::{AnyRules, Game};
use crate::settings::Format;
use crate::stats::{Distribution, Interval, Outcome};
use crate::text::{counted, list};
use crate::value::Value;

/// What [`Run::exact`](crate::Run::exact) works out, beyond the distribution and its moments.
#[derive(Clone, Copy, Debug, Default)]
pub struct Question {
    /// In Battleships: each cell's chance of a ship.
    pub heat_map: bool,
    /// The range in which the result of so many games falls 95% of the time.
    pub games: Option<NonZero<u64>>,
    /// In Ludo: the race of so many players, from 2 to 16.
    pub players: Option<u64>,
}

/// The exact answers under one or more sets of rules.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solutions {
    /// The answer in a sentence.
    pub verdict: String,
    /// The time that they took.
    pub seconds: f64,
    /// A solution for each set of rules.
    pub results: Vec<Solution>,
}

/// The exact answers under one set of rules. In Battleships they are those of blind fire.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solution {
    #[serde(flatten)]
    pub(crate) setup: ExactSetup,
    #[serde(flatten)]
    pub(crate) moments: Moments,
    /// In Battleships: the number of layouts.
    #[serde(flatten, serialize_with = "layout_columns")]
    pub layouts: Option<u128>,
    /// The chance of each result. It is empty for a fleet that has no layout.
    #[serde(rename = "law")]
    pub distribution: Distribution,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) experiment: Option<Experiment>,
    /// If asked for: each cell's chance of a ship, in reading order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub occupied: Vec<f64>,
    /// If asked for: the race of several players.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub race: Option<Race>,
}

/// The setup columns of an exact table, which have no revision and no seed.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct ExactSetup {
    #[serde(flatten)]
    rules: RuleColumns,
    #[serde(skip_serializing_if = "Option::is_none")]
    strategy: Option<Builtin>,
}

/// jq and JavaScript round a number above 2^53, so the layouts are also given as text.
pub(crate) fn layout_columns<S: Serializer>(
    layouts: &Option<u128>,
    to: S,
) -> Result<S::Ok, S::Error> {
    to.collect_map(
        layouts
            .iter()
            .flat_map(|&all| [("layouts", all.into()), ("layouts_exact", Value::text(all))]),
    )
}

fn by_outcome<S: Serializer, T: Serialize>(all: &[(Outcome, T)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(all.iter().map(|(outcome, value)| (outcome, value)))
}

/// The headline figures of a distribution.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Moments {
    pub mean: f64,
    pub sd: f64,
    /// The chances of the outcomes of [`Game::shares`].
    #[serde(flatten, serialize_with = "by_outcome")]
    pub shares: Vec<(Outcome, f64)>,
}

impl Moments {
    pub fn of(game: Game, distribution: &Distribution) -> Self {
        let shares =
            game.shares().iter().map(|names| (names.outcome, distribution.share(names.outcome)));
        Self { mean: distribution.mean(), sd: distribution.sd(), shares: shares.collect() }
    }
}

/// Where the results of so many games fall 95% of the time.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Experiment {
    pub games: u64,
    pub mean: Interval,
    #[serde(flatten, serialize_with = "by_outcome")]
    pub shares: Vec<(Outcome, Interval)>,
}

impl Question {
    /// The steps of progress that these rules take, or the limit that rules them out.
    pub(crate) fn steps(self, rules: &AnyRules) -> Result<u64, Refusal> {
        rules.distribution_cost()?;
        let Some(board) = rules.board() else { return Ok(1) };
        board.check_countable(self.heat_map)?;
        if self.heat_map && board.placement() == Some(&Placement::Sequential) {
            return Err(board.refuse_heat_map());
        }
        Ok(1 + board.grid().area() as u64 * if self.heat_map { 2 } else { 1 })
    }

    /// Solves some rules for a table of this format. It calls `advance` for each step but the last.
    pub(crate) fn solve(
        self,
        rules: &AnyRules,
        format: Format,
        advance: &dyn Fn(),
    ) -> Result<Solution, Refusal> {
        let (game, board) = (rules.game(), rules.board());
        let layouts = board.map(|board| board.count_layouts(self.heat_map, advance)).transpose()?;
        let has_games = layouts.as_ref().is_none_or(|layouts| layouts.count > 0);
        let distribution =
            if has_games { rules.distribution() } else { Distribution::new(Vec::new()) };
        let experiment = self.games.filter(|_| has_games).map(|games| {
            let outcomes = game.shares().iter().map(|names| names.outcome);
            let shares =
                outcomes.map(|outcome| (outcome, distribution.range_of_share(outcome, games)));
            Experiment {
                games: games.get(),
                mean: distribution.range_of_mean(games),
                shares: shares.collect(),
            }
        });
        let race = match (rules, self.players) {
            (AnyRules::Ludo(rules), Some(players)) => rules.race(players).ok(),
            _ => None,
        };
        Ok(Solution {
            setup: ExactSetup {
                rules: RuleColumns { format, rules: rules.clone() },
                strategy: board.map(|_| Builtin::Random),
            },
            moments: Moments::of(game, &distribution),
            layouts: layouts.as_ref().map(|layouts| layouts.count),
            distribution,
            experiment,
            occupied: layouts.map(|layouts| layouts.occupied).unwrap_or_default(),
            race,
        })
    }
}

impl Solution {
    /// The rules that it solves.
    pub fn rules(&self) -> &AnyRules {
        &self.setup.rules.rules
    }
}

impl Solutions {
    pub(crate) fn new(results: Vec<Solution>, seconds: f64) -> Self {
        let (game, means) = (results[0].rules().game(), results.iter().map(|one| one.moments.mean));
        let noun = game.move_noun();
        let verdict = match &results[..] {
            [Solution { layouts: Some(layouts), .. }] => {
                format!("The fleet has {}.", counted(*layouts, "layout"))
            }
            [Solution { race: Some(race), .. }] => format!(
                "{} players take {:.6} turns together on average, and the first wins {:.3}% of the games.",
                race.wins.len(),
                race.turns,
                100.0 * race.wins[0]
            ),
            [one] if game.shares().is_empty() => {
                format!("A game takes {:.4} {noun}s on average.", one.moments.mean)
            }
            [one] => {
                let shares = game.shares().iter().zip(&one.moments.shares);
                list(
                    shares.map(|(names, (_, share))| {
                        format!("{}: {:.4}%", names.label, 100.0 * share)
                    }),
                    "; ",
                ) + "."
            }
            all => {
                let combinations = counted(all.len() as u64, "combination");
                let (measure, values): (_, Vec<_>) = match game.shares().first() {
                    Some(names) => (
                        format!("the percentage of {}", names.label),
                        all.iter().map(|one| 100.0 * one.moments.shares[0].1).collect(),
                    ),
                    None if all[0].race.is_some() => {
                        let races = all.iter().filter_map(|one| one.race.as_ref());
                        (
                            format!("the mean number of all players' {noun}s"),
                            races.map(|race| race.turns).collect(),
                        )
                    }
                    None => (format!("the mean number of {noun}s"), means.collect()),
                };
                let [low, high] =
                    [f64::min, f64::max].map(|end| values.iter().copied().fold(f64::NAN, end));
                format!("Over {combinations}, {measure} runs from {low:.4} to {high:.4}.")
            }
        };
        Self { verdict, seconds, results }
    }
}
