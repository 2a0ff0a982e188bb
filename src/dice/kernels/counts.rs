//! Counts the scores of some blocks' first games, without finding out which game had which.
//!
//! A table costs a load and a store for each game. So the scores are packed together, and the common
//! ones, those in a *window* of 30, are counted in vectors: each becomes one bit of a byte, and the bits
//! are summed in place by carry-save adders (a positional population count, after Harley and Seal).

use super::Block;
use super::lanes::{Notes, STRETCH};
use crate::dice::LANES;
use crate::simd::{Isa, Packed, Vector, WIDEST, set_bits, vectorized};

/// The number of games with each score.
pub(in crate::dice) type ScoreCounts = [u32; 256];

/// How many scores one byte shuffle tells apart. Its sixteenth entry is for all other scores.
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
    /// The lanes whose present game is to be counted.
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

/// How many scores are counted in vectors at a time.
const BUNCH: usize = 16 * WIDEST;

pub(super) struct Counts<I: Isa> {
    isa: I,
    blocks: Vec<Remaining>,
    /// Scores that are still to be counted, and those of them that lie outside the window.
    scores: Packed,
    outliers: Packed,
    /// The games that were counted one by one.
    table: ScoreCounts,
    /// The lowest score of the window, unless none would hold most games.
    window: Option<u8>,
    /// A counter for each group of the window and each table of [`BIT_OF_SCORE`].
    counters: [[BitCounter<I>; 2]; GROUPS],
}

impl<I: Isa> Counts<I> {
    /// The window is put where most of the `expected` scores lie.
    pub fn new(isa: I, blocks: &[Block], expected: &ScoreCounts) -> Self {
        let remaining = |&(_, games): &Block| Remaining {
            wanted: u64::MAX >> LANES.saturating_sub(games),
            unstarted: games.saturating_sub(LANES) as u32,
        };
        let mut below = [0; 257];
        (0..256).for_each(|score| below[score + 1] = below[score] + u64::from(expected[score]));
        let windows = below.windows(WINDOW + 1).map(|below| below[WINDOW] - below[0]);
        let best = windows.zip(0..u8::MAX - WINDOW as u8).max();
        Self {
            isa,
            blocks: blocks.iter().map(remaining).collect(),
            scores: Packed::new(),
            outliers: Packed::new(),
            table: [0; 256],
            window: best.filter(|best| 2 * best.0 > below[256]).map(|best| best.1),
            counters: [[BitCounter::new(isa); 2]; GROUPS],
        }
    }

    pub fn is_done(&self) -> bool {
        self.blocks.iter().all(|block| block.wanted == 0)
    }

    #[inline(never)]
    pub fn read(&mut self, notes: &Notes<I, u8>) {
        vectorized!(self.isa, {
            let wants_all = |block: &Remaining| block.unstarted as usize >= LANES * STRETCH;
            if 32 * self.blocks.len() == I::BYTES && self.blocks.iter().all(wants_all) {
                for half in 0..2 {
                    let rows = notes.scores.iter().map(|row| &row.0[half]);
                    let finished = self.scores.append(self.isa, rows, u8::MAX..=u8::MAX);
                    self.blocks
                        .iter_mut()
                        .zip(finished)
                        .for_each(|(block, games)| block.unstarted -= games);
                }
            } else {
                self.read_lane_by_lane(notes);
            }
        });
        if self.scores.bytes().len() >= Packed::CAPACITY / 2 {
            self.count_bunches();
        }
    }

    /// The slow way to read the notes. Near the end of a block, only some lanes are still wanted.
    #[inline(always)]
    fn read_lane_by_lane(&mut self, notes: &Notes<I, u8>) {
        for (block, remaining) in self.blocks.iter_mut().enumerate() {
            for scores in &notes.scores {
                let lanes = notes.finished(scores, block) & remaining.wanted;
                let scores = scores.of_block(block);
                set_bits(lanes).for_each(|lane| self.table[usize::from(scores[lane])] += 1);
                remaining.restart(lanes);
            }
        }
    }

    #[inline(never)]
    fn count_bunches(&mut self) {
        let (isa, bunches) = (self.isa, self.scores.bytes().as_chunks::<BUNCH>().0);
        let mut one_by_one = bunches.as_flattened();
        if let Some(lowest) = self.window {
            vectorized!(isa, {
                for (group, counters) in self.counters.iter_mut().enumerate() {
                    let first = Vector::splat(isa, lowest + (group * GROUP) as u8);
                    for sixteen in one_by_one.chunks_exact(16 * I::BYTES) {
                        let mut in_group = [first; 16];
                        for (offsets, scores) in
                            in_group.iter_mut().zip(sixteen.chunks_exact(I::BYTES))
                        {
                            *offsets = (Vector::load(isa, scores) - first).min(GROUP as u8);
                        }
                        counters[0].add_sixteen(&in_group, BIT_OF_SCORE[0]);
                        counters[1].add_sixteen(&in_group, BIT_OF_SCORE[1]);
                    }
                }
                self.outliers.remove_first(self.outliers.bytes().len());
                let window = lowest..=lowest + (WINDOW - 1) as u8;
                self.outliers.append(isa.wide(), one_by_one.as_chunks().0.iter(), window);
            });
            one_by_one = self.outliers.bytes();
        }
        one_by_one.iter().for_each(|&score| self.table[usize::from(score)] += 1);
        self.scores.remove_first(bunches.len() * BUNCH);
    }

    pub fn total(&mut self) -> ScoreCounts {
        self.count_bunches();
        let mut counts = self.table;
        self.scores.bytes().iter().for_each(|&score| counts[usize::from(score)] += 1);
        if let Some(lowest) = self.window {
            for (counts, [low, high]) in
                counts[lowest.into()..].chunks_mut(GROUP).zip(&self.counters)
            {
                let totals = [low.totals(), high.totals()];
                counts
                    .iter_mut()
                    .zip(totals.as_flattened())
                    .for_each(|(count, more)| *count += more);
            }
        }
        counts
    }
}

/// Counts how often each of the eight bits is set in the bytes that are added.
#[derive(Clone, Copy)]
struct BitCounter<I: Isa> {
    /// For each bit of each byte, the binary digits of its count modulo 16.
    digits: [Vector<I, u8>; 4],
    /// For each bit, how many sixteens were carried out of those digits.
    sixteens: [u32; 8],
}

impl<I: Isa> BitCounter<I> {
    fn new(isa: I) -> Self {
        Self { digits: [Vector::zero(isa); 4], sixteens: [0; 8] }
    }

    /// Adds the table's entry for each of these bytes.
    #[inline(always)]
    fn add_sixteen(&mut self, indices: &[Vector<I, u8>; 16], table: [u8; 16]) {
        let [mut ones, mut twos, mut fours, mut eights] = self.digits;
        let mut carries = [ones; 4];
        for (carry, [a, b, c, d]) in carries.iter_mut().zip(indices.as_chunks().0) {
            let first = add_into(&mut ones, a.look_up(table), b.look_up(table));
            let second = add_into(&mut ones, c.look_up(table), d.look_up(table));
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

/// How many of the bytes have this bit set.
#[inline(always)]
fn count_bit<I: Isa>(bytes: Vector<I, u8>, bit: u32) -> u32 {
    (bytes.cast::<u16>() << (7 - bit)).cast::<i8>().is_below(0).bits().count_ones()
}
