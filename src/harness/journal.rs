//! What the replay of a minimal case did, for the report.

use std::panic::Location;

use super::ending::Fault;

pub enum Entry {
    /// `value` is `None` for a secret.
    Draw {
        location: &'static Location<'static>,
        label: String,
        value: Option<String>,
        size: Option<usize>,
    },
    Note {
        location: &'static Location<'static>,
        text: String,
    },
    /// A model's rule began. The entries up to `EndOfSteps` belong to steps.
    Step(String),
    EndOfSteps,
    /// Something that a step did, which holds no value.
    Remark(String),
    /// A titled block of lines, such as a schedule.
    Section {
        title: &'static str,
        lines: Vec<String>,
        holds_values: bool,
    },
    /// A failure after the first, as in a teardown.
    LaterFault(Box<Fault>),
}
