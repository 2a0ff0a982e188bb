//! Counts of games by how they ended.

use std::collections::BTreeMap;

use crate::text::keywords;

keywords! {
    /// How a game ended.
    #[non_exhaustive]
    pub enum Outcome {
        /// Not a game's ending, but one strategy's shots minus another's on the same fleet.
        Difference = "difference",
        /// Pix: the legs ran out.
        Draw = "draw",
        /// Ludo: the piece reached the last field.
        Finished = "finished",
        /// Pix: Mat won.
        Mat = "mat",
        /// Pix: Pat won.
        Pat = "pat",
        /// Battleships: the whole fleet was hit.
        Sunk = "sunk",
    }
}

/// The result of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bin {
    pub outcome: Outcome,
    /// Turns, legs or shots. Negative only in a difference.
    pub moves: i32,
}

/// The games in one bin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bar {
    pub count: u64,
    /// The lowest index among them.
    pub example: u64,
}

impl Bar {
    pub const EMPTY: Self = Self { count: 0, example: u64::MAX };

    #[inline]
    pub fn add(&mut self, other: Self) {
        self.count += other.count;
        self.example = self.example.min(other.example);
    }
}

/// How many games ended in each way, after each number of moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Histogram {
    bars: BTreeMap<Bin, Bar>,
}

impl Histogram {
    /// The number of games counted.
    pub fn games(&self) -> u64 {
        self.bars.values().map(|bar| bar.count).sum()
    }

    /// The outcome, moves and number of games of each bin that is not empty, in that order.
    pub fn bins(&self) -> impl Iterator<Item = (Outcome, i64, u64)> + '_ {
        self.bars().map(|(bin, bar)| (bin.outcome, bin.moves.into(), bar.count))
    }

    pub(crate) fn bars(&self) -> impl Iterator<Item = (Bin, Bar)> + '_ {
        self.bars.iter().map(|(&bin, &bar)| (bin, bar))
    }

    pub(crate) fn count(&self, bin: Bin) -> u64 {
        self.bars.get(&bin).map_or(0, |bar| bar.count)
    }

    pub(crate) fn count_where(&self, wanted: impl Fn(Bin) -> bool) -> u64 {
        self.bars().filter(|&(bin, _)| wanted(bin)).map(|(_, bar)| bar.count).sum()
    }

    pub(crate) fn add_bar(&mut self, bin: Bin, bar: Bar) {
        self.bars.entry(bin).or_insert(Bar::EMPTY).add(bar);
    }

    pub(crate) fn add(&mut self, other: &Self) {
        other.bars().for_each(|(bin, bar)| self.add_bar(bin, bar));
    }

    /// Differences taken the other way round.
    pub(crate) fn negated(&self) -> Self {
        Self {
            bars: self.bars().map(|(bin, bar)| (Bin { moves: -bin.moves, ..bin }, bar)).collect(),
        }
    }

    /// The counts by moves alone, whatever the outcome.
    pub(crate) fn by_moves(&self) -> BTreeMap<i32, u64> {
        let mut counts = BTreeMap::new();
        for (bin, bar) in self.bars() {
            *counts.entry(bin.moves).or_default() += bar.count;
        }
        counts
    }

    /// The moves and the index of the first of the longest games.
    pub(crate) fn longest(&self) -> Option<(i32, u64)> {
        let games = self.bars().map(|(bin, bar)| (bin.moves, bar.example));
        games.min_by_key(|&(moves, example)| (-moves, example))
    }

    #[cfg(test)]
    pub(crate) fn of(outcome: Outcome, counts: &[(i32, u64)]) -> Self {
        let bar = |&(moves, count)| (Bin { outcome, moves }, Bar { count, example: 0 });
        Self { bars: counts.iter().map(bar).collect() }
    }
}
