//! A transposition table: the shots of early positions, shared by all workers.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::{Builtin, Square};
use crate::battleships::bitboard::SmallBoard;
use crate::battleships::inference::{Evidence, LENGTHS};

const STRIPES: usize = 64;

type Stripe = FxHashMap<(Builtin, SmallBoard, SmallBoard, [u8; LENGTHS]), Square>;

/// It serves one set of rules. Once full it keeps what it has, since common positions come first.
#[derive(Clone)]
pub struct Cache {
    stripes: Arc<[Mutex<Stripe>; STRIPES]>,
    shard_capacity: usize,
}

impl Default for Cache {
    /// About 30 MB when it is full.
    fn default() -> Self {
        Self::with_capacity(7000 * STRIPES)
    }
}

impl Cache {
    pub fn with_capacity(positions: usize) -> Self {
        Self {
            stripes: Arc::new(std::array::from_fn(|_| Mutex::default())),
            shard_capacity: positions / STRIPES,
        }
    }

    fn stripe(&self, evidence: &Evidence) -> Option<MutexGuard<'_, Stripe>> {
        let stripe = &self.stripes[evidence.fingerprint() as usize % STRIPES];
        evidence.recurs().then(|| stripe.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(super) fn get(&self, strategy: Builtin, evidence: &Evidence) -> Option<Square> {
        let key = (strategy, evidence.possible, evidence.open, evidence.afloat);
        self.stripe(evidence)?.get(&key).copied()
    }

    pub(super) fn insert(&self, strategy: Builtin, evidence: &Evidence, shot: Square) {
        if let Some(mut stripe) =
            self.stripe(evidence).filter(|stripe| stripe.len() < self.shard_capacity)
        {
            stripe.insert((strategy, evidence.possible, evidence.open, evidence.afloat), shot);
        }
    }
}
