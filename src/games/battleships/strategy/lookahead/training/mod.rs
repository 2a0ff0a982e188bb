//! Where the weights come from: a network plays, and learns what its shots cost.
//!
//! Two good shots differ by about 0.02 misses, and two games by 8. So a second network, the
//! *critic*, forecasts the misses to come, and each shot is judged by the forecast over all the
//! answers that it might have got. What was then really heard adds next to no noise.
//!
//! It needs the crate's private parts and must stay out of the binary, so it is an ignored test:
//!
//! ```text
//! cargo test --release --lib train_lookahead -- --ignored --nocapture
//! ```
//!
//! That writes `target/weights/`. Its arithmetic differs between machines, and so do the weights.
//! Copying them into `weights/` changes the games, and so needs a new revision.

mod critic;
mod game;
mod league;
mod learner;
mod soap;

use std::fs;
use std::iter::repeat_with;
use std::path::Path;

use game::Exploring;
use league::League;
use learner::Learner;
use rayon::prelude::*;

use super::features::FEATURES;
use super::kind;
use super::network::Network;
use crate::games::battleships::{Feedback, Preset, Rules, Touching};
use crate::rng::{Rng, Stream};

/// In the first rounds only the critics learn.
const CRITICS_LEAD: usize = 500;

#[test]
#[ignore = "takes about an hour of CPU time"]
fn train_lookahead() {
    let folder = Path::new("target/weights");
    fs::create_dir_all(folder).unwrap();
    // Each with its rounds and its boldness. Under `lode`, a bolder player ends 0.2 shots better.
    let courses =
        [(Preset::Classic, 5000, 1.0), (Preset::Lode, 25_000, 3.0), (Preset::Russian, 6500, 1.0)];
    courses.into_par_iter().for_each(|(preset, rounds, boldness)| {
        let weights = train(preset, rounds, boldness).into_bytes();
        fs::write(folder.join(format!("{preset}.bin")), weights).unwrap();
    });
}

/// Most games are under the preset, and the rest under random rules of its kind.
fn train(preset: Preset, rounds: usize, boldness: f32) -> Network {
    let (mut rng, rules) = (Rng::new(1, Stream::Sampler, 0), Rules::preset(preset));
    let mut player = Learner::new(FEATURES, &mut rng);
    let kind_of = |rules: &Rules| kind(rules.gap() > 0, rules.feedback == Feedback::Sunk);
    let others = repeat_with(|| random_rules(&mut rng)).flatten();
    let others = others.filter(|other| kind_of(other) == kind_of(&rules)).take(200).collect();
    let mut leagues = [League::new(vec![rules], 16, 1), League::new(others, 5, 2)];
    let mut means = Vec::new();
    for round in 1..=rounds {
        let done = round as f32 / rounds as f32;
        let (exploring, rate) = (
            Exploring { temperature: 0.012 - 0.006 * done, boldness },
            0.0008 * (1.0 - 0.95 * done),
        );
        let [mut gradient, mut of_others] =
            leagues.each_mut().map(|league| league.play(&player, exploring, rate));
        if round > CRITICS_LEAD {
            gradient.merge(&mut of_others, |sum, term| sum + term);
            player.descend(gradient, rate);
        }
        if round % 1000 == 0 {
            means.push(mean(std::mem::take(&mut leagues[0].luckless_shots)));
            println!(
                "{preset}, round {round}: {:.3} shots while exploring",
                means[means.len() - 1]
            );
        }
    }
    assert!(means.last() < means.first(), "{preset} has learned nothing");
    player.average
}

fn mean(numbers: Vec<f32>) -> f64 {
    numbers.iter().map(|&number| f64::from(number)).sum::<f64>() / numbers.len() as f64
}

fn fraction(rng: &mut Rng) -> f32 {
    (rng.word() >> 40) as f32 / (1 << 24) as f32
}

/// Rules of any kind, with a fleet that takes half the board at most.
fn random_rules(rng: &mut Rng) -> Option<Rules> {
    let (size, longest) = (6 + rng.below(5).max(rng.below(5)), 2 + rng.below(5));
    let fleet: Vec<_> = (0..=rng.below(8)).map(|_| 1 + rng.below(longest) as u64).collect();
    let rules = Rules::default().with_board(size as u64, &fleet).ok()?;
    let rules = rules
        .with_touching([Touching::No, Touching::Yes][rng.below(2)])
        .with_feedback([Feedback::Hit, Feedback::Sunk][rng.below(2)]);
    let area: usize = rules.fleet().iter().map(|&length| rules.footprint(length)).sum();
    (2 * area <= (size + rules.gap()).pow(2)).then_some(rules)
}
