//! Judging every shot of some strategies, and taking the luck out of their results.
//!
//! A *critic* forecasts the misses that `lookahead` would still make from a position. For a shot:
//!
//! ```text
//! outlook(reply) = 1 if it is a miss, and the forecast after it
//! expected       = the mean outlook over all replies, by their chances
//! luck           = outlook(the reply that came) - expected
//! cost           = expected - the forecast before the shot
//! ```
//!
//! Luck has mean 0 whatever the critic says, so the shots less their luck are an unbiased estimate
//! of the mean, and a far steadier one (a control variate, as in GNU Backgammon's rollouts).

mod appraisal;

mod judge;

pub(in crate::battleships) mod critic;

pub(crate) use appraisal::{Appraisal, Appraiser};
pub(crate) use judge::{Assessment, Judge, Limit, Losses};

#[cfg(test)]
mod tests;
