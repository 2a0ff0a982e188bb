//! `density` with its openings looked up, and with faster maps.

mod book;
mod bytes;
mod scores;

mod runs;

use book::OpeningBook;
pub(super) use bytes::fits_bytes;
use bytes::{ByteMap, MOST_SQUARES};
use scores::ScoreMap;
pub(super) use scores::fits_scores;

use crate::battleships::Rules;
use crate::battleships::bitboard::{Bitboard, SmallBoard};
use crate::battleships::game::{BatchHunter, Deal, Scores};
use crate::battleships::hunters::density::Density;
use crate::battleships::hunters::{Fault, Hunter};
use crate::battleships::referee::Referee;
use crate::simd::{Isa, vectorized};
use crate::stop::Stop;

pub(super) fn with_byte_map<I: Isa>(isa: I, rules: &Rules, has_book: bool) -> Box<dyn BatchHunter> {
    match rules.grid().is_small() {
        true => {
            let map = ByteMap::<_, SmallBoard, { SmallBoard::SQUARES }>::new(isa, rules);
            boxed(isa, Density::new(rules, map), has_book)
        }
        false => {
            let map = ByteMap::<_, Bitboard, MOST_SQUARES>::new(isa, rules);
            boxed(isa, Density::new(rules, map), has_book)
        }
    }
}

pub(super) fn with_score_map<I: Isa>(
    isa: I,
    rules: &Rules,
    has_book: bool,
) -> Box<dyn BatchHunter> {
    boxed(isa, Density::new(rules, ScoreMap::new(isa, rules)), has_book)
}

fn boxed<I: Isa>(isa: I, hunter: impl Hunter + 'static, has_book: bool) -> Box<dyn BatchHunter> {
    Box::new(Vectorized(isa, OpeningBook::new(hunter, has_book)))
}

/// The game loop itself, compiled for a back end's instructions.
struct Vectorized<I, H>(I, H);

impl<I: Isa, H: BatchHunter> BatchHunter for Vectorized<I, H> {
    fn play_deal(
        &mut self,
        referee: &mut Referee,
        deal: &Deal,
        scores: &mut Scores,
        stop: &Stop,
    ) -> Result<(), Fault> {
        vectorized!(self.0, self.1.play_deal(referee, deal, scores, stop))
    }
}
