//! What the tests of Battleships share: brute force, and rules of every kind.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::answer::Reply;
use super::geometry::{Hull, Square};
use super::hunters::Hunter;
use super::referee::Referee;
use super::{Cell, Contest, Feedback, Placement, Rules, Touching, game};
use crate::rng::{Rng, Stream};
use crate::simd::Backend;
use crate::text::{Keyword, list};

pub(super) fn rules(text: &str) -> Rules {
    text.parse().unwrap()
}

pub(super) fn cells(hull: Hull, rules: &Rules) -> impl Iterator<Item = Cell> + use<> {
    let grid = rules.grid();
    hull.squares(grid.stride).map(move |square| grid.cell(square))
}

pub(super) fn may_lie_together(a: Hull, b: Hull, rules: &Rules) -> bool {
    let may_be = |x: Cell, y: Cell| match (x.row.abs_diff(y.row), x.column.abs_diff(y.column)) {
        (0, 0) => false,
        (0, 1) | (1, 0) => rules.touching() == Touching::Yes,
        (1, 1) => rules.touching() != Touching::No,
        _ => true,
    };
    cells(a, rules).all(|x| cells(b, rules).all(|y| may_be(x, y)))
}

/// Every layout, by brute force, with its ships sorted.
pub(super) fn all_layouts(rules: &Rules) -> BTreeSet<Vec<Hull>> {
    let mut layouts = BTreeSet::from([Vec::new()]);
    for &length in rules.fleet() {
        let extended = layouts.iter().flat_map(|layout: &Vec<Hull>| {
            let fits =
                |ship: &Hull| layout.iter().all(|&other| may_lie_together(*ship, other, rules));
            rules.grid().hulls(length).filter(fits).map(|ship| {
                let mut layout = [layout, &[ship][..]].concat();
                layout.sort();
                layout
            })
        });
        layouts = extended.collect();
    }
    layouts
}

/// Some fleets of the hider of these rules.
pub(super) fn fleets(rules: &Rules, seed: u64, count: u64) -> Vec<Vec<Hull>> {
    let hulls = Contest::new(rules, Backend::best()).unwrap().fleets(seed, 0..count);
    hulls.chunks(rules.fleet().len()).map(<[_]>::to_vec).collect()
}

/// Some fleets of a hider who uses only the positions that `allows` accepts, and has no other habit.
pub(super) fn fleets_with(
    rules: &Rules,
    seed: u64,
    count: usize,
    allows: &dyn Fn(Hull) -> bool,
) -> Vec<Vec<Hull>> {
    let mut rng = Rng::new(seed, Stream::Fleet, 0);
    let allowed =
        |&length: &usize| Vec::from_iter(rules.grid().hulls(length).filter(|&hull| allows(hull)));
    let positions = Vec::from_iter(rules.fleet().iter().map(allowed));
    let tries = std::iter::repeat_with(|| {
        Vec::from_iter(positions.iter().map(|hulls| hulls[rng.below(hulls.len())]))
    });
    let is_legal = |fleet: &Vec<Hull>| {
        (1..fleet.len())
            .all(|at| fleet[..at].iter().all(|&other| may_lie_together(fleet[at], other, rules)))
    };
    tries.filter(is_legal).take(count).collect()
}

pub(super) fn referee(rules: &Rules, fleet: &[Hull]) -> Referee {
    let mut referee = Referee::new(rules);
    referee.hide(fleet);
    referee
}

/// The shots of one game, which must all differ.
pub(super) fn shots_at(
    fleet: &[Hull],
    rules: &Rules,
    hunter: &mut dyn Hunter,
    seed: u32,
) -> Vec<(Square, Reply)> {
    let mut shots: Vec<(Square, Reply)> = Vec::new();
    let note = |_: &mut _, square, reply| {
        assert!(shots.iter().all(|shot| shot.0 != square), "{square:?} is repeated");
        shots.push((square, reply));
        Ok(())
    };
    game::play(&mut Referee::new(rules), fleet, hunter, seed, note).unwrap();
    shots
}

pub(super) fn fixed_cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Rules of every kind whose fleet can be placed, on small boards and larger ones.
pub(super) fn any_rules() -> impl Strategy<Value = Rules> {
    let side = || prop_oneof![8 => 1..=10u64, 1 => 11..=34u64];
    let shape = prop_oneof![side().prop_map(|side| (side, side)), (side(), side())];
    let board = shape.prop_flat_map(|(rows, columns)| {
        let (longest, most) = (rows.max(columns).min(6), (rows + columns).div_ceil(2).min(9));
        (Just(format!("{rows}x{columns}")), prop::collection::vec(1..=longest, 1..=most as usize))
    });
    let switches = (select(Touching::ALL), select(Feedback::ALL), select(Placement::BUILT_IN));
    (board, switches).prop_filter_map(
        "the fleet must fit",
        |((size, fleet), (touching, feedback, placement))| {
            let rules =
                rules(&format!("size {size} fleet {}", list(fleet, ","))).with_touching(touching);
            let rules = rules.with_feedback(feedback).with_placement(placement);
            Contest::new(&rules, Backend::best()).is_ok().then_some(rules)
        },
    )
}

pub(super) fn every_touching_and_feedback()
-> impl Iterator<Item = (&'static Touching, &'static Feedback)> {
    Touching::ALL
        .iter()
        .flat_map(|touching| Feedback::ALL.iter().map(move |feedback| (touching, feedback)))
}
