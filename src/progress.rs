//! How long work tells a front end how far it has come, and hears that it is to stop.

use crate::diagnostic::Diagnostic;

pub trait Progress: Sync {
    /// There are this many more steps to take.
    fn add_total(&self, steps: usize);
    fn step(&self);

    /// Fails once the user has stopped the work. Ask before each step, and before anything is written for good.
    fn check_stopped(&self) -> Result<(), Diagnostic> {
        Ok(())
    }
}

/// For callers that show nothing.
impl Progress for () {
    fn add_total(&self, _: usize) {}
    fn step(&self) {}
}
