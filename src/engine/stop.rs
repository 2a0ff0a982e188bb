//! Asking work to end early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A flag that long work looks at several times a second. Clones share it.
#[derive(Clone, Default)]
pub(crate) struct Stop {
    own: Arc<AtomicBool>,
    parent: Option<Arc<AtomicBool>>,
}

impl Stop {
    pub fn request(&self) {
        self.own.store(true, Relaxed);
    }

    #[inline(always)]
    pub fn requested(&self) -> bool {
        self.own.load(Relaxed) || self.parent.as_ref().is_some_and(|parent| parent.load(Relaxed))
    }

    /// A flag that follows this one, and can also be raised without raising it.
    pub(super) fn child(&self) -> Self {
        Self { own: Arc::default(), parent: Some(self.own.clone()) }
    }
}
