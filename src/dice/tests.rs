use std::ops::Range;

use fearless_simd::Simd;

use super::block::{block_length, block_rng};
use super::kernels::{Lane, LaneRace};
use super::*;
use crate::engine::{Detail, Series, Simulation, Tally};
use crate::rng::Rng;
use crate::simd::Backend;
use crate::stats::{Counter, Fit, Histogram};
use crate::stop::Stop;

fn play(game: &dyn Simulation, results: bool, games: Range<u64>) -> Series {
    let mut tally = Tally::default();
    let mut player = game.player(11, Detail { results, cells: false });
    player.play(games, &Stop::default(), &mut tally).unwrap();
    tally.series.remove(0)
}

/// Compares every back end with the plain rules, from within one block to within a later one.
fn assert_same_games<R: LaneRace + Copy + std::fmt::Debug>(race: R) {
    let block = block_length(&race);
    let games = block - 9..2 * block + 70;
    let plain = play(&DiceSimulation { race, backend: Backend::Scalar }, true, games.clone());
    assert_eq!(plain.results.len() as u64, block + 79);
    for backend in Backend::available().into_iter().skip(1) {
        let simulation = DiceSimulation { race, backend };
        assert!(
            play(&simulation, true, games.clone()).results == plain.results,
            "{race:?} {backend:?}"
        );
        assert_eq!(
            play(&simulation, false, games.clone()).histogram,
            plain.histogram,
            "{race:?} {backend:?}"
        );
    }
    for at in [0, 9, 72, 80] {
        let replayed = race.score(&mut dice_of_game(&race, 11, games.start + at)).unwrap();
        assert_eq!(race.bin(replayed), plain.results[at as usize], "{race:?}");
    }
}

#[test]
fn ludo_lanes_play_the_plain_games_at_every_width() {
    for size in [1, 2, 7, 20, 255, 256, 257, 65_535, 65_536, 65_537] {
        assert_same_games(ludo::Rules::new(size).unwrap());
    }
}

#[test]
fn pix_lanes_play_the_plain_games_at_every_width() {
    let bytes = [(1, 1), (6, 3), (20, 12), (254, 70), (250, 124)];
    let wider = [(255, 70), (250, 125), (20, 32_764), (20, 32_765), (65_534, 9), (65_535, 16_000)];
    for (length, legs) in bytes.into_iter().chain(wider) {
        pix::Rules::new(length, legs).unwrap().readings().for_each(assert_same_games);
    }
}

#[test]
fn quick_counts_equal_the_plain_scores_of_any_prefix() {
    let race = pix::Rules::default();
    for backend in Backend::available().into_iter().skip(1) {
        for games in [1, 63, 64, 65, 1000] {
            let mut expected = [0; 256];
            for score in block::scores(&race, block_rng(3, 0), games, &Stop::default()).unwrap() {
                expected[score as usize] += 1;
            }
            let counts = kernels::counts(&race, backend, block_rng(3, 0), games, &Stop::default());
            assert_eq!(counts, Some(expected));
        }
    }
}

/// Ludo, but counting each game from turn 240, so that many overflow a byte.
#[derive(Clone, Copy, Debug)]
struct LateStart(ludo::Rules);

impl Race for LateStart {
    fn score(&self, dice: &mut impl Dice) -> Result<u32, OutOfDice> {
        Ok(self.0.score(dice)? + 240)
    }

    fn bin(&self, score: u32) -> Bin {
        self.0.bin(score)
    }

    fn typical_dice(&self) -> u64 {
        1000
    }
}

impl LaneRace for LateStart {
    type Games<V: Copy> = <ludo::Rules as LaneRace>::Games<V>;

    fn largest_value(&self) -> u32 {
        self.0.largest_value()
    }

    fn start<S: Simd, V: Lane<S>>(&self, simd: S) -> Self::Games<V> {
        self.0.start(simd)
    }

    fn round<S: Simd, V: Lane<S>>(
        &self,
        games: &mut Self::Games<V>,
        dice: &[V; ROUND],
    ) -> (V::Mask, V) {
        let (over, turns) = self.0.round(games, dice);
        (over, turns.saturating_add(V::all(turns.token(), 240)))
    }
}

#[test]
fn a_game_too_long_for_its_lane_is_still_counted_right() {
    assert_same_games(LateStart(ludo::Rules::default()));
}

fn histogram(race: impl LaneRace) -> Histogram {
    play(&DiceSimulation { race, backend: Backend::best() }, false, 0..2_000_000).histogram
}

#[test]
fn games_follow_their_own_distribution_and_no_other_reading() {
    for size in [2, 7, 20, 100, 300] {
        let rules = ludo::Rules::new(size).unwrap();
        assert!(Fit::of(&histogram(rules), &rules.distribution()).p_value > 1e-3, "{rules:?}");
    }
    for rules in pix::Rules::default().readings() {
        let played = histogram(rules);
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
