//! The contents of a histogram file: which games were played, and what came of them.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Setup;
use crate::battleships::Name;
use crate::games::{AnyRules, Game};
use crate::settings::Format;
use crate::stats::Histogram;

/// Consecutive games of one seed, under the same rules and strategy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub(crate) setup: Setup,
    pub(crate) games: Range<u64>,
    /// The estimates of a sweep share it, since a copy would double the memory.
    pub(crate) histogram: Arc<Histogram>,
}

impl Group {
    /// The rules of its games.
    pub fn rules(&self) -> &AnyRules {
        &self.setup.rules
    }

    /// The name of the strategy, or `a:b` for a's shots minus b's. A dice game has none.
    pub fn strategy(&self) -> Option<String> {
        self.setup.subject.strategy()
    }

    /// The revision of the results, or of a's in a difference.
    pub fn revision(&self) -> u64 {
        self.setup.subject.revisions()[0]
    }

    /// The seed of its games.
    pub fn seed(&self) -> u64 {
        self.setup.seed
    }

    /// The indices of its games.
    pub fn games(&self) -> Range<u64> {
        self.games.clone()
    }

    /// The results of its games.
    pub fn histogram(&self) -> &Histogram {
        &self.histogram
    }

    pub(crate) fn len(&self) -> u64 {
        self.games.end - self.games.start
    }

    /// The lowest format of a table that has these groups.
    pub(crate) fn format_for<'a>(groups: impl IntoIterator<Item = &'a Self>) -> Format {
        let format = |group: &Self| match group.histogram.forfeits() {
            Some(_) => Format::Three,
            None => AnyRules::format_for([group.rules()]),
        };
        groups.into_iter().map(format).max().unwrap_or_default()
    }

    fn place(&self) -> (&Setup, u64) {
        (&self.setup, self.games.start)
    }

    /// Takes in the games of `later` if they come right after its own.
    fn absorb(&mut self, later: &Self) -> bool {
        let is_next = (&self.setup, self.games.end) == later.place();
        if is_next {
            self.games.end = later.games.end;
            Arc::make_mut(&mut self.histogram).add(&later.histogram);
        }
        is_next
    }
}

/// What the command writes with `--csv`: groups of games, all of one of the three games.
///
/// No game is in it twice, and adjacent groups are joined, so the same games make the same file
/// in whatever order they were added.
///
/// ```
/// use rollcast::{Batch, HistogramFile, ludo};
///
/// let play = |first, games| Batch::new(games).first(first).run(ludo::Rules::default()).play();
/// let mut bytes = Vec::new();
/// play(0, 600)?.into_file().to_writer(&mut bytes)?;
/// let sum = HistogramFile::from_reader(&bytes[..])?.merge(play(600, 400)?.into_file())?;
/// assert_eq!(sum, play(0, 1000)?.into_file());
/// # Ok::<(), rollcast::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HistogramFile {
    pub(crate) game: Game,
    /// Sorted by setup and first game.
    pub(super) groups: Vec<Group>,
}

/// A game that is there twice.
#[derive(Debug, PartialEq)]
pub(crate) struct Overlap(pub Setup, pub u64);

impl HistogramFile {
    pub(crate) fn new(game: Game) -> Self {
        Self { game, groups: Vec::new() }
    }

    /// The file of these groups, in any order.
    pub(crate) fn of(game: Game, mut groups: Vec<Group>) -> Result<Self, Overlap> {
        spell_names_alike(&mut groups);
        groups.sort_unstable_by(|a, b| a.place().cmp(&b.place()));
        let overlaps = |[a, b]: &&[Group; 2]| a.setup == b.setup && a.games.end > b.games.start;
        if let Some([_, later]) = groups.array_windows().find(overlaps) {
            return Err(Overlap(later.setup.clone(), later.games.start));
        }
        groups.dedup_by(|later, kept| kept.absorb(later));
        groups.shrink_to_fit();
        Ok(Self { game, groups })
    }

    /// Its groups, in the order of the file.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    pub(crate) fn into_groups(self) -> Vec<Group> {
        self.groups
    }

    /// Adds games that it lacks.
    pub(crate) fn add(&mut self, mut group: Group) {
        let at = self.groups.partition_point(|known| known.place() < group.place());
        if self.groups.get(at).is_some_and(|next| group.absorb(next)) {
            self.groups.remove(at);
        }
        if at == 0 || !self.groups[at - 1].absorb(&group) {
            // Most points of a sweep never get a second group.
            self.groups.reserve_exact(usize::from(self.groups.is_empty()));
            self.groups.insert(at, group);
        }
    }

    pub(crate) fn groups_of(&self, setup: &Setup) -> &[Group] {
        let start = self.groups.partition_point(|group| group.setup < *setup);
        let length = self.groups[start..].partition_point(|group| group.setup == *setup);
        &self.groups[start..][..length]
    }

    /// The runs of groups that differ only in their seeds and games, and so can be pooled.
    pub(crate) fn pools(&self) -> impl Iterator<Item = &[Group]> + Clone {
        self.groups.chunk_by(|a, b| (a.rules(), &a.setup.subject) == (b.rules(), &b.setup.subject))
    }

    /// The parts of `games` that this setup lacks.
    pub(crate) fn missing(&self, setup: &Setup, games: Range<u64>) -> Vec<Range<u64>> {
        let (mut missing, mut next) = (Vec::new(), games.start);
        for group in self.groups_of(setup) {
            missing.push(next..group.games.start.min(games.end));
            next = next.max(group.games.end);
        }
        missing.push(next..games.end);
        missing.retain(|gap| !gap.is_empty());
        missing
    }

    /// Whether it has every game that `other` has.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        other.groups.iter().all(|group| self.missing(&group.setup, group.games()).is_empty())
    }

    /// The games that are missing between two groups of a setup.
    pub(crate) fn gaps(&self) -> impl Iterator<Item = (&Setup, Range<u64>)> {
        let neighbours = self.groups.array_windows().filter(|[a, b]| a.setup == b.setup);
        neighbours.map(|[before, after]| (&before.setup, before.games.end..after.games.start))
    }
}

/// `Mine` and `mine` are one strategy, so all groups get the spelling that sorts first.
fn spell_names_alike(groups: &mut [Group]) {
    let mut spellings: FxHashSet<Name> = FxHashSet::default();
    for one in groups.iter().flat_map(|group| group.setup.subject.strategies()) {
        if spellings.get(&one.name).is_none_or(|known| one.name.as_str() < known.as_str()) {
            spellings.replace(one.name.clone());
        }
    }
    for one in groups.iter_mut().flat_map(|group| group.setup.subject.strategies_mut()) {
        one.name = spellings.get(&one.name).unwrap_or(&one.name).clone();
    }
}
