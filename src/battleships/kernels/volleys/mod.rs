//! `hunt` and `parity` under any rules, many shots at a time.
//!
//! A *volley* is the misses of a search up to its next hit. A *chase* is the shots from that hit
//! until the ship is known to be sunk. The kernel is both referee and shooter, so it can work out
//! either one without playing its shots in order. Several games [take turns](super::turns):
//!
//! ```text
//! while a game is left:
//!     each game fires a volley
//!     each game fires its whole chase, unless another ship is in the way
//!     while a game has a hit to follow up: each of those fires one shot, by the plain rules
//! ```

mod chase;
mod search;

use fearless_simd::Simd;
use search::{KeyedSearch, List, Search, ShuffledSearch};

use super::turns::take_turns;
use crate::battleships::Rules;
use crate::battleships::answer::Reply;
use crate::battleships::bitboard::{FourWords, SquareSet};
use crate::battleships::game::{BatchHunter, Deal, Scores};
use crate::battleships::geometry::{Halo, Hull, Square};
use crate::battleships::hunters::Fault;
use crate::battleships::hunters::hunt::finishing_shot;
use crate::battleships::hunters::parity::Lattices;
use crate::battleships::knowledge::Knowledge;
use crate::battleships::referee::Referee;
use crate::simd::{set_bits, vectorized};
use crate::stop::Stop;

/// The kernel for `parity`, or else for `hunt`.
pub(super) fn boxed<S: Simd>(simd: S, rules: &Rules, is_parity: bool) -> Box<dyn BatchHunter> {
    match rules.grid().is_small() {
        true => Box::new(Volleys::<_, KeyedSearch>::new(simd, rules, is_parity)),
        false if rules.grid().table_length() <= 4 * 64 => {
            Box::new(Volleys::<_, ShuffledSearch<FourWords>>::new(simd, rules, is_parity))
        }
        false => Box::new(Volleys::<_, ShuffledSearch<Box<[u64]>>>::new(simd, rules, is_parity)),
    }
}

struct Volleys<S, T: Search> {
    simd: S,
    /// `hunt` has none, and searches all possible squares.
    lattices: Option<Lattices<T::Set>>,
    games: Vec<Game<T>>,
    list: Box<List>,
}

/// One game under way.
struct Game<T: Search> {
    referee: Referee,
    known: Knowledge<T::Set>,
    search: T,
    /// The squares of the next volley. During a chase it is scratch space.
    area: T::Set,
    next_shot: Square,
}

impl<S: Simd, T: Search> Volleys<S, T> {
    fn new(simd: S, rules: &Rules, is_parity: bool) -> Self {
        let game = |_| Game {
            referee: Referee::new(rules),
            known: Knowledge::new(rules),
            search: T::default(),
            area: T::Set::empty(rules.grid()),
            next_shot: Square::default(),
        };
        let lattices = is_parity.then(|| Lattices::new(rules.grid()));
        // The boards of all the games that take turns should fit the first-level cache.
        let games = (8192 / rules.grid().table_length()).clamp(1, 16);
        Self { simd, lattices, games: (0..games).map(game).collect(), list: Box::new([0; _]) }
    }

    /// Fires a volley and its chase in each of these games, and returns those that go on.
    #[inline(always)]
    fn play_round(&mut self, playing: u64) -> u64 {
        let Self { simd, lattices, games, list } = self;
        for index in set_bits(playing) {
            let Game { area, known, .. } = &mut games[index];
            area.clone_from(&known.possible);
            if let Some(lattices) = lattices {
                lattices.narrow(area, known);
            }
        }
        let found = take_turns!(playing, game in games => {
            let Game { search, area, known, referee, .. } = game;
            let hit = search.fire_volley(*simd, area, list, known, referee);
            game.next_shot = hit.unwrap_or_default();
            hit.is_some()
        });
        let mut chasing = take_turns!(found, game in games => !game.fire_chase() || game.aim());
        while chasing != 0 {
            let missing =
                take_turns!(chasing, game in games => game.referee.misses(game.next_shot));
            let hitting =
                take_turns!(chasing & !missing, game in games => game.fire() && game.aim());
            chasing = hitting
                | take_turns!(missing, game in games => {
                    game.known.hear(game.next_shot, Reply::default());
                    game.aim()
                });
        }
        take_turns!(playing, game in games => !game.referee.is_over())
    }
}

impl<T: Search> Game<T> {
    /// Chooses the next shot, if there is a hit to follow up.
    #[inline(always)]
    fn aim(&mut self) -> bool {
        let shot = finishing_shot(&self.known);
        self.next_shot = shot.unwrap_or_default();
        shot.is_some() & !self.referee.is_over()
    }

    /// Fires `next_shot` by the plain rules, and returns whether the game goes on.
    #[inline(always)]
    fn fire(&mut self) -> bool {
        let reply = self.referee.answer(self.next_shot);
        if self.referee.is_over() {
            // The score needs only the squares that were tried.
            self.known.untried.remove(self.next_shot);
            return false;
        }
        self.known.hear(self.next_shot, reply);
        true
    }

    /// Fires `next_shot`, which hits, and the whole chase after it. Returns false and fires nothing
    /// if another ship or an earlier hit would change the course of the chase.
    #[inline(always)]
    fn fire_chase(&mut self) -> bool {
        let (first_hit, ship) = (self.next_shot, self.referee.ship_at(self.next_shot));
        let misses = chase::misses(&self.known, ship, first_hit);
        if !self.known.rules.keeps_ships_apart() {
            let hits_another = misses.iter().fold(false, |any, &at| any | !self.referee.misses(at));
            if hits_another || self.has_open_hits_near(ship, misses) {
                return false;
            }
        }
        for miss in misses {
            self.known.hear_distant_miss(miss);
        }
        let (reply, stern) = (self.referee.sink(first_hit), ship.stern(self.known.grid.stride));
        if self.referee.is_over() {
            self.known.untried.remove_hull(ship, Halo::None);
        } else {
            self.known.hear_whole_ship(
                ship,
                if first_hit == stern { ship.bow } else { stern },
                reply,
            );
        }
        true
    }

    /// Whether an open hit lies at the corner of a shot of the chase, which would then be put off.
    #[inline(always)]
    fn has_open_hits_near(&mut self, ship: Hull, misses: [Square; 4]) -> bool {
        if self.known.open.is_empty() {
            return false;
        }
        self.area.clone_from(&self.known.open);
        self.area.remove_hull(ship, Halo::Full);
        for miss in misses {
            self.area.remove_corners(miss);
        }
        self.area != self.known.open
    }
}

impl<S: Simd, T: Search> BatchHunter for Volleys<S, T> {
    fn play_deal(
        &mut self,
        _: &mut Referee,
        deal: &Deal,
        scores: &mut Scores,
        _: &Stop,
    ) -> Result<(), Fault> {
        vectorized!(self.simd, {
            let mut dealt = deal.games();
            for count in deal.seeds.chunks(self.games.len()).map(<[_]>::len) {
                for (game, (fleet, seed)) in self.games.iter_mut().zip(&mut dealt) {
                    game.referee.hide(fleet);
                    game.known.begin();
                    game.search.begin(self.simd, fleet, seed);
                }
                let mut playing = (1 << count) - 1;
                while playing != 0 {
                    playing = self.play_round(playing);
                }
                for game in &self.games[..count] {
                    scores.add_game(&game.known);
                }
            }
            Ok(())
        })
    }
}
