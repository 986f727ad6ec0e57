//! How long work tells a front end how far it has come.

pub trait Progress: Sync {
    /// There are this many more steps to take.
    fn expect(&self, steps: usize);
    fn step(&self);
}

/// For callers that show nothing.
impl Progress for () {
    fn expect(&self, _: usize) {}
    fn step(&self) {}
}
