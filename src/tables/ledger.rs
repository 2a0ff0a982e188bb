//! The contents of a histogram file: which games were played, and what came of them.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Setup;
use crate::games::Kind;
use crate::stats::Histogram;

/// Consecutive games of one setup.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Run {
    pub games: Range<u64>,
    pub histogram: Histogram,
}

/// Runs of games of one kind. No game is in it twice, and adjacent runs are joined, so the same
/// games make the same ledger in whatever order they were added.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ledger {
    pub kind: Kind,
    /// Each setup's runs, by their first game.
    setups: BTreeMap<Setup, BTreeMap<u64, Run>>,
}

/// A game that was there already.
#[derive(Debug, PartialEq)]
pub(crate) struct Overlap(pub u64);

impl Ledger {
    pub fn new(kind: Kind) -> Self {
        Self { kind, setups: BTreeMap::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.setups.is_empty()
    }

    pub fn add(
        &mut self,
        setup: &Setup,
        games: Range<u64>,
        histogram: Histogram,
    ) -> Result<(), Overlap> {
        let runs = self.setups.entry(setup.clone()).or_default();
        let before = runs.range(..games.end).next_back().map(|(_, run)| run.games.clone());
        let mut run = Run { games, histogram };
        match before {
            Some(before) if before.end > run.games.start => {
                return Err(Overlap(before.start.max(run.games.start)));
            }
            Some(before) if before.end == run.games.start => {
                run = runs
                    .remove(&before.start)
                    .into_iter()
                    .fold(run, |later, earlier| earlier.join(later));
            }
            _ => {}
        }
        run = runs.remove(&run.games.end).into_iter().fold(run, Run::join);
        runs.insert(run.games.start, run);
        Ok(())
    }

    pub fn setups(&self) -> impl Iterator<Item = &Setup> {
        self.setups.keys()
    }

    pub fn runs_of(&self, setup: &Setup) -> impl Iterator<Item = &Run> + use<'_> {
        self.setups.get(setup).into_iter().flat_map(BTreeMap::values)
    }

    /// In the order of the file.
    pub fn runs(&self) -> impl Iterator<Item = (&Setup, &Run)> {
        self.setups.iter().flat_map(|(setup, runs)| runs.values().map(move |run| (setup, run)))
    }

    /// The parts of `games` that this setup lacks.
    pub fn missing(&self, setup: &Setup, games: Range<u64>) -> Vec<Range<u64>> {
        let mut missing = Vec::new();
        let mut next = games.start;
        for run in self.runs_of(setup) {
            missing.push(next..run.games.start.min(games.end));
            next = next.max(run.games.end);
        }
        missing.push(next..games.end);
        missing.retain(|gap| !gap.is_empty());
        missing
    }

    /// The games that are missing between two runs of a setup.
    pub fn gaps(&self) -> impl Iterator<Item = (&Setup, Range<u64>)> {
        let neighbours = self.runs().zip(self.runs().skip(1)).filter(|(a, b)| a.0 == b.0);
        neighbours.map(|((setup, before), (_, after))| (setup, before.games.end..after.games.start))
    }
}

impl Run {
    fn join(mut self, later: Self) -> Self {
        self.games.end = later.games.end;
        self.histogram.add(&later.histogram);
        self
    }
}
