//! Which games an output is about. That tells a rerun of a command, whose output may replace the
//! last one, from another experiment, whose output must be kept.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::HistogramFile;
use crate::battleships::{Name, Placement};
use crate::engine::Schedule;
use crate::games::AnyRules;

/// Some rules, and a strategy if the game has any.
type Key = (AnyRules, Option<Name>);

#[derive(Default)]
pub struct Coverage<'a> {
    /// The kind of report, such as `review`.
    pub(crate) kind: &'static str,
    /// Whether the work failed or was interrupted.
    pub(crate) is_partial: bool,
    /// The sum of files that were read, if the report is on that.
    pub(crate) sum: Option<&'a HistogramFile>,
    /// Whether it has the paired differences of its strategies.
    pub(super) has_pairs: bool,
    /// Whether the layouts were found by a search, and so differ from seed to seed.
    pub(super) ignores_layouts: bool,
    pub(super) extents: BTreeMap<Key, Extent>,
}

/// The games of one strategy under one set of rules, as far as a table tells.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub revision: Option<u64>,
    pub seed: Option<u64>,
    pub first: Option<u64>,
    /// Whether the games are one shard of a batch.
    pub is_shard: bool,
    pub games: u64,
    /// Whether the seed alone decides the results, which is not so for a bot that is being edited.
    pub is_built_in: bool,
    /// If a stopping rule chose the number of games: its checkpoints, and the most that another seed may need.
    pub could_stop: Option<(Schedule, u64)>,
}

impl Extent {
    /// Whether a run of this command, with any seed, may have so many games.
    fn allows(&self, games: u64) -> bool {
        let could_stop = |(schedule, most): (Schedule, u64)| {
            games == most || games < most && schedule.has(games)
        };
        games <= self.games || self.could_stop.is_some_and(could_stop)
    }

    /// Whether these results make `old` ones dispensable, given that their bytes differ.
    fn supersedes(&self, old: &Self, has_every_game: bool) -> bool {
        let (first, most) = (self.first.unwrap_or(0), self.could_stop.map_or(0, |stop| stop.1));
        let has_range = match old.first {
            // A table without one seed is a pool of several runs.
            Some(start) if has_every_game => {
                start == first && self.allows(old.games) && old.seed.is_some()
            }
            Some(start) => start >= first && start + old.games <= first + self.games.max(most),
            // Most tables do not record their range, so one of this seed may be another part of the batch.
            None if old.seed.is_some()
                && old.seed == self.seed
                && (self.is_shard || first != 0) =>
            {
                false
            }
            // As many games of one seed, with other results, must have been another range.
            None if old.seed.is_some() && (old.seed, old.games) == (self.seed, self.games) => {
                !self.is_built_in
            }
            None => self.allows(old.games),
        };
        has_range && old.revision.is_none_or(|revision| Some(revision) == self.revision)
    }
}

impl<'a> Coverage<'a> {
    /// The coverage of the sum of some files.
    pub(crate) fn of_sum(sum: &'a HistogramFile) -> Self {
        Self { sum: Some(sum), ..Self::of(sum) }
    }

    /// The coverage of a report that is about no batch of games, and is soon made again.
    pub(crate) fn without_games(kind: &'static str) -> Self {
        Self { kind, ..Self::default() }
    }

    pub(crate) fn of_failed_work() -> Self {
        Self { is_partial: true, ..Self::default() }
    }

    pub(crate) fn has_games(&self) -> bool {
        self.is_partial || ["batch", "review", "worst"].contains(&self.kind)
    }

    pub(crate) fn of(file: &HistogramFile) -> Self {
        let has_pairs = file.groups().iter().any(|group| group.setup.subject.is_difference());
        let mut coverage = Self { has_pairs, ..Self::without_games("batch") };
        for groups in file.pools().filter(|groups| !groups[0].setup.subject.is_difference()) {
            let (setup, last) = (&groups[0].setup, &groups[groups.len() - 1]);
            let extent = Extent {
                revision: Some(groups[0].revision()),
                seed: Some(setup.seed).filter(|&seed| seed == last.seed()),
                first: groups.iter().map(|group| group.games.start).min(),
                games: groups.iter().map(|group| group.len()).fold(0, u64::saturating_add),
                is_built_in: setup.subject.is_built_in(),
                ..Extent::default()
            };
            let name = setup.subject.strategies().next().map(|one| one.name.clone());
            coverage.add((setup.rules.clone(), name), extent);
        }
        coverage
    }

    /// Of two extents of one key, the longer is kept.
    pub(super) fn add(&mut self, key: Key, extent: Extent) {
        let known = self.extents.entry(key).or_insert(extent);
        *known = std::cmp::max_by_key(*known, extent, |one| (one.games, one.revision));
    }

    /// Counts the games on all single layouts together.
    pub(super) fn ignoring_layouts(self) -> Self {
        let mut extents = BTreeMap::<Key, Extent>::new();
        for ((rules, name), extent) in self.extents {
            let rules = match rules.board() {
                Some(board) if rules.listed_layouts() == Some(1) => {
                    board.clone().with_placement(Placement::Uniform).into()
                }
                _ => rules,
            };
            extents.entry((rules, name)).or_insert(Extent { games: 0, ..extent }).games +=
                extent.games;
        }
        Self { extents, ignores_layouts: true, ..self }
    }

    /// Whether this report makes an old table dispensable. A table that `has_every_game` must have
    /// the very same setups, and any other may lack some.
    pub(crate) fn supersedes(&self, old: Coverage, has_every_game: bool) -> bool {
        let old = if self.ignores_layouts { old.ignoring_layouts() } else { old };
        let is_superseded = |(key, old): (&Key, &Extent)| {
            self.extents.get(key).is_some_and(|new| new.supersedes(old, has_every_game))
        };
        old.extents.iter().all(is_superseded)
            && (self.has_pairs || !old.has_pairs)
            && (!has_every_game
                || old.extents.is_empty()
                || old.extents.len() == self.extents.len())
    }

    /// A line for the JSON and the page, which are not read back: a hash of the setups without their
    /// seeds, and the most games of any.
    pub(crate) fn mark(&self) -> String {
        let games = self.extents.values().map(|extent| extent.games).max();
        format!("{}:{}", self.digest(), games.unwrap_or(0))
    }

    fn digest(&self) -> String {
        let setups = self.extents.iter().map(|(key, extent)| (key, extent.revision, extent.first));
        let hash = setups.fold(0, |hash, setup| FxBuildHasher.hash_one((hash, setup)));
        format!("{}:{hash:016x}", self.kind)
    }

    /// Whether this report makes a file with that mark dispensable.
    pub(crate) fn supersedes_mark(&self, mark: &str) -> bool {
        let Some((digest, games)) = mark.rsplit_once(':') else { return false };
        let allows = |games| games == 0 || self.extents.values().any(|new| new.allows(games));
        digest == self.digest() && games.parse().is_ok_and(allows)
    }
}
