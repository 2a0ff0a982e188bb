//! Integer histograms that add, and every estimate that is derived from them.

mod counter;
mod distribution;
mod duel;
mod fit;
mod histogram;
mod mean;
mod paired;
mod running;
mod sprt;
mod summary;

pub(crate) use counter::Counter;
pub use distribution::Distribution;
pub(crate) use duel::Chance;
pub(crate) use fit::Fit;
pub(crate) use histogram::{Bar, Bin};
pub use histogram::{Histogram, Outcome};
pub use mean::{Interval, Mean};
pub use paired::Difference;
pub(crate) use paired::{holm, pairs};
pub(crate) use running::Running;
pub use sprt::Decision;
pub(crate) use sprt::Sprt;
pub use summary::{Share, Summary};
