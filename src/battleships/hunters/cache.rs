//! A transposition table for the early positions, which recur from game to game. Its clones share
//! their entries, so all workers gain from it.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{Builtin, Square};
use crate::battleships::inference::{Evidence, LENGTHS};

/// The table is split into parts with a lock each, so that workers seldom wait for each other.
const STRIPES: usize = 64;

type Key = (Builtin, [u64; 4], [u8; LENGTHS]);

/// One cache serves one set of rules. Once it is full it keeps what it has, because the common
/// positions come first.
#[derive(Clone)]
pub struct Cache<V = Option<Square>> {
    stripes: Arc<[Mutex<FxHashMap<Key, V>>; STRIPES]>,
    stripe_capacity: usize,
}

impl Default for Cache {
    /// It takes about 30 MB when it is full.
    fn default() -> Self {
        Self::with_capacity(7000 * STRIPES)
    }
}

impl<V: Copy> Cache<V> {
    pub fn with_capacity(positions: usize) -> Self {
        Self {
            stripes: Arc::new(std::array::from_fn(|_| Mutex::default())),
            stripe_capacity: positions / STRIPES,
        }
    }

    /// Looks a position up, or else calls `compute`, which must depend on nothing but the position.
    pub(in crate::battleships) fn get_or(
        &self,
        strategy: Builtin,
        evidence: &Evidence,
        compute: impl FnOnce() -> V,
    ) -> V {
        if !evidence.is_opening() {
            return compute();
        }
        let ([a, b], [c, d]) = (evidence.possible.0, evidence.open.0);
        let key = (strategy, [a, b, c, d], evidence.afloat);
        let stripe = &self.stripes[evidence.fingerprint() as usize % STRIPES];
        let lock = || stripe.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&value) = lock().get(&key) {
            return value;
        }
        let (value, mut entries) = (compute(), lock());
        if entries.len() < self.stripe_capacity {
            entries.insert(key, value);
        }
        value
    }
}
