//! `human`: a layout's chance is in proportion to the product of its cells' weights.
//!
//! The weights are fitted to how often people put a ship of the `classic` fleet on each cell. Those
//! shares are from C. Liam Brown's battleship-data (MIT licence), which has no whole layouts. So
//! this is a model of the shares, and knows no other habit. `scripts/fit_human.py` makes the fit.

use super::weighted::Weighted;
use super::{Blocks, Budget, FastRejection, Method, PATIENT_PROBE, Sampler, refuse, uniform};
use crate::battleships::geometry::{Grid, Hull, Square};
use crate::battleships::{Placement, Rules};
use crate::error::Refusal;
use crate::rng::{Rng, Stream};

/// A cell's weight, by its distance from the nearest edge and then along that edge from a diagonal.
const WEIGHTS: [&[f64]; 5] = [
    &[2.19, 1.32, 1.17, 1.10, 1.18],
    &[1.22, 1.12, 1.13, 1.05],
    &[1.07, 1.01, 0.98],
    &[0.98, 0.96],
    &[1.00],
];

pub(super) fn weight_of(grid: Grid, square: Square) -> f64 {
    let [rows, columns] = grid.depths(grid.cell(square)).map(|depth| depth.min(WEIGHTS.len() - 1));
    WEIGHTS[rows.min(columns)][rows.abs_diff(columns)]
}

fn product(grid: Grid, ships: &[Hull]) -> f64 {
    let squares = ships.iter().flat_map(|ship| ship.squares(grid.stride));
    squares.map(|square| weight_of(grid, square)).product()
}

pub(super) fn method(rules: &Rules, fast: FastRejection) -> Result<Method, Refusal> {
    let weighted = Weighted::new(rules, |ship| product(rules.grid(), &[ship]));
    if let Ok(method) = Method::of(Box::new(weighted)).probed(rules, PATIENT_PROBE) {
        return Ok(method);
    }
    let uniform = uniform::method(&rules.clone().with_placement(Placement::Uniform), fast)?;
    let thinned = Method::of(Box::new(Thinned::new(rules, uniform.sampler)));
    thinned.probed(rules, 10 * PATIENT_PROBE).map_err(|_| {
        refuse(rules, "it is too crowded for placement human").advising("Try a larger", "size")
    })
}

/// The sampler for a crowded board. It draws uniform layouts, and keeps each with a chance in
/// proportion to its product.
pub(super) struct Thinned {
    grid: Grid,
    uniform: Box<dyn Sampler>,
    /// An upper bound on a layout's product.
    bound: f64,
}

impl Thinned {
    pub fn new(rules: &Rules, uniform: Box<dyn Sampler>) -> Self {
        let grid = rules.grid();
        let mut weights: Vec<_> = grid.squares().map(|square| weight_of(grid, square)).collect();
        weights.sort_unstable_by(|a, b| b.total_cmp(a));
        Self { grid, uniform, bound: weights[..rules.ship_cells()].iter().product() }
    }
}

impl Sampler for Thinned {
    fn draw(&self, blocks: Blocks, hulls: &mut Vec<Hull>, budget: &mut Budget) {
        for (mut rng, mut fleets) in blocks {
            while fleets > 0 && !budget.is_spent() {
                let (first, one) = (hulls.len(), (Rng::new(rng.word(), Stream::Fleet, 0), 1));
                self.uniform.draw(&mut [one].into_iter(), hulls, budget);
                // Not every sampler counts its own work.
                budget.spend(100 * self.grid.area());
                let product = product(self.grid, &hulls[first..]);
                match hulls.len() > first && rng.fraction() * self.bound < product {
                    true => fleets -= 1,
                    false => hulls.truncate(first),
                }
            }
        }
    }
}
