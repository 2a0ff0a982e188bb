use std::collections::{BTreeMap, HashMap};

use super::*;
use crate::battleships::answer::Reply;
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::{Hull, Square};
use crate::battleships::hunters::builtin::builtin_hunter;
use crate::battleships::hunters::cache::Cache;
use crate::battleships::hunters::{Builtin, Hunter};
use crate::battleships::knowledge::Knowledge;
use crate::battleships::testing::{all_layouts, fleets, referee, rules, shots_at};
use crate::battleships::{Cell, Rules};
use crate::rng::{Rng, Stream};
use crate::simd::Backend;
use crate::stop::Stop;

#[test]
fn the_weights_fill_the_networks_exactly() {
    assert!(WEIGHTS[0] != WEIGHTS[1] && WEIGHTS[1] != WEIGHTS[2]);
    for (network, bytes) in TRAINED.iter().zip(WEIGHTS) {
        assert_eq!(4 * network.clone().layers_mut().into_iter().flatten().count(), bytes.len());
        assert!(network.output(&[1.0; FEATURES]).is_finite());
    }
}

#[test]
fn a_shot_costs_the_same_on_a_board_that_is_turned() {
    let (mut rng, backend) = (Rng::new(1, Stream::Hunter, 0), Backend::best());
    for rules in ["lode size 5 fleet 3,2,1", "classic size 5 fleet 3,2,1"].map(rules) {
        let grid = rules.grid();
        let turn = |square| {
            grid.square(Cell { row: grid.cell(square).column, column: 4 - grid.cell(square).row })
        };
        for fleet in all_layouts(&rules).iter().step_by(499).take(8) {
            let mut referee = referee(&rules, fleet);
            let mut both: [Knowledge; 2] = [Knowledge::new(&rules), Knowledge::new(&rules)];
            while !referee.is_over() {
                let [costs, turned_costs] = both.each_ref().map(|known| {
                    let (evidence, mut costs) = (Evidence::of(known), SquareMap::ZERO);
                    let marginals =
                        Marginals::of(backend, &evidence, Effort { samples: 1, steps: 400_000 }, 0);
                    let shots = candidates(
                        backend,
                        &evidence,
                        &Survey::of(backend, &evidence, marginals),
                        None,
                    );
                    let network = &TRAINED[network_for(evidence.apart, evidence.announces)];
                    for (shot, cost) in shots.iter().zip(super::costs(backend, network, &shots)) {
                        // Of several sure hits, any one will do.
                        costs[shot.square] = if shot.chance < 1.0 { cost } else { 0.0 };
                    }
                    costs
                });
                for square in grid.squares() {
                    let pair = (costs[square], turned_costs[turn(square)]);
                    assert!((pair.0 - pair.1).abs() < 2e-3, "{pair:?} at {square:?} for {fleet:?}");
                }
                let square = both[0].untried.nth(rng.below(both[0].untried.len()));
                let reply = referee.answer(square);
                both[0].hear(square, reply);
                both[1].hear(turn(square), reply);
            }
        }
    }
}

fn hunter(builtin: Builtin, rules: &Rules, cache: &Cache) -> Box<dyn Hunter> {
    builtin_hunter(builtin, rules, Backend::best(), cache, &Stop::default())
}

#[test]
fn the_cache_changes_no_shot() {
    for (builtin, preset) in [(Builtin::Posterior, "lode"), (Builtin::Lookahead, "classic")] {
        let rules = rules(&format!("{preset} size 6 fleet 3,2,2"));
        let mut hunters = [0, 64, 100_000]
            .map(|positions| hunter(builtin, &rules, &Cache::with_capacity(positions)));
        for fleet in all_layouts(&rules).iter().step_by(997).take(12) {
            let [none, full, roomy] =
                hunters.each_mut().map(|hunter| shots_at(fleet, &rules, &mut **hunter, 0));
            assert!(none == full && none == roomy);
        }
    }
}

type Solved = HashMap<(Vec<SmallBoard>, SmallBoard), usize>;

/// The fewest shots that sink a lone ship in all these places together, by trying everything.
fn optimum(places: Vec<SmallBoard>, tried: SmallBoard, solved: &mut Solved) -> usize {
    let squares = places.iter().fold(SmallBoard::EMPTY, |all, &hull| all | hull);
    let key = (places, tried & squares);
    if let Some(&shots) = solved.get(&key) {
        return shots;
    }
    let after = |square: Square| {
        let tried = tried | SmallBoard::only(square);
        let mut by_reply: BTreeMap<bool, Vec<SmallBoard>> = BTreeMap::new();
        let afloat = key.0.iter().filter(|&&hull| !(hull - tried).is_empty());
        afloat.for_each(|&hull| by_reply.entry(hull.contains(square)).or_default().push(hull));
        key.0.len()
            + by_reply.into_values().map(|places| optimum(places, tried, solved)).sum::<usize>()
    };
    let shots = (squares - tried).squares().map(after).min().unwrap();
    solved.insert(key, shots);
    shots
}

#[test]
fn it_is_optimal_on_tiny_boards() {
    // The means are those published by the Mayflower project.
    for (size, length, published) in [(3, 2, 4.5), (4, 2, 6.0833), (4, 3, 5.625)] {
        let rules = rules(&format!("classic size {size} fleet {length}"));
        let layouts = all_layouts(&rules);
        let places = layouts.iter().map(|fleet| SmallBoard::hulls(fleet)).collect();
        let best = optimum(places, SmallBoard::EMPTY, &mut Solved::new());
        assert!((best as f64 / layouts.len() as f64 - published).abs() < 1e-4);
        let mut hunter = hunter(Builtin::Lookahead, &rules, &Cache::default());
        let total: usize =
            layouts.iter().map(|fleet| shots_at(fleet, &rules, &mut *hunter, 0).len()).sum();
        assert_eq!(total, best, "size {size}, length {length}");
    }
}

#[test]
fn the_mean_field_beats_density_where_that_is_weak_and_all_back_ends_agree() {
    let rules = &rules("size 4x12 fleet 2,2,2,2,2,1,1,1,1,1 feedback sunk");
    let contest = crate::battleships::Contest::new(rules, Backend::best()).unwrap();
    let shots = |builtin, backend| -> Vec<_> {
        let mut hunter =
            builtin_hunter(builtin, rules, backend, &Cache::default(), &Stop::default());
        (0..200)
            .flat_map(|game| shots_at(&contest.fleet(1, game), rules, &mut *hunter, 0))
            .collect()
    };
    let own = shots(Builtin::Lookahead, Backend::best());
    assert!(own.len() + 100 < shots(Builtin::Density, Backend::best()).len());
    assert!(own == shots(Builtin::Lookahead, Backend::Scalar));
}

/// The shots of some games. Each has the fleets that follow it in `earlier` as its past.
fn games_with_past(
    rules: &Rules,
    earlier: &[Vec<Hull>],
    hunted: &[Vec<Hull>],
) -> Vec<Vec<(Square, Reply)>> {
    let mut hunter = hunter(Builtin::Lookahead, rules, &Cache::default());
    let play = |(game, fleet): (usize, &Vec<Hull>)| {
        hunter.study(&Vec::from_iter(earlier.iter().skip(5 * game).take(5).flatten().copied()));
        shots_at(fleet, rules, &mut *hunter, 0)
    };
    hunted.iter().enumerate().map(play).collect()
}

#[test]
fn it_heeds_the_past_and_notices_a_habit_that_is_dropped() {
    let of =
        |hider, seed, count| fleets(&rules(&format!("classic placement {hider}")), seed, count);
    // Without a past it needs about 50 shots against `edge`, and 44 against the others.
    for (earlier, now, most) in
        [("edge", "edge", 26), ("cluster", "cluster", 33), ("edge", "uniform", 52)]
    {
        let games = games_with_past(&rules("classic"), &of(earlier, 1, 60), &of(now, 2, 12));
        assert!(games.concat().len() <= most * games.len(), "{earlier}, then {now}");
    }
}

#[test]
fn it_spares_the_halos_of_a_hider_who_keeps_ships_apart() {
    let (told, apart) = (rules("classic"), rules("classic placement apart"));
    let (earlier, hunted) = (fleets(&apart, 1, 50), fleets(&apart, 2, 10));
    let shots_beside_sunk_ships = |earlier| {
        let mut wasted = 0;
        for shots in games_with_past(&told, earlier, &hunted) {
            let mut known: Knowledge = Knowledge::new(&rules("classic touching no"));
            for (square, reply) in shots {
                wasted += usize::from(!known.possible.contains(square));
                known.hear(square, reply);
            }
        }
        wasted
    };
    assert!(5 * shots_beside_sunk_ships(&earlier) < shots_beside_sunk_ships(&[]));
}

#[test]
fn a_game_depends_on_its_own_past_alone() {
    let (rules, edge) = (&rules("classic"), fleets(&rules("classic placement edge"), 1, 5));
    let hunted = fleets(rules, 2, 2);
    // Only the first game has a past.
    let (with_past, without) =
        (games_with_past(rules, &edge, &hunted), games_with_past(rules, &[], &hunted));
    assert!(with_past[0] != without[0] && with_past[1] == without[1]);
}
