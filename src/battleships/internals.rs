//! The Battleships part of [`crate::internals`].

pub use super::analysis::mutation::Mutator;
pub use super::analysis::review::critic::{Critic, after};
pub use super::answer::Reply;
pub use super::bitboard::SquareSet;
pub use super::contest::Contest;
pub use super::game::{AnyHunter, play};
pub use super::geometry::{Hull, Square};
pub use super::hunters::builtin::{Builtin, builtin_hunter};
pub use super::hunters::cache::Cache;
pub use super::hunters::lookahead::critic::{CRITIC_INPUTS, ValueNetwork, forecast, inputs};
pub use super::hunters::lookahead::features::{Candidate, FEATURES, Survey, candidates};
pub use super::hunters::lookahead::{Policy, costs, network_for};
pub use super::hunters::robust::{Parameters, robust_hunter};
pub use super::hunters::{Fault, Hunter};
pub use super::inference::{Effort, Evidence, Marginals, Truth, replies};
pub use super::knowledge::Knowledge;
pub use super::referee::Referee;
