//! The random order of a search. A small board orders its squares by random keys, and a large one
//! shuffles them. The choice decides which games a seed gives, so it may not change.

use crate::battleships::bitboard::{Bitboard, SquareSet};
use crate::battleships::geometry::{Grid, SMALL_SIDE, SMALL_STRIDE, Square};
use crate::rng::{Rng, Stream, hash};

/// A Fisher-Yates shuffle that is made only as far as it is drawn.
pub(super) struct Shuffle {
    rng: Rng,
    /// The squares that are not drawn yet.
    pub left: Vec<Square>,
}

impl Shuffle {
    pub fn new() -> Self {
        Self { rng: Rng::new(0, Stream::Hunter, 0), left: Vec::new() }
    }

    /// Empties the shuffle for a new game.
    #[inline]
    pub fn begin(&mut self, seed: u32) {
        self.rng = Rng::new(seed.into(), Stream::Hunter, 0);
        self.left.clear();
    }

    #[inline]
    pub fn draw(&mut self) -> Option<Square> {
        let left = self.left.len();
        (left > 0).then(|| self.left.swap_remove(self.rng.below(left)))
    }
}

/// Gives the squares that it is filled with in a random order, each once.
pub(super) enum Order {
    /// Each square has a random *key* for the whole game, and lower keys come first. A kernel can
    /// then find all squares before a given one with a few vector comparisons.
    Keyed {
        /// All squares, the highest key first.
        all: Vec<Square>,
        left: Vec<Square>,
    },
    Shuffled(Shuffle),
}

impl Order {
    pub fn new(grid: Grid) -> Self {
        match grid.is_small() {
            true => Self::Keyed { all: grid.squares().collect(), left: Vec::new() },
            false => Self::Shuffled(Shuffle::new()),
        }
    }

    /// Empties the order for a new game.
    pub fn begin(&mut self, seed: u32) {
        self.clear();
        match self {
            Self::Keyed { all, .. } => {
                let salt = salt_of(seed);
                all.sort_by_cached_key(|&square| !key(salt, square));
            }
            Self::Shuffled(shuffle) => shuffle.begin(seed),
        }
    }

    /// Adds these squares to an empty order.
    pub fn fill(&mut self, squares: &Bitboard) {
        match self {
            Self::Keyed { all, left } => {
                left.extend(all.iter().filter(|&&at| squares.contains(at)))
            }
            Self::Shuffled(shuffle) => shuffle.left.extend(squares.squares()),
        }
    }

    pub fn draw(&mut self) -> Option<Square> {
        match self {
            Self::Keyed { left, .. } => left.pop(),
            Self::Shuffled(shuffle) => shuffle.draw(),
        }
    }

    pub fn clear(&mut self) {
        let (Self::Keyed { left, .. } | Self::Shuffled(Shuffle { left, .. })) = self;
        left.clear();
    }
}

/// The number of squares that get a key, the padding included.
pub(in crate::battleships) const KEYED_SQUARES: usize = SMALL_SIDE * SMALL_STRIDE;
/// The low bits of a key are its square, scrambled, so no two keys are equal. That is fair to any
/// two squares, but not quite to three that share the nine other bits.
pub(in crate::battleships) const SQUARE_BITS: i16 = 127;
/// The multipliers of the hash in [`key`].
pub(in crate::battleships) const MIXERS: [u32; 3] = [0x9e37_79b9, 0x85eb_ca6b, 0xc2b2_ae35];

/// The salt of a game's keys. The low bits of its first word also scramble the squares.
#[inline]
pub(in crate::battleships) fn salt_of(seed: u32) -> [u32; 2] {
    let salt = hash(seed.into(), Stream::Hunter, 0);
    [salt as u32, (salt >> 32) as u32]
}

/// The key of a square. One hash gives sixteen bits to each of two neighbours. It is the finaliser
/// of MurmurHash3 with a salt, because a generator would take longer just to seed.
fn key(salt: [u32; 2], square: Square) -> i16 {
    let index = square.index() as u32;
    let word = (index / 2).wrapping_mul(MIXERS[0]).wrapping_add(salt[0]);
    let word = (word ^ word >> 16).wrapping_mul(MIXERS[1]).wrapping_add(salt[1]);
    let word = (word ^ word >> 13).wrapping_mul(MIXERS[2]);
    let random = ((word ^ word >> 16) >> (index % 2 * 16)) as i16;
    random & !SQUARE_BITS | (index ^ salt[0]) as i16 & SQUARE_BITS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn by_random_keys_every_square_is_as_likely_to_follow_any_other() {
        let (mut keys, squares) = (Order::new(Grid::SMALL), Grid::SMALL.squares());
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
