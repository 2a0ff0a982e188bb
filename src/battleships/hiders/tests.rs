use std::collections::BTreeMap;

use proptest::prelude::*;
use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::*;
use crate::battleships::Cell;
use crate::battleships::inference::LayoutUnranker;
use crate::battleships::kernels::rejection_sampler;
use crate::battleships::testing::{
    all_layouts, any_rules, cells, fixed_cases, may_lie_together, rules,
};
use crate::simd::Backend;
use crate::text::Keyword;

fn hider_on(backend: Backend, rules: &Rules) -> Result<Hider, Refusal> {
    Hider::new(rules, &|proposal| rejection_sampler(proposal, backend))
}

fn hider(rules: &Rules) -> Hider {
    hider_on(Backend::best(), rules).unwrap()
}

fn hider_by(sampler: Box<dyn Sampler>, rules: &Rules) -> Hider {
    Hider { rules: rules.clone(), method: Some(Method { block: BLOCK, ..Method::of(sampler) }) }
}

/// Tests the draws against the weight of every layout of the rules, one by one.
fn p_value(hider: &Hider, weight: impl Fn(&[Hull]) -> f64) -> f64 {
    let weighed = all_layouts(&hider.rules).into_iter().map(|layout| (weight(&layout), layout));
    let mut bins: BTreeMap<_, _> =
        weighed.filter(|one| one.0 > 0.0).map(|(weight, layout)| (layout, (weight, 0.0))).collect();
    let (games, all) = (40 * bins.len(), bins.values().map(|bin| bin.0).sum::<f64>());
    let mut hulls = hider.fleets(9, 0..games as u64, &Stop::default());
    for layout in hulls.chunks_mut(hider.rules.fleet().len()) {
        layout.sort();
        bins.get_mut(&*layout).expect("the hider may draw this layout").1 += 1.0;
    }
    let term = |&(weight, count): &(f64, f64)| {
        let expected = weight / all * games as f64;
        (count - expected).powi(2) / expected
    };
    ChiSquared::new((bins.len() - 1) as f64).unwrap().sf(bins.values().map(term).sum())
}

fn p_value_of_uniformity(hider: &Hider) -> f64 {
    p_value(hider, |_| 1.0)
}

/// Small boards under each rule on touching, with this hider.
fn small_rules(placement: Placement) -> impl Iterator<Item = Rules> {
    let boards = [
        "size 5 fleet 3,2",
        "size 4x6 fleet 2,2,1",
        "size 3 fleet 1,1,1",
        "size 3x7 fleet 4,3,1",
        "size 2x6 fleet 2,1",
    ];
    let each = move |board| {
        let placement = placement.clone();
        Touching::ALL.iter().map(move |&touching| {
            rules(board).with_touching(touching).with_placement(placement.clone())
        })
    };
    boards.into_iter().flat_map(each)
}

#[test]
fn edge_is_uniform_on_the_rim_and_counts_its_layouts() {
    for rules in small_rules(Placement::Edge) {
        let is_outside = |Cell { row, column }| {
            row % (rules.size() - 1) == 0 || column % (rules.width() - 1) == 0
        };
        let weight = |layout: &[Hull]| {
            layout.iter().flat_map(|&ship| cells(ship, &rules)).all(is_outside).into()
        };
        assert!(p_value(&hider(&rules), weight) > 1e-4, "{rules}");
        assert!(
            p_value(&hider_by(Box::new(edge::by_rejection(&rules)), &rules), weight) > 1e-4,
            "{rules}"
        );
        let layouts: f64 = all_layouts(&rules).iter().map(|layout| weight(layout)).sum();
        assert_eq!(rules.layouts().unwrap().count, layouts as u128, "{rules}");
    }
    assert_eq!(rules("size 5 fleet 3,2 touching yes placement edge").layouts().unwrap().count, 144);
}

#[test]
fn apart_is_uniform_where_no_ships_touch() {
    for rules in small_rules(Placement::Apart) {
        let allowed = all_layouts(&rules.clone().with_touching(Touching::No));
        assert!(
            p_value(&hider(&rules), |layout| allowed.contains(layout).into()) > 1e-4,
            "{rules}"
        );
    }
}

#[test]
fn human_goes_by_the_product_of_its_cells_weights() {
    for rules in small_rules(Placement::Human) {
        let grid = rules.grid();
        let weight = |layout: &[Hull]| {
            layout
                .iter()
                .flat_map(|ship| ship.squares(grid.stride))
                .map(|at| human::weight_of(grid, at))
                .product()
        };
        assert!(p_value(&hider(&rules), weight) > 1e-4, "{rules}");
        if rules.fleet() == [3, 2] {
            assert!(p_value_of_uniformity(&hider(&rules)) < 1e-6, "{rules}");
            let thinned =
                human::Thinned::new(&rules, Box::new(LayoutUnranker::new(&rules).unwrap()));
            assert!(p_value(&hider_by(Box::new(thinned), &rules), weight) > 1e-4, "{rules}");
        }
    }
}

#[test]
fn human_occupies_the_cells_as_people_do() {
    let percentages =
        [17.5, 17.8, 19.2, 18.9, 19.0, 16.3, 16.7, 17.1, 17.0, 15.8, 15.6, 15.4, 15.4, 15.4, 15.9];
    let shares = occupancy(&rules("classic placement human"), 400_000);
    let cells = (0..5).flat_map(|row| (row..5).map(move |column| 10 * row + column));
    for (cell, percent) in cells.zip(percentages) {
        assert!((100.0 * shares[cell] - percent).abs() < 0.3, "cell {cell}: {}", shares[cell]);
    }
}

/// Adds to `chances` each way to finish a cluster, by brute force.
fn grow_cluster(
    rules: &Rules,
    ships: &[Hull],
    chance: f64,
    chances: &mut BTreeMap<Vec<Hull>, f64>,
) {
    let Some(&length) = rules.fleet().get(ships.len()) else {
        let mut layout = ships.to_vec();
        layout.sort();
        return *chances.entry(layout).or_default() += chance;
    };
    let is_close = |a: Cell, b: Cell| match (
        rules.touching(),
        a.row.abs_diff(b.row),
        a.column.abs_diff(b.column),
    ) {
        (Touching::Yes, rows, columns) => rows + columns == 1,
        (Touching::Corners, rows, columns) => (rows, columns) == (1, 1),
        (_, rows, columns) => rows.max(columns) == 2,
    };
    let is_allowed = |&new: &Hull| {
        let mut old = ships.iter().flat_map(|&old| cells(old, rules));
        ships.iter().all(|&old| may_lie_together(old, new, rules))
            && (ships.is_empty() || old.any(|a| cells(new, rules).any(|b| is_close(a, b))))
    };
    let allowed: Vec<_> = rules.grid().hulls(length).filter(is_allowed).collect();
    for &ship in &allowed {
        grow_cluster(rules, &[ships, &[ship]].concat(), chance / allowed.len() as f64, chances);
    }
}

#[test]
fn cluster_places_each_ship_as_close_as_it_may() {
    for rules in small_rules(Placement::Cluster) {
        let mut chances = BTreeMap::new();
        grow_cluster(&rules, &[], 1.0, &mut chances);
        let weight = |layout: &[Hull]| chances.get(layout).copied().unwrap_or(0.0);
        assert!(p_value(&hider(&rules), weight) > 1e-4, "{rules}");
    }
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
        let by_unranking = hider_by(Box::new(LayoutUnranker::new(rules).unwrap()), rules);
        assert!(p_value_of_uniformity(&hider(rules)) > 1e-3, "{rules}");
        assert!(p_value_of_uniformity(&by_unranking) > 1e-3, "{rules}");
        for first_ships in [0, 1, rules.fleet().len()] {
            let split = rejection_sampler(&Proposal::new(rules, first_ships), Backend::best());
            let by_split = hider_by(split.unwrap(), rules);
            assert!(p_value_of_uniformity(&by_split) > 1e-4, "{rules}, {first_ships}");
        }
        let sequential = hider(&rules.clone().with_placement(Placement::Sequential));
        assert!(p_value_of_uniformity(&sequential) < 1e-6, "{rules}");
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
        assert!(hider.affordable_fleets() < 1_000_000);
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
    let refusal = |rules: &Rules| hider_on(Backend::best(), rules).err().unwrap().to_string();
    for placement in [Placement::Uniform, Placement::Sequential] {
        let refusal = |text| refusal(&rules(text).with_placement(placement.clone()));
        assert!(refusal("size 6 fleet 4,3,3,2,2,2,1").contains("no layout exists"));
        assert!(refusal("size 3 fleet 3,3,3,3 touching yes").contains("more room"));
    }
    let crowded = Rules::default().with_board(100, &[5; 200]).unwrap();
    let message = refusal(&crowded);
    assert!(message.contains("too crowded") && message.contains("`placement sequential`"));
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
