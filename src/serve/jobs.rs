//! Long work for a page. A job lasts only while its request is awaited, so Stop, a reload or a closed tab ends it.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, Weak};

use serde::Serialize;

use crate::commands::threads::locked;
use crate::diagnostic::Diagnostic;
use crate::progress::Progress;

#[derive(Default, Serialize)]
pub struct Job {
    done: AtomicUsize,
    total: AtomicUsize,
    #[serde(skip)]
    is_stopped: AtomicBool,
}

impl Progress for Job {
    fn add_total(&self, steps: usize) {
        self.total.fetch_add(steps, Ordering::Relaxed);
    }

    fn step(&self) {
        self.done.fetch_add(1, Ordering::Relaxed);
    }

    fn check_stopped(&self) -> Result<(), Diagnostic> {
        if self.is_stopped.load(Ordering::Relaxed) { Err(Diagnostic::error("the work was stopped")) } else { Ok(()) }
    }
}

/// Stops its job when it is dropped, as it is when the connection closes.
pub struct Awaited(pub Arc<Job>);

impl Drop for Awaited {
    fn drop(&mut self) {
        self.0.is_stopped.store(true, Ordering::Relaxed);
    }
}

/// Those that a page has named, so that it can ask how far they have come.
#[derive(Default)]
pub struct Jobs(Mutex<HashMap<String, Weak<Job>>>);

impl Jobs {
    pub fn start(&self, name: Option<String>) -> Awaited {
        let (job, mut named) = (Arc::default(), locked(&self.0));
        named.retain(|_, job| job.strong_count() > 0);
        named.extend(name.map(|name| (name, Arc::downgrade(&job))));
        Awaited(job)
    }

    /// `None` once its work has ended.
    pub fn find(&self, name: &str) -> Option<Arc<Job>> {
        locked(&self.0).get(name)?.upgrade()
    }
}
