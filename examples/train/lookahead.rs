//! Where the weights come from: actor-critic reinforcement learning, by self-play.
//!
//! Two good shots differ by about 0.02 misses, and two games by 8. So a second network, the
//! *critic*, forecasts the misses to come, and each shot is judged by the forecast over all the
//! replies that it might have got.

use std::iter::repeat_with;

use rollcast::battleships::{Feedback, Preset, Rules, Touching};
use rollcast::internals::*;

use crate::episode::Exploration;
use crate::learner::{Batch, Learner, into_bytes};
use crate::training_set::{Schedule, TrainingSet};

/// Trains the network for rules of this preset's kind, and returns its weights as they are shipped.
///
/// Most games are under the preset, and the rest under random rules of its kind. Ten times, it
/// tells `report` the round and the mean shots since the last time. Its arithmetic differs between
/// machines, and so do the weights.
pub fn train_lookahead(
    seed: u64,
    preset: Preset,
    rounds: usize,
    mut report: impl FnMut(usize, f64),
) -> Vec<u8> {
    // A policy that grows greedy sooner keeps better to a plan, but finds new ones less readily.
    let cost_scale = if preset == Preset::Russian { 1.0 } else { 3.0 };
    // In the first rounds only the critics learn.
    let warm_up = (rounds / 10).min(300);
    let (mut rng, rules) = (Rng::new(seed, Stream::Sampler, 0), Rules::preset(preset));
    let mut policy = Learner::new(&mut rng);
    let kind = |rules: &Rules| {
        network_for(rules.touching() == Touching::No, rules.feedback() != Feedback::Hit)
    };
    let others = repeat_with(|| random_rules(&mut rng)).flatten();
    let others =
        others.filter(|other| kind(other) == kind(&rules)).take(rounds.min(1000)).collect();
    let mut sets =
        [TrainingSet::new(vec![rules], 16, rng.word()), TrainingSet::new(others, 3, rng.word())];
    for round in 1..=rounds {
        let done = round as f32 / rounds as f32;
        let schedule = Schedule {
            exploration: Exploration { temperature: 0.012 - 0.008 * done, cost_scale },
            rate: 0.002 * (1.0 - 0.97 * done),
            lambda: 0.96 + 0.03 * done,
        };
        let mut lessons = Batch::default();
        sets.iter_mut().for_each(|set| set.play(&policy.network, schedule, &mut lessons));
        if round > warm_up {
            policy.descend(&lessons, schedule.rate);
        }
        if round % rounds.div_ceil(10) == 0 {
            report(round, mean(std::mem::take(&mut sets[0].adjusted_shots)));
        }
    }
    into_bytes(policy.average)
}

fn mean(numbers: Vec<f32>) -> f64 {
    numbers.iter().map(|&number| f64::from(number)).sum::<f64>() / numbers.len() as f64
}

/// Rules of any kind, with a fleet that takes half the board at most.
pub fn random_rules(rng: &mut Rng) -> Option<Rules> {
    let mut side = || 6 + rng.below(5).max(rng.below(5));
    let (rows, columns) = (side(), side());
    let (columns, longest) = (if rng.below(4) == 0 { columns } else { rows }, 2 + rng.below(5));
    let fleet =
        Vec::from_iter((0..=rng.below(10)).map(|_| (1 + rng.below(longest)).to_string())).join(",");
    let rules: Rules = format!("size {rows}x{columns} fleet {fleet}").parse().ok()?;
    let feedbacks =
        [Feedback::Hit, Feedback::Sunk, Feedback::Ship, Feedback::Cells, Feedback::Bare];
    // The first two of each are the commonest.
    let mut pick = |count: usize| if rng.below(2) == 0 { rng.below(2) } else { rng.below(count) };
    let rules = rules
        .with_touching([Touching::No, Touching::Yes, Touching::Corners][pick(3)])
        .with_feedback(feedbacks[pick(5)]);
    // Each ship is counted with the water to its right and below, and they may fill half the board.
    let gap = usize::from(rules.touching() == Touching::No);
    let area: usize = rules.fleet().iter().map(|&length| (length + gap) * (1 + gap)).sum();
    (2 * area <= (rules.size() + gap) * (rules.width() + gap)).then_some(rules)
}

#[test]
fn a_short_training_changes_the_weights_and_fills_a_network() {
    let mut means = Vec::new();
    let weights = train_lookahead(1, Preset::Classic, 10, |_, shots| means.push(shots));
    assert!(
        means.len() == 10 && means.iter().all(|shots| (17.0..100.0).contains(shots)),
        "{means:?}"
    );
    assert_eq!(
        weights.len(),
        include_bytes!("../../src/battleships/hunters/lookahead/weights/classic.bin").len()
    );
    // An untrained network gives 0 for everything.
    assert_ne!(Policy::from_bytes(&weights).output(&[1.0; FEATURES]), 0.0);
}
