//! Source lines with annotations under them, or a plain list where the source is not there.

use std::collections::BTreeMap;
use std::panic::Location;
use std::path::PathBuf;
use std::{env, fs};

use super::line::{Line, Tone};
use crate::harness::ending::Place;

/// A longer stretch of source between two annotations is left out.
const LONGEST_GAP: usize = 8;
/// A loop may draw very many values on one line.
const MOST_VALUES: usize = 24;

pub struct Annotation {
    pub place: Place,
    pub lines: Vec<Line>,
    pub is_failure: bool,
}

/// Paths are relative to a workspace, which is at or above where a test runs.
fn read(file: &str) -> Option<String> {
    let starts = [env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from), env::current_dir().ok()];
    starts
        .iter()
        .flatten()
        .flat_map(|start| start.ancestors())
        .find_map(|folder| fs::read_to_string(folder.join(file)).ok())
}

/// Files come in the order of their first annotation. `start` is where the property begins.
pub fn annotate(start: &Location<'_>, annotations: Vec<Annotation>) -> Vec<Line> {
    let mut files: Vec<(String, BTreeMap<usize, Vec<Annotation>>)> = Vec::new();
    for annotation in annotations {
        let known = files.iter().position(|(file, _)| *file == annotation.place.file);
        files.extend(known.is_none().then(|| (annotation.place.file.clone(), BTreeMap::new())));
        let index = known.unwrap_or(files.len() - 1);
        files[index].1.entry(annotation.place.line as usize).or_default().push(annotation);
    }
    let mut lines = Vec::new();
    for (file, mut by_line) in files {
        lines.push(Line::new(Tone::Plain, ""));
        let text = read(&file).unwrap_or_default().replace('\t', "    ");
        let source: Vec<&str> = text.lines().collect();
        if by_line.keys().all(|number| (1..=source.len()).contains(number)) {
            let is_near = |line: usize| by_line.range(line..=line + LONGEST_GAP).next().is_some();
            if start.file() == file && is_near(start.line() as usize) {
                by_line.entry(start.line() as usize).or_default();
            }
            quote(&file, &source, by_line, &mut lines);
        } else {
            lines.extend(by_line.into_values().flat_map(list));
        }
    }
    lines
}

fn quote(file: &str, source: &[&str], by_line: BTreeMap<usize, Vec<Annotation>>, lines: &mut Vec<Line>) {
    let width = source.len().to_string().len().max(3);
    let (blank, mut next) = (" ".repeat(width), by_line.keys().next().copied().unwrap_or(1));
    lines.push(Line::new(Tone::Dim, format!("{blank} ┌─ {file}:{next}")));
    for (number, annotations) in by_line {
        if number - next > LONGEST_GAP {
            lines.push(Line::new(Tone::Dim, format!("{blank} ┆")));
            next = number;
        }
        lines.extend(
            (next..=number)
                .map(|shown| Line::new(Tone::Plain, source[shown - 1]).indented(&format!("{shown:>width$} │ "))),
        );
        let code = source[number - 1];
        let margin = format!("{blank} │ {}", " ".repeat(code.len() - code.trim_start().len()));
        for annotation in abridged(annotations) {
            let underline = Line::new(Tone::Failure, "^".repeat(code.trim().chars().count())).indented(&margin);
            lines.extend(annotation.is_failure.then_some(underline));
            lines.extend(annotation.lines.into_iter().map(|line| line.indented(&format!("{margin}│ "))));
        }
        next = number + 1;
    }
}

fn list(annotations: Vec<Annotation>) -> Vec<Line> {
    let entry = |Annotation { place, lines, is_failure }| {
        let heading = Line::new(Tone::Dim, format!("  {}{place}", if is_failure { "failed at " } else { "" }));
        std::iter::once(heading).chain(lines.into_iter().map(|line: Line| line.indented("    ")))
    };
    abridged(annotations).into_iter().flat_map(entry).collect()
}

/// Keeps the first and the last of one line's annotations.
fn abridged(mut annotations: Vec<Annotation>) -> Vec<Annotation> {
    if annotations.len() > MOST_VALUES {
        let notice = Line::new(Tone::Dim, format!("... ({} more values) ...", annotations.len() - MOST_VALUES));
        let gap = Annotation { place: annotations[0].place.clone(), lines: vec![notice], is_failure: false };
        annotations.splice(MOST_VALUES / 2..annotations.len() - MOST_VALUES / 2, [gap]);
    }
    annotations
}
