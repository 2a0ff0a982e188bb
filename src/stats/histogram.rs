//! Counts of games by how they ended.

use serde::{Serialize, Serializer};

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
        /// Battleships: the strategy failed, and the game counts as many shots as the board has cells.
        Forfeit = "forfeit",
        /// Pix: Mat won.
        Mat = "mat",
        /// Pix: Pat won.
        Pat = "pat",
        /// Battleships: the whole fleet was hit.
        Sunk = "sunk",
    }
}

/// The result of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Bin {
    pub outcome: Outcome,
    /// Turns, legs or shots. Negative only in a difference.
    pub moves: i32,
}

/// The games in one bin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
    /// Sorted by bin. A sweep keeps many histograms, and a map would take thrice the room.
    bars: Vec<(Bin, Bar)>,
    /// The number of independent observations, if games repeat the layouts of a list.
    observations: Option<u64>,
}

impl Histogram {
    pub(crate) const EMPTY: Self = Self { bars: Vec::new(), observations: None };

    /// The number of games counted.
    pub fn games(&self) -> u64 {
        self.bars().map(|(_, bar)| bar.count).sum()
    }

    /// The number of independent observations behind its intervals. That is the number of games,
    /// except in the [`Results`](crate::Results) of games that repeat the layouts of a list.
    pub fn observations(&self) -> u64 {
        self.observations.unwrap_or_else(|| self.games())
    }

    pub(crate) fn with_observations(self, observations: u64) -> Self {
        Self { observations: Some(observations), ..self }
    }

    /// The outcome, moves and number of games of each bin that is not empty, in that order.
    pub fn bins(&self) -> impl Iterator<Item = (Outcome, i64, u64)> + '_ {
        self.bars().map(|(bin, bar)| (bin.outcome, bin.moves.into(), bar.count))
    }

    /// The lowest index of a game that ended so, which a replay can show.
    pub fn example(&self, outcome: Outcome, moves: i64) -> Option<u64> {
        Some(self.bar(Bin { outcome, moves: moves.try_into().ok()? })?.example)
    }

    pub(crate) fn bars(&self) -> impl Iterator<Item = (Bin, Bar)> + '_ {
        self.bars.iter().copied()
    }

    pub(crate) fn bar(&self, bin: Bin) -> Option<Bar> {
        self.place(bin).ok().map(|at| self.bars[at].1)
    }

    pub(crate) fn count(&self, bin: Bin) -> u64 {
        self.bar(bin).map_or(0, |bar| bar.count)
    }

    pub(crate) fn count_where(&self, wanted: impl Fn(Bin) -> bool) -> u64 {
        self.bars().filter(|&(bin, _)| wanted(bin)).map(|(_, bar)| bar.count).sum()
    }

    pub(crate) fn add_bar(&mut self, bin: Bin, bar: Bar) {
        match self.place(bin) {
            Ok(at) => self.bars[at].1.add(bar),
            // Many histograms never get a second bar.
            Err(_) if self.bars.is_empty() => self.bars = vec![(bin, bar)],
            Err(at) => self.bars.insert(at, (bin, bar)),
        }
    }

    fn place(&self, bin: Bin) -> Result<usize, usize> {
        self.bars.binary_search_by_key(&bin, |&(known, _)| known)
    }

    /// Bars of one bin are added up.
    pub(crate) fn from_bars(mut bars: Vec<(Bin, Bar)>) -> Self {
        // The stable sort only merges the two runs of a sum.
        bars.sort_by_key(|&(bin, _)| bin);
        bars.dedup_by(|later, kept| (later.0 == kept.0).then(|| kept.1.add(later.1)).is_some());
        Self { bars, observations: None }.shrunk()
    }

    /// The same, without room to grow.
    pub(crate) fn shrunk(mut self) -> Self {
        self.bars.shrink_to_fit();
        self
    }

    pub(crate) fn add(&mut self, other: &Self) {
        *self = Self::from_bars([&self.bars[..], &other.bars].concat());
    }

    /// The counts by moves alone, whatever the outcome, the fewest moves first.
    pub(crate) fn by_moves(&self) -> Vec<(i32, u64)> {
        let mut counts: Vec<_> = self.bars().map(|(bin, bar)| (bin.moves, bar.count)).collect();
        counts.sort_unstable_by_key(|&(moves, _)| moves);
        counts.dedup_by(|later, kept| (later.0 == kept.0).then(|| kept.1 += later.1).is_some());
        counts
    }

    /// The forfeited games, if there are any.
    pub(crate) fn forfeits(&self) -> Option<Bar> {
        self.bars().find(|(bin, _)| bin.outcome == Outcome::Forfeit).map(|(_, bar)| bar)
    }

    /// The moves and the index of the first of the longest games that were played to their end.
    pub(crate) fn longest(&self) -> Option<(i32, u64)> {
        let finished = self.bars().filter(|(bin, _)| bin.outcome != Outcome::Forfeit);
        let games = finished.map(|(bin, bar)| (bin.moves, bar.example));
        games.min_by_key(|&(moves, example)| (-moves, example))
    }

    #[cfg(test)]
    pub(crate) fn of(outcome: Outcome, counts: &[(i32, u64)]) -> Self {
        let bar = |&(moves, count)| (Bin { outcome, moves }, Bar { count, example: 0 });
        Self::from_bars(counts.iter().map(bar).collect())
    }
}

/// A list of its bins, each with `outcome`, `moves`, `count` and `example`.
impl Serialize for Histogram {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Row {
            #[serde(flatten)]
            bin: Bin,
            #[serde(flatten)]
            bar: Bar,
        }
        to.collect_seq(self.bars().map(|(bin, bar)| Row { bin, bar }))
    }
}
