//! The kernels against the game loop, and the hunters and the exact answers against brute force.

use proptest::prelude::*;

use super::answer::Reply;
use super::bitboard::{Bitboard, SquareSet};
use super::geometry::{Axis, Hull, Square};
use super::hunters::Builtin;
use super::knowledge::Knowledge;
use super::testing::{
    all_layouts, any_rules, cells, every_touching_and_feedback, fixed_cases, may_lie_together,
    rules,
};
use super::{Cell, Contender, Contest, Feedback, Preset, Rules, Touching};
use crate::engine::{Detail, Series, Simulation};
use crate::rng::{Rng, Stream};
use crate::simd::Backend;
use crate::stop::Stop;
use crate::text::Keyword;

fn batch(contest: &Contest, builtin: Builtin, seed: u64, games: u64) -> Series {
    let (contest, mut tally) =
        (contest.between(&[Contender::of(builtin)]).unwrap(), super::ContestTally::default());
    let detail = Detail { results: true, cells: true, shots: false };
    contest.player(seed, detail).play(0..games, &Stop::default(), &mut tally).unwrap();
    tally.tally.series.remove(0)
}

/// The shots of a game by the plain hunter, in the one loop.
fn shots(contest: &Contest, builtin: Builtin, game: (u64, u64)) -> Vec<(Square, Reply)> {
    let mut shots: Vec<(Square, Reply)> = Vec::new();
    let played =
        contest.watch(&Contender::of(builtin), game, &Stop::default(), &mut |_, square, reply| {
            assert!(shots.iter().all(|shot| shot.0 != square), "{builtin} repeats {square:?}");
            shots.push((square, reply));
            Ok(())
        });
    assert_eq!(played.unwrap(), shots.len());
    shots
}

/// Tries each back end, and also the kernels that a faster one would hide.
fn assert_batches_equal_plain(rules: &Rules, builtins: &[Builtin], seed: u64, games: u64) {
    let contests =
        Backend::available().into_iter().map(|backend| Contest::new(rules, backend).unwrap());
    let mut contests: Vec<_> = contests.collect();
    let mut second_best = contests[contests.len() - 1].clone();
    second_best.skipped_kernels = &["lanes", "byte-map"];
    contests.push(second_best);
    for &builtin in builtins {
        let (mut lengths, mut shot_at) = (Vec::new(), vec![0; rules.grid().area()]);
        for shots in (0..games).map(|game| shots(&contests[0], builtin, (seed, game))) {
            lengths.push(shots.len() as i32);
            shots.iter().for_each(|&(square, _)| shot_at[rules.grid().rank(square)] += 1);
        }
        for (at, contest) in contests.iter().enumerate() {
            let series = batch(contest, builtin, seed, games);
            let moves: Vec<_> = series.results.iter().map(|bin| bin.moves).collect();
            assert_eq!(
                (&moves, &series.shot_at),
                (&lengths, &shot_at),
                "{builtin}, {rules}, way {at}"
            );
        }
    }
}

const SLOW: [Builtin; 2] = [Builtin::Posterior, Builtin::Lookahead];

#[test]
fn batches_play_the_plain_games_under_the_presets() {
    for &preset in Preset::ALL {
        let games = if preset == Preset::German { 20 } else { 1500 };
        assert_batches_equal_plain(&Rules::preset(preset), &Builtin::FAST, 5, games);
    }
}

#[test]
fn batches_play_the_plain_games_under_every_touching_and_feedback() {
    for (&touching, &feedback) in every_touching_and_feedback() {
        for board in ["classic", "size 7x10 fleet 4,3,2,2,1", "size 5x12 fleet 6,3,3,1"] {
            let rules = rules(board).with_touching(touching).with_feedback(feedback);
            assert_batches_equal_plain(&rules, &Builtin::FAST[1..], 6, 150);
        }
    }
}

#[test]
fn batches_play_the_plain_games_with_extreme_fleets() {
    let extremes: [(u64, &[u64], _); 5] = [
        (10, &[10, 10, 1], Touching::No),
        (10, &[10, 9], Touching::Yes),
        (10, &[1; 16], Touching::No),
        (10, &[1; 100], Touching::Yes),
        (1, &[1], Touching::No),
    ];
    for ((size, fleet, touching), &feedback) in
        extremes.into_iter().zip(Feedback::ALL.iter().cycle())
    {
        let rules = Rules::default().with_board(size, fleet).unwrap();
        let rules = rules.with_touching(touching).with_feedback(feedback);
        assert_batches_equal_plain(&rules, &Builtin::FAST, 5, 17);
        if fleet.len() != 16 {
            assert_batches_equal_plain(&rules, &SLOW, 5, 1);
        }
    }
}

fn assert_deductions_hold(rules: &Rules, fleet: &[Hull], shots: &[(Square, Reply)]) {
    let (mut known, stride) = (Knowledge::<Bitboard>::new(rules), rules.grid().stride);
    for &(square, reply) in shots {
        known.hear(square, reply);
        let mut afloat: Vec<_> = known.afloat.ships().collect();
        for ship in
            fleet.iter().filter(|ship| ship.squares(stride).any(|at| known.untried.contains(at)))
        {
            let is_allowed = |at| known.possible.contains(at) || known.open.contains(at);
            assert!(ship.squares(stride).all(is_allowed), "{ship:?} is ruled out");
            let place = afloat.iter().position(|&length| length == ship.length());
            afloat.remove(place.expect("a ship afloat is taken for sunk"));
        }
    }
}

proptest! {
    #![proptest_config(fixed_cases(120))]

    #[test]
    fn every_strategy_finishes_every_game_as_its_plain_twin_does(rules in any_rules(), seed in 0..1000u64) {
        assert_batches_equal_plain(&rules, &Builtin::FAST, seed, 4);
        assert_batches_equal_plain(&rules, &[Builtin::Robust], seed, 2);
        if !(50..=100).contains(&rules.grid().area()) {
            assert_batches_equal_plain(&rules, &SLOW, seed, 1);
        }
    }

    #[test]
    fn no_deduction_rules_a_ship_out(rules in any_rules(), seed in 0..1000u64) {
        let contest = Contest::new(&rules, Backend::best()).unwrap();
        for (builtin, game) in Builtin::FAST.into_iter().flat_map(|builtin| (0..3).map(move |game| (builtin, game))) {
            assert_deductions_hold(&rules, &contest.fleet(seed, game), &shots(&contest, builtin, (seed, game)));
        }
    }
}

#[test]
fn hunt_spares_diagonals_and_the_sides_of_the_longest_ship() {
    let rules = &Rules::default();
    let contest = Contest::new(rules, Backend::best()).unwrap();
    for game in 0..300 {
        let (longest, mut hits) = (contest.fleet(2, game)[0], Vec::<Cell>::new());
        for (square, reply) in shots(&contest, Builtin::Hunt, (2, game)) {
            let cell = rules.grid().cell(square);
            let is_diagonal =
                |hit: &Cell| hit.row.abs_diff(cell.row) * hit.column.abs_diff(cell.column) == 1;
            assert!(!hits.iter().any(is_diagonal));
            if cells(longest, rules).all(|part| hits.contains(&part)) {
                assert!(may_lie_together(longest, Hull::new(1, Axis::Across, square), rules));
            }
            hits.extend(reply.hit.then_some(cell));
        }
    }
}

#[test]
fn densitys_heat_map_equals_a_naive_count() {
    let (mut rng, density) = (Rng::new(1, Stream::Hunter, 0), Contender::of(Builtin::Density));
    for board in ["fleet 5,4,3,3,2", "fleet 4,3,3,2,1,1", "size 6 fleet 6,2", "size 13 fleet 9,2,2"]
    {
        let rules = rules(&format!("{board} touching yes"));
        let (grid, contest) = (rules.grid(), Contest::new(&rules, Backend::best()).unwrap());
        let mut hunter = contest.hunter(&density, &Stop::default()).unwrap();
        hunter.begin(0).unwrap();
        let mut untried: Vec<_> = grid.squares().collect();
        while untried.len() > grid.area() / 2 {
            let mut naive = vec![0.0; grid.table_length()];
            let ships = rules.fleet().iter().flat_map(|&length| grid.hulls(length));
            let fitting = ships
                .map(|ship| ship.squares(grid.stride))
                .filter(|ship| ship.clone().all(|at| untried.contains(&at)));
            fitting.flatten().for_each(|square| naive[square.index()] += 1.0);
            let chosen = naive[hunter.aim().unwrap().index()];
            assert!(naive.iter().all(|&heat| heat <= chosen));
            assert_eq!(hunter.heat_map(), Some(naive));
            hunter.hear(untried.swap_remove(rng.below(untried.len())), Reply::default());
        }
    }
}

#[test]
fn strategies_rank_as_they_should_and_blind_fire_follows_its_distribution() {
    for preset in [Preset::Classic, Preset::Lode, Preset::Russian] {
        let contest = Contest::new(&Rules::preset(preset), Backend::best()).unwrap();
        let played = Builtin::FAST.map(|builtin| batch(&contest, builtin, 3, 20_000).histogram);
        let means = played.each_ref().map(|shots| shots.summary().unwrap().mean);
        assert!(means.windows(2).all(|pair| pair[0] > pair[1] + 0.5), "{preset}: {means:?}");
        assert!(contest.rules.blind_fire().p_value(&played[0]) > 1e-3);
    }
    assert!((Rules::default().blind_fire().mean() - 17.0 * 101.0 / 18.0).abs() < 1e-12);
}

#[test]
fn robust_gives_up_little_on_uniform_fleets_and_shrugs_off_densitys_worst() {
    let mean = |rules: &Rules, builtin| {
        let contest = Contest::new(rules, Backend::best()).unwrap();
        batch(&contest, builtin, 1, 10_000).histogram.summary().unwrap().mean
    };
    for rules in ["classic", "lode", "russian"].map(rules) {
        assert!(mean(&rules, Builtin::Robust) < mean(&rules, Builtin::Density) + 2.0, "{rules}");
    }
    let worst = "i2-i6 d1-d4 f3-f5 i7-i9 g10-h10".as_bytes();
    let worst = rules("classic").with_layouts("worst", worst).unwrap();
    assert!(mean(&worst, Builtin::Density) == 76.0 && mean(&worst, Builtin::Robust) < 50.0);
}

#[test]
fn density_needs_fewer_shots_the_more_it_is_told() {
    let [hit, bare, sunk, cells, ship] = ["hit", "bare", "sunk", "cells", "ship"].map(|feedback| {
        let contest =
            Contest::new(&rules(&format!("classic feedback {feedback}")), Backend::best());
        // The length of a sunk ship nearly always gives its cells away, so they are worth little.
        let games = if ["sunk", "cells"].contains(&feedback) { 500_000 } else { 20_000 };
        batch(&contest.unwrap(), Builtin::Density, 1, games).histogram.summary().unwrap().mean
    });
    assert!(
        hit > bare && bare > sunk && sunk > cells && cells > ship,
        "{hit} {bare} {sunk} {cells} {ship}"
    );
}

#[test]
fn layouts_are_counted_as_brute_force_counts_them() {
    let fleets = ["1", "3,2", "2,2,2", "4,1,1", "3,3,2,1", "2,1,1,1"];
    for (size, fleet) in ["4", "5", "3x6", "6x3", "1x9"]
        .into_iter()
        .flat_map(|size| fleets.map(|fleet| (size, fleet)))
    {
        for touching in Touching::ALL {
            let rules = rules(&format!("size {size} fleet {fleet} touching {touching}"));
            let (grid, all, counted) =
                (rules.grid(), all_layouts(&rules), rules.occupancy().unwrap());
            assert_eq!(counted.count, all.len() as u128, "{rules}");
            let mut occupied = vec![0.0; grid.area()];
            let squares = all.iter().flatten().flat_map(|ship| ship.squares(grid.stride));
            squares.for_each(|square| occupied[grid.rank(square)] += 1.0);
            let shares = occupied.iter().map(|layouts| layouts / all.len() as f64);
            assert!(all.is_empty() || shares.eq(counted.occupied), "{rules}");
        }
    }
}

#[test]
fn known_counts_of_layouts() {
    let known = [
        ("lode", 2_067_171_183_104),
        ("classic", 15_046_987_768),
        ("classic touching no", 1_925_751_392),
        ("russian", 1_855_545_978_831_780),
        ("size 4 fleet 3,2 touching yes", 264),
        ("size 6 fleet 4,3,3,2,2,2,1", 0),
        ("size 4x6 fleet 3,2", 464),
        ("size 5 fleet 3,2 touching corners", 604),
        // The domino tilings of a chessboard.
        (&format!("size 8 touching yes fleet {}", ["2"; 32].join(",")), 12_988_816),
    ];
    for (text, count) in known {
        assert_eq!(rules(text).layouts().unwrap().count, count, "{text}");
    }
}
