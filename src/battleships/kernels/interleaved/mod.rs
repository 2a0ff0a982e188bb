//! Sixteen games of `hunt` or `parity` on a small board, interleaved, under any rules.
//!
//! One game is a chain of shots that each wait for the last, with branches that cannot be
//! predicted. So the games take turns, and the processor overlaps them (software pipelining):
//!
//! ```text
//! while a game is left:
//!     each game searches up to its next hit
//!     while a game is chasing its ship: each of those fires one shot
//!     each game deduces what it can, and the finished ones drop out
//! ```

mod chase;

use std::array;

use chase::{Chase, Effects};
use fearless_simd::Simd;

use super::keys::KeysOfAGame;
use crate::battleships::Rules;
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::game::{BatchHunter, Deal, Scores};
use crate::battleships::geometry::Square;
use crate::battleships::hunters::Fault;
use crate::battleships::hunters::hunt::{SearchArea, finishing_shot};
use crate::battleships::knowledge::Knowledge;
use crate::battleships::referee::Referee;
use crate::simd::{set_bits, vectorized};
use crate::stop::Stop;

/// Some of the games, a bit each.
type GameSet = u16;
const GAMES: usize = GameSet::BITS as usize;

#[inline(always)]
fn each(games: GameSet) -> impl Iterator<Item = usize> {
    set_bits(games.into())
}

#[inline(always)]
fn those(games: GameSet, mut wanted: impl FnMut(usize) -> bool) -> GameSet {
    let mut kept = 0;
    for game in each(games) {
        kept |= GameSet::from(wanted(game)) << game;
    }
    kept
}

/// One game under way.
struct Slot {
    referee: Referee,
    ships: SmallBoard,
    known: Knowledge<SmallBoard>,
    keys: KeysOfAGame,
}

struct Interleaved<S, A> {
    simd: S,
    area: A,
    slots: [Slot; GAMES],
    chases: [Chase; GAMES],
}

pub(super) fn boxed<S: Simd, A: SearchArea<SmallBoard> + 'static>(
    simd: S,
    rules: &Rules,
) -> Box<dyn BatchHunter> {
    let (referee, known) = (Referee::new(rules), Knowledge::new(rules));
    let slots = array::from_fn(|_| Slot {
        referee: referee.clone(),
        ships: SmallBoard::EMPTY,
        known: known.clone(),
        keys: KeysOfAGame::default(),
    });
    Box::new(Interleaved {
        simd,
        area: A::new(rules.grid()),
        slots,
        chases: [Chase::default(); GAMES],
    })
}

impl<S: Simd, A: SearchArea<SmallBoard>> Interleaved<S, A> {
    /// Finds and chases one more ship in each of these games, and returns those that go on.
    #[inline(always)]
    fn play_round(&mut self, playing: GameSet) -> GameSet {
        let (Self { simd, area, slots, chases }, effects) = (self, Effects::shared());
        // A loop of its own, or each search would wait for its area.
        let mut areas = [SmallBoard::EMPTY; GAMES];
        for game in each(playing) {
            areas[game] = *area.squares(&slots[game].known);
        }
        for game in each(playing) {
            let hit = slots[game].fire_volley(*simd, areas[game], area);
            chases[game] =
                Chase::new(&slots[game].known, hit, slots[game].referee.first_reply(hit));
        }
        let mut chasing = playing;
        while chasing != 0 {
            chasing = those(
                chasing,
                #[inline(always)]
                |game| chases[game].fire(*simd, effects, &mut slots[game].referee),
            );
        }
        for game in each(playing) {
            chases[game].report(&mut slots[game].known);
        }
        for game in each(those(playing, |game| !slots[game].known.open.is_empty())) {
            slots[game].close_open_hits(*simd, area);
        }
        those(playing, |game| !slots[game].referee.is_over())
    }
}

impl Slot {
    /// Fires the misses of the search, which begins with `squares`, and returns the shot that will hit.
    #[inline(always)]
    fn fire_volley<S: Simd>(
        &mut self,
        simd: S,
        mut squares: SmallBoard,
        area: &mut impl SearchArea<SmallBoard>,
    ) -> Square {
        loop {
            let (hit, misses) = self.keys.search_until_hit(simd, squares, self.ships);
            self.known.hear_distant_misses(&misses);
            if let Some(hit) = hit {
                return hit;
            }
            squares = *area.squares(&self.known);
        }
    }

    /// Plays on a shot at a time while hits are open that a chase could not settle. Where ships
    /// touch and no sinking is announced, that is the rest of the game.
    #[inline(always)]
    fn close_open_hits<S: Simd>(&mut self, simd: S, area: &mut impl SearchArea<SmallBoard>) {
        while !self.known.open.is_empty() && !self.referee.is_over() {
            let square = match finishing_shot(&self.known) {
                Some(square) => square,
                None => self.fire_volley(simd, *area.squares(&self.known), area),
            };
            self.known.hear(square, self.referee.answer(square));
        }
    }
}

impl<S: Simd, A: SearchArea<SmallBoard>> BatchHunter for Interleaved<S, A> {
    fn play_deal(
        &mut self,
        _: &mut Referee,
        deal: &Deal,
        scores: &mut Scores,
        _: &Stop,
    ) -> Result<(), Fault> {
        vectorized!(self.simd, {
            let mut games = deal.games();
            for count in deal.seeds.chunks(GAMES).map(<[_]>::len) {
                for (slot, (fleet, seed)) in self.slots.iter_mut().zip(&mut games) {
                    slot.referee.hide(fleet);
                    slot.ships = SmallBoard::hulls(fleet);
                    slot.known.begin();
                    slot.keys.draw(self.simd, seed);
                }
                let mut playing = GameSet::MAX >> (GAMES - count);
                while playing != 0 {
                    playing = self.play_round(playing);
                }
                self.slots[..count].iter().for_each(|slot| scores.add_game(&slot.known));
            }
            Ok(())
        })
    }
}
