//! A bound on the pixels that are decoded at one time, so that large art does not take memory for every core.

use std::sync::{Condvar, Mutex, PoisonError};

/// A larger picture waits until it is the only one.
const MOST_PIXELS: u64 = 50_000_000;

static IN_USE: Mutex<u64> = Mutex::new(0);
static FREED: Condvar = Condvar::new();

/// A thread must not hold two, or wait for other threads while it holds one.
#[must_use]
pub struct Reservation(u64);

impl Reservation {
    pub(super) fn new(pixels: u64) -> Self {
        let in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        let is_full = |in_use: &mut u64| *in_use > 0 && *in_use + pixels > MOST_PIXELS;
        *FREED.wait_while(in_use, is_full).unwrap_or_else(PoisonError::into_inner) += pixels;
        Self(pixels)
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        *IN_USE.lock().unwrap_or_else(PoisonError::into_inner) -= self.0;
        FREED.notify_all();
    }
}
