//! Integer histograms that add, and every estimate that is derived from them.

mod counter;
mod fit;
mod histogram;
mod law;
mod paired;
mod summary;

pub(crate) use counter::Counter;
pub(crate) use fit::Fit;
pub(crate) use histogram::{Bar, Bin};
pub use histogram::{Histogram, Outcome};
pub(crate) use law::Law;
pub use paired::Difference;
pub(crate) use paired::{holm, pairs};
pub use summary::{Interval, Share, Summary};
