//! Why a strategy forfeited its games.

use indexmap::IndexMap;
use serde::Serialize;

use crate::battleships::IS_OUT;

/// One strategy's forfeits so far. Reasons that differ only in a cell, a number or a quoted line
/// are of one kind.
#[derive(Default)]
pub(crate) struct Reasons {
    kinds: IndexMap<String, Forfeit>,
    is_out: bool,
}

/// A strategy's commonest way to fail.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Forfeit {
    /// A file of results does not hold the reason.
    pub reason: Option<String>,
    /// The number of games that were forfeited in this way, and the index of the first.
    pub count: u64,
    pub index: u64,
    /// Whether the strategy is out, so that its later games were forfeited unplayed.
    pub is_out: bool,
    pub replay: Option<String>,
}

impl Reasons {
    pub fn add(&mut self, game: u64, reason: &str) {
        if reason == IS_OUT {
            self.is_out = true;
            return;
        }
        let unquoted = reason.split('\'').next().into_iter().chain(reason.rsplit('\'').next());
        let words = unquoted.flat_map(str::split_whitespace);
        let kind =
            words.filter(|word| !word.contains(|sign: char| sign.is_ascii_digit())).collect();
        let first = || Forfeit::new(Some(reason.into()), 0, game);
        self.kinds.entry(kind).or_insert_with(first).count += 1;
    }

    /// The commonest reason, or the earliest of those that tie.
    pub(super) fn commonest(&self) -> Option<Forfeit> {
        let commonest = self.kinds.values().rev().max_by_key(|kind| kind.count).cloned();
        // A later shard has played none of the games that put the strategy out.
        let commonest = commonest.or(self.is_out.then(|| Forfeit::new(None, 0, 0)))?;
        Some(Forfeit { is_out: self.is_out, ..commonest })
    }
}

impl Forfeit {
    pub(super) fn new(reason: Option<String>, count: u64, index: u64) -> Self {
        Self { reason, count, index, is_out: false, replay: None }
    }
}

#[test]
fn reasons_that_differ_in_a_cell_count_together() {
    let mut reasons = Reasons::default();
    let all = ["it exited with status 1", "it fired at a1 again", "it fired at c7 again", IS_OUT];
    (0..).zip(all).for_each(|(game, reason)| reasons.add(game, reason));
    let Forfeit { reason, count, index, is_out, .. } = reasons.commonest().unwrap();
    assert_eq!((reason.as_deref(), count, index, is_out), (Some(all[1]), 2, 1, true));
}
