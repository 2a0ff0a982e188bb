//! Squares in a random order, in two ways. Which serves which board is part of what a seed means.

use crate::battleships::bitboard::{Bitboard, SquareSet};
use crate::battleships::geometry::{Grid, SMALL_SIDE, SMALL_STRIDE, Square};
use crate::rng::{Rng, Stream, hash};

/// Gives the squares that it is filled with in a random order, each once.
pub(in crate::battleships) trait Order {
    /// Empties it, for a new game.
    fn begin(&mut self, seed: u32);

    /// Adds these squares to an empty order.
    fn fill(&mut self, squares: &Bitboard);

    fn draw(&mut self) -> Option<Square>;

    fn clear(&mut self);
}

/// A Fisher-Yates shuffle, made only as far as it is drawn.
pub(in crate::battleships) struct Shuffle {
    rng: Rng,
    left: Vec<Square>,
}

impl Default for Shuffle {
    fn default() -> Self {
        Self { rng: Rng::new(0, Stream::Hunter, 0), left: Vec::new() }
    }
}

impl Shuffle {
    /// Takes the squares that `other` has left, which is quicker than listing them again.
    pub fn fill_like(&mut self, other: &Self) {
        self.left.clone_from(&other.left);
    }
}

impl Order for Shuffle {
    #[inline]
    fn begin(&mut self, seed: u32) {
        self.rng = Rng::new(seed.into(), Stream::Hunter, 0);
        self.left.clear();
    }

    #[inline]
    fn fill(&mut self, squares: &Bitboard) {
        squares.append_to(&mut self.left);
    }

    #[inline]
    fn draw(&mut self) -> Option<Square> {
        let left = self.left.len();
        (left > 0).then(|| self.left.swap_remove(self.rng.below(left)))
    }

    #[inline]
    fn clear(&mut self) {
        self.left.clear();
    }
}

/// For a small board: each square gets a random *key* for the whole game, and lower keys come
/// first. A kernel can then find all squares before a given one with a few vector comparisons.
#[derive(Default)]
pub(in crate::battleships) struct RandomKeys {
    /// All squares, the highest key first.
    sorted: Vec<(i16, Square)>,
    left: Vec<Square>,
}

/// The squares that get a key.
pub(in crate::battleships) const KEYED_SQUARES: usize = SMALL_SIDE * SMALL_STRIDE;
/// The low bits of a key are its square, scrambled, so no two keys are equal. That is fair to any
/// two squares, but not quite to three that share the nine other bits.
pub(in crate::battleships) const SQUARE_BITS: i16 = 127;

/// What a game's keys are hashed with. The low bits of the first word scramble the squares.
#[inline]
pub(in crate::battleships) fn salt_of(seed: u32) -> [u32; 2] {
    let salt = hash(seed.into(), Stream::Hunter, 0);
    [salt as u32, (salt >> 32) as u32]
}

/// The multipliers of [`random_bits`].
pub(in crate::battleships) const MIXERS: [u32; 3] = [0x9e37_79b9, 0x85eb_ca6b, 0xc2b2_ae35];

/// Sixteen bits for each of the squares `2 * pair` and `2 * pair + 1`. This is the mixer of
/// MurmurHash3, salted: a generator would take longer just to seed.
fn random_bits(salt: [u32; 2], pair: u32) -> u32 {
    let word = pair.wrapping_mul(MIXERS[0]).wrapping_add(salt[0]);
    let word = (word ^ word >> 16).wrapping_mul(MIXERS[1]).wrapping_add(salt[1]);
    let word = (word ^ word >> 13).wrapping_mul(MIXERS[2]);
    word ^ word >> 16
}

impl Order for RandomKeys {
    fn begin(&mut self, seed: u32) {
        let salt = salt_of(seed);
        let keyed = |square: Square| {
            let index = square.index() as u32;
            let random = (random_bits(salt, index / 2) >> (index % 2 * 16)) as i16;
            (random & !SQUARE_BITS | (index ^ salt[0]) as i16 & SQUARE_BITS, square)
        };
        self.sorted.clear();
        self.sorted.extend(Grid::SMALL.squares().map(keyed));
        self.sorted.sort_unstable_by_key(|&(key, _)| !key);
        self.left.clear();
    }

    fn fill(&mut self, squares: &Bitboard) {
        let in_order = self.sorted.iter().map(|&(_, square)| square);
        self.left.extend(in_order.filter(|&square| squares.contains(square)));
    }

    fn draw(&mut self) -> Option<Square> {
        self.left.pop()
    }

    fn clear(&mut self) {
        self.left.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn by_random_keys_every_square_is_as_likely_to_follow_any_other() {
        let (mut keys, squares) = (RandomKeys::default(), Grid::SMALL.squares());
        let (mut follows, games) = (vec![[0.0; KEYED_SQUARES]; KEYED_SQUARES], 5000);
        for seed in 0..games {
            keys.begin(seed);
            keys.fill(&Bitboard::full(Grid::SMALL));
            let order: Vec<_> = std::iter::from_fn(|| keys.draw()).collect();
            order.windows(2).for_each(|pair| follows[pair[0].index()][pair[1]] += 1.0);
        }
        let expected = f64::from(games) / 100.0;
        let pairs = squares.clone().flat_map(|a| squares.clone().map(move |b| (a, b)));
        let excess =
            |(a, b): (Square, Square)| (follows[a.index()][b] - expected).powi(2) / expected;
        let chi_squared: f64 = pairs.filter(|(a, b)| a != b).map(excess).sum();
        // 9,900 pairs give about as much, give or take 140.
        assert!(chi_squared < 10_500.0, "{chi_squared}");
    }
}
