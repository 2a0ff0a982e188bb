//! Parallel Monte Carlo benchmarks of three games: [`battleships`], [`ludo`] and [`pix`].
//!
//! A [`Batch`] plays games on all cores and counts them in a [`Histogram`]. The result of a game
//! depends on the rules, the strategy, the seed and the game's index, and on nothing else.
//!
//! ```
//! use rollcast::Batch;
//! use rollcast::battleships::{Contender, Preset, Rules};
//!
//! let strategies = [Contender::builtin("hunt")?, Contender::builtin("density")?];
//! let results = Batch::new(10_000).seed(1).battleships(&Rules::preset(Preset::Classic), &strategies)?;
//! let saved = results.difference("hunt", "density").expect("both took part");
//! assert!(saved.mean > 10.0);
//! # Ok::<(), rollcast::Error>(())
//! ```
//!
//! To enter a strategy of your own, see [`battleships::Strategy`].

// Imports point down this list.
mod cli;

pub mod assignments;

mod batch;

mod tables;

mod games;

mod engine;

mod stats;

mod error;
mod rng;
mod simd;
mod text;
mod value;

pub use batch::{Batch, Comparison};
pub use cli::command_line;
pub use error::{Error, Result};
pub use games::{battleships, ludo, pix};
pub use stats::{Difference, Histogram, Interval, Outcome, Share, Summary};
