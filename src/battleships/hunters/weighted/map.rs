//! A weight for each position of a ship, and the square that the most weight covers.
//!
//! The sums are not updated shot by shot. The positions that cover a square lie at fixed offsets from it
//! in the table of weights, so a few vector additions for each offset sum a whole block of squares.

use crate::battleships::geometry::{Axis, Hull, Square};
use crate::battleships::habits::{BLOCK, PositionIndex};

/// By the open hits that a position covers, how many times it counts while a ship is finished.
const HIT_BONUSES: [u64; 8] = [0, 1 << 5, 1 << 10, 1 << 15, 1 << 20, 1 << 25, 1 << 30, 1 << 35];
/// The lowest bits of a [`Score`] have room for a square of a block, or for a block of the board.
const PLACE_BITS: Score = 127;

/// The bits of a positive float. They sort as it does, and are nearly its logarithm.
pub(in crate::battleships) type Score = i32;
/// The logarithm of a factor, in steps of 1/128 of a doubling. It must be within 60 doublings of 0.
pub(in crate::battleships) type Bias = i16;
/// A weight of 0 scores less than this with any bias, and a weight of 1 scores more.
pub(super) const LEAST_SCORE: Score = 63 << 23;

/// A weight times the factor of a bias, to within 6%.
#[inline(always)]
pub(in crate::battleships) fn score(weight: f32, bias: Bias) -> Score {
    weight.to_bits() as Score + (Score::from(bias) << 16)
}

/// The number that a score stands for.
pub(in crate::battleships) fn value_of(score: Score) -> f32 {
    if score > LEAST_SCORE { f32::from_bits(score as u32) } else { 0.0 }
}

/// One of the ways in which a ship can cover a square.
#[derive(Clone, Copy)]
struct Cover {
    /// The entry of that position, less the square.
    offset: u32,
    /// How many of the ship's cells lie before the square.
    before: u8,
    /// How many lie after it.
    after: u8,
    axis: Axis,
}

impl Cover {
    fn length(self) -> usize {
        usize::from(self.before + self.after) + 1
    }
}

pub(in crate::battleships) struct WeightedMap {
    pub index: PositionIndex,
    /// By position: its weight, which is 0 only if no ship can lie there. None may exceed
    /// [`Self::heaviest`], and after any has risen the biases must be set again.
    pub weights: Vec<u16>,
    /// By square: its [`Self::sum`] when [`Self::highest`] last summed its block in this game.
    pub last_sums: Vec<u16>,
    /// By square: its score then, or 0 if it has been blocked since.
    last_scores: Vec<Score>,
    /// Those of the kinds that are afloat, the ones across first.
    covers: Vec<Cover>,
    covers_across: usize,
    /// Those of the whole fleet.
    all_covers: Vec<Cover>,
    /// By square: what the bits of its sum lack to be its score, with its place in the block.
    score_terms: Vec<Score>,
    /// By block: no score in it is higher. `Score::MAX` says that its last scores are void.
    bounds: Vec<Score>,
}

impl WeightedMap {
    pub fn new(index: PositionIndex) -> Self {
        let mut all_covers = Vec::new();
        for axis in Axis::BOTH {
            for kind in index.kinds.iter().filter(|kind| kind.axes.contains(&axis)) {
                let (sheet, step) = (index.sheet(kind.length, axis), axis.step(index.grid.stride));
                all_covers.extend((0..kind.length).map(|before| Cover {
                    offset: (sheet - before * step) as u32,
                    before: before as u8,
                    after: (kind.length - 1 - before) as u8,
                    axis,
                }));
            }
        }
        Self {
            weights: vec![0; index.table_length],
            last_sums: vec![0; index.sheet_length],
            last_scores: vec![0; index.sheet_length],
            covers: Vec::new(),
            covers_across: 0,
            all_covers,
            score_terms: vec![0; index.sheet_length],
            bounds: vec![0; index.sheet_length / BLOCK],
            index,
        }
    }

    /// The highest weight with which a square's sum cannot overflow.
    pub fn heaviest(&self) -> u16 {
        u16::MAX / self.all_covers.len() as u16
    }

    /// Starts a game with these weights.
    #[inline(always)]
    pub fn begin(&mut self, weights: &[u16]) {
        self.weights.copy_from_slice(weights);
        self.last_sums.fill(0);
        self.covers.clone_from(&self.all_covers);
        self.covers_across = self.covers.partition_point(|cover| cover.axis == Axis::Across);
    }

    /// Leaves out the ships of this length for the rest of the game.
    #[inline]
    pub fn drop_length(&mut self, length: usize) {
        let kind = &self.index.kinds[self.index.kind_of(length)];
        let is_of_kind = |cover: &Cover| cover.length() == length;
        for &axis in &kind.axes {
            if let Some(first) = self.covers.iter().position(is_of_kind) {
                self.covers.drain(first..first + length);
                self.covers_across -= if axis == Axis::Across { length } else { 0 };
            }
        }
    }

    #[inline(always)]
    fn covers_along(&self, axis: Axis) -> &[Cover] {
        let (across, down) = self.covers.split_at(self.covers_across);
        [across, down][axis]
    }

    /// Sets the bias of each square of a sheet.
    #[inline(always)]
    pub fn set_biases(&mut self, biases: &[Bias]) {
        self.bounds.fill(Score::MAX);
        let blocks = self.score_terms.as_chunks_mut::<BLOCK>().0.iter_mut();
        for (terms, biases) in blocks.zip(biases.as_chunks::<BLOCK>().0) {
            for place in 0..BLOCK {
                terms[place] = score(0.0, biases[place]) + place as Score;
            }
        }
    }

    /// Keeps [`Self::highest`] from choosing this square, until the biases are set again.
    pub fn pass_over(&mut self, square: Square) {
        self.score_terms[square.index()] = Score::MIN;
        self.last_scores[square.index()] = 0;
    }

    /// Takes out the positions that cover this square.
    #[inline(always)]
    pub fn block(&mut self, square: Square) {
        self.last_scores[square.index()] = 0;
        let weights = &mut self.weights[square.index()..];
        let (fours, rest) = self.covers.as_chunks::<4>();
        fours
            .iter()
            .for_each(|four| four.iter().for_each(|cover| weights[cover.offset as usize] = 0));
        rest.iter().for_each(|cover| weights[cover.offset as usize] = 0);
    }

    /// The weights of all positions that cover a square.
    #[inline(always)]
    pub fn sum(&self, square: Square) -> u16 {
        let weights = &self.weights[square.index()..];
        self.covers.iter().map(|cover| weights[cover.offset as usize]).sum()
    }

    pub fn score(&self, square: Square) -> Score {
        score(self.sum(square).into(), 0) + self.score_terms[square.index()]
    }

    /// The weights of the positions along an axis that cover a square, each times the bonus for how many
    /// it covers of the hits that lie just before and just after the square.
    #[inline(always)]
    pub fn through(&self, square: Square, axis: Axis, [before, after]: [usize; 2]) -> f32 {
        let weights = &self.weights[square.index()..];
        let mut sum = 0;
        for cover in self.covers_along(axis) {
            let hits = before.min(cover.before.into()) + after.min(cover.after.into());
            let bonus = HIT_BONUSES[hits.min(HIT_BONUSES.len() - 1)];
            sum += u64::from(weights[cover.offset as usize]) * bonus;
        }
        sum as f32
    }

    /// The weights of the positions that cover all of a line and the square before it, and of those that
    /// cover it and the square after it.
    #[inline(always)]
    pub fn beyond(&self, line: Hull) -> [u16; 2] {
        let weights = &self.weights[line.bow.index()..];
        let mut sums = [0; 2];
        for cover in self.covers_along(line.axis) {
            let (weight, after) = (weights[cover.offset as usize], usize::from(cover.after));
            sums[0] += weight * u16::from((cover.before > 0) & (after + 1 >= line.length()));
            sums[1] += weight * u16::from(after >= line.length());
        }
        sums
    }

    /// The weights of the positions of one length that cover all of a line.
    pub fn spanning(&self, length: usize, line: Hull) -> f32 {
        let spans = |cover: &&Cover| {
            cover.length() == length && usize::from(cover.after) + 1 >= line.length()
        };
        let covers = self.covers_along(line.axis).iter().filter(spans);
        covers.map(|cover| f32::from(self.weights[cover.offset as usize + line.bow.index()])).sum()
    }

    /// A square with the highest score, unless all sums are 0. Scores only fall, so just the block with
    /// the highest bound needs another look (lazy evaluation).
    #[inline(always)]
    pub fn highest(&mut self) -> Option<Square> {
        let mut block = self.most_promising_block();
        loop {
            let best = self.highest_in(block);
            self.bounds[block] = best;
            let next = self.most_promising_block();
            if next == block {
                let square = Square::new(block * BLOCK + (best & PLACE_BITS) as usize);
                return (best > LEAST_SCORE).then_some(square);
            }
            block = next;
        }
    }

    #[inline(always)]
    fn most_promising_block(&self) -> usize {
        if self.bounds.len() == 1 {
            return 0;
        }
        let bounds = self.bounds.iter().enumerate();
        let marked = bounds.map(|(block, &bound)| bound & !PLACE_BITS | block as Score);
        (marked.fold(0, Score::max) & PLACE_BITS) as usize
    }

    /// The highest score in a block, with its place in the lowest bits. If the square that was best at
    /// the last summing still has its sum, it is still the best.
    #[inline(always)]
    fn highest_in(&mut self, block: usize) -> Score {
        if self.bounds[block] != Score::MAX {
            let best = highest_of(&self.last_scores.as_chunks().0[block]);
            let square = block * BLOCK + (best & PLACE_BITS) as usize;
            if self.sum(Square::new(square)) == self.last_sums[square] {
                return best;
            }
        }
        let weights = &self.weights[block * BLOCK..];
        let mut sums = [0u16; BLOCK];
        for cover in &self.covers {
            let weights = &weights[cover.offset as usize..cover.offset as usize + BLOCK];
            for place in 0..BLOCK {
                sums[place] = sums[place].wrapping_add(weights[place]);
            }
        }
        let terms = &self.score_terms.as_chunks::<BLOCK>().0[block];
        let mut scores = [0; BLOCK];
        for place in 0..BLOCK {
            scores[place] = score(sums[place].into(), 0) + terms[place];
        }
        self.last_sums.as_chunks_mut().0[block] = sums;
        self.last_scores.as_chunks_mut().0[block] = scores;
        highest_of(&scores)
    }
}

/// One maximum for each lane of a vector spares all but one horizontal reduction.
#[inline(always)]
fn highest_of(scores: &[Score; BLOCK]) -> Score {
    let mut best = [0; 8];
    for scores in scores.as_chunks::<8>().0 {
        for lane in 0..8 {
            best[lane] = best[lane].max(scores[lane]);
        }
    }
    best.into_iter().fold(0, Score::max)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battleships::testing::rules;
    use crate::rng::{Rng, Stream, mix};

    #[test]
    fn sums_and_the_highest_score_are_those_of_a_naive_count() {
        let mut rng = Rng::new(1, Stream::Hunter, 0);
        for rules in ["classic", "size 19x13 fleet 14,3,3,1", "size 1x9 fleet 2,1"].map(rules) {
            let (grid, mut map) = (rules.grid(), WeightedMap::new(PositionIndex::new(&rules)));
            let (index, heaviest) = (map.index.clone(), u64::from(map.heaviest()));
            let weight = |hull| (1 + mix(index.entry(hull) as u64) % heaviest) as u16;
            let biases =
                Vec::from_iter((0..index.sheet_length).map(|_| rng.below(400) as Bias - 200));
            map.begin(&index.table(weight));
            map.set_biases(&biases);
            let mut free = Vec::from_iter(grid.squares());
            while !free.is_empty() {
                // The longest ships sink halfway.
                let kinds = &index.kinds[usize::from(2 * free.len() < grid.area())..];
                if kinds.len() < index.kinds.len() {
                    map.drop_length(index.kinds[0].length);
                }
                let hulls = kinds.iter().flat_map(|kind| grid.hulls(kind.length));
                let left = Vec::from_iter(
                    hulls.filter(|hull| hull.squares(grid.stride).all(|at| free.contains(&at))),
                );
                let covering = |squares: &[Square]| -> u16 {
                    let covers = |hull: &&Hull| {
                        squares.iter().all(|&one| hull.squares(grid.stride).any(|at| at == one))
                    };
                    left.iter().filter(covers).map(|&hull| weight(hull)).sum()
                };
                assert!(grid.squares().all(|square| map.sum(square) == covering(&[square])));
                let value = |square: Square| {
                    value_of(score(covering(&[square]).into(), biases[square.index()]))
                };
                assert_eq!(
                    map.highest().map_or(0.0, value),
                    grid.squares().map(value).fold(0.0, f32::max)
                );
                let square = free.swap_remove(rng.below(free.len()));
                for axis in Axis::BOTH {
                    let step = axis.step(grid.stride);
                    let naive = [square.back(step), square.forward(2 * step)]
                        .map(|end| covering(&[square, square.forward(step), end]));
                    assert_eq!(map.beyond(Hull::new(2, axis, square)), naive);
                }
                map.block(square);
            }
        }
    }
}
