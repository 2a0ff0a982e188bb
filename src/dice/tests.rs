use std::ops::Range;

use super::block::{block_length, block_rng};
use super::*;
use crate::engine::{Detail, Series, Simulation, Tally};
use crate::rng::Rng;
use crate::simd::Backend;
use crate::stats::{Counter, Fit, Histogram};
use crate::stop::Stop;

fn play(game: &dyn Simulation, results: bool, games: Range<u64>) -> Series {
    let mut tally = Tally::default();
    let mut player = game.player(11, Detail { results, ..Detail::default() });
    player.play(games, &Stop::default(), &mut tally).unwrap();
    tally.series.remove(0)
}

/// Compares every back end with the plain rules, from within one block to within a later one.
fn assert_same_games<R: DiceGame + std::fmt::Debug>(
    race: &R,
    simulation: fn(&R, Backend) -> Box<dyn Simulation>,
) {
    let block = block_length(race);
    let games = block - 9..4 * block + 70;
    let plain = play(&*simulation(race, Backend::Scalar), true, games.clone());
    assert_eq!(plain.results.len() as u64, 3 * block + 79);
    for backend in Backend::available().into_iter().skip(1) {
        let simulation = &*simulation(race, backend);
        assert!(
            play(simulation, true, games.clone()).results == plain.results,
            "{race:?} {backend:?}"
        );
        assert_eq!(
            play(simulation, false, games.clone()).histogram,
            plain.histogram,
            "{race:?} {backend:?}"
        );
    }
    for at in [0, 9, 72, 80] {
        let replayed = race.score(&mut dice_of_game(race, 11, games.start + at)).unwrap();
        assert_eq!(race.bin(replayed), plain.results[at as usize], "{race:?}");
    }
}

fn ludo(text: &str) -> ludo::Rules {
    text.parse().unwrap()
}

#[test]
fn ludo_lanes_play_the_plain_games_at_every_width() {
    for size in [1, 2, 7, 20, 255, 256, 257, 65_535, 65_536, 65_537] {
        assert_same_games(&ludo(&format!("size {size}")), ludo::Rules::simulation);
    }
}

#[test]
fn pix_lanes_play_the_plain_games_at_every_width() {
    let bytes = [(1, 1), (6, 3), (20, 12), (254, 70), (250, 124)];
    let wider = [(255, 70), (250, 125), (20, 32_764), (20, 32_765), (65_534, 9), (65_535, 16_000)];
    for (length, legs) in bytes.into_iter().chain(wider) {
        for rules in pix::Rules::new(length, legs).unwrap().readings() {
            assert_same_games(&rules, pix::Rules::simulation);
        }
    }
}

#[test]
fn ludo_lanes_play_the_plain_games_under_every_combination_of_switches() {
    for track in [
        "size 9 start 9",
        "size 20",
        "size 14 start 3 jumps 3:9,9:1,12:3,5:14",
        "snakes",
        "size 300 jumps 7:280,299:150",
    ] {
        for rules in ludo(track).with_every_switch() {
            let results = |backend| play(&*rules.simulation(backend), true, 0..600).results;
            let plain = results(Backend::Scalar);
            assert!(
                Backend::available().into_iter().skip(1).all(|backend| results(backend) == plain),
                "{rules}"
            );
        }
    }
}

#[test]
fn games_too_long_for_their_lanes_are_still_counted_right() {
    let walls = |count: u32| {
        let fields = (0..count).flat_map(|wall| 6 * wall + 2..6 * wall + 7);
        format!(
            "sixes none jumps {}",
            crate::text::list(fields.map(|from| format!("{from}:1")), ",")
        )
    };
    // Means of 39, 259 and 56,000 turns. The last has lanes of 16 bits.
    for rules in
        ["snakes".into(), format!("size 19 {}", walls(3)), format!("size 300 {}", walls(6))]
    {
        assert_same_games(&ludo(&rules), ludo::Rules::simulation);
    }
}

#[test]
fn quick_counts_equal_the_plain_scores_of_any_prefix_whatever_is_expected() {
    let (race, stop) = (pix::Rules::new(40, 30).unwrap(), &Stop::default());
    for backend in Backend::available().into_iter().skip(1) {
        for (games, common) in
            [(1, 0), (63, 0), (64, 0), (65, 0), (5000, 0), (5000, 45), (5000, 60), (5000, 254)]
        {
            let blocks = [(block_rng(3, 0), 4000), (block_rng(3, 1), games)];
            let blocks = &blocks[2 - kernels::blocks_at_once(&race, backend)..];
            let (mut plain, mut expected) = ([0; 256], [0; 256]);
            let scores = blocks
                .iter()
                .flat_map(|(rng, games)| block::scores(&race, rng.clone(), *games, stop).unwrap());
            scores.for_each(|score| plain[score as usize] += 1);
            expected[common] = 1;
            assert_eq!(kernels::counts(&race, backend, blocks, &expected, stop), Some(plain));
        }
    }
}

fn histogram(simulation: Box<dyn Simulation>) -> Histogram {
    play(&*simulation, false, 0..2_000_000).histogram
}

#[test]
fn games_follow_their_own_distribution_and_no_other_reading() {
    let tracks = [2, 7, 100, 300].map(|size| ludo(&format!("size {size}")));
    for rules in ludo("size 14 start 3 jumps 3:9,9:1,12:3,5:14")
        .with_every_switch()
        .into_iter()
        .chain(tracks)
    {
        let played = histogram(rules.simulation(Backend::best()));
        assert!(Fit::of(&played, &rules.distribution()).p_value > 1e-4, "{rules}");
    }
    for rules in pix::Rules::default().readings() {
        let played = histogram(rules.simulation(Backend::best()));
        for reading in rules.readings() {
            let p_value = Fit::of(&played, &reading.distribution()).p_value;
            assert!(if reading == rules { p_value > 1e-3 } else { p_value < 1e-6 }, "{rules:?}");
        }
    }
}

#[test]
fn a_loaded_die_fails_the_check() {
    /// One roll in fifty is a six, whatever it would have been.
    struct Loaded(Rng);
    impl Dice for Loaded {
        fn roll(&mut self) -> Result<u8, OutOfDice> {
            if self.0.below(50) == 0 { Ok(6) } else { self.0.roll() }
        }
    }
    fn p_value(mut dice: impl Dice) -> f64 {
        let (rules, mut counter) = (ludo::Rules::default(), Counter::default());
        (0..300_000).for_each(|game| counter.record(rules.score(&mut dice).unwrap() as i32, game));
        Fit::of(&counter.into_histogram(|turns| rules.bin(turns as u32)), &rules.distribution())
            .p_value
    }
    assert!(p_value(block_rng(1, 0)) > 1e-3);
    assert!(p_value(Loaded(block_rng(1, 0))) < 1e-6);
}
