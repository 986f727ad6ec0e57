//! Painted things kept for reuse, within a bound on their memory.

use std::hash::Hash;
use std::sync::Arc;

use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{DefaultHashBuilder, OptionsBuilder, Weighter};

pub trait Weighed {
    fn bytes(&self) -> usize;
}

#[derive(Clone)]
struct ByBytes;

impl<Key, Value: Weighed> Weighter<Key, Arc<Value>> for ByBytes {
    fn weight(&self, _: &Key, value: &Arc<Value>) -> u64 {
        (value.bytes() + size_of::<(Key, Value)>()) as u64
    }
}

pub struct Bounded<Key, Value>(Cache<Key, Arc<Value>, ByBytes>);

impl<Key: Eq + Hash + Clone, Value: Weighed> Bounded<Key, Value> {
    /// The bound is divided among `shards`, so many small values take several, and a few large ones take one.
    pub fn new(bytes: u64, shards: usize) -> Self {
        const USUAL_COUNT: usize = 4096;
        let options =
            OptionsBuilder::new().shards(shards).estimated_items_capacity(USUAL_COUNT).weight_capacity(bytes).build();
        let options = options.expect("it has a capacity");
        Self(Cache::with_options(options, ByBytes, DefaultHashBuilder::default(), DefaultLifecycle::default()))
    }

    /// Other threads that want the same key wait for `make`.
    pub fn get<E>(&self, key: &Key, make: impl FnOnce() -> Result<Value, E>) -> Result<Arc<Value>, E> {
        self.0.get_or_insert_with(key, || make().map(Arc::new))
    }
}
