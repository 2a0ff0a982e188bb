use std::collections::BTreeMap;

use proptest::prelude::*;
use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::*;
use crate::battleships::kernels::rejection_sampler;
use crate::battleships::testing::{
    all_layouts, any_rules, cells, fixed_cases, may_lie_together, rules,
};
use crate::simd::Backend;

fn hider_on(backend: Backend, rules: &Rules) -> Result<Hider, Refusal> {
    Hider::new(rules, |proposal| rejection_sampler(proposal, backend))
}

fn hider(rules: &Rules) -> Hider {
    hider_on(Backend::best(), rules).unwrap()
}

/// Tests the draws against every layout of the rules, one by one.
fn p_value_of_uniformity(hider: &Hider, rules: &Rules) -> f64 {
    const EACH: usize = 40;
    let mut seen: BTreeMap<_, _> =
        all_layouts(rules).into_iter().map(|layout| (layout, 0.0)).collect();
    let mut hulls = hider.fleets(9, 0..(EACH * seen.len()) as u64, &Stop::default());
    for layout in hulls.chunks_mut(rules.fleet().len()) {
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
        "size 5 fleet 3,2",
        "size 5 fleet 3,2,1,1",
        "size 5 fleet 1,1,1",
        "size 4 fleet 3,3,2 touching yes",
        "size 4 fleet 4,3,2,1 touching yes",
        "size 3x6 fleet 4,2,1",
        "size 6x2 fleet 3,2,2 touching yes",
        "size 4 fleet 3,2,1 touching corners",
    ];
    for rules in &boards.map(rules) {
        let by_unranking = Hider {
            sampler: Box::new(LayoutUnranker::new(rules).unwrap()),
            block: 1,
            ..hider(rules)
        };
        assert!(p_value_of_uniformity(&hider(rules), rules) > 1e-3, "{rules}");
        assert!(p_value_of_uniformity(&by_unranking, rules) > 1e-3, "{rules}");
        for first_ships in [0, 1, rules.fleet().len()] {
            let split = rejection_sampler(&Proposal::new(rules, first_ships), Backend::best());
            let by_split = Hider { sampler: split.unwrap(), ..hider(rules) };
            assert!(p_value_of_uniformity(&by_split, rules) > 1e-4, "{rules}, {first_ships}");
        }
        let sequential = hider(&rules.clone().with_placement(Placement::Sequential));
        assert!(p_value_of_uniformity(&sequential, rules) < 1e-6, "{rules}");
    }
}

fn occupancy(rules: &Rules, games: u64) -> Vec<f64> {
    let (grid, hulls) = (rules.grid(), hider(rules).fleets(4, 0..games, &Stop::default()));
    let mut shares = vec![0.0; grid.area()];
    let squares = hulls.iter().flat_map(|hull| hull.squares(grid.stride));
    squares.for_each(|square| shares[grid.rank(square)] += 1.0 / games as f64);
    shares
}

#[test]
fn cells_are_occupied_as_the_exact_count_says() {
    const GAMES: u64 = 100_000;
    // The second is too tight for rejection, and the third is wide enough to redraw its bytes.
    for rules in ["lode", "size 7 fleet 4,3,3,2,2,2,1", "size 29 fleet 2,2 touching yes"].map(rules)
    {
        for (share, exact) in
            occupancy(&rules, GAMES).into_iter().zip(rules.occupancy().unwrap().occupied)
        {
            assert!(
                (share - exact).abs() < 4.5 * (exact * (1.0 - exact) / GAMES as f64).sqrt(),
                "{rules}"
            );
        }
    }
    assert!(
        (occupancy(&rules("size 5 fleet 3,2 placement sequential"), GAMES)[12] - 0.2515).abs()
            < 0.005
    );
}

#[test]
fn a_fleet_depends_on_its_index_and_not_on_the_range_or_the_back_end() {
    for rules in [
        "russian",
        "size 90 fleet 7,5,5,3,3,1",
        "size 14 fleet 4,4,3,3,3,2,2,2,2,2,2",
        "russian size 7x100 touching corners",
        "classic size 100x2 feedback ship",
    ]
    .map(rules)
    {
        let (ships, stop) = (rules.fleet().len(), &Stop::default());
        let all = hider_on(Backend::Scalar, &rules).unwrap().fleets(1, 0..100, stop);
        for backend in Backend::available() {
            assert_eq!(
                hider_on(backend, &rules).unwrap().fleets(1, 45..70, stop),
                all[45 * ships..70 * ships]
            );
        }
    }
}

#[test]
fn crowded_fleets_are_drawn_legally() {
    let many = |length, ships| Rules::default().with_board(100, &vec![length; ships]).unwrap();
    for (rules, games) in [(rules("german"), 200), (many(1, 200), 1), (many(2, 120), 2)] {
        let hider = hider(&rules);
        assert!(hider.affordable_fleets < 1_000_000);
        let hulls = hider.fleets(3, 0..games, &Stop::default());
        assert_eq!(hulls.len(), games as usize * rules.fleet().len());
        hulls.chunks(rules.fleet().len()).for_each(|fleet| assert_legal(fleet, &rules));
    }
}

#[test]
fn a_ships_number_says_nothing_of_its_place() {
    // Both methods would put the ships of one length in a telling order.
    for text in
        ["size 7 fleet 4,3,3,2,2,2,1", "size 4 fleet 4,2,2 placement sequential touching yes"]
    {
        let rules = rules(text).with_feedback(Feedback::Ship);
        let hulls = hider(&rules).fleets(5, 0..4000, &Stop::default());
        let fleets = hulls.chunks(rules.fleet().len());
        assert!(
            fleets.clone().all(|fleet| fleet
                .iter()
                .map(|ship| ship.length())
                .eq(rules.fleet().iter().copied()))
        );
        let in_reading_order = fleets.filter(|fleet| fleet[1].bow < fleet[2].bow).count();
        assert!((1880..2120).contains(&in_reading_order), "{text}: {in_reading_order}");
    }
}

#[test]
fn hopeless_fleets_are_refused_with_what_is_known() {
    let refusal = |rules: &Rules| hider_on(Backend::best(), rules).err().unwrap().spelled("--");
    for placement in [Placement::Uniform, Placement::Sequential] {
        let refusal = |text| refusal(&rules(text).with_placement(placement));
        assert!(refusal("size 6 fleet 4,3,3,2,2,2,1").contains("no layout exists"));
        assert!(refusal("size 3 fleet 3,3,3,3 touching yes").contains("more room"));
    }
    let crowded = Rules::default().with_board(100, &[5; 200]).unwrap();
    let message = refusal(&crowded);
    assert!(message.contains("too crowded") && message.contains("--placement sequential"));
    assert!(hider_on(Backend::best(), &crowded.with_placement(Placement::Sequential)).is_ok());
}

proptest! {
    #![proptest_config(fixed_cases(200))]

    #[test]
    fn every_fleet_is_legal(rules in any_rules(), seed in 0..1000u64, game in 0..1u64 << 40) {
        assert_legal(&hider(&rules).fleets(seed, game..game + 1, &Stop::default()), &rules);
    }
}

fn assert_legal(fleet: &[Hull], rules: &Rules) {
    let mut lengths: Vec<_> = fleet.iter().map(|ship| ship.length()).collect();
    lengths.sort_by(|a, b| b.cmp(a));
    assert_eq!(lengths, rules.fleet());
    assert!(
        fleet.iter().flat_map(|&ship| cells(ship, rules)).all(|cell| rules.grid().contains(cell))
    );
    for (at, &ship) in fleet.iter().enumerate() {
        assert!(fleet[..at].iter().all(|&other| may_lie_together(ship, other, rules)), "{rules}");
    }
}
