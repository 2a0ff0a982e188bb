//! `sequential`: longest ship first, each uniform over the positions that are still legal (random
//! sequential adsorption). Most programs do this, and it favours some layouts over others.
//!
//! `cluster` is the same over the positions that are as close to an earlier ship as the rules allow.

use super::{Blocks, Budget, Method, PATIENT_PROBE, QUICK_PROBE, Sampler, refuse, uniform};
use crate::battleships::bitboard::{Bitboard, Positions, SmallBoard, SquareSet};
use crate::battleships::geometry::{Grid, Halo, Hull};
use crate::battleships::{Cell, Placement, Rules};
use crate::error::Refusal;
use crate::rng::Rng;

pub(super) fn method(rules: &Rules) -> Result<Method, Refusal> {
    let slow = match Method::of(Box::new(Sequential(rules.clone()))).probed(rules, QUICK_PROBE) {
        Ok(method) => return Ok(method),
        Err((slow, _)) => slow,
    };
    let has_layouts = uniform::unranker(rules)?.is_some();
    let dead_ends = match rules.placement() {
        Some(Placement::Cluster) => {
            "placing each ship next to another nearly always reaches a dead end"
        }
        _ => "placing ship by ship nearly always reaches a dead end",
    };
    slow.probed(rules, PATIENT_PROBE).map_err(|(_, has_found_any)| match has_found_any {
        _ if has_layouts => refuse(rules, dead_ends).advising("Try", "placement uniform"),
        true => refuse(rules, dead_ends).advising("Try a larger", "size"),
        false => refuse(rules, "no layout found").advising("Try a larger", "size"),
    })
}

struct Sequential(Rules);

impl Sampler for Sequential {
    fn draw(&self, blocks: Blocks, hulls: &mut Vec<Hull>, budget: &mut Budget) {
        match self.0.grid().is_small() {
            true => self.draw_on::<SmallBoard>(blocks, hulls, budget),
            false => self.draw_on::<Bitboard>(blocks, hulls, budget),
        }
    }
}

impl Sequential {
    fn draw_on<B: SquareSet>(&self, blocks: Blocks, hulls: &mut Vec<Hull>, budget: &mut Budget) {
        let board = B::full(self.0.grid());
        for (mut rng, mut fleets) in blocks {
            while fleets > 0 && !budget.is_spent() {
                let first = hulls.len();
                match self.attempt(board.clone(), &mut rng, hulls, budget) {
                    Some(()) => fleets -= 1,
                    None => hulls.truncate(first),
                }
            }
        }
    }

    /// Appends the ships of one fleet, and returns `None` at a dead end.
    fn attempt<B: SquareSet>(
        &self,
        mut free: B,
        rng: &mut Rng,
        hulls: &mut Vec<Hull>,
        budget: &mut Budget,
    ) -> Option<()> {
        let (rules, is_cluster) = (&self.0, self.0.placement() == Some(&Placement::Cluster));
        // In a cluster, the squares that are not as close to a ship as the rules allow.
        let mut distant: Option<B> = None;
        for &length in rules.fleet() {
            budget.spend(20 + 2 * Budget::price_of_a_board(rules.grid()) * (length + 3));
            let mut positions = Positions::within(&free, length);
            distant.iter().for_each(|distant| positions.remove_those_within(distant));
            let hull = positions.nth((positions.count > 0).then(|| rng.below(positions.count))?);
            if is_cluster {
                remove_surroundings(distant.get_or_insert_with(|| free.clone()), hull, rules);
            }
            free.remove_hull(hull, rules.halo());
            hulls.push(hull);
        }
        Some(())
    }
}

/// Removes a ship, its halo, and the nearest squares that another may take.
fn remove_surroundings(squares: &mut impl SquareSet, ship: Hull, rules: &Rules) {
    let grid @ Grid { rows, columns, .. } = rules.grid();
    match rules.halo() {
        Halo::None => squares.remove_hull(ship, Halo::Sides),
        Halo::Sides => squares.remove_hull(ship, Halo::Full),
        // The halos that it would have one step off along each diagonal, as far as the board goes.
        Halo::Full => {
            let [bow, stern] = grid.ends(ship);
            for row in [bow.row.saturating_sub(1), bow.row + usize::from(stern.row + 1 < rows)] {
                let right = bow.column + usize::from(stern.column + 1 < columns);
                for column in [bow.column.saturating_sub(1), right] {
                    let moved =
                        Hull::new(ship.length(), ship.axis, grid.square(Cell { row, column }));
                    squares.remove_hull(moved, Halo::Full);
                }
            }
        }
    }
}
