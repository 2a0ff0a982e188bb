//! Fits the weights of `robust`, and prints them as `hunters/robust/weights.txt` has them:
//!
//! ```text
//! cargo run --release --features training --example fit_robust
//! ```

use rayon::prelude::*;
use rollcast::battleships::{Preset, fit_robust};

fn main() {
    // The games in each round. Under classic the weights matter most.
    let courses = [(Preset::Classic, 150_000), (Preset::Lode, 40_000), (Preset::Russian, 40_000)];
    let lines = courses.par_iter().map(|&(preset, games)| fit_robust(preset, 24, games));
    print!("{}", lines.collect::<String>());
}
