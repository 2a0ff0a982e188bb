//! A block of games with all its lanes at once: the fast twin of [`super::block`]. Lanes are bytes,
//! or wider where the rules need it, and masks stand in for branches.
//!
//! ```text
//! until the collector has all its games:
//!     deal the dice for a stretch of rounds
//!     for each round:
//!         play its four rows, restarting finished games
//!         note which lanes finished, and the scores
//!     let the collector read the notes
//! ```

mod ludo;
mod pix;

mod collect;

mod lane;

mod stream;

use collect::{Counts, InOrder};
use fearless_simd::{prelude::*, u8x64, u16x32, u32x16};
pub(super) use lane::Lane;
use stream::{DiceStream, Row};

use super::{LANES, ROUND, Race};
use crate::rng::Rng;
use crate::simd::{Backend, vectorized, with_simd};
use crate::stop::Stop;

/// The rounds that are played between two visits of the collector.
const STRETCH: usize = 16;

/// For each round of a stretch: a bit for each lane that finished a game, and the lanes' scores.
/// `PARTS` vectors of type `V` make up the 64 lanes.
type Notes<V, const PARTS: usize> = [(u64, [V; PARTS]); STRETCH];

/// A race that can be played in lanes.
pub(crate) trait LaneRace: Race + Clone {
    /// The state of a vector of games.
    type Games<V: Copy>: Copy;

    /// A lane must be able to hold more than this. A score that may outgrow it must saturate.
    fn largest_value(&self) -> u32;

    fn start<S: Simd, V: Lane<S>>(&self, simd: S) -> Self::Games<V>;

    /// Plays one round, in which a die of 0 is no roll, and starts the finished games afresh.
    /// Returns which those were, and their scores.
    fn round<S: Simd, V: Lane<S>>(
        &self,
        games: &mut Self::Games<V>,
        dice: &[V; ROUND],
    ) -> (V::Mask, V);
}

/// The scores of a block's first games. `None` if it is stopped, if the back end has no vectors,
/// or if a game was too long for its lane to count.
pub(super) fn scores(
    race: &impl LaneRace,
    backend: Backend,
    rng: Rng,
    games: usize,
    stop: &Stop,
) -> Option<Vec<u32>> {
    fn in_lanes<S: Simd, V: Lane<S>, const PARTS: usize>(
        mut lanes: Lanes<S, V, impl LaneRace, PARTS>,
        games: usize,
        stop: &Stop,
    ) -> Option<Vec<u32>> {
        let mut in_order = InOrder::new(games);
        while !in_order.is_done() && !stop.is_requested() {
            in_order.read(lanes.simd, lanes.play_stretch());
        }
        in_order.into_scores()
    }
    with_simd!(backend, simd => match race.largest_value() {
        ..255 => in_lanes::<_, u8x64<_>, 1>(Lanes::new(simd, race, rng), games, stop),
        255..65_535 => in_lanes::<_, u16x32<_>, 2>(Lanes::new(simd, race, rng), games, stop),
        _ => in_lanes::<_, u32x16<_>, 4>(Lanes::new(simd, race, rng), games, stop),
    }, else None)
}

/// How many of those games had each score. `None` also if the lanes cannot be bytes.
pub(super) fn counts(
    race: &impl LaneRace,
    backend: Backend,
    rng: Rng,
    games: usize,
    stop: &Stop,
) -> Option<[u32; 256]> {
    if race.largest_value() >= u8::MAX.into() {
        return None;
    }
    with_simd!(backend, simd => {
        let (mut lanes, mut counts) = (Lanes::new(simd, race, rng), Counts::new(games));
        while !counts.is_done() && !stop.is_requested() {
            counts.read(simd, lanes.play_stretch());
        }
        counts.into_counts()
    }, else None)
}

struct Lanes<'a, S: Simd, V: Copy, R: LaneRace, const PARTS: usize> {
    simd: S,
    race: &'a R,
    stream: DiceStream<S>,
    games: [R::Games<V>; PARTS],
    dice: [[Row; ROUND]; STRETCH],
    notes: Notes<V, PARTS>,
}

impl<'a, S: Simd, V: Lane<S>, R: LaneRace, const PARTS: usize> Lanes<'a, S, V, R, PARTS> {
    fn new(simd: S, race: &'a R, rng: Rng) -> Self {
        Self {
            simd,
            race,
            stream: DiceStream::new(simd, rng),
            games: [race.start::<S, V>(simd); PARTS],
            dice: [[Row([0; LANES]); ROUND]; STRETCH],
            notes: [(0, [V::all(simd, 0); PARTS]); STRETCH],
        }
    }

    #[inline(never)]
    fn play_stretch(&mut self) -> &Notes<V, PARTS> {
        self.stream.deal(self.dice.as_flattened_mut());
        vectorized!(self.simd, {
            self.notes.iter_mut().for_each(|(finished, _)| *finished = 0);
            for part in 0..PARTS {
                // Copies can stay in registers.
                let (race, mut games) = (self.race.clone(), self.games[part]);
                for (rows, (finished, scores)) in self.dice.iter().zip(&mut self.notes) {
                    let mut round = [V::all(self.simd, 0); ROUND];
                    for (die, row) in round.iter_mut().zip(rows) {
                        *die = V::from_row(self.simd, row, part);
                    }
                    let (over, score) = race.round(&mut games, &round);
                    *finished |= over.to_bitmask() << (part * V::LEN);
                    scores[part] = score;
                }
                self.games[part] = games;
            }
        });
        &self.notes
    }
}
