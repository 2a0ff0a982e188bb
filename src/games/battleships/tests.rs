use std::collections::BTreeSet;

use proptest::prelude::{ProptestConfig, Strategy as Generator, *};
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::bits::{Bits, LARGE, MEDIUM, SMALL};
use super::census::positions;
use super::contest::shooter_seed;
use super::knowledge::Knowledge;
use super::referee::Referee;
use super::*;
use crate::engine::{Detail, Game, Stop, Tally};
use crate::rng::{Rng, Stream};
use crate::simd::Backend;
use crate::stats::Fit;
use crate::text::Keyword;

pub(super) fn rules(size: u64, fleet: &[u64], touching: Touching) -> Rules {
    Rules::default().with_board(size, fleet).unwrap().with_touching(touching)
}

pub(super) fn may_lie_together(a: Ship, b: Ship, rules: &Rules) -> bool {
    let apart = |x: Cell, y: Cell| x.row.abs_diff(y.row).max(x.column.abs_diff(y.column));
    a.cells().all(|x| b.cells().all(|y| apart(x, y) > rules.gap()))
}

/// Every layout, by brute force, with its ships sorted.
pub(super) fn all_layouts(rules: &Rules) -> BTreeSet<Vec<Ship>> {
    let mut layouts = BTreeSet::from([Vec::new()]);
    for &length in rules.fleet() {
        let extended = layouts.iter().flat_map(|layout: &Vec<Ship>| {
            let fits =
                |ship: &Ship| layout.iter().all(|&other| may_lie_together(*ship, other, rules));
            positions(rules.size, length).filter(fits).map(|ship| {
                let mut layout = [layout, &[ship][..]].concat();
                layout.sort();
                layout
            })
        });
        layouts = extended.collect();
    }
    layouts
}

pub(super) fn fixed_cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Rules of every kind whose fleet can be placed, on boards of each width of bitboard.
pub(super) fn any_contest() -> impl Generator<Value = Contest> {
    let size = prop_oneof![8 => 1..=10u64, 1 => 11..=34u64];
    let board = size.prop_flat_map(|size| {
        (Just(size), prop::collection::vec(1..=size.min(6), 1..=size.min(9) as usize))
    });
    let switches = (select(Touching::ALL), select(Feedback::ALL), select(Placement::ALL));
    (board, switches).prop_filter_map(
        "the fleet must fit",
        |((size, fleet), (touching, feedback, placement))| {
            let rules =
                rules(size, &fleet, touching).with_feedback(feedback).with_placement(placement);
            Contest::new(&rules, Backend::best()).ok()
        },
    )
}

fn batch(contest: &Contest, builtin: Builtin, seed: u64, games: u64) -> Tally {
    let (contest, mut tally) =
        (contest.between(&[Contender::of(builtin)]).unwrap(), Tally::default());
    let detail = Detail { results: true, cells: true };
    contest.player(seed, detail).play(0..games, &Stop::default(), &mut tally).unwrap();
    tally
}

/// The shots of a game, a step at a time before the plain referee.
fn shots(contest: &Contest, builtin: Builtin, seed: u64, game: u64) -> Vec<(Cell, Answer)> {
    let ships = contest.fleet_of_game(seed, game);
    let mut referee = Referee::new(&contest.rules, &ships);
    let mut seat = contest.seat(&Contender::of(builtin), &Stop::default());
    seat.begin(shooter_seed(seed, game)).unwrap();
    let mut shots = Vec::new();
    while !referee.is_over() {
        let cell = seat.aim().unwrap();
        assert_eq!(referee.mark(cell), None, "{builtin} repeats {cell}");
        shots.push((cell, referee.shoot(cell)));
        seat.hear(cell, shots[shots.len() - 1].1);
    }
    shots
}

fn assert_batch_equals_plain(rules: &Rules, builtin: Builtin, seed: u64, games: u64) {
    let plain = Contest::new(rules, Backend::Scalar).unwrap();
    let (mut lengths, mut shot_at) = (Vec::new(), vec![0; rules.cells()]);
    for shots in (0..games).map(|game| shots(&plain, builtin, seed, game)) {
        lengths.push(shots.len() as i32);
        shots.iter().for_each(|(cell, _)| shot_at[cell.index(rules.size)] += 1);
    }
    for backend in Backend::available() {
        let tally = batch(&Contest::new(rules, backend).unwrap(), builtin, seed, games);
        let moves: Vec<_> = tally.results.iter().map(|bin| bin.moves).collect();
        assert_eq!((&moves, &tally.cells[1]), (&lengths, &shot_at), "{builtin} on {backend:?}");
    }
}

#[test]
fn batches_play_the_plain_games_under_the_presets() {
    for &preset in Preset::ALL {
        for builtin in Builtin::FAST {
            assert_batch_equals_plain(&Rules::preset(preset), builtin, 5, 1500);
        }
    }
}

#[test]
fn batches_play_the_plain_games_with_extreme_fleets() {
    let extremes = [
        rules(10, &[10, 10, 1], Touching::No),
        rules(10, &[10, 9], Touching::Yes),
        rules(10, &[1; 16], Touching::No),
        rules(10, &[1; 100], Touching::Yes),
        rules(1, &[1], Touching::No),
    ];
    for (rules, &feedback) in extremes.into_iter().zip(Feedback::ALL.iter().cycle()) {
        let rules = rules.with_feedback(feedback);
        for &builtin in Builtin::ALL {
            if Builtin::FAST.contains(&builtin) {
                assert_batch_equals_plain(&rules, builtin, 5, 17);
            } else if rules.fleet().len() != 16 {
                assert_batch_equals_plain(&rules, builtin, 5, 1);
            }
        }
    }
}

fn assert_deductions_hold<const W: usize>(rules: &Rules, ships: &[Ship], shots: &[(Cell, Answer)]) {
    let mut known = Knowledge::<W>::new(rules);
    for &(cell, answer) in shots {
        known.hear(Bits::<W>::spot(cell), answer);
        let mut afloat: Vec<_> = known.afloat.ships().collect();
        for ship in ships.iter().filter(|&&ship| Bits::ship(ship).meets(known.untried)) {
            assert!(
                (Bits::ship(*ship) - known.possible - known.open).is_empty(),
                "{ship:?} is ruled out"
            );
            let place = afloat.iter().position(|&length| length == usize::from(ship.length));
            afloat.remove(place.expect("a ship afloat is taken for sunk"));
        }
    }
}

proptest! {
    #![proptest_config(fixed_cases(120))]

    #[test]
    fn every_strategy_finishes_every_game_as_its_plain_twin_does(contest in any_contest(), seed in 0..1000u64) {
        for &builtin in Builtin::ALL {
            if Builtin::FAST.contains(&builtin) {
                assert_batch_equals_plain(&contest.rules, builtin, seed, 4);
            } else if !(8..=10).contains(&contest.rules.size) {
                assert_batch_equals_plain(&contest.rules, builtin, seed, 1);
            }
        }
    }

    #[test]
    fn no_deduction_rules_a_ship_out(contest in any_contest(), seed in 0..1000u64) {
        for (builtin, game) in Builtin::FAST.into_iter().flat_map(|builtin| (0..3).map(move |game| (builtin, game))) {
            let (ships, shots) = (contest.fleet_of_game(seed, game), shots(&contest, builtin, seed, game));
            match contest.rules.size {
                ..=10 => assert_deductions_hold::<SMALL>(&contest.rules, &ships, &shots),
                11..=32 => assert_deductions_hold::<MEDIUM>(&contest.rules, &ships, &shots),
                _ => assert_deductions_hold::<LARGE>(&contest.rules, &ships, &shots),
            }
        }
    }
}

impl std::fmt::Debug for Contest {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.rules.fmt(f)
    }
}

#[test]
fn hunt_spares_diagonals_and_the_sides_of_the_longest_ship() {
    let contest = Contest::new(&Rules::default(), Backend::best()).unwrap();
    for game in 0..300 {
        let longest = contest.fleet_of_game(2, game)[0];
        let mut hits: Vec<Cell> = Vec::new();
        for (cell, answer) in shots(&contest, Builtin::Hunt, 2, game) {
            assert!(
                hits.iter()
                    .all(|hit| (hit.row.abs_diff(cell.row), hit.column.abs_diff(cell.column))
                        != (1, 1))
            );
            if longest.cells().all(|part| hits.contains(&part)) {
                assert!(may_lie_together(longest, Ship::new(1, cell, false), &contest.rules));
            }
            hits.extend((answer == Answer::Hit).then_some(cell));
        }
    }
}

#[test]
fn densitys_heat_map_equals_a_naive_count() {
    let mut rng = Rng::new(1, Stream::Shooter, 0);
    for (size, fleet) in
        [(10, &[5, 4, 3, 3, 2][..]), (10, &[4, 3, 3, 2, 1, 1]), (6, &[6, 2]), (13, &[9, 2, 2])]
    {
        let rules = rules(size, fleet, Touching::Yes);
        for backend in Backend::available() {
            let mut seat = Contest::new(&rules, backend)
                .unwrap()
                .seat(&Contender::of(Builtin::Density), &Stop::default());
            seat.begin(0).unwrap();
            let mut open: Vec<_> = Cell::all(rules.size).collect();
            while open.len() > rules.cells() / 2 {
                let mut naive = vec![0.0; rules.cells()];
                let ships = rules.fleet().iter().flat_map(|&length| positions(rules.size, length));
                let fitting = ships.filter(|ship| ship.cells().all(|cell| open.contains(&cell)));
                fitting.flat_map(Ship::cells).for_each(|cell| naive[cell.index(rules.size)] += 1.0);
                let chosen = naive[seat.aim().unwrap().index(rules.size)];
                assert!(naive.iter().all(|&heat| heat <= chosen));
                assert_eq!(seat.heat(), Some(naive));
                seat.hear(open.swap_remove(rng.below(open.len())), Answer::Miss);
            }
        }
    }
}

#[test]
fn strategies_rank_as_they_should_and_blind_fire_follows_its_law() {
    for &preset in Preset::ALL {
        let contest = Contest::new(&Rules::preset(preset), Backend::best()).unwrap();
        let played =
            Builtin::FAST.map(|builtin| batch(&contest, builtin, 3, 20_000).series.remove(0));
        let means = played.each_ref().map(|shots| shots.summary().unwrap().mean);
        assert!(means.windows(2).all(|pair| pair[0] > pair[1] + 0.5), "{preset}: {means:?}");
        assert!(Fit::of(&played[0], &contest.rules.blind_fire()).p_value > 1e-3);
    }
    assert!((Rules::default().blind_fire().mean() - 17.0 * 101.0 / 18.0).abs() < 1e-12);
}

#[test]
fn layouts_are_counted_as_brute_force_counts_them() {
    let fleets: [&[u64]; 6] = [&[1], &[3, 2], &[2, 2, 2], &[4, 1, 1], &[3, 3, 2, 1], &[2, 1, 1, 1]];
    for (size, fleet) in [4, 5].into_iter().flat_map(|size| fleets.map(|fleet| (size, fleet))) {
        for &touching in Touching::ALL {
            let rules = rules(size, fleet, touching);
            let (all, counted) = (all_layouts(&rules), rules.layouts(true, || ()).unwrap());
            assert_eq!(counted.count, all.len() as u128, "{rules:?}");
            let mut occupied = vec![0.0; rules.cells()];
            all.iter()
                .flatten()
                .flat_map(|ship| ship.cells())
                .for_each(|cell| occupied[cell.index(rules.size)] += 1.0);
            assert!(
                all.is_empty()
                    || occupied.iter().map(|n| n / all.len() as f64).eq(counted.occupied),
                "{rules:?}"
            );
        }
    }
}

#[test]
fn known_counts_of_layouts() {
    let count = |rules: Rules| rules.layouts(false, || ()).unwrap().count;
    let lode = [4, 3, 3, 2, 2, 2, 1];
    assert_eq!(count(Rules::preset(Preset::Lode)), 2_067_171_183_104);
    assert_eq!(count(Rules::preset(Preset::Classic)), 15_046_987_768);
    assert_eq!(count(Rules::preset(Preset::Classic).with_touching(Touching::No)), 1_925_751_392);
    assert_eq!(count(Rules::preset(Preset::Russian)), 1_855_545_978_831_780);
    assert_eq!(count(rules(4, &[3, 2], Touching::Yes)), 264);
    assert_eq!(count(rules(6, &lode, Touching::No)), 0);
    // The domino tilings of a chessboard.
    assert_eq!(count(rules(8, &[2; 32], Touching::Yes)), 12_988_816);
    let small = rules(5, &[3, 2], Touching::No).layouts(true, || ()).unwrap();
    assert_eq!((small.count, small.occupied[12]), (524, 25.0 / 131.0));
}
