//! Counts the scores of some blocks' first games, without finding out which game had which.
//!
//! A table costs a load and a store for each game. So the common scores, those in a *window* of 30, are
//! counted in vectors: each becomes one bit of a byte, and the bits are summed in place by carry-save
//! adders (a positional population count, after Harley and Seal).

use super::Block;
use super::lanes::{Notes, STRETCH};
use crate::dice::LANES;
use crate::simd::{Isa, Vector, set_bits, vectorized};

/// By score.
pub(in crate::dice) type ScoreCounts = [u32; 256];

/// The scores that one byte shuffle tells apart. Its sixteenth entry is for all others.
const GROUP: usize = 15;
const GROUPS: usize = 2;
const WINDOW: usize = GROUPS * GROUP;
/// A bit for each of a group's first eight scores, and one for each of the other seven.
const BIT_OF_SCORE: [[u8; 16]; 2] = [
    [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 0],
];

/// Which games of a block are still to be counted.
struct Remaining {
    /// The lanes whose present game is one of them.
    wanted: u64,
    unstarted: u32,
}

impl Remaining {
    /// Gives these lanes the next games, lowest lane first, while there are any.
    #[inline(always)]
    fn restart(&mut self, lanes: u64) {
        if lanes.count_ones() > self.unstarted {
            self.wanted ^= (0..self.unstarted).fold(lanes, |idle, _| idle & (idle - 1));
        }
        self.unstarted = self.unstarted.saturating_sub(lanes.count_ones());
    }
}

pub(super) struct Counts<I: Isa> {
    blocks: Vec<Remaining>,
    /// The games that were counted one by one.
    table: ScoreCounts,
    /// The lowest score of the window, unless none would hold nearly all games.
    window: Option<u8>,
    /// By group of the window, and by table of [`BIT_OF_SCORE`].
    counters: [[BitCounter<I>; 2]; GROUPS],
    /// All scores of the lanes that had one outside the window. Only those are read from it.
    outliers: ScoreCounts,
}

impl<I: Isa> Counts<I> {
    pub fn new(isa: I, blocks: &[Block], expected: &ScoreCounts) -> Self {
        let remaining = |&(_, games): &Block| Remaining {
            wanted: u64::MAX >> LANES.saturating_sub(games),
            unstarted: games.saturating_sub(LANES) as u32,
        };
        let sum = |counts: &[u32]| counts.iter().map(|&count| u64::from(count)).sum::<u64>();
        let best = expected[..usize::from(u8::MAX)].windows(WINDOW).map(sum).zip(0..).max();
        let is_worth_it = |&(games, _): &(u64, u8)| 20 * games > 19 * sum(expected);
        Self {
            blocks: blocks.iter().map(remaining).collect(),
            table: [0; 256],
            window: best
                .filter(is_worth_it)
                .filter(|_| 32 * blocks.len() == I::BYTES)
                .map(|best| best.1),
            counters: [[BitCounter::new(isa); 2]; GROUPS],
            outliers: [0; 256],
        }
    }

    pub fn is_done(&self) -> bool {
        self.blocks.iter().all(|block| block.wanted == 0)
    }

    pub fn read(&mut self, notes: &Notes<I, u8>) {
        let wants_all = self.blocks.iter().all(|block| block.unstarted as usize >= LANES * STRETCH);
        match self.window {
            Some(lowest) if wants_all => self.count_in_vectors(notes, lowest),
            _ => self.count_one_by_one(notes),
        }
    }

    #[inline(never)]
    fn count_one_by_one(&mut self, notes: &Notes<I, u8>) {
        vectorized!(notes.isa, {
            for (block, remaining) in self.blocks.iter_mut().enumerate() {
                for scores in &notes.scores {
                    let lanes = notes.finished(scores, block) & remaining.wanted;
                    for lane in set_bits(lanes) {
                        self.table[usize::from(scores.lane(block, lane))] += 1;
                    }
                    remaining.restart(lanes);
                }
            }
        });
    }

    #[inline(never)]
    fn count_in_vectors(&mut self, notes: &Notes<I, u8>, lowest: u8) {
        vectorized!(notes.isa, {
            let (isa, mut idle, mut outlying) =
                (notes.isa, Vector::<I, u8>::zero(notes.isa), [0; 2]);
            for (half, outlying) in outlying.iter_mut().enumerate() {
                let (mut least, mut most) = (Vector::splat(isa, u8::MAX), Vector::zero(isa));
                for scores in &notes.scores {
                    let scores = Vector::load(isa, &scores.0[half]);
                    idle = idle.plus_one_where(scores.equals(u8::MAX));
                    // One more wraps an unfinished lane around to 0.
                    (least, most) = (least.min(scores), most.max(scores + 1));
                }
                *outlying = (least.is_below(lowest) | most.exceeds(lowest + WINDOW as u8)).bits();
                for (group, counters) in self.counters.iter_mut().enumerate() {
                    let first = Vector::splat(isa, lowest + (group * GROUP) as u8);
                    for (counter, bit_of_score) in counters.iter_mut().zip(BIT_OF_SCORE) {
                        counter.add_sixteen(
                            #[inline(always)]
                            |round| {
                                let scores = Vector::load(isa, &notes.scores[round].0[half]);
                                (scores - first).min(GROUP as u8).look_up(bit_of_score)
                            },
                        );
                    }
                }
            }
            for (block, idle) in self.blocks.iter_mut().zip(idle.to_array().as_chunks::<32>().0) {
                block.unstarted -= (LANES * STRETCH) as u32
                    - idle.iter().map(|&rounds| u32::from(rounds)).sum::<u32>();
            }
            for (half, outlying) in outlying.into_iter().enumerate() {
                for lane in set_bits(outlying) {
                    notes
                        .scores
                        .iter()
                        .for_each(|scores| self.outliers[usize::from(scores.0[half][lane])] += 1);
                }
            }
        });
    }

    pub fn total(mut self) -> ScoreCounts {
        self.outliers[usize::from(u8::MAX)] = 0;
        if let Some(lowest) = self.window {
            for (scores, [low, high]) in
                self.outliers[lowest.into()..].chunks_mut(GROUP).zip(self.counters)
            {
                scores.copy_from_slice(&[low.totals(), high.totals()].as_flattened()[..GROUP]);
            }
        }
        std::array::from_fn(|score| self.table[score] + self.outliers[score])
    }
}

/// Counts how often each of the eight bits is set in the bytes that are added.
#[derive(Clone, Copy)]
struct BitCounter<I: Isa> {
    /// For each bit of each byte, the binary digits of its count modulo 16.
    digits: [Vector<I, u8>; 4],
    /// By bit, the sixteens that were carried out of those.
    sixteens: [u32; 8],
}

impl<I: Isa> BitCounter<I> {
    fn new(isa: I) -> Self {
        Self { digits: [Vector::zero(isa); 4], sixteens: [0; 8] }
    }

    #[inline(always)]
    fn add_sixteen(&mut self, bytes: impl Fn(usize) -> Vector<I, u8>) {
        let [mut ones, mut twos, mut fours, mut eights] = self.digits;
        let mut carries = [ones; 4];
        for (quarter, carry) in carries.iter_mut().enumerate() {
            let first = add_into(&mut ones, bytes(4 * quarter), bytes(4 * quarter + 1));
            let second = add_into(&mut ones, bytes(4 * quarter + 2), bytes(4 * quarter + 3));
            *carry = add_into(&mut twos, first, second);
        }
        let first = add_into(&mut fours, carries[0], carries[1]);
        let second = add_into(&mut fours, carries[2], carries[3]);
        let carry = add_into(&mut eights, first, second);
        self.digits = [ones, twos, fours, eights];
        for (bit, sixteens) in (0..).zip(&mut self.sixteens) {
            *sixteens += count_bit(carry, bit);
        }
    }

    fn totals(&self) -> [u32; 8] {
        let (mut totals, isa) = (self.sixteens, self.digits[0].isa);
        vectorized!(isa, {
            for &digit in self.digits.iter().rev() {
                for (bit, total) in (0..).zip(&mut totals) {
                    *total = 2 * *total + count_bit(digit, bit);
                }
            }
        });
        totals
    }
}

/// A full adder for each bit. It leaves the sum in `digit`, and returns the carry.
#[inline(always)]
fn add_into<I: Isa>(
    digit: &mut Vector<I, u8>,
    a: Vector<I, u8>,
    b: Vector<I, u8>,
) -> Vector<I, u8> {
    let carry = a & b | (a ^ b) & *digit;
    *digit ^= a ^ b;
    carry
}

#[inline(always)]
fn count_bit<I: Isa>(bytes: Vector<I, u8>, bit: u32) -> u32 {
    (bytes.cast::<u16>() << (7 - bit)).cast::<i8>().is_below(0).bits().count_ones()
}
