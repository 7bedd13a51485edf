//! The `HEGEL_` variables, which change a run without recompiling.

use std::env;

use tracing_subscriber::filter::{LevelFilter, Targets};

use crate::error::quoted;

#[derive(Default)]
pub struct Environment {
    pub seed: Option<u64>,
    pub test_cases: Option<u64>,
    /// The id of a property, unless the blob came bare, and the blob.
    pub replay: Option<(Option<String>, String)>,
    pub redact: bool,
    pub log: Option<Targets>,
}

impl Environment {
    /// The error names the variable that cannot be read.
    pub fn read() -> Result<Self, String> {
        Ok(Environment {
            seed: variable("HEGEL_SEED", "a whole number below 2^64", number)?,
            test_cases: variable("HEGEL_TEST_CASES", "a whole number", number)?,
            replay: variable("HEGEL_REPLAY", "the ID:BLOB of a report", replay)?,
            redact: variable("HEGEL_REDACT", "1 or 0", switch)?.unwrap_or(false),
            log: variable(
                "HEGEL_LOG",
                "a level such as \"debug\", or filters such as \"hegel::shrink=debug\"",
                filter,
            )?,
        })
    }
}

/// An empty variable is as good as none.
fn variable<T>(name: &str, expected: &str, parse: fn(&str) -> Option<T>) -> Result<Option<T>, String> {
    let value = env::var_os(name).unwrap_or_default();
    let value = value.to_string_lossy();
    match value.trim().trim_matches(['"', '\'']) {
        "" => Ok(None),
        text => parse(text).map(Some).ok_or_else(|| format!("{name} is {}, but must be {expected}", quoted(text))),
    }
}

fn number(text: &str) -> Option<u64> {
    let digits = text.to_ascii_lowercase().replace('_', "");
    digits.strip_prefix("0x").map_or_else(|| digits.parse(), |hex| u64::from_str_radix(hex, 16)).ok()
}

fn replay(text: &str) -> Option<(Option<String>, String)> {
    let Some((id, blob)) = text.split_once(':') else { return Some((None, text.into())) };
    let is_id = id.len() == 8 && id.bytes().all(|digit| digit.is_ascii_hexdigit());
    is_id.then(|| (Some(id.to_ascii_lowercase()), blob.into()))
}

fn switch(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "1" | "true" | "yes" | "on" => Some(true),
        "0" | "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

fn filter(text: &str) -> Option<Targets> {
    let text = text.to_ascii_lowercase().replace(' ', "");
    // Any other bare word would be read as a target that matches nothing, though it is likelier a misspelt level.
    let is_meant = |part: &str| part.contains('=') || part.starts_with("hegel") || part.parse::<LevelFilter>().is_ok();
    text.split(',').all(is_meant).then(|| text.parse().ok())?
}
