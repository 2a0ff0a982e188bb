use std::collections::{BTreeMap, HashMap};

use fearless_simd::Fallback;

use super::*;
use crate::engine::Stop;
use crate::games::battleships::referee::Referee;
use crate::games::battleships::seat::Seat;
use crate::games::battleships::tests::{all_layouts, rules};
use crate::games::battleships::{Answer, Cell, Feedback, Preset, Ship, Touching};
use crate::rng::{Rng, Stream};
use crate::simd::{Backend, with_simd};
use crate::text::Keyword;

/// Fires at random through whole games under each touching and feedback rule. Before each shot,
/// `check` gets the position and each cell's chance of a ship by brute force.
fn along_games(games: u64, check: impl Fn(&Position, &[(usize, f32)])) {
    let mut rng = Rng::new(1, Stream::Shooter, 0);
    for (&touching, &feedback) in
        Touching::ALL.iter().flat_map(|a| Feedback::ALL.iter().map(move |b| (a, b)))
    {
        let (size, fleet) =
            if touching == Touching::Yes { (4, [3, 2, 2, 1]) } else { (5, [3, 2, 1, 1]) };
        let rules = rules(size, &fleet, touching).with_feedback(feedback);
        let layouts: Vec<_> = all_layouts(&rules).into_iter().collect();
        for _ in 0..games {
            let mut truth = Referee::new(&rules, &layouts[rng.below(layouts.len())]);
            let mut agreeing: Vec<_> =
                layouts.iter().map(|ships| (ships, Referee::new(&rules, ships))).collect();
            let mut known = Knowledge::<SMALL>::new(&rules);
            while !truth.is_over() {
                let mut occupied = [0.0; Board::SPOTS];
                let cells =
                    agreeing.iter().flat_map(|layout| layout.0).flat_map(|ship| ship.cells());
                cells.for_each(|cell| occupied[Board::spot(cell)] += 1.0);
                let chance = |spot| (spot, occupied[spot] / agreeing.len() as f32);
                check(
                    &Position::of(&known),
                    &known.untried.spots().map(chance).collect::<Vec<_>>(),
                );
                let spot = known.untried.nth(rng.below(known.untried.count()));
                let answer = truth.shoot(Board::cell(spot));
                agreeing.retain_mut(|(_, referee)| referee.shoot(Board::cell(spot)) == answer);
                known.hear(spot, answer);
            }
        }
    }
}

fn largest_error(odds: &Odds, position: &Position, truth: &[(usize, f32)]) -> f32 {
    let chances = odds.chances(position);
    truth.iter().map(|&(spot, chance)| (chances[spot] - chance).abs()).fold(0.0, f32::max)
}

#[test]
fn counted_odds_equal_brute_force() {
    along_games(25, |position, truth| {
        let odds = Odds::of(Fallback::new(), position, 100_000);
        assert!(odds.is_exact && largest_error(&odds, position, truth) < 1e-5);
    });
}

#[test]
fn sampled_odds_converge_to_them() {
    along_games(3, |position, truth| {
        let mut odds = Odds::NONE;
        with_simd!(Backend::best(), simd => odds.add_samples(simd, position, 20_000, 0));
        assert!(largest_error(&odds, position, truth) < 0.015);
    });
}

fn seat(builtin: Builtin, rules: &Rules, cache: &Cache) -> Box<dyn Seat> {
    builtin.seat(rules, Backend::best(), cache, &Stop::default())
}

fn shots(seat: &mut dyn Seat, rules: &Rules, ships: &[Ship]) -> Vec<Cell> {
    let (mut referee, mut shots) = (Referee::new(rules, ships), Vec::new());
    seat.begin(0).unwrap();
    while !referee.is_over() {
        let cell = seat.aim().unwrap();
        seat.hear(cell, referee.shoot(cell));
        shots.push(cell);
    }
    shots
}

#[test]
fn the_cache_changes_no_shot() {
    for (builtin, preset) in
        [(Builtin::Posterior, Preset::Lode), (Builtin::Lookahead, Preset::Classic)]
    {
        let rules = Rules::preset(preset).with_board(6, &[3, 2, 2]).unwrap();
        let mut seats = [0, 64, 100_000]
            .map(|positions| seat(builtin, &rules, &Cache::with_capacity(positions)));
        for ships in all_layouts(&rules).iter().step_by(997).take(12) {
            let [none, full, roomy] =
                seats.each_mut().map(|seat| shots(&mut **seat, &rules, ships));
            assert!(none == full && none == roomy);
        }
    }
}

/// The fewest shots that sink a lone ship in all these places together, by trying everything.
fn optimum(
    places: Vec<Board>,
    tried: Board,
    known: &mut HashMap<(Vec<Board>, Board), usize>,
) -> usize {
    let cells = places.iter().fold(Board::EMPTY, |all, &hull| all | hull);
    let key = (places, tried & cells);
    if let Some(&shots) = known.get(&key) {
        return shots;
    }
    let after = |spot: usize| {
        let tried = tried | Board::only(spot);
        let mut by_answer: BTreeMap<bool, Vec<Board>> = BTreeMap::new();
        let afloat = key.0.iter().filter(|&&hull| !(hull - tried).is_empty());
        afloat.for_each(|&hull| by_answer.entry(hull.has(spot)).or_default().push(hull));
        key.0.len()
            + by_answer.into_values().map(|places| optimum(places, tried, known)).sum::<usize>()
    };
    let shots = (cells - tried).spots().map(after).min().unwrap();
    known.insert(key, shots);
    shots
}

#[test]
fn lookahead_is_near_the_optimum_on_tiny_boards() {
    // The means are those published by the Mayflower project.
    for (size, length, published) in [(3, 2, 4.5), (4, 2, 6.0833), (4, 3, 5.625)] {
        let rules = rules(size, &[length], Touching::Yes).with_feedback(Feedback::Sunk);
        let layouts = all_layouts(&rules);
        let best = optimum(
            layouts.iter().map(|ships| Board::ship(ships[0])).collect(),
            Board::EMPTY,
            &mut HashMap::new(),
        );
        assert!((best as f64 / layouts.len() as f64 - published).abs() < 1e-4);
        let mut seat = seat(Builtin::Lookahead, &rules, &Cache::default());
        let total: usize = layouts.iter().map(|ships| shots(&mut *seat, &rules, ships).len()).sum();
        assert_eq!(total, best, "size {size}, length {length}");
    }
}

#[test]
fn the_order_of_hits_tells_where_a_wreck_lies() {
    // a2 sinks a ship of 2 when a1 and b2 are hit. a3, hit only later, cannot be its other cell.
    let rules = rules(5, &[3, 3, 2], Touching::Yes).with_feedback(Feedback::Sunk);
    let mut known = Knowledge::<SMALL>::new(&rules);
    for (spot, answer) in
        [(0, Answer::Hit), (12, Answer::Hit), (1, Answer::Sunk(2)), (2, Answer::Hit)]
    {
        known.hear(spot, answer);
    }
    assert_eq!(Position::of(&known).wrecks, [[Board::only(0), Board::only(12)]]);
}
