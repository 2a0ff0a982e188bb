//! What `adaptive` gains from habits, and what it loses where there are none.

use crate::battleships::Rules;
use crate::battleships::geometry::{Axis, Hull};
use crate::battleships::hunters::builtin::{Builtin, builtin_hunter};
use crate::battleships::hunters::cache::Cache;
use crate::battleships::testing::{fleets, fleets_with, rules, shots_at};
use crate::simd::Backend;
use crate::stop::Stop;

/// The mean shots on the fleets `hunted`. Each game has `past` of the fleets `earlier` as its past.
fn mean(
    builtin: Builtin,
    rules: &Rules,
    past: usize,
    earlier: &[Vec<Hull>],
    hunted: &[Vec<Hull>],
) -> f64 {
    let mut hunter =
        builtin_hunter(builtin, rules, Backend::best(), &Cache::default(), &Stop::default());
    let mut earlier = earlier.iter().cycle();
    let shots = hunted.iter().map(|fleet| {
        hunter.study(&Vec::from_iter(earlier.by_ref().take(past).flatten().copied()));
        shots_at(fleet, rules, &mut *hunter, 0).len()
    });
    shots.sum::<usize>() as f64 / hunted.len() as f64
}

#[test]
fn it_reads_the_built_in_hiders_and_notices_a_habit_that_is_dropped() {
    let of = |hider, seed| fleets(&rules(&format!("classic placement {hider}")), seed, 500);
    for (earlier, now, most) in [
        ("edge", "edge", 24.5),
        ("cluster", "cluster", 31.0),
        ("apart", "apart", 40.0),
        ("edge", "uniform", 47.5),
        ("cluster", "uniform", 49.0),
    ] {
        let mean = mean(Builtin::Adaptive, &rules("classic"), 5, &of(earlier, 1), &of(now, 2));
        assert!(mean <= most, "{earlier}, then {now}: {mean}");
    }
}

#[test]
fn it_loses_little_on_uniform_fleets() {
    for rules in ["classic", "russian"].map(rules) {
        let (earlier, hunted) = (fleets(&rules, 1, 2000), fleets(&rules, 2, 2000));
        let [adaptive, density] = [Builtin::Adaptive, Builtin::Density]
            .map(|one| mean(one, &rules, 3, &earlier, &hunted));
        // The standard error of the difference is about 0.2.
        assert!(adaptive < density + 0.6, "{rules}: {adaptive} and {density}");
    }
}

#[test]
fn it_learns_habits_that_no_built_in_hider_has() {
    let rules = &rules("classic");
    let grid = rules.grid();
    let favourite = grid.hulls(2).nth(123).unwrap();
    let habits: [(_, &dyn Fn(Hull) -> bool, _, _); 4] = [
        ("the left half", &|ship| grid.ends(ship)[1].column < 5, 5, 30.0),
        ("across", &|ship| ship.axis == Axis::Across, 5, 43.0),
        (
            "every other row",
            &|ship| grid.ends(ship).iter().all(|end| end.row % 2 == 0) && ship.axis == Axis::Across,
            30,
            29.0,
        ),
        ("a favourite place", &|ship| ship.length() > 2 || ship == favourite, 3, 40.0),
    ];
    for (name, allows, past, most) in habits {
        let [earlier, hunted] = [1, 2].map(|seed| fleets_with(rules, seed, 200, allows));
        let mean = mean(Builtin::Adaptive, rules, past, &earlier, &hunted);
        assert!(mean <= most, "{name}: {mean}");
    }
    let pool = fleets(rules, 1, 8);
    assert!(mean(Builtin::Adaptive, rules, 16, &pool, &pool) < 20.0);
}
