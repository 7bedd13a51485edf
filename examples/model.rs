//! Checks an LRU cache against a model. Exits 0 once it has shown the planted bug.

use std::collections::{HashMap, VecDeque};

use hegel::Model;
use hegel::generators::integers;

const CAPACITY: usize = 2;

#[derive(Default)]
struct Cache {
    values: HashMap<u8, u32>,
    oldest_first: VecDeque<u8>,
}

impl Cache {
    fn put(&mut self, key: u8, value: u32) {
        self.oldest_first.retain(|&other| other != key);
        self.oldest_first.push_back(key);
        self.values.insert(key, value);
        if self.values.len() > CAPACITY {
            self.oldest_first.pop_front().and_then(|oldest| self.values.remove(&oldest));
        }
    }

    /// The bug: a read does not make its key the newest.
    fn get(&mut self, key: u8) -> Option<u32> {
        self.values.get(&key).copied()
    }
}

/// The model is a list of the entries, oldest first.
fn take(entries: &mut Vec<(u8, u32)>, key: u8) -> Option<u32> {
    entries.iter().position(|entry| entry.0 == key).map(|at| entries.remove(at).1)
}

fn main() {
    let model = Model::new(|_| (Cache::default(), Vec::new()))
        .rule("put", |(cache, entries), tc| {
            let (key, value) = (tc.draw("key", integers(0..5)), tc.draw("value", integers(..)));
            cache.put(key, value);
            take(entries, key);
            entries.push((key, value));
            entries.drain(..entries.len().saturating_sub(CAPACITY));
        })
        .rule("get", |(cache, entries), tc| {
            let key = tc.draw("key", integers(0..5));
            let expected = take(entries, key).inspect(|&value| entries.push((key, value)));
            assert_eq!(cache.get(key), expected);
        })
        .invariant("same size", |(cache, entries)| assert_eq!(cache.values.len(), entries.len()));
    let check = std::panic::AssertUnwindSafe(|| hegel::check(|tc| model.run(tc)));
    assert!(std::panic::catch_unwind(check).is_err(), "the planted bug was not found");
}
