//! The shots of early positions, shared by all workers.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::position::LENGTHS;
use super::{Board, Builtin, Position};

const SHARDS: usize = 64;

type Shard = FxHashMap<(Builtin, Board, Board, [u8; LENGTHS]), u8>;

/// It serves one set of rules. Once full it keeps what it has, since common positions come first.
#[derive(Clone)]
pub(in crate::games::battleships) struct Cache {
    shards: Arc<[Mutex<Shard>; SHARDS]>,
    shard_capacity: usize,
}

impl Default for Cache {
    /// About 30 MB when it is full.
    fn default() -> Self {
        Self::with_capacity(7000 * SHARDS)
    }
}

impl Cache {
    pub fn with_capacity(positions: usize) -> Self {
        Self {
            shards: Arc::new(std::array::from_fn(|_| Mutex::default())),
            shard_capacity: positions / SHARDS,
        }
    }

    fn shard(&self, position: &Position) -> Option<MutexGuard<'_, Shard>> {
        let shard = &self.shards[position.fingerprint() as usize % SHARDS];
        position.recurs().then(|| shard.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(super) fn get(&self, strategy: Builtin, position: &Position) -> Option<usize> {
        let key = (strategy, position.possible, position.open, position.afloat);
        self.shard(position)?.get(&key).map(|&shot| shot.into())
    }

    pub(super) fn insert(&self, strategy: Builtin, position: &Position, shot: usize) {
        if let Some(mut shard) =
            self.shard(position).filter(|shard| shard.len() < self.shard_capacity)
        {
            shard.insert((strategy, position.possible, position.open, position.afloat), shot as u8);
        }
    }
}
