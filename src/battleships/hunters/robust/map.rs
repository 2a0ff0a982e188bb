//! For each square, the sum of the weights of the positions that cover it, kept up to date.

use super::weights::{USUAL, Weights};
use crate::battleships::Rules;
use crate::battleships::geometry::{Axis, Square};
use crate::battleships::knowledge::Afloat;

/// The highest score is sought a block of squares at a time.
const BLOCK: usize = 128;

/// The ships of one length.
#[derive(Clone)]
struct Kind {
    length: usize,
    afloat: i32,
    /// By axis and bow: the weight of that position, or 0 if it is blocked. See [`WeightedMap::margin`].
    weights: [Box<[u16]>; 2],
}

pub(super) struct WeightedMap {
    stride: usize,
    /// The board begins so far into the sums and weights, and ends as far before their end.
    margin: usize,
    /// Longest first.
    kinds: Vec<Kind>,
    sums: Box<[i32]>,
    at_first: (Vec<Kind>, Box<[i32]>),
    /// A square's *score* is its sum times its bias.
    biases: Box<[f32]>,
    /// By block: no score in it is higher. Scores only fall, until the biases change.
    bounds: Box<[i32]>,
}

impl WeightedMap {
    pub fn new(rules: &Rules, weights: &Weights) -> Self {
        let grid = rules.grid();
        let (margin, squares) =
            (rules.fleet()[0] * grid.stride, grid.table_length().next_multiple_of(BLOCK));
        let mut sums: Box<[i32]> = vec![0; squares + 2 * margin].into();
        let kind = |ships: &[usize]| {
            let none: Box<[u16]> = vec![0; sums.len()].into();
            let mut kind = Kind {
                length: ships[0],
                afloat: ships.len() as i32,
                weights: [none.clone(), none],
            };
            for hull in grid.hulls(kind.length) {
                let weight = weights.of(grid, hull);
                kind.weights[hull.axis][margin + hull.bow.index()] = weight;
                for square in hull.squares(grid.stride) {
                    sums[margin + square.index()] += kind.afloat * i32::from(weight);
                }
            }
            kind
        };
        let kinds: Vec<_> = rules.fleet().chunk_by(usize::eq).map(kind).collect();
        let (biases, bounds) = (vec![0.0; squares].into(), vec![0; squares / BLOCK].into());
        Self {
            stride: grid.stride,
            margin,
            at_first: (kinds.clone(), sums.clone()),
            kinds,
            sums,
            biases,
            bounds,
        }
    }

    pub fn clear(&mut self) {
        self.sums.copy_from_slice(&self.at_first.1);
        for (kind, at_first) in self.kinds.iter_mut().zip(&self.at_first.0) {
            kind.afloat = at_first.afloat;
            kind.weights
                .iter_mut()
                .zip(&at_first.weights)
                .for_each(|(now, then)| now.copy_from_slice(then));
        }
    }

    #[inline(always)]
    pub fn biases_mut(&mut self) -> &mut [f32] {
        self.bounds.fill(f32::MAX.to_bits() as i32);
        &mut self.biases
    }

    /// For each square: how many times lower its sum is than on the empty board, roughly.
    #[inline(always)]
    pub fn shrinkage(&self) -> impl Iterator<Item = f32> {
        let sums = self.at_first.1[self.margin..].iter().zip(&self.sums[self.margin..]);
        sums.map(|(&first, &now)| (first + USUAL) as f32 / (now + USUAL) as f32)
    }

    #[inline(always)]
    pub fn score(&self, square: Square) -> f32 {
        self.sum(square) * self.biases[square]
    }

    /// Takes out the ships that have sunk.
    #[inline(always)]
    pub fn reweigh(&mut self, afloat: &Afloat) {
        for kind in &mut self.kinds {
            let sunk = kind.afloat - afloat.count(kind.length) as i32;
            if sunk == 0 {
                continue;
            }
            kind.afloat -= sunk;
            for (weights, step) in kind.weights.iter().zip([1, self.stride]) {
                let weights = &weights[self.margin..][..self.biases.len()];
                for along in 0..kind.length {
                    for (sum, &weight) in
                        self.sums[self.margin + along * step..].iter_mut().zip(weights)
                    {
                        *sum -= sunk * i32::from(weight);
                    }
                }
            }
        }
    }

    /// Takes out the positions that cover this square.
    #[inline(always)]
    pub fn block(&mut self, square: Square) {
        let centre = self.margin + square.index();
        for (axis, step) in [(0, 1), (1, self.stride)] {
            for kind in self.kinds.iter_mut().filter(|kind| kind.afloat > 0) {
                // From the first bow on, each position adds to the loss, and later leaves it again.
                let (first, mut lost) = (centre - (kind.length - 1) * step, 0);
                for along in 0..kind.length {
                    let bow = first + along * step;
                    lost += kind.afloat * i32::from(kind.weights[axis][bow]);
                    self.sums[bow] -= lost;
                }
                for along in 0..kind.length {
                    let bow = first + along * step;
                    lost -= kind.afloat * i32::from(std::mem::take(&mut kind.weights[axis][bow]));
                    self.sums[bow + kind.length * step] -= lost;
                }
            }
        }
    }

    #[inline(always)]
    pub fn sum(&self, square: Square) -> f32 {
        self.sums[self.margin + square.index()] as f32
    }

    /// The weights of the positions that cover a square, each times the bonus for as many as it covers
    /// of the hits just before and after that.
    #[inline(always)]
    pub fn through(
        &self,
        square: Square,
        axis: Axis,
        [before, after]: [usize; 2],
        bonuses: &[f32],
    ) -> f32 {
        let (centre, step, mut all) = (self.margin + square.index(), axis.step(self.stride), 0.0);
        for kind in self.kinds.iter().filter(|kind| kind.afloat > 0) {
            for back in 0..kind.length {
                let hits = back.min(before) + (kind.length - 1 - back).min(after);
                let weight = kind.afloat * i32::from(kind.weights[axis][centre - back * step]);
                all += weight as f32 * bonuses[hits.min(bonuses.len() - 1)];
            }
        }
        all
    }

    /// A square with the highest score, unless that is 0. Only a block whose bound is the highest
    /// is looked at again (lazy evaluation).
    #[inline(always)]
    pub fn highest(&mut self) -> Option<Square> {
        // The bits of positive floats sort as they do. The lowest are given up for a place.
        let key = |bits: i32, place: usize| bits & !(BLOCK as i32 - 1) | place as i32;
        let highest_block = |bounds: &[i32]| {
            bounds.iter().enumerate().fold(0, |most, (block, &bound)| most.max(key(bound, block)))
                as usize
                % BLOCK
        };
        let mut block = highest_block(&self.bounds);
        loop {
            let (sums, biases) = (
                &self.sums[self.margin + block * BLOCK..][..BLOCK],
                &self.biases[block * BLOCK..][..BLOCK],
            );
            let mut most = 0;
            for place in 0..BLOCK {
                most = most.max(key((sums[place] as f32 * biases[place]).to_bits() as i32, place));
            }
            self.bounds[block] = most;
            let next = highest_block(&self.bounds);
            if next == block {
                return (most >= BLOCK as i32)
                    .then(|| Square::new(block * BLOCK + most as usize % BLOCK));
            }
            block = next;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battleships::testing::rules;
    use crate::rng::{Rng, Stream};

    #[test]
    fn the_highest_score_is_that_of_a_naive_count() {
        let mut rng = Rng::new(1, Stream::Hunter, 0);
        for rules in ["classic", "size 19x13 fleet 13,3,3,1", "size 1x9 fleet 2,1"].map(rules) {
            let (grid, weights) = (rules.grid(), Weights::shipped(&rules));
            let (mut map, mut free) =
                (WeightedMap::new(&rules, &weights), Vec::from_iter(grid.squares()));
            map.biases_mut().fill(1.0);
            while !free.is_empty() {
                let afloat = &rules.fleet()[usize::from(2 * free.len() < grid.area())..];
                map.reweigh(&Afloat::of(afloat));
                let mut naive = vec![0.0; grid.table_length()];
                for hull in afloat.iter().flat_map(|&length| grid.hulls(length)) {
                    if hull.squares(grid.stride).all(|square| free.contains(&square)) {
                        hull.squares(grid.stride)
                            .for_each(|at| naive[at.index()] += f32::from(weights.of(grid, hull)));
                    }
                }
                assert!(grid.squares().all(|square| map.score(square) == naive[square.index()]));
                let highest = map.highest().map_or(0.0, |square| map.score(square));
                assert!(naive.iter().all(|&score| score <= highest * 1.0001));
                map.block(free.swap_remove(rng.below(free.len())));
            }
        }
    }
}
