//! Estimating the odds without bias, where there are too many layouts to go through.
//!
//! Each step of a [`Draft`] is taken at random, and the layout is weighted by one over its chance
//! (importance sampling). Two things then cut the noise, and neither moves an expectation:
//!
//! - A ship's weight is shared among all the places that the other ships leave it.
//! - From sample to sample, each step's random number advances by an irrational stride, so the
//!   choices are spread evenly. Its start is uniform, and so each sample's numbers are.

use fearless_simd::Simd;

use super::draft::{Builder, Draft, MOST_SHIPS, Placed};
use super::position::LENGTHS;
use super::{Board, Odds, Position};
use crate::rng::{Rng, Stream};

/// The fractions of the square roots of the first primes, in 64 bits.
const STRIDES: [u64; MOST_SHIPS] = {
    let primes: [u128; MOST_SHIPS] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53];
    let (mut strides, mut at) = ([0; MOST_SHIPS], 0);
    while at < MOST_SHIPS {
        strides[at] = ((primes[at] << 120).isqrt() << 4) as u64;
        at += 1;
    }
    strides
};

pub(super) struct Sampler<'a> {
    builder: Builder<'a>,
    /// By length: how readily such a ship is tried on a hit. One with little room elsewhere is
    /// the likelier to be there.
    eagerness: [usize; LENGTHS],
    /// For each step, a fraction of 2^64.
    numbers: [u64; MOST_SHIPS],
    /// The ships of the last sample, each with its claim.
    placed: [(Placed, Board); MOST_SHIPS],
    ships: usize,
}

/// A layout that was drawn. Its ships are in [`Sampler::placed`].
pub(super) struct Sample {
    /// Its expectation is the number of layouts.
    pub weight: f32,
    /// The places that the last ship had to choose from, if that was in free water.
    pub last_choices: usize,
    /// The cells that the wrecks left.
    sea: Board,
}

impl<'a> Sampler<'a> {
    #[inline(always)]
    pub fn new(position: &'a Position, salt: u64) -> Self {
        let mut rng = Rng::new(position.fingerprint(), Stream::Sampler, salt);
        let mut eagerness = [0; LENGTHS];
        for length in position.lengths() {
            eagerness[length] =
                1024 / (1 + total(Position::bows_within(position.possible, length)));
        }
        Self {
            builder: Builder::new(position),
            eagerness,
            numbers: std::array::from_fn(|_| rng.word()),
            placed: [(Placed::default(), Board::EMPTY); MOST_SHIPS],
            ships: 0,
        }
    }

    /// A number below `choices` for this step, unless there are none.
    #[inline(always)]
    fn choose(&self, step: usize, choices: usize) -> Option<usize> {
        (choices > 0).then_some(
            ((u128::from(self.numbers[step % MOST_SHIPS]) * choices as u128) >> 64) as usize,
        )
    }

    #[inline(always)]
    fn place(&mut self, draft: &mut Draft, length: usize, bows: [Board; 2], rank: usize) {
        let axis = usize::from(rank >= bows[0].count());
        let ship = Placed { length, axis, bow: bows[axis].nth(rank - axis * bows[0].count()) };
        self.placed[self.ships] = (ship, self.builder.place(draft, ship));
        self.ships += 1;
    }

    /// `None` at a dead end, which is a sample of weight 0.
    #[inline(always)]
    pub fn draw(&mut self) -> Option<Sample> {
        self.numbers
            .iter_mut()
            .zip(STRIDES)
            .for_each(|(number, stride)| *number = number.wrapping_add(stride));
        let (position, mut draft, mut weight) = (self.builder.position, self.builder.empty(), 1.0);
        for (wreck, lines) in position.wrecks.iter().enumerate() {
            draft = draft.with_wreck(
                lines[self.choose(MOST_SHIPS - 1 - wreck % MOST_SHIPS, lines.len())?],
            )?;
            weight *= lines.len() as f32;
        }
        let (sea, mut last_choices) = (draft.free, 1);
        self.ships = 0;
        while let Some(hit) = draft.uncovered.first() {
            weight *= self.cover(&mut draft, hit)?;
        }
        for length in position.lengths().rev() {
            while draft.left[length] > 0 {
                let bows = Position::bows_within(draft.free, length);
                last_choices = total(bows);
                // Ships of one length come in any order, which would count each layout n! times.
                weight *= last_choices as f32 / f32::from(draft.left[length]);
                self.place(&mut draft, length, bows, self.choose(self.ships, last_choices)?);
            }
        }
        Some(Sample { weight, last_choices, sea })
    }

    /// Puts some ship on this hit, and returns one over the chance of that choice.
    #[inline(always)]
    fn cover(&mut self, draft: &mut Draft, hit: usize) -> Option<f32> {
        let (mut options, mut all) = ([([Board::EMPTY; 2], 0); LENGTHS], 0);
        for length in self.builder.position.lengths().filter(|&length| draft.left[length] > 0) {
            let bows = self.builder.covering(draft.free, length, [hit; 2]);
            options[length] = (bows, self.eagerness[length] * usize::from(draft.left[length]));
            all += total(bows) * options[length].1;
        }
        let mut rank = self.choose(self.ships, all)?;
        for (length, &(bows, each)) in options.iter().enumerate() {
            if rank < total(bows) * each {
                self.place(draft, length, bows, rank / each);
                return Some(all as f32 / each as f32);
            }
            rank -= total(bows) * each;
        }
        None
    }

    /// Adds the last sample to `odds`.
    #[inline(always)]
    pub fn share_out<S: Simd>(&self, simd: S, sample: &Sample, odds: &mut Odds) {
        let ships = &self.placed[..self.ships];
        // The cells that at least one ship claims, and those that two do.
        let (mut once, mut twice) = (Board::EMPTY, Board::EMPTY);
        for &(_, claim) in ships {
            twice |= once & claim;
            once |= claim;
        }
        for &(ship, claim) in ships {
            let free = sample.sea - ((once - claim) | twice);
            // No open hit of another ship lies in a claim.
            let hits = claim & self.builder.position.open;
            let bows = match hits.first() {
                Some(first) => self.builder.covering(
                    free,
                    ship.length,
                    [first, hits.joined().ilog2() as usize],
                ),
                None => Position::bows_within(free, ship.length),
            };
            odds.add(simd, ship.length, bows, sample.weight / total(bows) as f32);
        }
        odds.layouts += sample.weight;
    }
}

#[inline(always)]
fn total([across, down]: [Board; 2]) -> usize {
    across.count() + down.count()
}
