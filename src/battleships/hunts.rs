//! Games that are played one at a time and kept shot by shot, and the rules for forfeits.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::answer::Reply;
use super::geometry::Square;
use super::hunters::{Fault, Hunter};
use super::round::play_together;
use super::{Contender, Contest, Rules};
use crate::stats::{Bin, Outcome};
use crate::stop::Stop;

/// A strategy that forfeits each of the seed's first so many games is out.
pub(crate) const TRIAL_GAMES: usize = 10;
/// The reason for a forfeit that was not played.
pub(crate) const IS_OUT: &str = "it is out, having forfeited each of the first ten games";

/// One strategy's play in one game.
#[derive(Clone, Default)]
pub struct Hunt {
    pub shots: Vec<(Square, Reply)>,
    /// Why the strategy failed, if it did. The first line is the same on any number of threads.
    pub failure: Option<Box<str>>,
    /// The time that the game took, without that of starting the strategy.
    pub time: Duration,
}

impl Hunt {
    /// Plays one game with `hunter`, which is made first if it is `None`.
    pub(super) fn play<'a>(
        contest: &Contest,
        contender: &'a Contender,
        hunter: &mut Option<Box<dyn Hunter + 'a>>,
        game: (u64, u64),
        stop: &Stop,
    ) -> Result<Self, Fault> {
        if let Some((_, play)) = &contender.batched {
            let alone = (game.0, game.1..game.1 + 1);
            return Ok(play_together(contest, &**play, alone, stop)?.remove(0));
        }
        let mut hunt = Self::default();
        let ready = hunter.take().map_or_else(|| contest.hunter(contender, stop), Ok);
        let played = ready.and_then(|mut ready| {
            let started = Instant::now();
            let played = contest.play(&mut *ready, game, |_, square, reply| {
                hunt.shots.push((square, reply));
                Ok(())
            });
            hunt.time = started.elapsed();
            // A hunter that has failed starts afresh, and a bot's process is free for other workers.
            *hunter = Some(ready).filter(|_| played.is_ok() && contender.as_bot().is_none());
            played
        });
        match played {
            Ok(_) => Ok(hunt),
            // A scheduler signals the bots too, and they may go first.
            Err(_) if stop.is_requested() => Err(Fault::Stopped),
            Err(Fault::Strategy(reason)) => Ok(Self { failure: Some(reason), ..hunt }),
            Err(fault) => Err(fault),
        }
    }

    /// The reason for its failure, in one line.
    pub fn reason(&self) -> Option<&str> {
        self.failure.as_deref().map(|failure| failure.lines().next().unwrap_or_default())
    }

    /// A forfeit costs the whole board, so giving up never pays.
    pub(crate) fn result(&self, rules: &Rules) -> Bin {
        match self.failure {
            Some(_) => Bin { outcome: Outcome::Forfeit, moves: rules.grid().area() as i32 },
            None => Bin { outcome: Outcome::Sunk, moves: self.shots.len() as i32 },
        }
    }
}

/// One strategy's first ten games, each played once by whichever worker needs it first.
///
/// They are games 0 to 9 of the seed in every shard, so that all shards agree on who is out.
#[derive(Default)]
pub(super) struct Trial([Mutex<Option<Hunt>>; TRIAL_GAMES]);

impl Trial {
    /// The result of `game`, which is played by `play` unless the strategy is out.
    pub fn hunt(
        &self,
        game: u64,
        play: &mut dyn FnMut(u64) -> Result<Hunt, Fault>,
    ) -> Result<Hunt, Fault> {
        let mut played_once = |game: usize| {
            let mut slot = self.0[game].lock().unwrap_or_else(PoisonError::into_inner);
            let hunt = slot.take().map_or_else(|| play(game as u64), Ok)?;
            Ok::<_, Fault>(slot.insert(hunt).clone())
        };
        if game < TRIAL_GAMES as u64 {
            return played_once(game as usize);
        }
        for early in 0..TRIAL_GAMES {
            if played_once(early)?.failure.is_none() {
                return play(game);
            }
        }
        Ok(Hunt { failure: Some(IS_OUT.into()), ..Hunt::default() })
    }
}
