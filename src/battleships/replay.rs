//! One game of a batch, as data.

use std::cmp::Reverse;
use std::fmt;

use super::answer::from_end_to_end;
use super::contest::Watcher;
use super::{Cell, Contest, Feedback, Rules, ScopedContender, Shot};
use crate::engine::check_game;
use crate::error::Result;
use crate::simd::Backend;
use crate::stop::Stop;

/// A whole game. [`Rules::replay`] gives one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The hidden ships, longest first. Where hits name their ship, they are in the order of their numbers.
    pub fleet: Vec<Ship>,
    /// The shots, in order.
    pub shots: Vec<Shot>,
}

/// A ship in its place. It is displayed from end to end, as `b2-b4`, or as `b2` if it has one cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ship {
    /// In reading order.
    pub cells: Vec<Cell>,
}

impl fmt::Display for Ship {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ends = self.cells.first().zip(self.cells.last());
        ends.into_iter().try_for_each(|(&bow, &stern)| from_end_to_end([bow, stern]).fmt(f))
    }
}

impl Rules {
    /// Plays again the game with this index in the batch of this seed, on the calling thread.
    ///
    /// ```
    /// use rollcast::battleships::{Contender, Rules};
    ///
    /// let game = Rules::default().replay(&Contender::builtin("hunt")?, 7, 0)?;
    /// assert_eq!((game.fleet.len(), game.shots.len()), (7, 58));
    /// # Ok::<(), rollcast::Error>(())
    /// ```
    pub fn replay(&self, contender: &ScopedContender, seed: u64, game: u64) -> Result<Replay> {
        check_game(seed, game)?;
        Contest::new(self, Backend::best())?.record(
            contender,
            (seed, game),
            &Stop::default(),
            &mut |_, _, _| Ok(()),
        )
    }
}

impl Contest<'_> {
    /// As [`Self::watch`], but it returns the whole game.
    pub fn record(
        &self,
        contender: &ScopedContender,
        (seed, game): (u64, u64),
        stop: &Stop,
        watch: Watcher,
    ) -> Result<Replay> {
        let (grid, mut shots) = (self.rules.grid(), Vec::new());
        self.watch(contender, (seed, game), stop, &mut |hunter, square, reply| {
            shots.push(Shot::of(grid, square, reply));
            watch(hunter, square, reply)
        })?;
        let mut fleet: Vec<_> = (self.fleet(seed, game).iter())
            .map(|hull| Ship { cells: hull.squares(grid.stride).map(|at| grid.cell(at)).collect() })
            .collect();
        if self.rules.feedback() != Feedback::Ship {
            fleet.sort_unstable_by_key(|ship| (Reverse(ship.cells.len()), ship.cells[0]));
        }
        Ok(Replay { fleet, shots })
    }
}
