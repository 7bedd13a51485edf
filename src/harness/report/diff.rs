//! The difference between the two sides of a failed `assert_eq!`.

use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use super::line::{Line, Tone};

/// Sides up to this long stand one above the other. Longer ones are compared field by field.
const ONE_LINE: usize = 90;

/// If the message is that of a failed equality, gives its heading and the lines of a diff.
pub fn split_equality(message: &str) -> Option<(&str, Vec<Line>)> {
    let (heading, sides) =
        message.split_once("\n  left: ").filter(|(heading, _)| heading.starts_with("assertion `left == right`"))?;
    let (left, right) = sides.split_once("\n right: ")?;
    let is_short = |side: &str| side.len() <= ONE_LINE && !side.contains('\n');
    Some((heading, if is_short(left) && is_short(right) { with_marks(left, right) } else { by_field(left, right) }))
}

fn with_marks(left: &str, right: &str) -> Vec<Line> {
    let same_start = left.chars().zip(right.chars()).take_while(|(a, b)| a == b).count();
    let same_end = left.chars().rev().zip(right.chars().rev()).take_while(|(a, b)| a == b).count();
    let differing = left.chars().count().max(right.chars().count()).saturating_sub(same_start + same_end).max(1);
    let marks = (same_start + same_end > 2)
        .then(|| Line::new(Tone::Failure, format!("  {}{}", " ".repeat(same_start), "^".repeat(differing))));
    [Line::new(Tone::Removed, format!("- {left}")), Line::new(Tone::Added, format!("+ {right}"))]
        .into_iter()
        .chain(marks)
        .collect()
}

fn by_field(left: &str, right: &str) -> Vec<Line> {
    let [left, right] =
        [left, right].map(|side| side.lines().flat_map(|line| line.split_inclusive(", ")).collect::<Vec<_>>());
    let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_slices(&left, &right);
    let mut lines = Vec::new();
    for (index, hunk) in diff.grouped_ops(2).iter().enumerate() {
        lines.extend((index > 0 || hunk[0].old_range().start > 0).then(|| Line::new(Tone::Dim, "  ...")));
        lines.extend(hunk.iter().flat_map(|op| diff.iter_changes(op)).map(|change| match change.tag() {
            ChangeTag::Equal => Line::new(Tone::Plain, format!("  {}", change.value())),
            ChangeTag::Delete => Line::new(Tone::Removed, format!("- {}", change.value())),
            ChangeTag::Insert => Line::new(Tone::Added, format!("+ {}", change.value())),
        }));
    }
    lines
}
