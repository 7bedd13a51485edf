//! What all the streams of a case have in common.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::TestCase;
use super::collection::Collection;
use super::pool::{Pool, Step};
use super::stream::{State, Stream};
use crate::error::{Result, invalid, quoted};
use crate::limits;

#[derive(Default)]
pub(super) struct Objects {
    pub collections: Vec<Collection>,
    pub pools: Vec<Pool>,
    /// The step that a machine last began, for streams that run none of their own.
    pub step: Step,
    /// By a hash of the label.
    pub scores: FxHashMap<u64, f64>,
    pub count: usize,
    pub is_secret: bool,
}

impl Objects {
    #[inline]
    pub fn clear(&mut self) {
        if self.count > 0 {
            self.collections.clear();
            self.pools.clear();
            self.scores.clear();
        }
        (self.step, self.count, self.is_secret) = (Step::default(), 0, false);
    }
}

/// The objects, budget and state of a case that has clones.
pub(super) struct Shared {
    objects: Mutex<Objects>,
    pub draws: AtomicUsize,
    pub data: AtomicUsize,
    state: AtomicU8,
}

impl Shared {
    pub fn new(objects: Objects, draws: usize, data: usize) -> Self {
        Shared { objects: objects.into(), draws: draws.into(), data: data.into(), state: (State::Open as u8).into() }
    }

    pub fn objects(&self) -> MutexGuard<'_, Objects> {
        self.objects.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn state(&self) -> State {
        [State::Open, State::Stopped, State::Complete][usize::from(self.state.load(Relaxed))]
    }

    pub fn enter(&self, state: State) {
        self.state.fetch_max(state as u8, Relaxed);
    }
}

impl Stream {
    /// Locks only if the case has clones.
    #[inline(always)]
    pub(super) fn with_objects<T>(&mut self, action: impl FnOnce(&mut Objects) -> T) -> T {
        let mut guard = self.shared.as_ref().map(|shared| shared.objects());
        action(guard.as_deref_mut().unwrap_or(&mut self.objects))
    }

    /// Adds an object, unless the case is closed or has too many.
    #[inline(always)]
    pub(super) fn add_object<T>(&mut self, add: impl FnOnce(&mut Objects) -> Result<T>) -> Result<T> {
        self.check_open()?;
        let added = self.with_objects(
            #[inline(always)]
            |objects| {
                objects.count += 1;
                (objects.count <= limits::OBJECTS).then(|| add(objects))
            },
        );
        added.unwrap_or_else(|| Err(self.stop()))
    }
}

impl TestCase {
    /// Records a finite score, at most once for each label. Later cases climb toward higher ones.
    pub fn target(&self, label: &str, score: f64) -> Result<()> {
        if !score.is_finite() {
            return Err(invalid!("the score for {} must be finite, not {score}", quoted(label)));
        }
        self.with_stream(|stream| {
            stream.add_object(|objects| match objects.scores.entry(xxh3_64(label.as_bytes())) {
                std::collections::hash_map::Entry::Vacant(entry) => Ok(_ = entry.insert(score)),
                _ => Err(invalid!("the label {} may be given a score at most once in a test case", quoted(label))),
            })
        })
    }

    /// Keeps this case's values out of the store, out of blobs and out of debug output.
    pub fn mark_secret(&self) -> Result<()> {
        self.with_stream(|stream| {
            stream.with_objects(|objects| objects.is_secret = true);
            Ok(())
        })
    }
}
