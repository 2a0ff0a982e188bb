//! Trains the networks of `lookahead`, or the critics of `review`, into `target/weights/`:
//!
//! ```text
//! cargo run --release --features training --example train lookahead [ROUNDS [SEED [PRESET]]]
//! cargo run --release --features training --example train critic [ROUNDS [NAME]]
//! ```

// Imports point down this list.
mod critic;
mod lookahead;

mod training_set;

mod episode;
mod learner;

mod soap;

use std::error::Error;
use std::{env, fs};

use rayon::prelude::*;
use rollcast::battleships::Preset;

fn main() -> Result<(), Box<dyn Error>> {
    let rounds: Option<usize> = env::args().nth(2).map(|rounds| rounds.parse()).transpose()?;
    match env::args().nth(1).as_deref() {
        Some("lookahead") => train_policies(rounds),
        Some("critic") => train_critics(rounds.unwrap_or(12_000)),
        _ => Err("say what to train: lookahead or critic".into()),
    }
}

fn train_policies(rounds: Option<usize>) -> Result<(), Box<dyn Error>> {
    let seed = env::args().nth(3).map_or(Ok(1), |seed| seed.parse())?;
    let only: Option<Preset> = env::args().nth(4).map(|preset| preset.parse()).transpose()?;
    fs::create_dir_all("target/weights/lookahead")?;
    let courses = [(Preset::Classic, 50_000), (Preset::Russian, 24_000), (Preset::Lode, 24_000)];
    let chosen = courses.into_par_iter().filter(|course| only.is_none_or(|only| only == course.0));
    Ok(chosen.try_for_each(|(preset, usual_rounds)| {
        let report = |round, shots: f64| {
            println!("{preset}, round {round}: {shots:.3} shots while exploring");
        };
        let weights =
            lookahead::train_lookahead(seed, preset, rounds.unwrap_or(usual_rounds), report);
        fs::write(format!("target/weights/lookahead/{preset}.bin"), weights)
    })?)
}

fn train_critics(rounds: usize) -> Result<(), Box<dyn Error>> {
    let only = env::args().nth(3);
    fs::create_dir_all("target/weights/critic")?;
    let all = [Some(Preset::Russian), None, Some(Preset::Lode), Some(Preset::Classic)];
    Ok(all.into_par_iter().try_for_each(|preset| {
        let name = preset.map_or("other".into(), |preset| preset.to_string());
        if only.as_ref().is_some_and(|only| *only != name) {
            return Ok(());
        }
        let report = |round, error: f64| println!("{name}, round {round}: error {error:.3}");
        let weights = critic::train_critic(preset, rounds, report);
        fs::write(format!("target/weights/critic/{name}.bin"), weights)
    })?)
}
