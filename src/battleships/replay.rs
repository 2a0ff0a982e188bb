//! One game of a batch, as data.

use std::cmp::Reverse;

use super::contest::Watcher;
use super::{Contender, Contest, Feedback, Rules, Ship, Shot};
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
    /// The past fleets that went with this game, as many as [`Rules::past`] says.
    pub past: Vec<Vec<Ship>>,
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
    pub fn replay(&self, contender: &Contender, seed: u64, game: u64) -> Result<Replay> {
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
        contender: &Contender,
        (seed, game): (u64, u64),
        stop: &Stop,
        watch: Watcher,
    ) -> Result<Replay> {
        let (grid, mut shots) = (self.rules.grid(), Vec::new());
        self.watch(contender, (seed, game), stop, &mut |hunter, square, reply| {
            shots.push(Shot::of(grid, square, reply));
            watch(hunter, square, reply)
        })?;
        let mut fleet =
            Vec::from_iter(self.fleet(seed, game).iter().map(|&hull| Ship::of(grid, hull)));
        if self.rules.feedback() != Feedback::Ship {
            fleet.sort_unstable_by_key(|ship| (Reverse(ship.cells.len()), ship.cells[0]));
        }
        Ok(Replay { fleet, shots, past: Ship::fleets(&self.rules, &self.past(seed, game)) })
    }
}
