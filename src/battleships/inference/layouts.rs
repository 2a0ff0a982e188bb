//! The layouts that agree with the evidence on a small board. Counting and sampling both build a
//! layout in the same three stages:
//!
//! 1. Each sunk ship whose place is in doubt takes one of its possible lines of hits.
//! 2. While an open hit is uncovered, a ship afloat covers the first such hit.
//! 3. The other ships go into the free water, longest first.

use std::iter::repeat_n;
use std::ops::ControlFlow::{self, Continue};

use super::evidence::WreckLine;
use super::search::{Group, Halt, Search};
use super::{Evidence, LENGTHS};
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::{Axis, Hull, Square};

/// A position of a ship afloat that covers one or more open hits.
pub(super) struct Cover {
    pub ship: Hull,
    /// The squares that it keeps other ships from.
    pub claim: SmallBoard,
    /// Whether its halo is clear of the other hits. If not, it is a dead end.
    pub is_viable: bool,
    /// The positions of such a ship that cover the same hits, as bows by axis.
    pub alternatives: [SmallBoard; 2],
}

pub(super) struct Layouts<'a> {
    pub evidence: &'a Evidence,
    /// Sorted by their first hit, and then by length, axis and bow.
    covers: Vec<Cover>,
    /// For each square, the range of the covers whose first hit it is.
    ranges: [[u16; 2]; SmallBoard::SQUARES],
}

impl<'a> Layouts<'a> {
    #[inline(always)]
    pub fn new(evidence: &'a Evidence) -> Self {
        let (mut covers, mut ranges) =
            (Vec::with_capacity(14 * evidence.open.len()), [[0; 2]; SmallBoard::SQUARES]);
        let mut unlisted = [[SmallBoard::EMPTY; 2]; LENGTHS];
        for length in evidence.lengths().filter(|_| !evidence.open.is_empty()) {
            unlisted[length] = evidence.wounded_bows(length);
        }
        for hit in evidence.open {
            let start = covers.len();
            for length in evidence.lengths() {
                let through = |square| {
                    let along = |axis| SmallBoard::bows_covering(square, length, axis);
                    [along(Axis::Across), along(Axis::Down)]
                };
                let bows = intersection(unlisted[length], through(hit));
                for axis in Axis::BOTH {
                    unlisted[length][axis] -= bows[axis];
                    for bow in bows[axis] {
                        let ship = Hull::new(length, axis, bow);
                        let hits = SmallBoard::hull(ship) & evidence.open;
                        let last = Square::new(hits.bits().ilog2() as usize);
                        let claim = SmallBoard::claim(ship, evidence.halo);
                        let (is_viable, alternatives) =
                            (claim & evidence.open == hits, intersection(bows, through(last)));
                        covers.push(Cover { ship, claim, is_viable, alternatives });
                    }
                }
            }
            ranges[hit] = [start as u16, covers.len() as u16];
        }
        Self { evidence, covers, ranges }
    }

    /// The ways to cover this hit once all earlier hits are covered.
    #[inline(always)]
    pub fn covers(&self, hit: Square) -> &[Cover] {
        let [start, end] = self.ranges[hit];
        &self.covers[start.into()..end.into()]
    }

    /// Visits every layout, and returns whether that took at most so many steps.
    pub fn visit_all(&self, steps: usize, mut visit: impl FnMut(Group<SmallBoard>)) -> bool {
        let visit = &mut |group: Group<SmallBoard>| {
            visit(group);
            Continue(())
        };
        self.search(steps, visit).is_continue()
    }

    fn search(
        &self,
        steps: usize,
        visit: &mut dyn FnMut(Group<SmallBoard>) -> ControlFlow<Halt>,
    ) -> ControlFlow<Halt> {
        let evidence = self.evidence;
        let fleet = evidence.lengths().flat_map(|of| repeat_n(of, evidence.afloat[of].into()));
        let covers = |hit| self.covers(hit).iter().map(|cover| cover.ship);
        let mut search = Search::new(fleet, evidence.halo, steps, covers, visit);
        self.place_wrecks(&mut search, &evidence.wrecks, evidence.open)
    }

    fn place_wrecks<I: Iterator<Item = Hull>>(
        &self,
        search: &mut Search<SmallBoard, impl Fn(Square) -> I>,
        wrecks: &[Vec<WreckLine>],
        uncovered: SmallBoard,
    ) -> ControlFlow<Halt> {
        search.take_step()?;
        let Some((lines, later)) = wrecks.split_first() else {
            return search.run(&(self.evidence.possible | uncovered), &uncovered);
        };
        for line in lines.iter().filter(|line| line.hits.is_within(&uncovered)) {
            match line.afloat_as {
                None => self.place_wrecks(search, later, uncovered - line.hits)?,
                Some(length) if search.left.get(length).is_some_and(|&ships| ships > 0) => {
                    search.left[length] -= 1;
                    self.place_wrecks(search, later, uncovered - line.hits)?;
                    search.left[length] += 1;
                }
                Some(_) => {}
            }
        }
        Continue(())
    }
}

#[inline(always)]
fn intersection(a: [SmallBoard; 2], b: [SmallBoard; 2]) -> [SmallBoard; 2] {
    [a[0] & b[0], a[1] & b[1]]
}

/// The squares of each ship afloat in each layout, unless finding them takes more than so many steps.
pub(in crate::battleships) fn list_layouts(
    evidence: &Evidence,
    steps: usize,
) -> Option<Vec<Vec<SmallBoard>>> {
    let mut all = Vec::new();
    let is_complete = Layouts::new(evidence).visit_all(steps, |group| {
        let ships = |last| group.others.iter().copied().chain([last]).map(SmallBoard::hull);
        all.extend(group.last_ships().map(|last| ships(last).collect()));
    });
    is_complete.then_some(all)
}
