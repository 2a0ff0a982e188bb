//! `density` with its openings looked up, and on a small board with its map in byte lanes.

mod book;
mod bytes;
mod runs;

use book::OpeningBook;
use bytes::ByteMap;
pub(super) use bytes::fits_bytes;
use fearless_simd::Simd;

use crate::battleships::Rules;
use crate::battleships::game::{BatchHunter, Deal, Scores};
use crate::battleships::hunters::Fault;
use crate::battleships::hunters::density::{Density, PlainMap};
use crate::battleships::referee::Referee;
use crate::simd::vectorized;
use crate::stop::Stop;

pub(super) fn with_plain_map(rules: &Rules) -> Box<dyn BatchHunter> {
    Box::new(OpeningBook::new(Density::new(rules, PlainMap::new(rules))))
}

pub(super) fn with_byte_map<S: Simd>(simd: S, rules: &Rules) -> Box<dyn BatchHunter> {
    Box::new(Vectorized(simd, OpeningBook::new(Density::new(rules, ByteMap::new(simd, rules)))))
}

/// The game loop itself, compiled for a back end's instructions.
struct Vectorized<S, H>(S, H);

impl<S: Simd, H: BatchHunter> BatchHunter for Vectorized<S, H> {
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
