//! Asking work to end early: a cancellation flag.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A flag that asks a batch to end early, from any thread. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    own: Arc<AtomicBool>,
    parent: Option<Arc<AtomicBool>>,
}

impl Stop {
    /// Raises the flag. A batch looks at it several times a second.
    pub fn request(&self) {
        self.own.store(true, Relaxed);
    }

    /// Whether it was raised.
    #[inline]
    pub fn is_requested(&self) -> bool {
        self.own.load(Relaxed) || self.parent.as_ref().is_some_and(|parent| parent.load(Relaxed))
    }

    /// Whether the request came from outside, and not from the engine closing down.
    pub(crate) fn is_interrupted(&self) -> bool {
        self.parent.as_ref().unwrap_or(&self.own).load(Relaxed)
    }

    /// A flag that follows this one, and can also be raised without raising it.
    pub(crate) fn child(&self) -> Self {
        Self { own: Arc::default(), parent: Some(self.own.clone()) }
    }
}
