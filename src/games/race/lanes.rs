//! A block of games, all lanes at once. Lanes are bytes, or wider where the rules need it.
//!
//! ```text
//! until the collector has all its games:
//!     for each round of a stretch:
//!         deal four rows of dice
//!         play them, restarting finished games     (the race's kernel: no branch)
//!         note which lanes finished, and the scores
//!     let the collector read the notes
//! ```

use fearless_simd::{prelude::*, u8x64, u16x32, u32x16};

use super::collect::Collector;
use super::tape::{Row, Tape};
use super::{LANES, ROUND, Race};
use crate::engine::Stop;
use crate::rng::Rng;
use crate::simd::{Backend, with_simd};

/// The rounds that are played between two visits of the collector.
pub(super) const STRETCH: usize = 16;

/// A vector of unsigned lanes.
pub(crate) trait Lane<S: Simd>: SimdInt<S, Element: Into<u32>> {
    const MAX: u32;

    fn all(simd: S, value: u32) -> Self;

    /// The `part`-th vector's worth of a row of dice.
    fn from_row(simd: S, row: &Row, part: usize) -> Self;

    /// The lanes as bytes, if that is what they are.
    fn as_bytes(&self) -> Option<u8x64<S>>;
}

macro_rules! lane {
    ($vector:ident of $element:ty) => {
        impl<S: Simd> Lane<S> for $vector<S> {
            const MAX: u32 = <$element>::MAX as u32;

            #[inline(always)]
            fn all(simd: S, value: u32) -> Self {
                Self::splat(simd, value as $element)
            }

            #[inline(always)]
            fn from_row(simd: S, row: &Row, part: usize) -> Self {
                Self::from_fn(simd, |lane| row.0[part * Self::LEN + lane].into())
            }

            #[inline(always)]
            fn as_bytes(&self) -> Option<u8x64<S>> {
                (Self::LEN == LANES).then_some(self.to_bytes())
            }
        }
    };
}
lane!(u8x64 of u8);
lane!(u16x32 of u16);
lane!(u32x16 of u32);

/// The lanes whose die is neither a blank nor a six.
#[inline(always)]
pub(crate) fn ends_turn<S: Simd, V: Lane<S>>(die: V) -> V::Mask {
    // Adding this carries a six, and only a six, over the top of the signed range.
    let lift = V::all(die.token(), V::MAX / 2 - 5);
    let ends = (die + lift).cast_signed().simd_gt(lift.cast_signed());
    V::Mask::from_vector(ends.to_vector().bitcast())
}

pub(super) fn fits_bytes(race: &impl Race) -> bool {
    race.largest_value() < u8::MAX.into()
}

/// Plays until the collector is done or `stop` is raised. The scalar back end plays nothing here.
pub(super) fn play(
    race: &impl Race,
    backend: Backend,
    rng: Rng,
    collector: &mut impl Collector,
    stop: &Stop,
) {
    if fits_bytes(race) {
        with_simd!(backend, simd => play_in::<_, u8x64<_>, 1>(simd, race, rng, collector, stop), else {});
    } else if race.largest_value() < u16::MAX.into() {
        with_simd!(backend, simd => play_in::<_, u16x32<_>, 2>(simd, race, rng, collector, stop), else {});
    } else {
        with_simd!(backend, simd => play_in::<_, u32x16<_>, 4>(simd, race, rng, collector, stop), else {});
    }
}

/// `PARTS` vectors of type `V` make up the 64 lanes.
#[inline(always)]
fn play_in<S: Simd, V: Lane<S>, const PARTS: usize>(
    simd: S,
    race: &impl Race,
    rng: Rng,
    collector: &mut impl Collector,
    stop: &Stop,
) {
    let zero = V::all(simd, 0);
    let mut tape = Tape::new(simd, rng);
    let mut games = [race.start::<S, V>(simd); PARTS];
    let mut dice = [[Row([0; LANES]); ROUND]; STRETCH];
    let mut notes = [(0, [zero; PARTS]); STRETCH];
    while !collector.is_done() && !stop.requested() {
        for row in dice.as_flattened_mut() {
            *row = tape.next_row();
        }
        for (rows, (finished, scores)) in dice.iter().zip(&mut notes) {
            *finished = 0;
            for part in 0..PARTS {
                let mut round = [zero; ROUND];
                for (die, row) in round.iter_mut().zip(rows) {
                    *die = V::from_row(simd, row, part);
                }
                let (over, score) = race.round(&mut games[part], &round);
                *finished |= over.to_bitmask() << (part * V::LEN);
                scores[part] = score;
            }
        }
        collector.read(&notes);
    }
}
