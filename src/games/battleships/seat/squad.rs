//! Sixteen games of `hunt` or `parity` on a small board, side by side, under any rules.
//!
//! One game is a chain of shots that each wait for the last, with branches that cannot be
//! predicted. So the games take turns, and the processor overlaps them:
//!
//! ```text
//! while a game is left:
//!     each game fires a volley, up to its next hit
//!     while a game is chasing its ship: each of those fires one shot
//!     each game deduces what it can, and the finished ones drop out
//! ```

use fearless_simd::Simd;

use super::{Batches, Scores, Seat, Seated};
use crate::engine::Stop;
use crate::games::battleships::bits::SMALL;
use crate::games::battleships::knowledge::{Chase, Effects};
use crate::games::battleships::strategy::{Fault, Hunt, Lots, Search};
use crate::games::battleships::{Rules, Ship};
use crate::simd::vectorized;

const GAMES: usize = Roll::BITS as usize;

type Game<S, A> = Seated<S, Hunt<A, Lots<S>>, SMALL>;

pub(super) struct Squad<S, A> {
    games: Box<[Game<S, A>; GAMES]>,
    chases: [Chase; GAMES],
}

/// Some of a squad's games, a bit each.
type Roll = u16;

#[inline(always)]
fn each(mut roll: Roll) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let game = std::num::NonZero::new(roll)?.trailing_zeros() as usize;
        roll &= roll - 1;
        Some(game)
    })
}

#[inline(always)]
fn those(roll: Roll, mut wanted: impl FnMut(usize) -> bool) -> Roll {
    let mut kept = 0;
    for game in each(roll) {
        kept |= Roll::from(wanted(game)) << game;
    }
    kept
}

impl<S: Simd, A: Search<SMALL> + 'static> Squad<S, A> {
    pub fn seat(simd: S, rules: &Rules, stop: &Stop) -> Box<dyn Seat> {
        let game = || Seated::new(simd, Hunt::new(Lots::new(simd)), rules, stop);
        let games = Box::new(std::array::from_fn(|_| game()));
        game().with_batches(Self { games, chases: [Chase::default(); GAMES] })
    }

    /// Finds and chases one more ship in each of these games, and returns those that go on.
    #[inline(always)]
    fn play_round(&mut self, playing: Roll) -> Result<Roll, Fault> {
        let (Self { games, chases }, effects) = (self, Effects::shared());
        let (simd, mut chasing) = (games[0].simd, playing);
        for game in each(playing) {
            let hit = games[game].fire_volley();
            chases[game] = Chase::new(&games[game].known, hit);
        }
        while chasing != 0 {
            chasing = those(
                chasing,
                #[inline(always)]
                |game| {
                    let splash = games[game].sea.shoot(chases[game].spot);
                    chases[game].hear(simd, effects, splash);
                    chases[game].aim()
                },
            );
        }
        for game in each(playing) {
            chases[game].report(&mut games[game].known);
        }
        for game in each(those(playing, |game| !games[game].known.open.is_empty())) {
            games[game].close_open_hits()?;
        }
        Ok(those(playing, |game| !games[game].sea.is_over()))
    }
}

impl<S: Simd, A: Search<SMALL> + 'static> Game<S, A> {
    /// Fires the misses of the search, and returns the shot that will hit.
    #[inline(always)]
    fn fire_volley(&mut self) -> usize {
        loop {
            let (cells, lots) = self.hunter.volley(&self.known);
            let (hit, misses) = lots.up_to(cells, self.sea.ships());
            self.known.hear_distant_misses(misses);
            if let Some(hit) = hit {
                return hit;
            }
        }
    }

    /// Plays on a shot at a time while hits are open that a chase could not settle. Where ships
    /// touch and no sinking is announced, that is the rest of the game.
    #[inline(always)]
    fn close_open_hits(&mut self) -> Result<(), Fault> {
        while !self.known.open.is_empty() && !self.sea.is_over() {
            let spot = if self.known.frontier().is_empty() {
                self.fire_volley()
            } else {
                self.next_shot()?
            };
            self.fire(spot);
        }
        Ok(())
    }
}

impl<S: Simd, A: Search<SMALL> + 'static> Batches for Squad<S, A> {
    fn play(&mut self, ships: &[Ship], seeds: &[u32], scores: &mut Scores) -> Result<(), Fault> {
        vectorized!(self.games[0].simd, {
            let mut fleets = ships.chunks(self.games[0].known.rules.fleet().len());
            for seeds in seeds.chunks(GAMES) {
                for (game, (&seed, fleet)) in seeds.iter().zip(&mut fleets).enumerate() {
                    self.games[game].sea.launch(fleet);
                    self.games[game].begin(seed)?;
                }
                let mut playing = Roll::MAX >> (GAMES - seeds.len());
                while playing != 0 {
                    playing = self.play_round(playing)?;
                }
                self.games[..seeds.len()].iter().for_each(|game| scores.add(&game.known));
            }
            Ok(())
        })
    }
}
