//! The results of a batch, or of stored games. They are worked out once, and the terminal, the
//! tables, the JSON and the page only render them.

use std::collections::BTreeSet;
use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use super::merge::pair_files;
use super::review::Review;
use super::{
    Check, Contrast, Coverage, Duel, Estimate, GameLog, Group, Heading, HistogramFile, Matrix,
    Pair, Rank, Standing, StrategyId, Subject,
};
use crate::battleships::{Contender, Name, stand_in_notice};
use crate::engine::start_pool;
use crate::error::{Error, Notify, Refusal, Result};
use crate::games::Game;
use crate::stats::{Difference, Histogram};
use crate::stop::Stop;
use crate::text::{did_you_mean, keywords, list};

/// Below so many games, Student's interval covers the mean of these skewed results less often than it claims.
pub(crate) const FEWEST_GAMES_FOR_INTERVALS: u64 = 31;

/// All that some games show: their histograms, estimates, tests and verdict.
///
/// It serializes as the command's `--json`, and as a [`Report`](crate::Report) it gives the tables,
/// the text and the page.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// What the games show, in a sentence or two. It claims only what was tested.
    pub verdict: String,
    /// What is known only of games that this process played.
    #[serde(flatten)]
    pub played: Option<Played>,
    /// One estimate for each combination of rules and strategy.
    #[serde(rename = "results")]
    pub estimates: Vec<Estimate>,
    /// Under each set of rules, the strategies from the best to the worst.
    pub ranking: Vec<Rank>,
    /// The paired tests. With a baseline there are only the pairs that have it.
    pub pairs: Vec<Pair>,
    /// The chances in a two-player game, for each two strategies under the same rules.
    pub duels: Vec<Duel>,
    pub(crate) matrices: Vec<Matrix>,
    /// How the gate stands, if there is one.
    #[serde(rename = "sprt", skip_serializing_if = "Option::is_none")]
    pub gate: Option<Standing>,
    /// From files of single games: for each pair, the games in which the two differ most.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) contrasts: Vec<Contrast>,
    #[serde(flatten)]
    pub(crate) review: Option<Review>,
    #[serde(skip)]
    pub(crate) file: HistogramFile,
    #[serde(skip)]
    pub(crate) heading: Heading,
    #[serde(skip)]
    pub(crate) baseline: Option<Name>,
    #[serde(skip)]
    pub(crate) check: Option<Check>,
    /// A sentence for each case in which one strategy played as another.
    #[serde(skip)]
    pub(crate) stand_ins: BTreeSet<String>,
    /// The command that replays the longest game, if there is one that can.
    #[serde(skip)]
    pub(crate) longest_replay: Option<String>,
    /// The strategies that are there at more than one revision.
    #[serde(skip)]
    revised: BTreeSet<Name>,
    #[serde(skip)]
    pub(crate) logs: Vec<GameLog>,
}

/// How a batch was played.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Played {
    /// The name of the SIMD back end.
    pub backend: &'static str,
    /// The number of worker threads.
    pub threads: usize,
    /// The games that this process played, without any that it resumed.
    pub games_played: u64,
    /// The time that they took.
    pub seconds: f64,
    /// Those games over that time.
    pub games_per_second: f64,
    /// The precision that was asked for.
    pub precision: Option<f64>,
    /// What ended a batch that was played to a precision, or a gate that could not decide.
    pub ended_by: Option<Ending>,
    /// Whether the batch was stopped or failed before its end.
    pub partial: bool,
    /// The seed of the batch.
    #[serde(skip)]
    pub seed: u64,
    #[serde(skip)]
    pub(crate) is_shard: bool,
    /// The games that are left, if they are one range of one combination and their number is fixed.
    #[serde(skip)]
    pub unplayed: Option<std::ops::Range<u64>>,
}

keywords! {
    /// What ended a batch whose length was up to its results.
    pub enum Ending {
        /// The precision was reached.
        Precision = "precision",
        /// More games on the same layouts would have shown no more about their source.
        Layouts = "layouts",
        /// The number of games was reached first.
        Cap = "cap",
    }
}

impl Results {
    /// The estimates and the untested pairs of a file. `contenders` are those that played its games,
    /// as far as they are known. [`Self::conclude`] adds the rest.
    pub(crate) fn new(file: HistogramFile, contenders: &[Contender]) -> Result<Self> {
        let format = Group::format_for(file.groups());
        let (mut estimates, mut pairs) = (Vec::new(), Vec::new());
        for groups in file.pools() {
            match Pair::of(groups, format)? {
                Some(pair) => pairs.push(pair),
                None => estimates.push(Estimate::of(groups, format, contenders)?),
            }
        }
        estimates.sort_by(Estimate::order);
        let (usual, mut rules) =
            (file.game.default_rules(), Vec::from_iter(estimates.iter().map(Estimate::rules)));
        rules.extend(rules.is_empty().then_some(&usual));
        let ids = Vec::from_iter(BTreeSet::from_iter(estimates.iter().filter_map(Estimate::id)));
        let revised = ids.array_windows().filter(|[a, b]| a.name == b.name);
        let stand_in = |one: &Estimate| {
            stand_in_notice(one.strategy()?, one.id()?.revision, one.rules().board()?)
        };
        let longest = estimates.iter().filter_map(|one| Some((one, one.longest?)));
        let longest = longest.max_by_key(|(_, game)| game.moves);
        Ok(Self {
            verdict: String::new(),
            played: None,
            ranking: Vec::new(),
            pairs,
            duels: Vec::new(),
            matrices: Vec::new(),
            gate: None,
            contrasts: Vec::new(),
            review: None,
            heading: Heading::of(&rules),
            baseline: None,
            check: None,
            stand_ins: estimates.iter().filter_map(stand_in).collect(),
            longest_replay: longest.and_then(|(one, game)| {
                one.setup_of(game.seed).replay_command(game.index, contenders)
            }),
            revised: revised.map(|[one, _]| one.name.clone()).collect(),
            logs: Vec::new(),
            estimates,
            file,
        })
    }

    /// Tests the pairs, and works out all that follows from the tests.
    pub(crate) fn conclude(mut self, baseline: Option<&Name>) -> Self {
        if let Some(name) = baseline {
            self.pairs.retain(|pair| pair.has(name));
            self.contrasts.retain(|one| one.setup.subject.strategies().any(|id| id.name == *name));
        }
        self.baseline = baseline.cloned();
        Pair::test(&mut self.pairs);
        self.ranking = self.rank();
        self.duels = self.fight_duels();
        self.matrices = self.find_matrices();
        self.verdict = self.pronounce();
        self
    }

    /// Reports on stored games, as `rollcast report` does: on histogram files, and on tables of single
    /// games, whose strategies are paired. `-` is standard input.
    ///
    /// Only the pairs with the `baseline` are tested, if there is one. With `check`, each histogram is
    /// tested against its exact distribution.
    pub fn read(
        paths: &[PathBuf],
        baseline: Option<&str>,
        check: bool,
        notify: Notify,
    ) -> Result<Self> {
        let (sum, contrasts) = pair_files(paths, notify)?;
        let mut results = Self { contrasts, ..Self::new(sum, &[])? };
        if results.estimates.is_empty() {
            return Err(Error::failed("there are no games in these files to report on"));
        }
        let baseline = baseline.map(|name| results.find_baseline(name)).transpose()?;
        match check {
            true => results.add_check(&start_pool(None)?, &Stop::default(), notify),
            false => results.add_cheap_exact_values(),
        }
        Ok(results.conclude(baseline.as_ref()))
    }

    fn find_baseline(&self, name: &str) -> Result<Name> {
        let Some(found) =
            self.estimates.iter().filter_map(Estimate::id).find(|id| id.name.is(name))
        else {
            let hint = did_you_mean(name, self.names());
            return Err(Refusal::new(
                "baseline",
                name,
                format!("these files have no such strategy{hint}"),
            )
            .into());
        };
        match self.pairs.iter().any(|pair| pair.has(&found.name)) {
            true => Ok(found.name.clone()),
            false => Err(Self::lacking_pairs("baseline")),
        }
    }

    pub(crate) fn lacking_pairs(setting: &str) -> Error {
        Error::Failed(format!(
            "`{setting}` needs the paired differences that compare writes, or `per-game` files that \
             share games of the same rules and seed, and these files have none"
        ))
    }

    /// Whether all the games were played, and the batch was not stopped.
    pub fn is_complete(&self) -> bool {
        self.played.as_ref().is_none_or(|played| !played.partial)
    }

    /// The results of a dice game, or of the strategy that is first in the alphabet.
    pub fn histogram(&self) -> &Histogram {
        static NO_GAMES: Histogram = Histogram::EMPTY;
        let first = self.estimates.iter().min_by_key(|one| (one.rules(), one.subject()));
        first.map_or(&NO_GAMES, |first| &first.histogram)
    }

    /// The names of the strategies that have results, in the order of the alphabet.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let names = self.estimates.iter().filter_map(Estimate::id).map(|id| &id.name);
        BTreeSet::from_iter(names).into_iter().map(Name::as_str)
    }

    /// The shots of the strategy of this name, if it has any. In a sweep they are those under the first rules.
    pub fn shots(&self, name: &str) -> Option<&Histogram> {
        let is_named = |one: &&Estimate| one.id().is_some_and(|id| id.name.is(name));
        self.estimates.iter().find(is_named).map(|one| &*one.histogram)
    }

    /// The shots of `a` minus those of `b`, if the two were tested as a pair. In a sweep they are
    /// those under the first rules.
    pub fn difference(&self, a: &str, b: &str) -> Option<Difference> {
        self.pairs.iter().find_map(|pair| {
            match [(a, b), (b, a)].map(|(a, b)| pair.a.name.is(a) && pair.b.name.is(b)) {
                [true, _] => Some(pair.difference),
                [_, true] => Some(pair.difference.reversed()),
                _ => None,
            }
        })
    }

    /// With [`Run::keep_games`](crate::Run::keep_games): a log for each combination of rules and strategy.
    pub fn logs(&self) -> &[GameLog] {
        &self.logs
    }

    /// The histogram file that `--csv` writes.
    pub fn into_file(self) -> HistogramFile {
        self.file
    }

    pub(crate) fn game(&self) -> Game {
        self.file.game
    }

    /// The subject of all the estimates, if they have the same.
    pub(crate) fn only_subject(&self) -> Option<&Subject> {
        let first = self.estimates.first()?.subject();
        self.estimates.iter().all(|one| one.subject() == first).then_some(first)
    }

    /// The number of games of each estimate, if they have the same.
    pub(crate) fn games_each(&self) -> Option<u64> {
        let first = self.estimates.first()?.summary.games;
        self.estimates.iter().all(|one| one.summary.games == first).then_some(first)
    }

    /// The paired test of two estimates under the same rules.
    pub(crate) fn pair_of(&self, one: &Estimate, other: &Estimate) -> Option<&Pair> {
        let ids = [one.id()?, other.id()?];
        let key = (one.rules(), ids[0].min(ids[1]), ids[0].max(ids[1]));
        self.pairs.binary_search_by(|pair| pair.key().cmp(&key)).ok().map(|at| &self.pairs[at])
    }

    /// A strategy's name, with its revision if the results have it at two.
    pub(crate) fn label(&self, strategy: &StrategyId) -> String {
        match self.revised.contains(&strategy.name) {
            true => format!("{} (revision {})", strategy.name, strategy.revision),
            false => strategy.name.to_string(),
        }
    }

    /// The label of an estimate's strategy, which is empty in a dice game.
    pub(crate) fn label_of(&self, estimate: &Estimate) -> String {
        estimate.id().map(|id| self.label(id)).unwrap_or_default()
    }

    pub(crate) fn covered_games(&self) -> Coverage<'_> {
        let mut coverage = Coverage::of(&self.file);
        for one in self.estimates.iter().filter(|one| one.could_stop.is_some()) {
            let key = (one.rules().clone(), one.id().map(|id| id.name.clone()));
            coverage.extents.entry(key).and_modify(|extent| extent.could_stop = one.could_stop);
        }
        let is_shard = self.played.as_ref().is_some_and(|played| played.is_shard);
        coverage.extents.values_mut().for_each(|extent| extent.is_shard = is_shard);
        let all_failed =
            !self.estimates.is_empty() && self.estimates.iter().all(Estimate::has_only_forfeits);
        Coverage {
            kind: if self.review.is_some() { "review" } else { coverage.kind },
            is_partial: !self.is_complete() || self.checked().is_err() || all_failed,
            sum: self.played.is_none().then_some(&self.file),
            ..coverage
        }
    }
}

/// A line for each strategy, with its mean. [`Report::text`](crate::Report::text) is the whole report.
impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = |one: &Estimate| {
            let name = self.name_of(one);
            format!("{name}{}{}", if name.is_empty() { "" } else { ": " }, one.summary)
        };
        f.write_str(&list(self.estimates.iter().map(line), "\n"))
    }
}
