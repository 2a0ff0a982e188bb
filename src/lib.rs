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
//! | To | See |
//! |---|---|
//! | Enter a strategy of your own, and test it | [`battleships::Strategy`], [`battleships::Position`] |
//! | Watch or stop a batch, keep each game's result, or use your own threads | [`Run`] |
//! | Pair strategies that were played apart | [`GameLog`] |
//! | Read, merge and write the command's files | [`HistogramFile`] |
//! | Replay one game | [`battleships::Rules::replay`], [`ludo::Rules::replay`], [`pix::Rules::replay`] |
//! | Get exact answers | [`battleships::Rules::layouts`], [`ludo::Rules::exact`], [`pix::Rules::exact`] |
//!
//! The default feature `cli` builds the command. A program that needs only the library can turn it
//! off. Unoptimised builds work, but play a hundred times slower.

// Much of the reports and tables is called by the command alone.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
// The internals that this feature opens are no interface to document or polish.
#![cfg_attr(feature = "training", allow(missing_docs, private_interfaces, private_bounds))]

// Imports point down this list.
#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "training")]
#[doc(hidden)]
pub mod internals;

pub mod assignments;

mod batch;

mod export;

mod transcript;

mod results;

mod games;

pub mod battleships;
mod dice;

mod engine;

mod network;
mod stats;

mod settings;
mod sys;

mod rng;
mod simd;
mod stop;
mod value;

mod error;
mod text;

pub use batch::{Batch, Comparison, GameLog, Progress, Run, RunResults};
#[cfg(feature = "cli")]
pub use cli::command_line;
pub use dice::{ludo, pix};
pub use error::{Error, Result};
pub use games::AnyRules;
pub use results::{Group, HistogramFile};
pub use stats::{Difference, Distribution, Histogram, Interval, Outcome, Share, Summary};
pub use stop::Stop;
