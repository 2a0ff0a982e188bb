//! A game that was played elsewhere, as far as it has got, read from its shots or from its board.

mod board;
mod shots;

use super::answer::Reply;
use super::geometry::Square;
use super::inference::{History, NO_LAYOUT, Occupancy};
use super::{Rules, Shot};

pub(crate) use board::MarkedBoard;

/// The shots of a game. Their answers do not contradict each other, as far as a bounded search can tell.
pub(crate) struct GameRecord {
    pub rules: Rules,
    pub shots: Vec<(Square, Reply)>,
    pub(super) history: History,
    /// Whether the shots are in the order in which they were fired.
    is_ordered: bool,
}

impl GameRecord {
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            shots: Vec::new(),
            history: History::new(rules),
            is_ordered: true,
        }
    }

    pub fn is_over(&self) -> bool {
        self.history.hits_to_come() == 0
    }

    /// A message about the shot that follows `before` others.
    fn refusal(&self, before: usize, shot: impl std::fmt::Display, reason: &str) -> String {
        match self.is_ordered {
            true => format!("shot {} ({shot}): {reason}", before + 1),
            false => format!("the board is impossible. In reading order, at {shot}: {reason}"),
        }
    }

    fn add(&mut self, shot: Shot) -> Result<(), String> {
        let added = self.history.add_shot(shot);
        let added = added.map_err(|reason| self.refusal(self.shots.len(), shot, &reason))?;
        self.shots.push(added);
        Ok(())
    }

    /// Names the first answer that left no layout. Call it once counting has found none.
    pub(super) fn first_contradiction(&self) -> String {
        let leaves_a_layout = |&last: &usize| {
            let mut history = History::new(&self.rules);
            self.shots[..=last].iter().all(|&(square, reply)| history.add(square, reply).is_ok())
                && Occupancy::counted(&history).is_none_or(|counted| !counted.has_no_layout())
        };
        let at = Vec::from_iter(0..self.shots.len()).partition_point(leaves_a_layout);
        self.shots.get(at).map_or("the fleet does not fit the board".into(), |&(square, reply)| {
            self.refusal(at, Shot::of(self.rules.grid(), square, reply), NO_LAYOUT)
        })
    }
}

#[cfg(test)]
mod tests;
