//! The exact answers for some rules, as plain data.

use std::num::NonZero;

use crate::battleships::{Layouts, Placement};
use crate::error::Refusal;
use crate::games::{AnyRules, Game, ShareNames};
use crate::stats::{Distribution, Interval};

/// The headline figures of a distribution.
pub(crate) struct Moments {
    pub mean: f64,
    pub sd: f64,
    /// Of [`Game::shares`].
    pub shares: Vec<(&'static ShareNames, f64)>,
}

impl Moments {
    pub fn of(game: Game, distribution: &Distribution) -> Self {
        let shares = game.shares().iter().map(|names| (names, distribution.share(names.outcome)));
        Self { mean: distribution.mean(), sd: distribution.sd(), shares: shares.collect() }
    }
}

/// What to work out.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    /// Each cell's chance of a ship.
    pub heat_map: bool,
    /// What to expect of so many games.
    pub games: Option<NonZero<u64>>,
}

/// Where the results of so many games fall 95% of the time.
pub(crate) struct Prediction {
    pub mean: Interval,
    /// Of [`Game::shares`].
    pub shares: Vec<(&'static ShareNames, Interval)>,
}

pub(crate) struct Solution {
    pub rules: AnyRules,
    /// Empty for a fleet that has no layout.
    pub distribution: Distribution,
    pub moments: Moments,
    pub layouts: Option<Layouts>,
    pub prediction: Option<Prediction>,
}

impl Question {
    /// The steps of progress that these rules take, or why they are refused.
    pub fn steps(self, rules: &AnyRules) -> Result<u64, Refusal> {
        rules.distribution_cost()?;
        let Some(board) = rules.board() else { return Ok(1) };
        board.check_countable(self.heat_map)?;
        if self.heat_map && board.placement() == Some(&Placement::Sequential) {
            return Err(board.refuse_heat_map());
        }
        Ok(1 + board.grid().area() as u64 * if self.heat_map { 2 } else { 1 })
    }

    /// It calls `advance` for each step.
    pub fn solve(self, rules: &AnyRules, advance: &dyn Fn()) -> Result<Solution, Refusal> {
        let layouts =
            rules.board().map(|board| board.count_layouts(self.heat_map, advance)).transpose()?;
        let has_games = layouts.as_ref().is_none_or(|layouts| layouts.count > 0);
        let distribution =
            if has_games { rules.distribution() } else { Distribution::new(Vec::new()) };
        let prediction = self.games.filter(|_| has_games).map(|games| {
            let range = |names: &'static ShareNames| {
                (names, distribution.range_of_share(names.outcome, games))
            };
            let shares = rules.game().shares().iter().map(range).collect();
            Prediction { mean: distribution.range_of_mean(games), shares }
        });
        advance();
        let moments = Moments::of(rules.game(), &distribution);
        Ok(Solution { rules: rules.clone(), distribution, moments, layouts, prediction })
    }
}

impl Solution {
    /// Each cell's chance of a ship, if that was asked for.
    pub fn occupied(&self) -> &[f64] {
        self.layouts.as_ref().map_or(&[], |layouts| &layouts.occupied)
    }
}
