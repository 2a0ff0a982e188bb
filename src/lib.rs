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
//! All that the `rollcast` command does, it does through this library.
//!
//! | To | See |
//! |---|---|
//! | Enter a strategy of your own, and test it | [`battleships::Strategy`], [`battleships::Position`] |
//! | Step a game shot by shot, or aim in many at once | [`battleships::Dealer`], [`battleships::Contender::batched`] |
//! | Sweep over rules | [`Batch::sweep`], [`Sweep`] |
//! | Stop at a precision, run a gate, or review every shot | [`Run::precision`], [`Run::gate`], [`Run::review`] |
//! | Hold a tournament of bots | [`Lineup`], [`Run::allow_forfeits`] |
//! | Watch or stop a batch, keep each game's result, or use your own threads | [`Run`] |
//! | Read the figures, or render them as CSV, JSON, text or a page | [`Results`], [`Report`] |
//! | Write the command's files safely, and resume from them | [`Destinations`], [`Run::resume`] |
//! | Read and merge stored games, or pair games that were played apart | [`HistogramFile`], [`Results::read`], [`GameLog`] |
//! | Replay one game | [`battleships::Rules::replay`], [`ludo::Rules::replay`], [`pix::Rules::replay`], [`Run::replay`] |
//! | Get exact answers | [`battleships::Rules::layouts`], [`ludo::Rules::exact`], [`pix::Rules::exact`], [`Run::exact`] |
//! | Find the worst layouts, or get advice in a real game | [`Run::worst`], [`battleships::Adviser`], [`GameReview`] |
//!
//! The default feature `cli` builds the command. A program that needs only the library can turn it
//! off. Unoptimised builds work, but play a hundred times slower.

// The internals that this feature opens are no interface to document or polish.
#![cfg_attr(feature = "training", allow(missing_docs, private_interfaces, private_bounds))]

// Imports point down this list.
#[cfg(feature = "training")]
#[doc(hidden)]
pub mod internals;

pub mod assignments;

mod play;

mod batch;

mod outputs;

mod render;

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
pub mod typed;
mod value;

mod error;
mod text;

pub use batch::{Attempt, Batch, Flag, Lineup, Progress, Run, Showing, Sweep};
pub use dice::{ludo, pix};
pub use engine::{INDEX_LIMIT, MOST_THREADS};
pub use error::{Error, Notice, Notify, Result};
pub use games::{AnyRules, Game};
pub use outputs::{Destinations, Outputs};
pub use play::{Play, Terminal};
pub use render::{PageNotes, Report, Table};
pub use results::commands::pasteable;
pub use results::{
    Duel, Ending, Estimate, GameLog, GameReview, Group, HistogramFile, Mistake, Pair, Played,
    PlayedGame, Question, Rank, RatedLayout, Results, Scorecard, Solution, Solutions, Standing,
    Winner, WorstLayouts,
};
pub use stats::{
    Decision, Difference, Distribution, Histogram, Interval, Mean, Outcome, Share, Summary,
};
pub use stop::Stop;
pub use sys::clean_up;
pub use text::{abbreviated, harmless};
