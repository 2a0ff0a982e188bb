//! `density` with its openings looked up, and with faster maps.

mod book;
mod bytes;
mod keys;

mod lines;
mod runs;

use book::OpeningBook;
use bytes::ByteMap;
pub(super) use bytes::fits_bytes;
use keys::KeyMap;

use crate::battleships::Rules;
use crate::battleships::game::{BatchHunter, Deal, Scores};
use crate::battleships::hunters::Fault;
use crate::battleships::hunters::density::Density;
use crate::battleships::referee::Referee;
use crate::simd::{Isa, vectorized};
use crate::stop::Stop;

pub(super) fn with_byte_map<I: Isa>(isa: I, rules: &Rules, has_book: bool) -> Box<dyn BatchHunter> {
    Box::new(Vectorized(
        isa,
        OpeningBook::new(Density::new(rules, ByteMap::new(isa, rules)), has_book),
    ))
}

pub(super) fn with_key_map<I: Isa>(isa: I, rules: &Rules, has_book: bool) -> Box<dyn BatchHunter> {
    Box::new(Vectorized(
        isa,
        OpeningBook::new(Density::new(rules, KeyMap::new(isa, rules)), has_book),
    ))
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
