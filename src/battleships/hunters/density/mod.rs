//! `density`, the well-known probability density method: it fires where most positions of the
//! ships afloat cross, each ship counted on its own.
//!
//! No position is ever listed. If `fit(n)` positions fit a line of `n` free squares, then a square
//! with `a` free squares before it and `b` after it lies in `fit(a + 1 + b) - fit(a) - fit(b)` of
//! them. A [`DensityMap`] keeps `a` and `b` for every square, across and down.

mod map;

use std::cmp::Reverse;
use std::hint::select_unpredictable;

pub(in crate::battleships) use map::{DensityMap, PlainMap, TIE_RANKS, tie_rank};

use super::{Fault, Hunter, Reply, Square};
use crate::battleships::Rules;
use crate::battleships::bitboard::SquareSet;
use crate::battleships::geometry::{Axis, LARGEST_SIDE};
use crate::battleships::knowledge::{Afloat, Knowledge};

/// Each open hit in a position makes it count 2 to this power times as much.
const HIT_BONUS_BITS: usize = 5;
/// Beyond so many hits the bonus stays the same, lest it overflow.
const MOST_BONUS_HITS: usize = 8;

/// The positions of the ships afloat that fit a line, by its length plus one. A one-cell ship
/// counts both across and down, which raises all squares alike.
#[derive(Clone, Copy)]
pub(in crate::battleships) struct Fits(pub [u32; LARGEST_SIDE + 2]);

impl Fits {
    #[inline]
    pub fn recount(&mut self, afloat: &Afloat, longest_line: usize) {
        let mut short_enough = 0;
        for line in 1..=longest_line {
            short_enough += afloat.count(line) as u32;
            self.0[line + 1] = self.0[line] + short_enough;
        }
    }

    /// The positions that cover all of `span` squares, with so many free ones on either side.
    #[inline]
    pub fn covering(&self, before: usize, span: usize, after: usize) -> u32 {
        let fit = &self.0;
        fit[before + span + after + 1] + fit[span - 1] - fit[before + span] - fit[span + after]
    }
}

pub(in crate::battleships) struct Density<M: DensityMap> {
    known: Knowledge<M::Set>,
    map: M,
    /// The squares that the map takes for free.
    free: M::Set,
    /// No hit is open, and the map is up to date.
    is_searching: bool,
    fits: Fits,
    /// The ship cells afloat when `fits` was counted, or `None` while the map shows the last game.
    counted_for: Option<usize>,
}

impl<M: DensityMap> Density<M> {
    pub fn new(rules: &Rules, map: M) -> Self {
        Self {
            known: Knowledge::new(rules),
            map,
            free: M::Set::empty(rules.grid()),
            is_searching: false,
            fits: Fits([0; LARGEST_SIDE + 2]),
            counted_for: None,
        }
    }

    /// Brings the map up to date. It is left behind while an opening book gives the shots.
    #[inline(always)]
    fn catch_up(&mut self) {
        let known = &self.known;
        if self.counted_for != Some(known.afloat.cells()) {
            if self.counted_for.is_none() {
                self.map.clear();
                self.free.clone_from(&known.board);
            }
            self.counted_for = Some(known.afloat.cells());
            self.fits.recount(&known.afloat, self.map.longest_line());
            self.map.reweigh(&self.fits, &known.afloat);
        }
        self.free.keep_within(
            [&known.possible, &known.open],
            #[inline(always)]
            |square| self.map.block(square, &self.fits),
        );
        self.map.note_open_hits(&known.open);
    }

    /// The positions through a square and all the open hits that adjoin it in line, each weighted
    /// by the bonus for those hits.
    #[inline(always)]
    fn finishing_weight(&self, square: Square) -> u64 {
        let mut weight = 0;
        for axis in Axis::BOTH {
            let [behind, ahead] = self.map.hits_beside(&self.known.open, square, axis);
            let [before, after] = self.map.room(square, axis);
            let hits = behind + ahead;
            let positions = self.fits.covering(
                before.saturating_sub(behind),
                hits + 1,
                after.saturating_sub(ahead),
            );
            weight += u64::from(positions) << (HIT_BONUS_BITS * hits.min(MOST_BONUS_HITS));
        }
        weight
    }

    /// The best square beside an open hit, if a ship can run through both.
    #[inline(always)]
    fn finishing_shot(&self) -> Option<Square> {
        let mut best = (0, Square::default());
        for square in self.known.frontier.squares() {
            let weight = self.finishing_weight(square);
            best = select_unpredictable(weight > best.0, (weight, square), best);
        }
        (best.0 >= 1 << HIT_BONUS_BITS).then_some(best.1)
    }

    /// Where hits name their ship: the squares at which a wounded ship may go on, each with the share
    /// of that ship's positions that cover it.
    #[inline(always)]
    fn visit_wounds(&self, mut visit: impl FnMut(Square, f32)) {
        for wound in &self.known.wounds {
            let all = wound.count_positions(&self.known, |_, _| ());
            wound.count_positions(&self.known, |square, through| {
                visit(square, through as f32 / all as f32)
            });
        }
    }

    /// The likeliest of those squares, and the densest among equals.
    #[inline(always)]
    fn wound_shot(&self) -> Option<Square> {
        let mut best = None;
        self.visit_wounds(|square, share| {
            let worth = (share, self.map.density(square, &self.fits));
            if best.is_none_or(|(highest, _)| worth > highest) {
                best = Some((worth, square));
            }
        });
        best.map(|(_, square)| square)
    }

    /// For when the densest square is an open hit, which the map takes for free.
    #[cold]
    fn densest_possible(&self) -> Square {
        let density = |&square: &Square| Reverse(self.map.density(square, &self.fits));
        self.known.possible.squares().min_by_key(density).unwrap_or_else(|| self.known.any_shot())
    }
}

impl<M: DensityMap> Hunter for Density<M> {
    #[inline(always)]
    fn begin(&mut self, _: u32) -> Result<(), Fault> {
        self.known.begin();
        (self.counted_for, self.is_searching) = (None, false);
        Ok(())
    }

    #[inline(always)]
    fn aim(&mut self) -> Result<Square, Fault> {
        if !self.is_searching {
            self.catch_up();
            let finishing = if self.known.wounds.is_empty() {
                self.finishing_shot()
            } else {
                self.wound_shot()
            };
            if let Some(square) = finishing {
                return Ok(square);
            }
            self.is_searching = self.known.open.is_empty();
        }
        let densest = self.map.densest(&self.fits);
        Ok(if self.known.possible.contains(densest) { densest } else { self.densest_possible() })
    }

    #[inline(always)]
    fn hear(&mut self, square: Square, reply: Reply) {
        if self.is_searching && !reply.hit && self.free.contains(square) {
            self.known.hear_distant_miss(square);
            self.free.remove(square);
            self.map.block(square, &self.fits);
        } else {
            self.is_searching = false;
            self.known.hear(square, reply);
        }
    }

    fn heat_map(&mut self) -> Option<Vec<f64>> {
        self.catch_up();
        let (known, mut heat) = (&self.known, vec![0.0; self.known.grid.table_length()]);
        if !known.wounds.is_empty() {
            self.visit_wounds(|square, share| {
                heat[square.index()] = f64::max(heat[square.index()], share.into())
            });
        } else if self.finishing_shot().is_some() {
            for square in known.frontier.squares() {
                heat[square.index()] = self.finishing_weight(square) as f64;
            }
        } else {
            let counted_twice = known.afloat.count(1) as u32;
            for square in known.possible.squares() {
                heat[square.index()] =
                    (self.map.density(square, &self.fits) - counted_twice).into();
            }
        }
        Some(heat)
    }
}
