//! `edge`: uniform among the layouts whose ships lie wholly on the rim.
//!
//! The rim is a ring of cells. Dynamic programming counts the ways to lay any part of the fleet from
//! any place on it, and a layout is then drawn by its number (unranking), however tight the fit.

use super::weighted::Weighted;
use super::{
    BLOCK, Blocks, Budget, FastRejection, Method, PATIENT_PROBE, Sampler, refuse, uniform,
};
use crate::battleships::geometry::{Grid, Halo, Hull};
use crate::battleships::{Cell, Rules};
use crate::error::Refusal;

/// The most entries of each table of a [`Rim`], which bounds the three to 48 MB.
const MOST_COUNTS: usize = 1_000_000;

pub(super) fn method(rules: &Rules, fast: FastRejection) -> Result<Method, Refusal> {
    let grid = rules.grid();
    if is_all_rim(grid) {
        return uniform::method(rules, fast);
    }
    let refuse = |reason| refuse(rules, reason).advising("Try a larger", "size");
    match Rim::new(rules) {
        Some(rim) if rim.layouts == 0 => Err(refuse("it cannot fit on the rim, as placement edge asks")),
        Some(rim) => Ok(Method { block: BLOCK, ..Method::of(Box::new(rim)) }),
        None => (Method::of(Box::new(by_rejection(rules))).probed(rules, 10 * PATIENT_PROBE))
            .map_err(|_| {
                refuse("no layout found for placement edge: if it fits on the rim, it is too crowded there")
            }),
    }
}

pub(in crate::battleships) fn is_all_rim(grid: Grid) -> bool {
    grid.rows.min(grid.columns) <= 2
}

/// The sampler for a fleet with too many layouts to count.
pub(super) fn by_rejection(rules: &Rules) -> Weighted {
    let grid = rules.grid();
    let is_on_rim = |square| grid.depths(grid.cell(square)).contains(&0);
    Weighted::new(rules, |ship| ship.squares(grid.stride).all(is_on_rim).into())
}

/// The counts of the layouts on the rim. A *place* numbers the cells of the rim clockwise from the
/// top left corner, which is both the first place and the last.
pub(in crate::battleships) struct Rim {
    /// For each place, the ships that can begin there.
    starts: Vec<Vec<Start>>,
    /// The number of sets of ships. A set is a number in mixed radix, with a digit for each length.
    sets: usize,
    /// For each set, a bit for each length that it has.
    lengths_of_set: Vec<u32>,
    /// The ways to lay a set from a place on. The last ship must keep clear of the first, so there is
    /// one table for each place of the first ship: 0, 1, and any later one.
    ways: [Vec<u128>; 3],
    pub layouts: u128,
}

/// A ship that begins at some place.
#[derive(Clone, Copy)]
struct Start {
    ship: Hull,
    /// The bit of its length in [`Rim::lengths_of_set`], and the value of its digit in a set.
    bit: u32,
    unit: usize,
    /// The first place at which another ship may begin.
    next: usize,
}

impl Rim {
    /// `None` if the table or its counts would be too large. The board must have an inside.
    pub fn new(rules: &Rules) -> Option<Self> {
        let (grid, kinds) = (rules.grid(), Vec::from_iter(rules.fleet().chunk_by(usize::eq)));
        let (right, bottom) = (grid.columns - 1, grid.rows - 1);
        let sets =
            kinds.iter().try_fold(1usize, |sets, ships| sets.checked_mul(ships.len() + 1))?;
        let places = 2 * (right + bottom);
        (sets <= MOST_COUNTS / places).then_some(())?;
        let cell = |place: usize| match place % places {
            at if at <= right => Cell { row: 0, column: at },
            at if at <= right + bottom => Cell { row: at - right, column: right },
            at if at <= 2 * right + bottom => Cell { row: bottom, column: 2 * right + bottom - at },
            at => Cell { row: places - at, column: 0 },
        };
        let is_corner = |place| grid.depths(cell(place)) == [0, 0];
        let (mut starts, mut lengths_of_set, mut unit) =
            (vec![Vec::new(); places], vec![0; sets], 1);
        for (kind, ships) in kinds.iter().enumerate() {
            for (first, starts) in starts.iter_mut().enumerate() {
                let last = first + ships[0] - 1;
                let next = match rules.halo() {
                    Halo::None => last + 1,
                    // The two cells beside a corner touch each other.
                    Halo::Full if is_corner(last + 1) => last + 3,
                    _ => last + 2,
                };
                if !(first + 1..last).any(is_corner) {
                    let ship = grid.hull_between(cell(first), cell(last))?;
                    starts.push(Start { ship, bit: 1 << kind, unit, next });
                }
            }
            for (set, lengths) in lengths_of_set.iter_mut().enumerate() {
                *lengths |= u32::from(set / unit % (ships.len() + 1) > 0) << kind;
            }
            unit *= ships.len() + 1;
        }
        let mut rim = Self { starts, sets, lengths_of_set, ways: Default::default(), layouts: 0 };
        for first in 0..3 {
            rim.count_ways(first)?;
        }
        let firsts = (0..places).flat_map(|place| rim.choices(place.min(2), place, sets - 1));
        let layouts = { firsts }.try_fold(0u128, |all, (_, ways)| all.checked_add(ways))?;
        Some(Self { layouts, ..rim })
    }

    /// Fills one table of `ways`, or returns `None` if a count overflows.
    fn count_ways(&mut self, first: usize) -> Option<()> {
        let (places, sets) = (self.starts.len(), self.sets);
        self.ways[first] = vec![0; (places + 3) * sets];
        (0..=places + first).for_each(|place| self.ways[first][place * sets] = 1);
        for (place, set) in
            (0..places).rev().flat_map(|place| (1..sets).map(move |set| (place, set)))
        {
            let later = self.ways[first][(place + 1) * sets + set];
            let all = self
                .choices(first, place, set)
                .try_fold(later, |all, (_, ways)| all.checked_add(ways))?;
            self.ways[first][place * sets + set] = all;
        }
        Some(())
    }

    /// The ships of a set that can begin at a place, each with the ways to lay the others after it.
    #[inline]
    fn choices(
        &self,
        first: usize,
        place: usize,
        set: usize,
    ) -> impl Iterator<Item = (Start, u128)> {
        let afloat = self.starts[place]
            .iter()
            .filter(move |start| self.lengths_of_set[set] & start.bit != 0);
        afloat
            .map(move |&start| (start, self.ways[first][start.next * self.sets + set - start.unit]))
    }

    /// Appends the layout with this number.
    fn unrank(&self, mut rank: u128, hulls: &mut Vec<Hull>) {
        let (mut place, mut set, mut first) = (0, self.sets - 1, None);
        while set > 0 {
            let table = first.unwrap_or(place.min(2));
            let chosen = self.choices(table, place, set).find(|&(_, ways)| {
                rank.checked_sub(ways).inspect(|&beyond| rank = beyond).is_none()
            });
            place += 1;
            if let Some((Start { ship, unit, next, .. }, _)) = chosen {
                hulls.push(ship);
                (place, set, first) = (next, set - unit, Some(table));
            }
        }
    }
}

impl Sampler for Rim {
    fn draw(&self, blocks: Blocks, hulls: &mut Vec<Hull>, _: &mut Budget) {
        for (mut rng, fleets) in blocks {
            (0..fleets).for_each(|_| self.unrank(rng.below_wide(self.layouts), hulls));
        }
    }
}
