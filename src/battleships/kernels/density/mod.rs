//! `density` with a faster map, and with its openings looked up in a book. The choices are made by
//! the plain hunter. Several games [take turns](super::turns), a shot at a time.

mod book;
mod bytes;
mod runs;
mod scores;

use book::{NodeId, OpeningBook};
pub(super) use bytes::fits_bytes;
use bytes::{ByteMap, MOST_SQUARES};
use scores::ScoreMap;
pub(super) use scores::fits_scores;

use super::turns::take_turns;
use crate::battleships::Rules;
use crate::battleships::bitboard::{Bitboard, SmallBoard};
use crate::battleships::game::{BatchHunter, Deal, Scores};
use crate::battleships::geometry::Square;
use crate::battleships::hunters::density::{Density, DensityMap};
use crate::battleships::hunters::{Fault, Hunter};
use crate::battleships::referee::Referee;
use crate::simd::{Isa, set_bits, vectorized};
use crate::stop::Stop;

/// How many games take turns on a small board, so that all fit the first-level cache. Half as many do
/// with a larger byte map, and a score map is so large that its game plays alone.
const GAMES: usize = 16;

pub(super) fn with_byte_map<I: Isa>(isa: I, rules: &Rules, has_book: bool) -> Box<dyn BatchHunter> {
    if rules.grid().is_small() {
        let map = ByteMap::<_, SmallBoard, { SmallBoard::SQUARES }>::new(isa, rules);
        boxed(isa, rules, has_book, vec![map; GAMES])
    } else {
        let map = ByteMap::<_, Bitboard, MOST_SQUARES>::new(isa, rules);
        boxed(isa, rules, has_book, vec![map; GAMES / 2])
    }
}

pub(super) fn with_score_map<I: Isa>(
    isa: I,
    rules: &Rules,
    has_book: bool,
) -> Box<dyn BatchHunter> {
    boxed(isa, rules, has_book, vec![ScoreMap::new(isa, rules)])
}

/// The kernel that plays one game on each of these maps at a time.
fn boxed<I: Isa, M: DensityMap + 'static>(
    isa: I,
    rules: &Rules,
    has_book: bool,
    maps: Vec<M>,
) -> Box<dyn BatchHunter> {
    let game = |map| Game {
        referee: Referee::new(rules),
        hunter: Density::new(rules, map),
        node: OpeningBook::START,
        next_shot: Square::default(),
    };
    let (book, games) = (OpeningBook::new(rules, has_book), maps.into_iter().map(game).collect());
    Box::new(DensityKernel { isa, book, games })
}

struct DensityKernel<I, M: DensityMap> {
    isa: I,
    book: OpeningBook,
    games: Vec<Game<M>>,
}

/// One game under way.
struct Game<M: DensityMap> {
    referee: Referee,
    hunter: Density<M>,
    /// The game's position in the book.
    node: NodeId,
    next_shot: Square,
}

impl<M: DensityMap> Game<M> {
    /// Fires a shot, and chooses the next if the game goes on.
    #[inline(always)]
    fn play_shot(&mut self, book: &mut OpeningBook) -> bool {
        let reply = self.referee.answer(self.next_shot);
        self.hunter.hear(self.next_shot, reply);
        if self.referee.is_over() {
            return false;
        }
        if let Some(shot) = book.follow(&mut self.node, reply) {
            self.next_shot = shot;
        } else {
            self.next_shot = self.hunter.choose_shot();
            book.leave(&mut self.node, reply, self.next_shot);
        }
        true
    }

    /// The same for a shot of a search that misses. A hunter searches only outside the book.
    #[inline(always)]
    fn play_search_miss(&mut self) {
        self.hunter.hear_search_miss(self.next_shot);
        self.next_shot = self.hunter.search_shot();
    }
}

/// Plays one shot in each of these games, and returns those that go on.
#[inline(always)]
fn play_round<M: DensityMap>(playing: u64, games: &mut [Game<M>], book: &mut OpeningBook) -> u64 {
    let (mut missing, mut searching) = (0, 0);
    for index in set_bits(playing) {
        missing |= u64::from(games[index].referee.misses(games[index].next_shot)) << index;
        searching |= u64::from(games[index].hunter.is_searching()) << index;
    }
    let mut going_on = missing & searching;
    for index in set_bits(going_on) {
        games[index].play_search_miss();
    }
    for alike in [missing & !searching, playing & !missing] {
        going_on |= take_turns!(alike, game in games => game.play_shot(book));
    }
    going_on
}

impl<I: Isa, M: DensityMap> BatchHunter for DensityKernel<I, M> {
    fn play_deal(
        &mut self,
        _: &mut Referee,
        deal: &Deal,
        scores: &mut Scores,
        stop: &Stop,
    ) -> Result<(), Fault> {
        let (Self { isa, book, games }, mut dealt) = (self, deal.games());
        vectorized!(*isa, {
            let counts = deal.seeds.chunks(games.len()).map(<[_]>::len);
            for count in counts.take_while(|_| !stop.is_requested()) {
                for (game, (fleet, seed)) in games.iter_mut().zip(&mut dealt) {
                    game.referee.hide(fleet);
                    game.hunter.begin(seed)?;
                    (game.node, game.next_shot) = (OpeningBook::START, book.first_shot());
                }
                let mut playing = (1 << count) - 1;
                while playing != 0 {
                    // Most shots on a large board are such misses, and one game needs no turns.
                    while let [game] = &mut games[..]
                        && game.hunter.is_searching()
                        && game.referee.misses(game.next_shot)
                    {
                        game.play_search_miss();
                    }
                    playing = play_round(playing, games, book);
                }
                for game in &games[..count] {
                    scores.add_game(game.hunter.known());
                }
            }
            Ok(())
        })
    }
}
