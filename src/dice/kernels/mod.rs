//! Blocks of games with all their lanes at once: the fast twin of [`super::block`]. Lanes are bytes,
//! or wider where the rules need it, and masks stand in for branches.
//!
//! ```text
//! until all the games that are wanted have finished:
//!     deal the dice for a stretch of 16 rounds
//!     for each round:
//!         play its four rows, restarting finished games
//!         note the scores of the lanes that finished
//!     read the notes, either to count the scores or to list them in the order of the games
//! ```
//!
//! A block's generators fill 32 bytes, so with vectors of 64 two blocks are played side by side.

mod counts;
mod in_order;
mod lanes;
pub(super) mod ludo;
mod pix;
mod stream;

use counts::Counts;
pub(super) use counts::ScoreCounts;
use in_order::InOrder;
pub(super) use lanes::LaneRace;
use lanes::Lanes;

use crate::rng::Rng;
use crate::simd::{Backend, Element, Isa, with_isa};
use crate::stop::Stop;

/// A block's generator, and how many of its first games are wanted.
pub(super) type Block = (Rng, usize);

/// How many blocks the other functions here take at once.
pub(super) fn blocks_at_once(race: &impl LaneRace, backend: Backend) -> usize {
    fn of<I: Isa>(_: I) -> usize {
        I::BYTES / 32
    }
    if fits_bytes(race) { with_isa!(backend, Avx512, isa => of(isa), else 1) } else { 1 }
}

fn fits_bytes(race: &impl LaneRace) -> bool {
    race.largest_value() < u8::MAX.into()
}

/// The scores of the games of each block. `None` if it is stopped, or if the back end has no vectors.
pub(super) fn scores(
    race: &impl LaneRace,
    backend: Backend,
    blocks: &[Block],
    stop: &Stop,
) -> Option<Vec<Vec<u32>>> {
    fn in_lanes<I: Isa, E: Element>(
        isa: I,
        race: &impl LaneRace,
        blocks: &[Block],
        stop: &Stop,
    ) -> Option<Vec<Vec<u32>>> {
        let mut lanes = Lanes::<I, E, _>::new(isa, race, blocks);
        let mut all: Vec<_> = blocks.iter().map(|&(_, games)| InOrder::new(games)).collect();
        while !all.iter().all(InOrder::is_done) && !stop.is_requested() {
            let notes = lanes.play_stretch();
            all.iter_mut().enumerate().for_each(|(block, in_order)| in_order.read(notes, block));
        }
        all.into_iter().map(InOrder::into_scores).collect()
    }
    if fits_bytes(race) {
        return with_isa!(backend, Sse42 | Avx2 | Avx512, isa => in_lanes::<_, u8>(isa, race, blocks, stop), else None);
    }
    with_isa!(backend, Sse42 | Avx2, isa => match race.largest_value() < u16::MAX.into() {
        true => in_lanes::<_, u16>(isa, race, blocks, stop),
        false => in_lanes::<_, u32>(isa, race, blocks, stop),
    }, else None)
}

/// How many games of the blocks had each score. It is also `None` if a byte cannot hold the rules or
/// some game's score. `expected` says which scores are common, and changes only the speed.
pub(super) fn counts(
    race: &impl LaneRace,
    backend: Backend,
    blocks: &[Block],
    expected: &ScoreCounts,
    stop: &Stop,
) -> Option<ScoreCounts> {
    fits_bytes(race).then_some(())?;
    with_isa!(backend, Sse42 | Avx2 | Avx512, isa => {
        let (mut lanes, mut counts) = (Lanes::new(isa, race, blocks), Counts::new(isa, blocks, expected));
        while !counts.is_done() {
            let notes = lanes.play_stretch();
            if notes.has_carried() || stop.is_requested() {
                return None;
            }
            counts.read(notes);
        }
        Some(counts.total())
    }, else None)
}
