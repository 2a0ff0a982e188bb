//! What the examples `train` and `fit_robust` need of the library's internals. None of it is a promised interface.

pub use crate::battleships::internals::*;
pub use crate::network::{Layer, NARROW, Network, WIDE, rectified, slope};
pub use crate::rng::{Rng, Stream};
pub use crate::simd::Backend;
