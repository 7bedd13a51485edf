//! Frontends often build a generator for each draw, so what is costly to build is remembered.

use std::sync::{Arc, Mutex};

use crate::error::Result;

const SLOTS: usize = 256;

type Slot<T> = Mutex<Option<(u128, Arc<T>)>>;

/// Recent values by a 128-bit hash of what they were built from. A slot holds one, so memory is bounded.
pub struct Cache<T>([Slot<T>; SLOTS]);

impl<T> Cache<T> {
    pub const fn new() -> Self {
        Cache([const { Mutex::new(None) }; SLOTS])
    }

    /// Never waits: a slot that is busy, or was when the process forked, just misses.
    pub fn get_or_build(
        &self,
        key: u128,
        build: impl FnOnce() -> Result<T>,
        is_small: impl FnOnce(&T) -> bool,
    ) -> Result<Arc<T>> {
        let slot = &self.0[key as usize % SLOTS];
        if let Ok(Some((known, value))) = slot.try_lock().as_deref()
            && *known == key
        {
            return Ok(Arc::clone(value));
        }
        let value = Arc::new(build()?);
        if is_small(&value)
            && let Ok(mut slot) = slot.try_lock()
        {
            *slot = Some((key, Arc::clone(&value)));
        }
        Ok(value)
    }
}
