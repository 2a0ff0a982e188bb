//! Compares each past ship with the places that it could have taken.
//!
//! If all layouts are equally likely, then a ship is equally likely to lie in each position that the
//! rest of its fleet leaves free. Sharing each ship out over those positions therefore gives the counts
//! that chance would give, under any rules and without drawing a single layout. This is the idea of
//! Besag's pseudolikelihood.

use super::features::Feature;
use super::gaps::{Gap, GapMap};
use super::positions::PositionIndex;
use crate::battleships::geometry::{Halo, Hull};

/// One ship of a past fleet.
#[derive(Clone, Copy)]
pub(super) struct PastShip {
    pub hull: Hull,
    /// The gap to the nearest other ship.
    pub gap: Gap,
    /// The positions that the rest of its fleet left free for it.
    pub free_positions: usize,
    /// Its class under [`Feature::Familiarity`].
    pub familiarity: u8,
}

pub(super) struct Survey {
    /// Fleet after fleet.
    pub ships: Vec<PastShip>,
    pub ships_in_a_fleet: usize,
    /// By position: the past ships that lay there.
    pub visits: Vec<u16>,
    /// By gap and position: the ships that chance would have put there, with that gap.
    pub by_chance: [Vec<f32>; Gap::COUNT],
    /// By position: its class under [`Feature::Familiarity`].
    pub familiarities: Vec<u8>,
    narrowest: Gap,
    gap_map: GapMap,
    /// By square: the ships of a fleet that would cover it on average, if each lay anywhere.
    usual_cover: Vec<f32>,
}

impl Survey {
    pub fn new(index: &PositionIndex, halo: Halo) -> Self {
        let mut usual_cover = vec![0.0; index.grid.table_length()];
        for hull in index.hulls() {
            let kind = &index.kinds[index.kind_of(hull.length())];
            for square in hull.squares(index.grid.stride) {
                usual_cover[square.index()] += kind.ships as f32 / kind.positions as f32;
            }
        }
        Self {
            ships: Vec::new(),
            ships_in_a_fleet: index.kinds.iter().map(|kind| kind.ships).sum(),
            visits: vec![0; index.table_length],
            by_chance: Gap::ALL.map(|_| vec![0.0; index.table_length]),
            familiarities: vec![0; index.table_length],
            narrowest: Gap::narrowest(halo),
            gap_map: GapMap::new(index),
            usual_cover,
        }
    }

    pub fn fleets(&self) -> std::slice::Chunks<'_, PastShip> {
        self.ships.chunks(self.ships_in_a_fleet)
    }

    /// The gaps that the rules allow, as indices.
    pub fn legal_gaps(&self) -> std::ops::Range<usize> {
        self.narrowest as usize..Gap::COUNT
    }

    /// Forgets the last survey, and takes one of these legal fleets.
    #[inline(always)]
    pub fn take<'a>(&mut self, index: &PositionIndex, fleets: impl Iterator<Item = &'a [Hull]>) {
        self.ships.clear();
        self.visits.fill(0);
        self.by_chance.iter_mut().for_each(|ships| ships.fill(0.0));
        let mut by_square = index.padded_board();
        let mut gaps = vec![0; index.table_length];
        for fleet in fleets {
            self.gap_map.clear();
            fleet.iter().enumerate().for_each(|(number, &ship)| self.gap_map.add(number, ship));
            for (number, &hull) in fleet.iter().enumerate() {
                let kind = &index.kinds[index.kind_of(hull.length())];
                self.gap_map.without(number, &mut by_square);
                index.least_under(&by_square, kind, &mut gaps);
                let gap = Gap::ALL[usize::from(gaps[index.entry(hull)])];
                let free_positions =
                    self.share_out(kind.entries.start, &gaps[kind.entries.clone()]);
                self.visits[index.entry(hull)] += 1;
                self.ships.push(PastShip { hull, gap, free_positions, familiarity: 0 });
            }
        }
        self.rate_familiarity(index);
    }

    /// Shares one ship out over the legal ones of the positions with these gaps, which begin at the
    /// entry `first`. Returns their number.
    #[inline(always)]
    fn share_out(&mut self, first: usize, gaps: &[u8]) -> usize {
        let free: u16 = gaps.iter().map(|&gap| u16::from(gap >= self.narrowest as u8)).sum();
        let share = 1.0 / f32::from(free);
        for wanted in self.legal_gaps() {
            for (ships, &gap) in self.by_chance[wanted][first..].iter_mut().zip(gaps) {
                *ships += if gap == wanted as u8 { share } else { 0.0 };
            }
        }
        free.into()
    }

    /// A past ship's own use of its cells is left out of its familiarity, or each would seem familiar.
    fn rate_familiarity(&mut self, index: &PositionIndex) {
        let stride = index.grid.stride;
        let mut uses = vec![0u16; index.grid.table_length()];
        let squares = self.ships.iter().flat_map(|ship| ship.hull.squares(stride));
        squares.for_each(|square| uses[square.index()] += 1);
        let scale = Feature::USUAL_FAMILIARITY as f32 / self.fleets().len() as f32;
        // The class is rounded up, so that only an unused square has 0.
        let class = |square: usize, uses: u16| {
            let class = f32::from(uses) * scale / self.usual_cover[square] + 0.999;
            (class as u8).min(2 * Feature::USUAL_FAMILIARITY as u8)
        };
        for ship in &mut self.ships {
            let squares = ship.hull.squares(stride).map(|square| square.index());
            ship.familiarity = squares.map(|at| class(at, uses[at] - 1)).min().unwrap_or(0);
        }
        let mut by_square = index.padded_board();
        (0..uses.len()).for_each(|at| by_square[at] = class(at, uses[at]));
        for kind in &index.kinds {
            index.least_under(&by_square, kind, &mut self.familiarities);
        }
    }
}
