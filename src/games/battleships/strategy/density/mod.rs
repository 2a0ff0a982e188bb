//! `density`: where most placements of the ships afloat cross, each ship counted on its own.
//!
//! No placement is ever listed. If `fit(n)` placements fit a line of `n` free cells, then a cell
//! with `a` free cells before it and `b` after it lies in `fit(a + 1 + b) - fit(a) - fit(b)` of
//! them. A [`Survey`] keeps `a` and `b` for every cell, across and down.

mod book;
mod bytes;
mod plain;
mod runs;

use std::hint::select_unpredictable;

use book::Book;
pub(in crate::games::battleships) use bytes::{ByteSurvey, fits_bytes};
pub(in crate::games::battleships) use plain::PlainSurvey;
use runs::Runs;

use super::{Answer, Bits, Fault, Hunter, Knowledge};
use crate::games::battleships::knowledge::Afloat;
use crate::games::battleships::rules::LARGEST_SIZE;
use crate::games::battleships::{Cell, Rules, Touching};

/// The placements of the ships afloat that fit a line, by its length plus one. A one-cell ship
/// counts both across and down, which raises all cells alike.
#[derive(Clone, Copy)]
pub(in crate::games::battleships) struct Fits([u32; LARGEST_SIZE + 2]);

impl Fits {
    const NONE: Self = Self([0; LARGEST_SIZE + 2]);

    #[inline(always)]
    fn recount(&mut self, afloat: &Afloat, side: usize) {
        let mut short_enough = 0;
        for line in 1..=side {
            short_enough += afloat.count(line) as u32;
            self.0[line + 1] = self.0[line] + short_enough;
        }
    }

    /// The placements that cover all of `span` cells, with so many free cells on either side.
    #[inline(always)]
    fn covering(&self, before: usize, span: usize, after: usize) -> u32 {
        let fit = &self.0;
        fit[before + span + after + 1] + fit[span - 1] - fit[before + span] - fit[span + after]
    }
}

/// How many ranks [`preference`] has.
const PREFERENCES: u32 = 4;

/// Breaks ties. Where ships touch, shots on one colour of a chessboard leave the fewest gaps for
/// the smallest ship. Where they do not, the halos of other ships push ships towards the edges.
fn preference(cell: Cell, rules: &Rules) -> u8 {
    let Cell { row, column } = cell;
    let on_edge = |at| u8::from(at == 0 || at + 1 == rules.size);
    match rules.touching {
        Touching::Yes => 2 * u8::from((row + column) % 2 == 0) + u8::from(row > column),
        Touching::No => on_edge(row) + on_edge(column),
    }
}

/// The free cells around every cell.
pub(in crate::games::battleships) trait Survey<const W: usize> {
    /// Frees the whole board.
    fn clear(&mut self);

    fn block(&mut self, spot: usize);

    /// Tells it that `fits` has changed.
    fn reweigh(&mut self, fits: &Fits);

    /// The free cells before and after a free spot: across for axis 0, down for axis 1.
    fn room(&self, spot: usize, axis: usize) -> [usize; 2];

    /// The first spot with the most placements, by [`preference`] among equals.
    fn hottest(&mut self, fits: &Fits) -> usize;

    #[inline(always)]
    fn placements(&self, spot: usize, fits: &Fits) -> u32 {
        let ([left, right], [up, down]) = (self.room(spot, 0), self.room(spot, 1));
        fits.covering(left, 1, right) + fits.covering(up, 1, down)
    }
}

/// Says that the survey still shows the last game.
const NEW_GAME: usize = usize::MAX;

pub(in crate::games::battleships) struct Density<V, const W: usize> {
    book: Book,
    survey: V,
    runs: Runs<W>,
    /// The cells that the survey takes for free.
    free: Bits<W>,
    fits: Fits,
    /// The ship cells afloat when `fits` was counted, or [`NEW_GAME`].
    counted_for: usize,
}

impl<V: Survey<W>, const W: usize> Density<V, W> {
    pub fn new(survey: V) -> Self {
        Self {
            book: Book::new(),
            survey,
            runs: Runs::new(),
            free: Bits::EMPTY,
            fits: Fits::NONE,
            counted_for: 0,
        }
    }

    #[inline(always)]
    fn catch_up(&mut self, known: &Knowledge<W>) {
        if self.counted_for != known.afloat.cells() {
            if self.counted_for == NEW_GAME {
                self.survey.clear();
                self.free = known.board;
            }
            self.counted_for = known.afloat.cells();
            self.fits.recount(&known.afloat, Bits::<W>::SIDE);
            self.survey.reweigh(&self.fits);
        }
        let free = known.possible | known.open;
        for spot in (self.free - free).spots() {
            self.survey.block(spot);
        }
        self.free = free;
        self.runs.catch_up(known.open);
    }

    /// The placements through a cell and all the open hits that adjoin it in line. Each of those
    /// hits makes a placement count many times more.
    #[inline(always)]
    fn promise(&self, spot: usize) -> u64 {
        let mut promise = 0;
        for axis in 0..2 {
            let [behind, ahead] = self.runs.beside(spot, axis);
            let [before, after] = self.survey.room(spot, axis);
            let hits = behind + ahead;
            let placements = self.fits.covering(before - behind, hits + 1, after - ahead);
            promise += u64::from(placements) << (5 * hits.min(8));
        }
        promise
    }

    #[inline(always)]
    fn work_out_shot(&mut self, known: &Knowledge<W>) -> usize {
        self.catch_up(known);
        if let Some(spot) = self.finishing_shot(known) {
            return spot;
        }
        let hottest = self.survey.hottest(&self.fits);
        if known.possible.has(hottest) {
            return hottest;
        }
        // The survey takes open hits for free cells.
        let heat = |&spot: &usize| std::cmp::Reverse(self.survey.placements(spot, &self.fits));
        known.possible.spots().min_by_key(heat).unwrap_or_else(|| known.any_shot())
    }

    /// The most promising cell beside an open hit, if a ship can run through both.
    #[inline(always)]
    fn finishing_shot(&self, known: &Knowledge<W>) -> Option<usize> {
        let mut best = (0, 0);
        for spot in known.frontier().spots() {
            let promise = self.promise(spot);
            best = select_unpredictable(promise > best.0, (promise, spot), best);
        }
        (best.0 >= 32).then_some(best.1)
    }
}

impl<V: Survey<W>, const W: usize> Hunter<W> for Density<V, W> {
    #[inline(always)]
    fn begin(&mut self, _: u32) -> Result<(), Fault> {
        self.counted_for = NEW_GAME;
        self.book.begin();
        Ok(())
    }

    #[inline(always)]
    fn aim(&mut self, known: &Knowledge<W>) -> Result<usize, Fault> {
        if let Some(spot) = self.book.shot() {
            return Ok(spot);
        }
        let spot = self.work_out_shot(known);
        self.book.note(spot);
        Ok(spot)
    }

    #[inline(always)]
    fn hear(&mut self, spot: usize, answer: Answer) {
        self.book.hear(spot, answer);
    }

    fn heat(&mut self, known: &Knowledge<W>) -> Option<Vec<f64>> {
        self.catch_up(known);
        let mut heat = vec![0.0; Bits::<W>::SPOTS];
        if self.finishing_shot(known).is_some() {
            known.frontier().spots().for_each(|spot| heat[spot] = self.promise(spot) as f64);
        } else {
            let placements =
                |spot| self.survey.placements(spot, &self.fits) - known.afloat.count(1) as u32;
            known.possible.spots().for_each(|spot| heat[spot] = placements(spot).into());
        }
        Some(heat)
    }
}
