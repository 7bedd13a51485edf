//! What the store holds, and how the changes of runs that did not see one another are reconciled.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use crate::choice::Tape;
use crate::choice::codec::{self, Undecodable};

/// One origin's failure. The order of the fields is part of the format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Example {
    pub origin: String,
    choices: Vec<u8>,
    /// Whether shrinking came to its end.
    pub is_shrunk: bool,
    /// Whether it once failed to fail again, so that one pass does not prove it fixed.
    pub is_flaky: bool,
    /// Runs in a row in which it did not fail, and yet was kept.
    pub misses: u8,
}

impl Example {
    pub fn new(origin: &str, tape: &Tape, is_shrunk: bool) -> Self {
        Example {
            origin: origin.into(),
            choices: codec::encode(tape, Vec::new()),
            is_shrunk,
            is_flaky: false,
            misses: 0,
        }
    }

    /// A record has passed its checksum, so choices that cannot be decoded were never written by this engine.
    pub fn script(&self) -> Tape {
        codec::decode(&self.choices).unwrap_or_default()
    }

    pub(super) fn fingerprint(&self) -> u64 {
        xxh3_64(&self.choices)
    }
}

/// A key's examples by their slots.
pub type Examples = BTreeMap<String, Example>;

/// An origin's name in sled and in file names. Later formats will use other suffixes, so each leaves the others alone.
pub fn slot(origin: &str) -> String {
    format!("{:032x}{SLOT_SUFFIX}", xxh3_128(origin.as_bytes()))
}

pub const SLOT_SUFFIX: &str = "-v1";

/// The contents of a pending file. The order of the fields is part of the format.
#[derive(Debug, Serialize, Deserialize)]
pub struct Change {
    pub origin: String,
    /// The fingerprint of the example that the writer had seen.
    pub supersedes: Option<u64>,
    /// `None` drops that example.
    pub example: Option<Example>,
}

impl Change {
    /// An example that the writer had not seen gives way only to one that is at least as simple.
    pub fn apply(self, examples: &mut Examples) {
        let slot = slot(&self.origin);
        let unseen = examples.get(&slot).filter(|old| Some(old.fingerprint()) != self.supersedes);
        match (unseen, self.example) {
            (None, None) => _ = examples.remove(&slot),
            (None, Some(new)) => _ = examples.insert(slot, new),
            (Some(_), None) => {}
            (Some(old), Some(new)) => {
                if new.script().compare(&old.script()).then(old.is_shrunk.cmp(&new.is_shrunk)).is_le() {
                    examples.insert(slot, new);
                }
            }
        }
    }
}

pub fn encode(record: &impl Serialize) -> Vec<u8> {
    codec::seal(|bytes| postcard::to_extend(record, bytes).expect("writing to a vector cannot fail"))
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Undecodable> {
    postcard::from_bytes(codec::unseal(bytes)?).map_err(|_| Undecodable::Corrupt)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::choice::{Token, Unit};

    fn example(value: i64) -> Example {
        let mut tape = Tape::default();
        tape.push(Token::Integer { value, min: 0, max: 100, unit: Unit::Plain });
        Example::new("bug", &tape, true)
    }

    fn after(stored: i64, seen: Option<i64>, saved: Option<i64>) -> Option<Example> {
        let mut examples = Examples::from([(slot("bug"), example(stored))]);
        let supersedes = seen.map(|seen| example(seen).fingerprint());
        Change { origin: "bug".into(), supersedes, example: saved.map(example) }.apply(&mut examples);
        examples.into_values().next()
    }

    #[test]
    fn a_run_replaces_or_drops_the_example_that_it_saw() {
        assert_eq!(after(5, Some(5), Some(9)), Some(example(9)));
        assert_eq!(after(5, Some(5), None), None);
    }

    #[test]
    fn an_example_that_a_run_did_not_see_only_gives_way_to_a_simpler_one() {
        assert_eq!(after(5, None, Some(9)), Some(example(5)));
        assert_eq!(after(5, None, Some(3)), Some(example(3)));
        assert_eq!(after(5, Some(7), None), Some(example(5)));
    }
}
