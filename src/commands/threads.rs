//! The threads that parallel work runs on, and the locks between them.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::diagnostic::{Diagnostic, Result};

/// Enough for the deepest template or save that the limits allow.
pub const STACK_BYTES: usize = 16 << 20;

/// Runs `work` in a pool of its own, of `jobs` threads; 0 is one for each core.
pub fn in_pool<T: Send>(jobs: usize, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).stack_size(STACK_BYTES).build();
    pool.map_err(|error| cannot_start(&error))?.install(work)
}

/// Even if another thread panicked while it held the lock.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn cannot_start(error: &dyn std::error::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot start threads: {error}")).hint("try a smaller --jobs")
}
