//! Results as plain data: what was played, the histogram file that holds it, and the figures and
//! verdicts that are worked out from it. Nothing here writes anything.

// Imports point down this list.
mod game_review;
mod played_game;
mod worst;

mod verdict;

mod check;
mod duel;
mod matrix;
mod ranking;
pub(crate) mod review;

mod batch;

mod estimate;
mod gate;
mod pair;

mod exact;
mod forfeits;
mod heading;
mod log;

pub(crate) mod commands;

mod merge;

mod read;

mod coverage;
mod single_games;

mod file;

mod setup;

pub(crate) use batch::FEWEST_GAMES_FOR_INTERVALS;
pub use batch::{Ending, Played, Results};
pub(crate) use check::{Check, Fitness};
pub(crate) use coverage::Coverage;
pub use duel::Duel;
pub use estimate::Estimate;
pub(crate) use estimate::{CellShares, pooled};
pub(crate) use exact::{Moments, layout_columns};
pub use exact::{Question, Solution, Solutions};
pub use file::{Group, HistogramFile};
pub(crate) use forfeits::Reasons;
pub use game_review::GameReview;
pub(crate) use gate::Gate;
pub use gate::Standing;
pub(crate) use heading::Heading;
pub use log::GameLog;
pub(crate) use matrix::Matrix;
pub use pair::{Pair, Winner};
pub(crate) use played_game::Moves;
pub use played_game::PlayedGame;
pub use ranking::Rank;
pub(crate) use read::{HISTOGRAM_COLUMNS, PER_GAME_COLUMNS, read_file};
pub use review::{Mistake, Scorecard};
pub(crate) use setup::{RuleColumns, Setup, SetupColumns, StrategyId, Subject, setup_names};
pub(crate) use single_games::Contrast;
pub use worst::{RatedLayout, WorstLayouts};

#[cfg(test)]
mod tests;
