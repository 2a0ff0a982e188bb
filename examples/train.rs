//! Trains the networks of `lookahead`, and writes them to `target/weights/`:
//!
//! ```text
//! cargo run --release --features training --example train [ROUNDS]
//! ```
//!
//! Without ROUNDS it takes about an hour of CPU time.

use std::{env, fs};

use rayon::prelude::*;
use rollcast::battleships::{Preset, train_lookahead};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let given: Option<usize> = env::args().nth(1).map(|rounds| rounds.parse()).transpose()?;
    fs::create_dir_all("target/weights")?;
    let courses = [(Preset::Lode, 25_000), (Preset::Russian, 6500), (Preset::Classic, 5000)];
    courses.into_par_iter().try_for_each(|(preset, rounds)| {
        let weights = train_lookahead(preset, given.unwrap_or(rounds), |round, shots| {
            println!("{preset}, round {round}: {shots:.3} shots while exploring");
        });
        fs::write(format!("target/weights/{preset}.bin"), weights)
    })?;
    Ok(())
}
