//! A volley in each of the two random orders of [`order`](crate::battleships::hunters::order).

use std::marker::PhantomData;

use fearless_simd::{i16x16, prelude::*};

use crate::battleships::bitboard::{Bitboard, SmallBoard, SquareSet, Words};
use crate::battleships::geometry::{Hull, Square};
use crate::battleships::hunters::order::{KEYED_SQUARES, SQUARE_BITS, salt_of};
use crate::battleships::kernels::keys::random_bits;
use crate::battleships::knowledge::Knowledge;
use crate::battleships::referee::Referee;
use crate::rng::{Rng, Stream};
use crate::simd::{Vector, list_bits};

/// The random order in which one game searches.
pub(super) trait Search: Default {
    type Set: SquareSet;

    fn begin<S: Simd>(&mut self, simd: S, fleet: &[Hull], seed: u32);

    /// Fires the misses of a search of `area`, and returns the shot that will hit, if any does.
    fn fire_volley<S: Simd>(
        &mut self,
        simd: S,
        area: &Self::Set,
        list: &mut List,
        known: &mut Knowledge<Self::Set>,
        referee: &Referee,
    ) -> Option<Square>;
}

/// The search of a small board. A volley is all squares with a lower key than any ship has.
#[derive(Default)]
#[repr(align(32))]
pub(super) struct KeyedSearch {
    keys: [[i16; 16]; KEYED_SQUARES.div_ceil(16)],
    /// What turns the low bits of a key into its square.
    scramble: i16,
    ships: SmallBoard,
}

impl Search for KeyedSearch {
    type Set = SmallBoard;

    #[inline(always)]
    fn begin<S: Simd>(&mut self, simd: S, fleet: &[Hull], seed: u32) {
        let salt = salt_of(seed);
        (self.ships, self.scramble) = (SmallBoard::hulls(fleet), salt[0] as i16 & SQUARE_BITS);
        let salt = [Vector::splat(simd, salt[0]), Vector::splat(simd, salt[1])];
        let mut pairs = Vector::from_fn(simd, |lane| lane as u32);
        let mut squares = Vector::from_fn(simd, |lane| lane as i16);
        for keys in &mut self.keys {
            let random = random_bits(salt, pairs).cast::<i16>();
            (random & !SQUARE_BITS | squares ^ self.scramble).store(keys);
            (pairs, squares) = (pairs + 8, squares + 16);
        }
    }

    #[inline(always)]
    fn fire_volley<S: Simd>(
        &mut self,
        simd: S,
        &area: &SmallBoard,
        _: &mut List,
        known: &mut Knowledge<SmallBoard>,
        _: &Referee,
    ) -> Option<Square> {
        let ships = area & self.ships;
        if ships.is_empty() {
            known.hear_distant_misses(&area);
            return None;
        }
        let (bits, last) = (i16x16::from_fn(simd, |lane| 1 << lane), i16x16::splat(simd, i16::MAX));
        let mut lowest = last;
        for (at, keys) in self.keys.iter().enumerate() {
            let is_water = (bits & (ships.0[at / 4] >> (at % 4 * 16)) as i16).simd_eq(0);
            lowest = lowest.min(is_water.select(last, i16x16::load_array_ref(simd, keys)));
        }
        let (lowest, mut earlier) = (lowest.reduce_min(), 0);
        for (at, two) in self.keys.chunks(2).enumerate() {
            let first = i16x16::load_array(simd, two[0]).simd_lt(lowest);
            let second = i16x16::load_array(simd, two[two.len() - 1]).simd_lt(lowest);
            earlier |= u128::from(first.narrow(second).to_bitmask()) << (32 * at);
        }
        known.hear_distant_misses(&(area & SmallBoard::from_bits(earlier)));
        Some(Square::new(((lowest ^ self.scramble) & SQUARE_BITS) as usize))
    }
}

/// More squares than any board has. It is a power of two, so a remainder spares a bounds check.
const MOST_SQUARES: usize = 1 << 14;

/// Scratch space for the squares of an area, and eight more.
pub(super) type List = [u16; MOST_SQUARES + 8];

/// The search of a large board. A volley is one tight loop of a Fisher-Yates shuffle.
pub(super) struct ShuffledSearch<W>(Rng, PhantomData<W>);

impl<W> Default for ShuffledSearch<W> {
    fn default() -> Self {
        Self(Rng::new(0, Stream::Hunter, 0), PhantomData)
    }
}

impl<W: Words> Search for ShuffledSearch<W> {
    type Set = Bitboard<W>;

    #[inline(always)]
    fn begin<S: Simd>(&mut self, _: S, _: &[Hull], seed: u32) {
        self.0 = Rng::new(seed.into(), Stream::Hunter, 0);
    }

    #[inline(always)]
    fn fire_volley<S: Simd>(
        &mut self,
        _: S,
        area: &Self::Set,
        list: &mut List,
        known: &mut Knowledge<Self::Set>,
        referee: &Referee,
    ) -> Option<Square> {
        let (mut listed, words) = (0, known.grid.table_length().div_ceil(64));
        for (at, &word) in area.words()[..words].iter().enumerate() {
            listed = list_bits(word, 64 * at, list, listed);
        }
        // A copy of the generator can stay in registers.
        let (mut rng, mut hit) = (self.0.clone(), None);
        for last in (0..listed).rev() {
            let drawn = rng.below(last + 1) % MOST_SQUARES;
            let square = Square::new(list[drawn].into());
            if !referee.misses(square) {
                hit = Some(square);
                break;
            }
            list[drawn] = list[last % MOST_SQUARES];
            known.hear_distant_miss(square);
        }
        self.0 = rng;
        hit
    }
}
