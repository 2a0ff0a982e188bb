//! Layouts whose chance is in proportion to the product of their cells' weights, by rejection
//! sampling: each ship takes a position in proportion to its own product, and a clash starts over.

use std::iter::repeat_n;

use super::{Blocks, Budget, Sampler};
use crate::battleships::Rules;
use crate::battleships::bitboard::{Bitboard, SmallBoard, SquareSet};
use crate::battleships::geometry::Hull;

pub(super) struct Weighted {
    rules: Rules,
    /// One table for each length of ship, longest first.
    tables: Vec<Table>,
}

struct Table {
    ships: usize,
    positions: Vec<Hull>,
    /// The running sums of the weights of the positions.
    sums: Vec<usize>,
}

impl Weighted {
    /// Each ship must have a position whose `weight` is above 0.
    pub fn new(rules: &Rules, weight: impl Fn(Hull) -> f64) -> Self {
        let table = |ships: &[usize]| {
            let positions: Vec<_> =
                rules.grid().hulls(ships[0]).filter(|&hull| weight(hull) > 0.0).collect();
            let all: f64 = positions.iter().map(|&hull| weight(hull)).sum();
            // Whole numbers make the draw exact. They are large enough to keep every digit of a weight.
            let sums = positions.iter().scan(0, |sum, &hull| {
                *sum += (weight(hull) / all * (usize::MAX >> 10) as f64) as usize;
                Some(*sum)
            });
            Table { ships: ships.len(), sums: sums.collect(), positions }
        };
        Self {
            rules: rules.clone(),
            tables: rules.fleet().chunk_by(usize::eq).map(table).collect(),
        }
    }

    fn draw_on<B: SquareSet>(&self, blocks: Blocks, hulls: &mut Vec<Hull>, budget: &mut Budget) {
        let (grid, halo) = (self.rules.grid(), self.rules.halo());
        let (board, mut free) = (B::full(grid), B::empty(grid));
        for (mut rng, mut fleets) in blocks {
            while fleets > 0 && !budget.is_spent() {
                let first = hulls.len();
                free.clone_from(&board);
                let place = |Table { positions, sums, .. }: &Table| {
                    let drawn = rng.below(sums[sums.len() - 1]);
                    let ship = positions[sums.partition_point(|&sum| sum <= drawn)];
                    let is_legal = free.has_hull(ship);
                    free.remove_hull(ship, halo);
                    hulls.push(ship);
                    is_legal
                };
                let mut ships = self.tables.iter().flat_map(|table| repeat_n(table, table.ships));
                let is_whole = ships.all(place);
                budget.spend(Budget::price_of_a_board(grid) + 25 * (hulls.len() - first));
                if is_whole { fleets -= 1 } else { hulls.truncate(first) }
            }
        }
    }
}

impl Sampler for Weighted {
    fn draw(&self, blocks: Blocks, hulls: &mut Vec<Hull>, budget: &mut Budget) {
        match self.rules.grid().is_small() {
            true => self.draw_on::<SmallBoard>(blocks, hulls, budget),
            false => self.draw_on::<Bitboard>(blocks, hulls, budget),
        }
    }
}
