//! `uniform`: every legal layout is equally likely. It has three exact methods, for ever more
//! crowded boards.

use super::counting::Split;
use super::rejection::{Plain, Proposal};
use super::{Blocks, Budget, FastRejection, Method, PATIENT_PROBE, QUICK_PROBE, Sampler, refuse};
use crate::battleships::Rules;
use crate::battleships::geometry::Hull;
use crate::battleships::inference::LayoutUnranker;
use crate::error::Refusal;

/// The most work that a crowded fleet may take, which is about half a second.
const MOST_WORK_FOR_A_FLEET: f64 = 5e8;

/// Chooses rejection sampling, else numbering all layouts, else a [`Split`] of the fleet.
pub(super) fn method(rules: &Rules, fast: FastRejection) -> Result<Method, Refusal> {
    let rejection = |first_ships| {
        let proposal = Proposal::new(rules, first_ships);
        Method::of(fast(&proposal).unwrap_or_else(|| Box::new(Plain(proposal))))
    };
    let usual = rejection(rules.fleet().partition_point(|&length| length > 1));
    let usual = match usual.probed(rules, QUICK_PROBE) {
        Ok(method) => return Ok(method),
        Err((slow, _)) => slow,
    };
    if let Some(all) = unranker(rules)? {
        return Ok(Method::of(Box::new(all)));
    }
    // A split is always quicker. But on square boards without the rule on corners, stored results
    // have the fleets of the usual method, so that is kept while it works.
    if let Ok(method) =
        usual.probed(rules, if rules.has_basic_layouts() { PATIENT_PROBE } else { 0 })
    {
        return Ok(method);
    }
    match Split::of(rules) {
        Split { first_ships, work_for_a_fleet: work @ ..MOST_WORK_FOR_A_FLEET } => {
            Ok(rejection(first_ships).costing(work))
        }
        Split { work_for_a_fleet: ..f64::INFINITY, .. } => {
            let refusal = refuse(rules, "it is too crowded to draw uniformly");
            Err(refusal.advising("Try", "placement sequential"))
        }
        _ => {
            let reason =
                "no layout found: if there are any, it is too crowded to draw them uniformly";
            Err(refuse(rules, reason).advising("Try a larger", "size"))
        }
    }
}

/// Numbers all layouts, if they can be counted. It refuses the rules if there are none.
pub(super) fn unranker(rules: &Rules) -> Result<Option<LayoutUnranker>, Refusal> {
    match LayoutUnranker::new(rules) {
        Some(all) if all.is_empty() => Err(refuse(rules, "it cannot fit: no layout exists")),
        counted => Ok(counted),
    }
}

/// Draws a layout by its number, for a fleet that is too tight for rejection sampling.
impl Sampler for LayoutUnranker {
    fn draw(&self, blocks: Blocks, hulls: &mut Vec<Hull>, _: &mut Budget) {
        for (mut rng, fleets) in blocks {
            (0..fleets).for_each(|_| self.unrank(rng.below_wide(self.layouts()), hulls));
        }
    }
}
