//! The probability density method with a weight for each position of a ship, which `robust` and
//! `adaptive` share. They differ in where their weights and biases come from.

mod map;

use std::hint::select_unpredictable;

use map::LEAST_SCORE;
pub(super) use map::{Bias, WeightedMap, score, value_of};

use super::{Reply, Square};
use crate::battleships::Rules;
use crate::battleships::bitboard::SquareSet;
use crate::battleships::geometry::{Axis, Hull};
use crate::battleships::habits::PositionIndex;
use crate::battleships::knowledge::{Knowledge, Wound};

/// The bias that multiplies a finishing shot's worth by a power of its square's sum, since a miss there
/// also serves the search. `exponent` is in steps of 1/128.
#[inline(always)]
pub(super) fn search_bias(sum: u16, exponent: Bias) -> Bias {
    let logarithm = (score(f32::from(sum) + 1.0, 0) - score(1.0, 0)) >> 16;
    ((logarithm * i32::from(exponent)) >> 7) as Bias
}

/// A game as the shooter knows it, with a weighted map of the positions that are still possible.
pub(super) struct WeightedBoard<B> {
    pub known: Knowledge<B>,
    pub map: WeightedMap,
    /// The squares that the map takes for free.
    free: B,
    /// The lengths that the map takes for afloat, a bit each.
    lengths: u128,
}

impl<B: SquareSet> WeightedBoard<B> {
    pub fn new(rules: &Rules) -> Self {
        Self {
            known: Knowledge::new(rules),
            map: WeightedMap::new(PositionIndex::new(rules)),
            free: B::empty(rules.grid()),
            lengths: 0,
        }
    }

    /// Starts a game with these weights by position.
    #[inline(always)]
    pub fn begin(&mut self, weights: &[u16]) {
        self.known.begin();
        self.free.clone_from(&self.known.board);
        self.lengths = self.known.afloat.lengths();
        self.map.begin(weights);
    }

    /// Takes a miss while no hit is open, which settles nothing. Returns whether the shot was one.
    #[inline(always)]
    pub fn hears_plain_miss(&mut self, square: Square, reply: Reply) -> bool {
        let is_plain = !reply.hit && self.known.open.is_empty();
        if is_plain {
            self.known.hear_distant_miss(square);
        }
        is_plain
    }

    /// Takes the positions that the latest answers rule out off the map.
    #[inline(always)]
    pub fn catch_up(&mut self) {
        while self.lengths != self.known.afloat.lengths() {
            let sunk = (self.lengths ^ self.known.afloat.lengths()).trailing_zeros();
            self.lengths ^= 1 << sunk;
            self.map.drop_length(sunk as usize);
        }
        self.free.keep_within(
            [&self.known.possible, &self.known.open],
            #[inline(always)]
            |square| self.map.block(square),
        );
    }

    /// Calls `visit` with each square at which a ship that was hit may go on, and the worth of that shot.
    /// It may also be called with a worth of 0, for any square.
    #[inline(always)]
    fn visit_finishing_shots(&self, mut visit: impl FnMut(Square, f32)) {
        let known = &self.known;
        if known.open.is_empty() {
            return;
        }
        for &wound in &known.wounds {
            wound.count_positions(known, |square, _| visit(square, self.chance(wound, square)));
        }
        if !known.wounds.is_empty() || self.visit_ends_of_line(&mut visit) {
            return;
        }
        for square in known.frontier.squares() {
            let mut worth = 0.0;
            for axis in Axis::BOTH {
                let hits = known.open.run_lengths(square, axis);
                if hits != [0, 0] {
                    worth += self.map.through(square, axis, hits);
                }
            }
            visit(square, worth);
        }
    }

    /// As a rule the open hits lie in one line. If a longer ship fits there, only the ends of the line are
    /// worth a shot. Returns whether that is so.
    #[inline(always)]
    fn visit_ends_of_line(&self, visit: &mut impl FnMut(Square, f32)) -> bool {
        let Knowledge { open, frontier, grid, .. } = &self.known;
        let (bow, hits) = (open.first().unwrap_or_default(), open.len());
        let axis = Axis::down_if(!open.contains(bow.forward(1)));
        if 1 + open.run_lengths(bow, axis)[1] != hits {
            return false;
        }
        let mut fits = false;
        // A single hit is a line along both axes.
        for axis in [axis, axis.other()].into_iter().take(1 + usize::from(hits == 1)) {
            let step = axis.step(grid.stride);
            let ends = [bow.back(step), bow.forward(hits * step)];
            for (end, weight) in ends.into_iter().zip(self.map.beyond(Hull::new(hits, axis, bow))) {
                let (end, weight) =
                    select_unpredictable(frontier.contains(end), (end, weight), (bow, 0));
                visit(end, weight.into());
                fits |= weight > 0;
            }
        }
        fits
    }

    /// The chance that a wounded ship covers a square in line with its hits.
    #[inline(never)]
    fn chance(&self, Wound { length, span, .. }: Wound, square: Square) -> f32 {
        let grid = self.known.grid;
        let ends = [span.bow.min(square), span.stern(grid.stride).max(square)];
        let line = grid.hull_between(grid.cell(ends[0]), grid.cell(ends[1])).unwrap_or(span);
        let mut all = self.map.spanning(length, span);
        if span.length() == 1 {
            all += self.map.spanning(length, Hull::new(1, span.axis.other(), span.bow));
        }
        self.map.spanning(length, line) / all.max(1.0)
    }

    /// The finishing shot whose worth scores highest with its square's `bias`, if there is any.
    #[inline(always)]
    pub fn finishing_shot(&self, bias: impl Fn(Square) -> Bias) -> Option<Square> {
        let mut best = (LEAST_SCORE, Square::default());
        self.visit_finishing_shots(
            #[inline(always)]
            |square, worth| {
                let score = score(worth, bias(square));
                best = select_unpredictable(score > best.0, (score, square), best);
            },
        );
        (best.0 > LEAST_SCORE).then_some(best.1)
    }

    /// The possible square with the highest score.
    #[inline(always)]
    pub fn searching_shot(&mut self) -> Square {
        loop {
            match self.map.highest() {
                // The map takes open hits for free.
                Some(hit) if self.known.open.contains(hit) => self.map.pass_over(hit),
                best => return best.unwrap_or_else(|| self.known.any_shot()),
            }
        }
    }

    /// By square, the values that the next shot is chosen from. `bias` is that of finishing shots.
    pub fn heat_map(&self, bias: &dyn Fn(Square) -> Bias) -> Vec<f64> {
        let mut heat = vec![0.0f64; self.known.grid.table_length()];
        self.visit_finishing_shots(|square, worth| {
            let value = value_of(score(worth, bias(square)));
            heat[square.index()] = heat[square.index()].max(value.into());
        });
        if heat.iter().all(|&value| value == 0.0) {
            for square in self.known.possible.squares() {
                heat[square.index()] = value_of(self.map.score(square)).into();
            }
        }
        heat
    }
}

#[cfg(test)]
mod tests;
