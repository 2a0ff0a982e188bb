//! Fits the weights by the multiplicative weights method: a position in which a ship costs more shots
//! than in others gains weight, and so is searched sooner, until all cost about the same.

use super::Robust;
use super::weights::{PLACES, USUAL, Weights, place_of};
use crate::battleships::bitboard::SmallBoard;
use crate::battleships::game::play;
use crate::battleships::referee::Referee;
use crate::battleships::{Contest, Preset, Rules};
use crate::rng::mix;
use crate::simd::{Backend, baseline};
use crate::text::list;

/// What one shot more adds to the logarithm of a weight, in the first rounds.
const STEP: f64 = 0.15;

/// The lines of `weights.txt` for this preset, after so many rounds of so many games.
pub fn fit_robust(preset: Preset, rounds: u64, games: u64) -> String {
    let rules = Rules::preset(preset);
    let lengths: Vec<_> = rules.fleet().chunk_by(usize::eq).map(|ships| ships[0]).collect();
    // Where ships keep apart, one on the rim costs more wherever it is sought, as it rules out less
    // water. A pull towards 1 keeps its weight from growing for ever.
    let pull = if rules.keeps_ships_apart() { 0.3 } else { 0.0 };
    let weights = |logs: &[[f64; PLACES]]| {
        let of = |(&length, logs): (&usize, &[f64; PLACES])| {
            (
                length,
                logs.map(|log| {
                    (f64::from(USUAL) * worth_of(length, &rules) * log.exp()).max(1.0) as u16
                }),
            )
        };
        Weights(lengths.iter().zip(logs).map(of).collect())
    };
    let mut logs = vec![[0.0; PLACES]; lengths.len()];
    for round in 0..rounds {
        let costs = extra_shots(&rules, &weights(&logs), round, games);
        // Smaller steps in the second half average the noise out.
        let step = STEP / (1.0 + 4.0 * (2 * round).saturating_sub(rounds) as f64 / rounds as f64);
        for (log, cost) in logs.as_flattened_mut().iter_mut().zip(costs.as_flattened()) {
            *log += step * (cost - pull * *log);
        }
    }
    let line = |(length, weights): (_, [u16; PLACES])| {
        format!("{preset} {length} {}\n", list(weights, " "))
    };
    weights(&logs).0.into_iter().map(line).collect()
}

/// Short ships are found last, so they count for more.
fn worth_of(length: usize, rules: &Rules) -> f64 {
    match length {
        1 => 10.0,
        _ if rules.fleet().contains(&1) => 1.0,
        _ => (2.0 / length as f64).sqrt(),
    }
}

/// By length and place: the mean shots of the games with such a ship there, less that of all games.
fn extra_shots(rules: &Rules, weights: &Weights, seed: u64, games: u64) -> Vec<[f64; PLACES]> {
    let contest = Contest::new(rules, Backend::best()).expect("a preset can be played");
    let (mut hunter, mut referee) =
        (Robust::<_, SmallBoard>::with_weights(baseline(), rules, weights), Referee::new(rules));
    let (mut sums, mut mean) = (vec![[(0.0, 0.0); PLACES]; weights.0.len()], 0.0);
    for (game, fleet) in
        (seed * games..).zip(contest.fleets(seed, 0..games).chunks(rules.fleet().len()))
    {
        let shots = play(&mut referee, fleet, &mut hunter, mix(game) as u32, |_, _, _| Ok(()));
        let shots = shots.expect("a built-in never fails") as f64;
        mean += shots / games as f64;
        for &ship in fleet {
            let kind = weights.0.partition_point(|&(length, _)| length > ship.length());
            let (ships, all_shots) = &mut sums[kind][place_of(rules.grid(), ship)];
            (*ships, *all_shots) = (*ships + 1.0, *all_shots + shots);
        }
    }
    let extra = |(ships, shots): (f64, f64)| if ships > 0.0 { shots / ships - mean } else { 0.0 };
    sums.into_iter().map(|sums| sums.map(extra)).collect()
}

#[test]
fn a_short_training_of_robust_raises_the_corner() {
    let text = fit_robust(Preset::Classic, 2, 4000);
    let two = text.lines().last().unwrap().strip_prefix("classic 2 ").unwrap();
    let weights: Vec<_> = two.split(' ').map(|weight| weight.parse::<u16>().unwrap()).collect();
    assert!(weights.len() == PLACES && weights[0] > weights[PLACES - 1] + 300, "{weights:?}");
}
