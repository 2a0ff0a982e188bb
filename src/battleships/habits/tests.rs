//! The model finds the habits that are there, and no others.

use proptest::prelude::*;

use super::*;
use crate::battleships::geometry::Axis;
use crate::battleships::testing::{any_rules, fixed_cases, fleets, fleets_with, rules};

fn learned(rules: &Rules, past: &[Vec<Hull>]) -> Habits {
    let mut habits = Habits::new(rules, Backend::best());
    habits.learn(&past.concat());
    habits
}

/// The sentences of the findings, without what chance gives.
fn found(rules: &Rules, past: &[Vec<Hull>]) -> Vec<String> {
    let sentence =
        |finding: &Finding| finding.to_string().split(", where").next().unwrap().to_owned();
    learned(rules, past).findings().iter().map(sentence).collect()
}

#[test]
fn findings_name_the_habit_and_its_counts() {
    for (hider, sentence) in [
        ("edge", "50 of 50 ships lay on the rim"),
        ("apart", "50 of 50 ships touched no other ship"),
        ("cluster", "50 of 50 ships touched another ship by a side"),
    ] {
        let rules = rules(&format!("classic placement {hider}"));
        assert_eq!(found(&rules, &fleets(&rules, 1, 10)), [sentence]);
    }
    let rules = &rules("classic");
    let grid = rules.grid();
    let corner = grid.hulls(2).next().unwrap();
    let habits: [(&dyn Fn(Hull) -> bool, _); 4] = [
        (&|ship| ship.axis == Axis::Down, "50 of 50 ships lay down"),
        (&|ship| grid.ends(ship)[1].column < 5, "50 of 50 ships lay within columns 1 to 5"),
        (&|ship| grid.ends(ship)[0].row >= 4, "50 of 50 ships lay within rows e to j"),
        (&|ship| ship.length() > 2 || ship == corner, "10 of 10 ships of length 2 lay at a1-a2"),
    ];
    for (allows, sentence) in habits {
        assert_eq!(found(rules, &fleets_with(rules, 1, 10, allows)), [sentence]);
    }
    let twice = [fleets(rules, 1, 5), fleets(rules, 1, 5)].concat();
    assert!(found(rules, &twice)[0].starts_with("5 of 10 fleets repeated an earlier one"));
}

#[test]
fn what_chance_gives_is_the_mean_of_uniform_fleets_even_on_a_crowded_board() {
    for rules in ["classic", "german", "size 5 fleet 3,2,2,1"].map(rules) {
        let uniform = fleets(&rules, 1, 1000);
        let survey = learned(&rules, &uniform).survey;
        let index = PositionIndex::new(&rules);
        let is_on_rim = |hull: &Hull| features::Feature::classes_of(index.grid, *hull)[0] == 0;
        let observed = uniform.iter().flatten().copied().filter(is_on_rim).count() as f32;
        let by_chance =
            |hull| survey.by_chance.iter().map(|ships| ships[index.entry(hull)]).sum::<f32>();
        let expected: f32 = index.hulls().filter(is_on_rim).map(by_chance).sum();
        assert!(
            (observed - expected).abs() < 3.0 * expected.sqrt(),
            "{rules}: {observed} {expected}"
        );
    }
}

#[test]
fn uniform_fleets_seldom_show_a_habit() {
    for rules in ["classic", "lode", "russian", "size 6x9 fleet 4,2,2 touching corners"].map(rules)
    {
        let uniform = fleets(&rules, 1, 1000);
        for past in [2, 5, 10] {
            let all =
                Vec::from_iter(uniform.chunks(past).take(100).map(|past| learned(&rules, past)));
            assert!(
                all.iter().filter(|habits| !habits.findings().is_empty()).count() <= 4,
                "{rules}"
            );
            assert!(all.iter().filter(|habits| habits.is_negligible()).count() >= 70, "{rules}");
        }
        assert_eq!(found(&rules, &uniform), [""; 0], "{rules}");
    }
}

#[test]
fn the_weights_of_layouts_tell_a_hiders_fleets_from_uniform_ones() {
    let uniform = fleets(&rules("classic"), 2, 99);
    for (hider, least) in [("edge", 500.0), ("apart", 2.0), ("cluster", 5.0)] {
        let rules = rules(&format!("classic placement {hider}"));
        let habits = learned(&rules, &fleets(&rules, 1, 5));
        let median = |fleets: &[Vec<Hull>]| {
            let mut weights = Vec::from_iter(fleets.iter().map(|fleet| habits.layout(fleet)));
            weights.sort_by(f64::total_cmp);
            weights[weights.len() / 2]
        };
        let (own, other) = (median(&fleets(&rules, 2, 99)), median(&uniform));
        assert!(own > least && other < 0.7, "{hider}: {own} {other}");
    }
}

proptest! {
    #![proptest_config(fixed_cases(25))]

    #[test]
    fn weights_are_positive_and_finite_under_any_rules(rules in any_rules(), past in 0..20usize, repeats in 1..4usize) {
        let fleets = fleets(&rules, 1, 21);
        let habits = learned(&rules, &vec![&fleets[..past]; repeats].concat());
        assert!(fleets.iter().all(|fleet| habits.layout(fleet).is_normal()));
        for kind in &habits.index.kinds {
            let weight = |hull| habits.weights.positions[habits.index.entry(hull)];
            let weights = Vec::from_iter(rules.grid().hulls(kind.length).map(weight));
            let mean = weights.iter().sum::<f32>() / kind.positions as f32;
            assert!(weights.iter().all(|&weight| weight > 0.0) && (0.99..1.01).contains(&mean), "{mean}");
        }
        assert!(habits.findings().iter().all(|one| one.observed <= one.of && one.expected <= one.of as f64));
    }

    #[test]
    fn the_map_of_gaps_agrees_with_the_gaps_between_ships(rules in any_rules()) {
        let (index, fleet) = (PositionIndex::new(&rules), fleets(&rules, 1, 1).remove(0));
        let (mut map, mut by_square) = (GapMap::new(&index), index.padded_board());
        fleet.iter().enumerate().for_each(|(number, &ship)| map.add(number, ship));
        map.without(0, &mut by_square);
        let mut gaps = vec![0; index.table_length];
        index.kinds.iter().for_each(|kind| index.least_under(&by_square, kind, &mut gaps));
        assert_eq!(gaps, index.table(|hull| Gap::to_nearest(index.grid, hull, &fleet[1..]) as u8));
    }
}
