//! The report of a failure: the property's source, with each value under the line that drew it.

mod diff;
mod line;
mod source;

use std::panic::Location;

use self::line::{Line, Tone, shortened};
use self::source::Annotation;
use super::ending::Fault;
use super::journal::Entry;
use crate::RunResult;

/// A longer blob is no longer something to paste.
const LONGEST_BLOB: usize = 4_000;
/// Of a section or a message.
const MOST_LINES: usize = 200;

pub struct Report<'a> {
    pub name: &'a str,
    /// Where the property was checked.
    pub start: &'static Location<'static>,
    /// `None` for a case that was pasted and not found.
    pub result: Option<&'a RunResult>,
    pub journal: &'a [Entry],
    pub fault: &'a Fault,
    pub command: String,
    pub hides_values: bool,
    /// Messages, notes and logs, which may quote values.
    pub hides_text: bool,
}

/// A shell command that gives the failure again: by its blob if that may be shown, or else by its seed.
pub fn rerun_command(test: Option<&str>, blob: Option<String>, seed: u64, test_cases: u64) -> String {
    let quote = |word: &str| shlex::try_quote(word).map_or_else(|_| String::new(), Into::into);
    let variables = match blob.filter(|blob| blob.len() <= LONGEST_BLOB) {
        Some(blob) => format!("HEGEL_REPLAY={blob}"),
        None => format!("HEGEL_SEED={seed} HEGEL_TEST_CASES={test_cases}"),
    };
    let program = match test {
        Some(test) => format!("cargo test -- --exact {}", quote(test)),
        None => std::env::args_os().map(|word| quote(&word.to_string_lossy())).collect::<Vec<_>>().join(" "),
    };
    format!("{variables} {program}")
}

impl Report<'_> {
    pub fn render(&self, has_colour: bool) -> Vec<String> {
        let (mut annotations, mut steps, mut sections) = (Vec::new(), Vec::new(), Vec::new());
        let (mut step_count, mut is_in_step) = (0, false);
        for entry in self.journal {
            let (location, line) = match entry {
                Entry::Draw { location, label, value, size } => {
                    (Some(location), self.draw(label, value.as_deref(), *size))
                }
                Entry::Note { location, text } => {
                    (Some(location), Line::new(Tone::Value, if self.hides_text { "(a note)" } else { text }))
                }
                Entry::Remark(remark) => (None, Line::new(Tone::Value, remark)),
                Entry::Step(rule) => {
                    (step_count, is_in_step) = (step_count + 1, true);
                    steps.push(Line::new(Tone::Plain, format!("{step_count:>3}. {rule}")));
                    continue;
                }
                other => {
                    is_in_step &= !matches!(other, Entry::EndOfSteps);
                    sections.extend(self.section(other));
                    continue;
                }
            };
            match location.filter(|_| !is_in_step) {
                Some(location) => {
                    annotations.push(Annotation { place: (*location).into(), lines: vec![line], is_failure: false })
                }
                None => steps.push(line.indented("       ")),
            }
        }
        annotations.push(Annotation {
            place: self.fault.place.clone(),
            lines: self.message(self.fault),
            is_failure: true,
        });

        let mut lines = vec![Line::new(Tone::Failure, format!("Property failed: {}", self.name))];
        lines.extend(self.result.map(|result| Line::new(Tone::Plain, counts(result))));
        lines.extend(source::annotate(self.start, annotations));
        lines.extend(titled("Steps", steps).into_iter().chain(sections));
        lines.extend(titled("To run it again", vec![Line::verbatim(format!("  {}", self.command))]));
        lines.iter().map(|line| line.render(has_colour)).collect()
    }

    fn draw(&self, label: &str, value: Option<&str>, size: Option<usize>) -> Line {
        let withheld = if value.is_some() { "redacted" } else { "secret" };
        let value = match (value.filter(|_| !self.hides_values), size) {
            (Some(value), _) => shortened(value),
            (None, Some(size)) => format!("({withheld}, size {size})"),
            (None, None) => format!("({withheld})"),
        };
        Line::new(Tone::Value, format!("{label} = {value}"))
    }

    fn message(&self, fault: &Fault) -> Vec<Line> {
        if self.hides_text {
            return vec![Line::new(Tone::Failure, "(the message is withheld)")];
        }
        let (message, diff) = diff::split_equality(&fault.message).unwrap_or((&fault.message, Vec::new()));
        message.lines().map(|line| Line::new(Tone::Failure, line)).chain(diff).take(MOST_LINES).collect()
    }

    fn section(&self, entry: &Entry) -> Vec<Line> {
        let indented = |lines: Vec<Line>| lines.into_iter().map(|line| line.indented("  ")).collect();
        match entry {
            Entry::Section { holds_values: true, .. } if self.hides_text => Vec::new(),
            Entry::Section { title, lines, .. } => {
                let skipped = lines.len().saturating_sub(MOST_LINES);
                let notice = (skipped > 0).then(|| Line::new(Tone::Dim, format!("({skipped} earlier lines)")));
                titled(
                    title,
                    indented(
                        notice
                            .into_iter()
                            .chain(lines[skipped..].iter().map(|line| Line::new(Tone::Plain, line)))
                            .collect(),
                    ),
                )
            }
            Entry::LaterFault(fault) => {
                titled(&format!("Teardown also failed, at {}", fault.place), indented(self.message(fault)))
            }
            _ => Vec::new(),
        }
    }
}

fn titled(title: &str, lines: Vec<Line>) -> Vec<Line> {
    let heading = [Line::new(Tone::Plain, ""), Line::new(Tone::Plain, format!("{title}:"))];
    if lines.is_empty() { lines } else { heading.into_iter().chain(lines).collect() }
}

fn counts(RunResult { counts, seed, .. }: &RunResult) -> String {
    let crate::Counts { valid, invalid, overrun, shrink_attempts, shrinks } = counts;
    format!(
        "{valid} passed, {invalid} rejected, {overrun} overran; {shrinks} shrinks in {shrink_attempts} attempts; seed {seed}"
    )
}
