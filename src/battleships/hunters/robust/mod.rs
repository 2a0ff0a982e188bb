//! `robust`: the probability density method as a mixed strategy, so that no layout costs it much more
//! than another.
//!
//! - Each position of a ship has a *weight*. The weights are fitted so that a ship is about as costly
//!   in one position as in another, which is the mark of an equilibrium.
//! - Each square has a *bias*. It is random, so that the order of the search cannot be foreseen. It
//!   favours one colour of a chessboard, so that the search leaves few gaps. And it favours the nooks between ships
//!   that were found, which few positions cross and a hider would choose for that.
//!
//! It fires where the weights of the positions that cross, times the bias, are highest.

// Imports point down this list.
#[cfg(feature = "training")]
pub(in crate::battleships) mod fitting;

mod map;

mod temper;
mod weights;

use fearless_simd::Simd;
use map::WeightedMap;
use temper::{Stage, Temper};
use weights::Weights;

use super::{Fault, Hunter, Reply, Square};
use crate::battleships::bitboard::SquareSet;
use crate::battleships::geometry::Axis;
use crate::battleships::knowledge::Knowledge;
use crate::battleships::{Cell, Rules};
use crate::rng::{Rng, Stream};
use crate::simd::vectorized;

pub(in crate::battleships) struct Robust<S, B> {
    simd: S,
    temper: Temper,
    known: Knowledge<B>,
    /// The squares that `map` takes for free.
    free: B,
    map: WeightedMap,
    /// The whole fleet on a board that only the hits block. It is low in the nooks.
    around_hits: WeightedMap,
    /// By square, for the whole game.
    luck: Box<[u8]>,
    /// The colour of the chessboard on which it seeks a ship of two cells.
    colour: usize,
    /// The stage and the number of hits that the biases were worked out for.
    biased_for: Option<(Stage, usize)>,
    hits: usize,
}

impl<S: Simd, B: SquareSet> Robust<S, B> {
    pub fn new(simd: S, rules: &Rules) -> Self {
        Self::with_weights(simd, rules, &Weights::shipped(rules))
    }

    fn with_weights(simd: S, rules: &Rules, weights: &Weights) -> Self {
        Self {
            simd,
            temper: Temper::of(rules),
            known: Knowledge::new(rules),
            free: B::empty(rules.grid()),
            map: WeightedMap::new(rules, weights),
            around_hits: WeightedMap::new(rules, weights),
            luck: vec![0; rules.grid().table_length().next_multiple_of(8)].into(),
            colour: 0,
            biased_for: None,
            hits: 0,
        }
    }

    #[inline(always)]
    fn catch_up(&mut self) {
        let known = &self.known;
        self.map.reweigh(&known.afloat);
        self.free.keep_within(
            [&known.possible, &known.open],
            #[inline(always)]
            |square| self.map.block(square),
        );
    }

    #[inline(always)]
    fn update_biases(&mut self) {
        let (known, grid, stage) = (&self.known, self.known.grid, Stage::of(&self.known.afloat));
        if self.biased_for.replace((stage, self.hits)) == Some((stage, self.hits)) {
            return;
        }
        let (biases, noise) = (self.map.biases_mut(), &self.temper.noise[stage as usize]);
        for (bias, &luck) in biases.iter_mut().zip(&self.luck) {
            *bias = noise[usize::from(luck)];
        }
        if self.temper.minds_nooks {
            for (bias, narrowness) in biases.iter_mut().zip(self.around_hits.shrinkage()) {
                *bias *= narrowness.sqrt();
            }
        }
        for (row, biases) in biases.chunks_mut(grid.stride).take(grid.rows).enumerate() {
            let on_colour = biases.iter_mut().skip((row + self.colour) % 2).step_by(2);
            on_colour.for_each(|bias| *bias *= self.temper.colour[stage as usize]);
        }
        known.open.squares().for_each(|hit| biases[hit] = 0.0);
    }

    /// Calls `visit` with each square at which a ship that was hit may go on, and the worth of that shot.
    #[inline(always)]
    fn visit_finishing_shots(&self, mut visit: impl FnMut(Square, f32)) {
        let (known, temper) = (&self.known, &self.temper);
        let mut visit = |square: Square, worth: f32| {
            let Cell { row, column } = known.grid.cell(square);
            let helps_search = known.afloat.count(2) > 0 && (row + column) % 2 == self.colour;
            let colour = if helps_search { temper.finishing_colour } else { 1.0 };
            let noise = 1.0 + temper.finishing_noise * f32::from(self.luck[square]) / 256.0;
            visit(square, worth * noise * colour + self.map.sum(square));
        };
        for wound in &known.wounds {
            let all = wound.count_positions(known, |_, _| ()) as f32;
            // The share of a named ship's positions outweighs any sum of the map.
            wound.count_positions(known, |square, through| {
                visit(square, 1e9 * through as f32 / all)
            });
        }
        for square in known.frontier.squares().take_while(|_| known.wounds.is_empty()) {
            let mut worth = 0.0;
            for axis in Axis::BOTH {
                let hits = known.open.run_lengths(square, axis);
                if hits != [0, 0] {
                    worth += self.map.through(square, axis, hits, &temper.by_hits);
                }
            }
            if worth > 0.0 {
                visit(square, worth);
            }
        }
    }
}

impl<S: Simd, B: SquareSet> Hunter for Robust<S, B> {
    fn begin(&mut self, seed: u32) -> Result<(), Fault> {
        let mut rng = Rng::new(seed.into(), Stream::Hunter, 0);
        self.luck.as_chunks_mut().0.fill_with(|| rng.word().to_le_bytes());
        (self.colour, self.biased_for, self.hits) = (rng.below(2), None, 0);
        self.known.begin();
        self.free.clone_from(&self.known.board);
        self.map.clear();
        self.around_hits.clear();
        Ok(())
    }

    fn aim(&mut self) -> Result<Square, Fault> {
        vectorized!(self.simd, {
            self.catch_up();
            let mut best = (0.0, None);
            self.visit_finishing_shots(
                #[inline(always)]
                |square, worth| {
                    if worth > best.0 {
                        best = (worth, Some(square));
                    }
                },
            );
            if best.1.is_none() {
                self.update_biases();
                best.1 = self.map.highest();
            }
            Ok(best.1.unwrap_or_else(|| self.known.any_shot()))
        })
    }

    fn hear(&mut self, square: Square, reply: Reply) {
        vectorized!(self.simd, self.known.hear(square, reply));
        self.hits += usize::from(reply.hit);
        if reply.hit && self.temper.minds_nooks {
            self.around_hits.block(square);
        }
    }

    fn heat_map(&mut self) -> Option<Vec<f64>> {
        self.catch_up();
        self.update_biases();
        let mut heat = vec![0.0f64; self.known.grid.table_length()];
        self.visit_finishing_shots(|square, worth| {
            heat[square.index()] = heat[square.index()].max(worth.into())
        });
        if heat.iter().all(|&worth| worth == 0.0) {
            self.known
                .possible
                .squares()
                .for_each(|square| heat[square.index()] = self.map.score(square).into());
        }
        Some(heat)
    }
}
