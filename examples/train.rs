//! Trains the networks of `lookahead`, and writes them to `target/weights/`:
//!
//! ```text
//! cargo run --release --features training --example train [ROUNDS [SEED [PRESET]]]
//! ```

use std::{env, fs};

use rayon::prelude::*;
use rollcast::battleships::{Preset, train_lookahead_from};

/// The rounds that each network is trained for.
const COURSES: [(Preset, usize); 3] =
    [(Preset::Classic, 50_000), (Preset::Russian, 24_000), (Preset::Lode, 24_000)];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rounds: Option<usize> = env::args().nth(1).map(|rounds| rounds.parse()).transpose()?;
    let seed = env::args().nth(2).map_or(Ok(1), |seed| seed.parse())?;
    let only: Option<Preset> = env::args().nth(3).map(|preset| preset.parse()).transpose()?;
    fs::create_dir_all("target/weights")?;
    let courses = COURSES.into_par_iter().filter(|course| only.is_none_or(|only| only == course.0));
    courses.try_for_each(|(preset, usual)| {
        let weights =
            train_lookahead_from(seed, preset, rounds.unwrap_or(usual), |round, shots| {
                println!("{preset}, round {round}: {shots:.3} shots while exploring");
            });
        fs::write(format!("target/weights/{preset}.bin"), weights)
    })?;
    Ok(())
}
