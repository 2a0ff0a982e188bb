//! The game loop. Batches, replays, people, bots and training all play through [`play`], and
//! each of the kernels is tested against it.

use super::answer::Reply;
use super::bitboard::SquareSet;
use super::geometry::{Hull, Square};
use super::hunters::{Fault, Hunter};
use super::knowledge::Knowledge;
use super::referee::Referee;
use crate::stop::Stop;

/// Plays one game, and returns its shots. `watch` is shown each shot before the hunter hears the
/// reply, so it can still ask what the shot was chosen from.
#[inline(always)]
pub fn play<H: Hunter + ?Sized>(
    referee: &mut Referee,
    fleet: &[Hull],
    hunter: &mut H,
    seed: u32,
    mut watch: impl FnMut(&mut H, Square, Reply) -> Result<(), Fault>,
) -> Result<usize, Fault> {
    referee.hide(fleet);
    hunter.begin(seed)?;
    let mut shots = 0;
    while !referee.is_over() {
        let square = hunter.aim()?;
        let reply = referee.answer(square);
        watch(hunter, square, reply)?;
        hunter.hear(square, reply);
        shots += 1;
    }
    hunter.end()?;
    Ok(shots)
}

/// Some games to be played: a fleet for each, and a seed for the hunter's own dice.
pub struct Deal {
    pub(super) ships_in_a_fleet: usize,
    /// Fleet after fleet.
    pub(super) hulls: Vec<Hull>,
    pub(super) seeds: Vec<u32>,
    /// For each game, its past fleets. It is empty unless a hunter studies them.
    pub(super) past: Vec<Vec<Hull>>,
}

impl Deal {
    #[inline]
    pub fn games(&self) -> impl Iterator<Item = (&[Hull], u32)> {
        self.hulls.chunks(self.ships_in_a_fleet).zip(self.seeds.iter().copied())
    }
}

/// What one hunter's games came to.
#[derive(Default)]
pub struct Scores {
    pub shots: Vec<i32>,
    /// If it is `Some`: the squares that were fired at, game after game.
    pub targets: Option<Vec<Square>>,
}

impl Scores {
    /// Adds a finished game from what is known at its end. Its targets come in reading order.
    #[inline(always)]
    pub fn add_game<B: SquareSet>(&mut self, known: &Knowledge<B>) {
        self.shots.push((known.grid.area() - known.untried.len()) as i32);
        if let Some(targets) = &mut self.targets {
            targets.extend(known.board.squares().filter(|&square| !known.untried.contains(square)));
        }
    }
}

/// Plays whole deals. Any [`Hunter`] does, a game at a time, and so does a kernel.
pub trait BatchHunter {
    /// Whether a deal must have the past fleets of its games.
    fn needs_past(&self) -> bool {
        false
    }

    /// Adds each game to `scores`, up to the first that is not finished.
    fn play_deal(
        &mut self,
        referee: &mut Referee,
        deal: &Deal,
        scores: &mut Scores,
        stop: &Stop,
    ) -> Result<(), Fault>;
}

impl<H: Hunter> BatchHunter for H {
    fn needs_past(&self) -> bool {
        self.studies()
    }

    #[inline(always)]
    fn play_deal(
        &mut self,
        referee: &mut Referee,
        deal: &Deal,
        scores: &mut Scores,
        stop: &Stop,
    ) -> Result<(), Fault> {
        for (at, (fleet, seed)) in deal.games().enumerate().take_while(|_| !stop.is_requested()) {
            deal.past.get(at).into_iter().for_each(|past| self.study(past));
            let shots = play(referee, fleet, self, seed, |_, square, _| {
                if let Some(targets) = &mut scores.targets {
                    targets.push(square);
                }
                Ok(())
            })?;
            scores.shots.push(shots as i32);
        }
        Ok(())
    }
}

/// A hunter that is known only at run time. Its [`BatchHunter`] loop is still compiled for it.
pub trait AnyHunter: Hunter + BatchHunter {}

impl<H: Hunter> AnyHunter for H {}
