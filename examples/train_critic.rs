//! Trains the critics of `review`, and writes them to `target/critics/`:
//!
//! ```text
//! cargo run --release --features training --example train_critic [ROUNDS [NAME]]
//! ```

use std::{env, fs};

use rayon::prelude::*;
use rollcast::battleships::{Preset, train_critic};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rounds = env::args().nth(1).map_or(Ok(12_000), |rounds| rounds.parse())?;
    let only = env::args().nth(2);
    fs::create_dir_all("target/critics")?;
    let all = [Some(Preset::Russian), None, Some(Preset::Lode), Some(Preset::Classic)];
    all.into_par_iter().try_for_each(|preset| {
        let name = preset.map_or("other".into(), |preset| preset.to_string());
        if only.as_ref().is_some_and(|only| *only != name) {
            return Ok(());
        }
        let report = |round, error: f64| println!("{name}, round {round}: error {error:.3}");
        fs::write(format!("target/critics/{name}.bin"), train_critic(preset, rounds, report))
    })?;
    Ok(())
}
