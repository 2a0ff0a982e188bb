//! `density`, the well-known probability density method: it fires where most positions of the
//! ships afloat cross, each ship counted on its own.
//!
//! No position is ever listed. If `fit(n)` positions fit a line of `n` free squares, then a square
//! with `a` free squares before it and `b` after it lies in `fit(a + 1 + b) - fit(a) - fit(b)` of
//! them. A [`DensityMap`] keeps `a` and `b` for every square, across and down.

mod finishing;
mod map;

use std::cmp::Reverse;

pub(in crate::battleships) use map::{DensityMap, Fits, PlainMap, TIE_RANKS, tie_rank};

use super::{Fault, Hunter, Reply, Square};
use crate::battleships::Rules;
use crate::battleships::bitboard::SquareSet;
use crate::battleships::knowledge::Knowledge;

pub(in crate::battleships) struct Density<M: DensityMap> {
    known: Knowledge<M::Set>,
    map: M,
    /// The squares that are not blocked in the map.
    free: M::Set,
    /// Whether no hit is open and the map is up to date.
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
            fits: Fits([0; _]),
            counted_for: None,
        }
    }

    pub fn known(&self) -> &Knowledge<M::Set> {
        &self.known
    }

    pub fn is_searching(&self) -> bool {
        self.is_searching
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
            |square| self.map.block(square),
        );
    }

    /// [`Hunter::aim`], which cannot fail.
    #[inline(always)]
    pub fn choose_shot(&mut self) -> Square {
        if !self.is_searching {
            self.catch_up();
            self.is_searching = self.known.open.is_empty();
            if !self.is_searching
                && let Some(square) = self.finishing_shot()
            {
                return square;
            }
        }
        self.search_shot()
    }

    /// The densest possible square. The map must be up to date.
    #[inline(always)]
    pub fn search_shot(&mut self) -> Square {
        let densest = self.map.densest(&self.fits);
        if self.known.possible.contains(densest) { densest } else { self.densest_possible() }
    }

    /// The slow way to that square, for when the densest of all is an open hit.
    #[cold]
    fn densest_possible(&self) -> Square {
        let density = |&square: &Square| Reverse(self.map.density(square, &self.fits));
        self.known.possible.squares().min_by_key(density).unwrap_or_else(|| self.known.any_shot())
    }

    /// Takes a miss at a possible square while it is searching.
    #[inline(always)]
    pub fn hear_search_miss(&mut self, square: Square) {
        self.known.hear_distant_miss(square);
        self.free.remove(square);
        self.map.block(square);
    }
}

impl<M: DensityMap> Hunter for Density<M> {
    #[inline(always)]
    fn begin(&mut self, _: u32) -> Result<(), Fault> {
        self.known.begin();
        (self.counted_for, self.is_searching) = (None, false);
        Ok(())
    }

    fn aim(&mut self) -> Result<Square, Fault> {
        Ok(self.choose_shot())
    }

    #[inline(always)]
    fn hear(&mut self, square: Square, reply: Reply) {
        self.is_searching = false;
        self.known.hear(square, reply);
    }

    fn heat_map(&mut self) -> Option<Vec<f64>> {
        self.catch_up();
        let is_finishing = self.frontier_shot().is_some();
        let (known, mut heat) = (&self.known, vec![0.0; self.known.grid.table_length()]);
        if !known.wounds.is_empty() {
            self.visit_wounds(|square, share| {
                heat[square.index()] = f64::max(heat[square.index()], share.into())
            });
        } else if is_finishing {
            for square in known.frontier.squares() {
                heat[square.index()] = self.frontier_weight(square) as f64;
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
