use std::collections::BTreeMap;

use proptest::prelude::*;
use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::*;
use crate::games::battleships::tests::{
    all_layouts, any_contest, fixed_cases, may_lie_together, rules,
};
use crate::games::battleships::{Preset, Touching};

fn placer(rules: &Rules) -> Placer {
    Placer::new(rules, Backend::best()).unwrap()
}

/// Tests the draws against every layout of the rules, one by one.
fn p_value_of_uniformity(placer: &Placer) -> f64 {
    const EACH: usize = 40;
    let mut seen: BTreeMap<_, _> =
        all_layouts(&placer.rules).into_iter().map(|layout| (layout, 0.0)).collect();
    let mut ships = placer.place(9, 0..(EACH * seen.len()) as u64, &Stop::default());
    for layout in ships.chunks_mut(placer.rules.fleet().len()) {
        layout.sort();
        *seen.get_mut(&*layout).expect("the layout is legal") += 1.0;
    }
    let chi_squared =
        seen.values().map(|&count: &f64| (count - EACH as f64).powi(2) / EACH as f64).sum();
    ChiSquared::new((seen.len() - 1) as f64).unwrap().sf(chi_squared)
}

#[test]
fn every_layout_is_equally_likely_but_not_under_sequential_placement() {
    let boards = [
        rules(5, &[3, 2], Touching::No),
        rules(5, &[3, 2, 1, 1], Touching::No),
        rules(5, &[1, 1, 1], Touching::No),
        rules(4, &[3, 3, 2], Touching::Yes),
        rules(4, &[4, 3, 2, 1], Touching::Yes),
    ];
    for rules in boards {
        let by_catalogue = Placer { catalogue: Catalogue::new(&rules), block: 1, ..placer(&rules) };
        assert!(p_value_of_uniformity(&placer(&rules)) > 1e-3, "{rules:?}");
        assert!(p_value_of_uniformity(&by_catalogue) > 1e-3, "{rules:?}");
        assert!(
            p_value_of_uniformity(&placer(&rules.clone().with_placement(Placement::Sequential)))
                < 1e-6,
            "{rules:?}"
        );
    }
}

fn occupancy(placer: &Placer, games: u64) -> Vec<f64> {
    let mut shares = vec![0.0; placer.rules.cells()];
    let cells = placer.place(4, 0..games, &Stop::default()).into_iter().flat_map(Ship::cells);
    cells.for_each(|cell| shares[cell.index(placer.rules.size)] += 1.0 / games as f64);
    shares
}

#[test]
fn cells_are_occupied_as_the_exact_count_says() {
    const GAMES: u64 = 100_000;
    // The second is too tight for trial, and the third is wide enough to need patient dice.
    let boards = [
        Rules::default(),
        rules(7, &[4, 3, 3, 2, 2, 2, 1], Touching::No),
        rules(29, &[2, 2], Touching::Yes),
    ];
    for rules in boards {
        let exact = rules.layouts(true, || ()).unwrap().occupied;
        for (share, exact) in occupancy(&placer(&rules), GAMES).into_iter().zip(exact) {
            assert!(
                (share - exact).abs() < 4.5 * (exact * (1.0 - exact) / GAMES as f64).sqrt(),
                "{rules:?}"
            );
        }
    }
    let sequential = rules(5, &[3, 2], Touching::No).with_placement(Placement::Sequential);
    assert!((occupancy(&placer(&sequential), GAMES)[12] - 0.2515).abs() < 0.005);
}

#[test]
fn a_fleet_depends_on_its_index_and_not_on_the_range_or_the_back_end() {
    for rules in [Rules::preset(Preset::Russian), rules(90, &[7, 5, 5, 3, 3, 1], Touching::No)] {
        let all = Placer::new(&rules, Backend::Scalar).unwrap().place(1, 0..100, &Stop::default());
        for backend in Backend::available() {
            let part = Placer::new(&rules, backend).unwrap().place(1, 45..70, &Stop::default());
            assert_eq!(part, all[45 * rules.fleet().len()..70 * rules.fleet().len()]);
        }
    }
}

#[test]
fn hopeless_fleets_are_refused_with_what_is_known() {
    let refusal = |rules: Rules| Placer::new(&rules, Backend::best()).err().unwrap().to_string();
    for placement in [Placement::Uniform, Placement::Sequential] {
        assert!(
            refusal(rules(6, &[4, 3, 3, 2, 2, 2, 1], Touching::No).with_placement(placement))
                .contains("no layout exists")
        );
        assert!(
            refusal(rules(3, &[3; 4], Touching::Yes).with_placement(placement))
                .contains("more room")
        );
    }
    let crowded = rules(100, &[5; 200], Touching::No);
    let message = refusal(crowded.clone());
    assert!(message.contains("no layout found") && message.contains("--placement sequential"));
    assert!(Placer::new(&crowded.with_placement(Placement::Sequential), Backend::best()).is_ok());
}

proptest! {
    #![proptest_config(fixed_cases(200))]

    #[test]
    fn every_fleet_is_legal(contest in any_contest(), seed in 0..1000u64, game in 0..1u64 << 40) {
        let (rules, ships) = (&contest.rules, contest.fleet_of_game(seed, game));
        let mut lengths: Vec<usize> = ships.iter().map(|ship| ship.length.into()).collect();
        lengths.sort_by(|a, b| b.cmp(a));
        prop_assert_eq!(lengths, rules.fleet());
        prop_assert!(ships.iter().flat_map(|ship| ship.cells()).all(|cell| cell.row.max(cell.column) < rules.size));
        for (at, &ship) in ships.iter().enumerate() {
            prop_assert!(ships[..at].iter().all(|&other| may_lie_together(ship, other, rules)));
        }
    }
}
