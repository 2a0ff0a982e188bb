//! The depth-first search through layouts, for boards of any size. Counting layouts, listing them
//! and looking for a single one all use it:
//!
//! ```text
//! extend(free, uncovered):
//!     if a hit is uncovered:   try each ship that may cover the first such hit
//!     else if ships are left:  try each position of the longest in the free water
//!     else:                    visit the layout
//! ```
//!
//! It reaches each layout once. The positions of the last ship are not tried one by one, but are
//! visited together as a [`Group`].

use std::ops::ControlFlow::{self, Break, Continue};

use crate::battleships::bitboard::SquareSet;
use crate::battleships::geometry::{Axis, Halo, Hull, Square};

/// Why a search ended before it had seen every layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Halt {
    /// The visitor found what it was looking for.
    Found,
    OutOfSteps,
}

/// Layouts that differ only in their last ship. There may be none.
pub(super) struct Group<'a, B> {
    /// The ships that they share.
    pub others: &'a [Hull],
    /// The length of the last ship.
    pub length: usize,
    /// The positions of the last ship, as bows by axis.
    pub bows: [B; 2],
}

impl<B: SquareSet> Group<'_, B> {
    #[inline(always)]
    pub fn layouts(&self) -> usize {
        self.bows[0].len() + self.bows[1].len()
    }

    pub fn last_ships(&self) -> impl Iterator<Item = Hull> {
        Axis::BOTH.into_iter().flat_map(move |axis| {
            self.bows[axis].squares().map(move |bow| Hull::new(self.length, axis, bow))
        })
    }
}

pub(super) struct Search<'a, B, C> {
    halo: Halo,
    /// The number of ships still to place, by length.
    pub left: Vec<u8>,
    placed: Vec<Hull>,
    steps_left: usize,
    /// Gives the positions through a hit that the replies allow. The search checks that they are free.
    covers: C,
    visit: &'a mut dyn FnMut(Group<B>) -> ControlFlow<Halt>,
}

impl<'a, B: SquareSet, C: Fn(Square) -> I, I: Iterator<Item = Hull>> Search<'a, B, C> {
    /// Prepares a search for ships of these lengths, which gives up after so many steps.
    pub fn new(
        fleet: impl Iterator<Item = usize>,
        halo: Halo,
        steps: usize,
        covers: C,
        visit: &'a mut dyn FnMut(Group<B>) -> ControlFlow<Halt>,
    ) -> Self {
        let mut left = Vec::with_capacity(16);
        for length in fleet {
            left.resize(left.len().max(length + 1), 0);
            left[length] += 1;
        }
        Self { halo, left, placed: Vec::with_capacity(16), steps_left: steps, covers, visit }
    }

    pub fn take_step(&mut self) -> ControlFlow<Halt> {
        let Some(steps) = self.steps_left.checked_sub(1) else { return Break(Halt::OutOfSteps) };
        self.steps_left = steps;
        Continue(())
    }

    /// Visits each way to put the ships that are left into `free` so that they cover `uncovered`.
    pub fn run(&mut self, free: &B, uncovered: &B) -> ControlFlow<Halt> {
        self.extend(free, uncovered, None)
    }

    /// Ships of one length are interchangeable, so they are placed in one order only. `later` has
    /// the positions after that of the ship before, if the next has its length.
    fn extend(&mut self, free: &B, uncovered: &B, later: Option<&[B; 2]>) -> ControlFlow<Halt> {
        self.take_step()?;
        if let Some(hit) = uncovered.first() {
            return self.cover(hit, free, uncovered);
        }
        let Some(length) = self.left.iter().rposition(|&ships| ships > 0) else {
            let Some((&last, others)) = self.placed.split_last() else { return Continue(()) };
            // No hit is uncovered, so these sets start empty.
            let mut bows = [uncovered.clone(), uncovered.clone()];
            bows[last.axis].insert(last.bow);
            return (self.visit)(Group { others, length: last.length(), bows });
        };
        let mut bows = [free.bows(length, Axis::Across), free.bows(length, Axis::Down)];
        if length == 1 {
            bows[Axis::Down].clear();
        }
        if let Some([across, down]) = later {
            bows[Axis::Across] &= across;
            bows[Axis::Down] &= down;
        }
        if self.left[length] == 1 && self.left[..length].iter().all(|&ships| ships == 0) {
            return (self.visit)(Group { others: &self.placed, length, bows });
        }
        for axis in Axis::BOTH {
            while let Some(bow) = bows[axis].first() {
                bows[axis].remove(bow);
                let later = (self.left[length] > 1).then_some(&bows);
                self.place(Hull::new(length, axis, bow), free, uncovered, later)?;
            }
        }
        Continue(())
    }

    /// The same as [`Self::run`], but it covers this hit first.
    pub fn cover(&mut self, hit: Square, free: &B, uncovered: &B) -> ControlFlow<Halt> {
        for ship in (self.covers)(hit) {
            if self.left[ship.length()] > 0 && free.has_hull(ship) {
                let mut uncovered = uncovered.clone();
                uncovered.remove_hull(ship, Halo::None);
                self.place(ship, free, &uncovered, None)?;
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn place(
        &mut self,
        ship: Hull,
        free: &B,
        uncovered: &B,
        later: Option<&[B; 2]>,
    ) -> ControlFlow<Halt> {
        let mut free = free.clone();
        free.remove_hull(ship, self.halo);
        self.left[ship.length()] -= 1;
        self.placed.push(ship);
        self.extend(&free, uncovered, later)?;
        self.placed.pop();
        self.left[ship.length()] += 1;
        Continue(())
    }
}
