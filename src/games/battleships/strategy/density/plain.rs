//! The survey for any board and fleet. A shot updates one row and one column.

use super::{Bits, Fits, PREFERENCES, Survey, preference};
use crate::games::battleships::{Cell, Rules};

pub(in crate::games::battleships) struct PlainSurvey<const W: usize> {
    size: usize,
    free: Bits<W>,
    /// By spot and axis: the free cells before and after.
    room: Vec<[[u8; 2]; 2]>,
    preferences: Vec<u8>,
    /// By spot, what [`Survey::hottest`] compares. It is brought up to date for `stale` spots.
    heat: Vec<i32>,
    stale: Bits<W>,
}

impl<const W: usize> PlainSurvey<W> {
    pub fn new(rules: &Rules) -> Self {
        let spots = rules.size * Bits::<W>::STRIDE;
        Self {
            size: rules.size,
            free: Bits::EMPTY,
            room: vec![[[0; 2]; 2]; spots],
            preferences: (0..spots).map(|spot| preference(Bits::<W>::cell(spot), rules)).collect(),
            heat: vec![0; spots],
            stale: Bits::EMPTY,
        }
    }
}

impl<const W: usize> Survey<W> for PlainSurvey<W> {
    fn clear(&mut self) {
        self.free = Bits::board(self.size);
        for cell in Cell::all(self.size) {
            let room = |at: usize| [at as u8, (self.size - 1 - at) as u8];
            self.room[Bits::<W>::spot(cell)] = [room(cell.column), room(cell.row)];
        }
    }

    fn block(&mut self, spot: usize) {
        self.free.remove(spot);
        self.heat[spot] = 0;
        for (axis, step) in Bits::<W>::STEPS.into_iter().enumerate() {
            let [before, after] = self.room[spot][axis];
            for between in 0..before {
                let earlier = spot - (usize::from(between) + 1) * step;
                self.room[earlier][axis][1] = between;
                self.stale.insert(earlier);
            }
            for between in 0..after {
                let later = spot + (usize::from(between) + 1) * step;
                self.room[later][axis][0] = between;
                self.stale.insert(later);
            }
        }
    }

    fn reweigh(&mut self, _: &Fits) {
        self.stale = self.free;
    }

    #[inline]
    fn room(&self, spot: usize, axis: usize) -> [usize; 2] {
        self.room[spot][axis].map(usize::from)
    }

    fn hottest(&mut self, fits: &Fits) -> usize {
        for spot in (self.stale & self.free).spots() {
            let heat =
                self.placements(spot, fits) * PREFERENCES + u32::from(self.preferences[spot]);
            self.heat[spot] = heat as i32;
        }
        self.stale = Bits::EMPTY;
        let most = self.heat.iter().copied().max();
        self.heat.iter().position(|&heat| Some(heat) == most).unwrap_or(0)
    }
}
