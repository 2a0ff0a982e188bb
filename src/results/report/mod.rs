//! The report on a histogram file, as plain data. It is worked out once, and the terminal, the CSV
//! tables and the JSON only render it.

mod check;
mod duel;
mod estimate;
mod heading;
mod matrix;
mod pair;

use std::collections::BTreeSet;

pub(crate) use check::{Check, Exact, Verdict};
pub(crate) use duel::Duel;
pub(crate) use estimate::Estimate;
pub(crate) use heading::Heading;
pub(crate) use matrix::{Column, Matrix};
pub(crate) use pair::{Pair, Winner};
use rustc_hash::{FxHashMap, FxHashSet};

use super::gate::Standing;
use super::{Contrast, HistogramFile, Setup, StrategyId, Subject};
use crate::battleships::placement::Contents;
use crate::battleships::{Contender, Name, stand_in_notice};
use crate::engine::Precision;
use crate::error::Result;
use crate::games::AnyRules;
use crate::settings::Format;

/// Below so many games, Student's interval covers the mean of these skewed results less often than it claims.
pub(crate) const FEWEST_GAMES_FOR_INTERVALS: u64 = 31;

pub(crate) struct Report<'a> {
    pub heading: Heading,
    pub scope: Scope<'a>,
    /// One for each combination of rules and strategy, in the order of the file.
    pub estimates: Vec<Estimate<'a>>,
    /// If several strategies played under the same rules: their places in `estimates`, the best first.
    pub ranking: Option<Vec<usize>>,
    pub pairs: Vec<Pair<'a>>,
    /// Only the pairs with this strategy are tested.
    pub baseline: Option<Name>,
    pub standing: Option<Standing>,
    /// From files of single games: for each pair, those in which the two differ most.
    pub contrasts: Vec<Contrast>,
    /// How many pairs of strategies under the same rules have no paired games.
    pub unpaired: usize,
    pub longest: Longest,
    /// A sentence for each case in which one strategy played as another.
    pub stand_ins: BTreeSet<String>,
    /// The strategies that it has at more than one revision.
    revised: FxHashSet<&'a Name>,
    pub check: Option<Check>,
    pub played: Option<Played>,
}

/// What all the estimates have in common.
pub(crate) struct Scope<'a> {
    pub subject: Option<&'a Subject>,
    pub games_each: Option<u64>,
    /// Of any of them, ascending.
    pub seeds: Vec<u64>,
    /// Some interval rests on too few games to hold 95% of the time.
    pub has_few_games: bool,
}

/// A game with the most moves.
pub(crate) struct Longest {
    pub moves: i64,
    pub seed: u64,
    pub game: u64,
    /// `None` if only another program can play it.
    pub replay_command: Option<String>,
}

/// What is known only of games that this process played.
pub(crate) struct Played {
    pub is_finished: bool,
    pub games: u64,
    pub seconds: f64,
    pub threads: usize,
    pub backend: &'static str,
    /// With the number of points that did not reach it.
    pub precision: Option<(Precision, usize)>,
}

impl<'a> Report<'a> {
    /// `None` for a file without games. `contenders` are those that played them, if that is known.
    pub fn of(file: &'a HistogramFile, contenders: &[Contender]) -> Result<Option<Self>> {
        let (estimates, pairs) = (Estimate::all(file)?, Pair::all(file)?);
        let Some(longest) = estimates.iter().max_by_key(|one| one.summary.max) else {
            return Ok(None);
        };
        let (setup, game) = longest.longest();
        let replay_command = setup.replay_command(game, contenders);
        let longest =
            Longest { moves: longest.summary.max, seed: setup.seed, game, replay_command };

        let heading = Heading::of(&Vec::from_iter(estimates.iter().map(Estimate::rules)));
        let is_ranked =
            heading.varying.is_empty() && file.game.has_strategies() && estimates.len() > 1;
        let ranking = is_ranked.then(|| {
            let mut places: Vec<_> = (0..estimates.len()).collect();
            places
                .sort_by(|&a, &b| estimates[a].summary.mean.total_cmp(&estimates[b].summary.mean));
            places
        });
        let rivals = estimates.chunk_by(|a, b| a.rules() == b.rules()).map(<[_]>::len);
        let rival_pairs = rivals.map(|rivals| rivals * (rivals - 1) / 2).sum::<usize>();
        let unpaired =
            if file.game.has_strategies() { rival_pairs.saturating_sub(pairs.len()) } else { 0 };
        let (scope, revised) = (Scope::of(&estimates, &pairs), revised(&estimates));
        let is_ours = |name: &String| {
            contenders.iter().all(|one| one.name() != name || one.as_builtin().is_some())
        };
        let notice = |one: &Estimate| {
            let name = one.subject().strategy().filter(is_ours)?;
            stand_in_notice(&name, one.strategy()?.revision, one.rules().board()?)
        };
        let stand_ins = estimates.iter().filter_map(notice).collect();
        let (check, played) = (None, None);
        Ok(Some(Self {
            heading,
            scope,
            estimates,
            ranking,
            pairs,
            baseline: None,
            standing: None,
            contrasts: Vec::new(),
            unpaired,
            longest,
            stand_ins,
            revised,
            check,
            played,
        }))
    }

    pub fn set_baseline(&mut self, baseline: Option<&Name>) {
        Pair::judge(&mut self.pairs, baseline);
        self.contrasts.retain(|one| {
            baseline.is_none_or(|name| one.setup.subject.strategies().any(|id| id.name == *name))
        });
        self.baseline = baseline.cloned();
    }

    /// Takes the games a second on one thread of some of its setups.
    pub fn add_rates<'b>(&mut self, rates: impl Iterator<Item = (&'b Setup, f64)>) {
        for (setup, rate) in rates.filter(|(setup, _)| setup.rules.game().has_strategies()) {
            let key = (&setup.rules, &setup.subject);
            if let Ok(at) =
                self.estimates.binary_search_by_key(&key, |one| (one.rules(), one.subject()))
            {
                self.estimates[at].rate = Some(rate);
            }
        }
    }

    /// The hiders that are lists, each once, with the number of their layouts if that is known.
    pub fn lists(&self) -> BTreeSet<(&str, Option<usize>)> {
        let boards = self.estimates.iter().filter_map(|one| one.rules().board());
        boards
            .filter_map(|rules| Some((&*rules.list()?.label, rules.listed().map(Contents::len))))
            .collect()
    }

    pub fn summary_format(&self) -> Format {
        AnyRules::format_for(self.estimates.iter().map(Estimate::rules))
    }

    pub fn pairs_format(&self) -> Format {
        AnyRules::format_for(self.pairs.iter().map(|pair| pair.rules))
    }

    /// A strategy's name, with its revision if the report has it at two.
    pub fn label(&self, strategy: &StrategyId) -> String {
        match self.revised.contains(&strategy.name) {
            true => format!("{} (revision {})", strategy.name, strategy.revision),
            false => strategy.name.to_string(),
        }
    }
}

impl<'a> Scope<'a> {
    fn of(estimates: &[Estimate<'a>], pairs: &[Pair]) -> Self {
        let (subject, games) = (estimates[0].subject(), estimates[0].summary.games);
        let mut seeds: Vec<_> = estimates.iter().flat_map(Estimate::seeds).collect();
        seeds.sort_unstable();
        seeds.dedup();
        let singles = estimates.iter().map(|one| one.summary.games);
        let mut counts = singles.chain(pairs.iter().map(|pair| pair.difference.games));
        Self {
            subject: estimates.iter().all(|one| one.subject() == subject).then_some(subject),
            games_each: estimates.iter().all(|one| one.summary.games == games).then_some(games),
            seeds,
            has_few_games: counts.any(|games| (2..FEWEST_GAMES_FOR_INTERVALS).contains(&games)),
        }
    }
}

fn revised<'a>(estimates: &[Estimate<'a>]) -> FxHashSet<&'a Name> {
    let mut revisions = FxHashMap::default();
    let strategies = estimates.iter().flat_map(|one| one.subject().strategies());
    let is_another =
        |one: &&'a StrategyId| *revisions.entry(&one.name).or_insert(one.revision) != one.revision;
    strategies.filter(is_another).map(|one| &one.name).collect()
}
