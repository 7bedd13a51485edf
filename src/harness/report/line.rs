//! A line of a report. Whatever text goes in, what comes out is one line that cannot command a terminal.

/// Longer values keep their two ends.
const LONGEST: usize = 400;

#[derive(Clone, Copy)]
pub enum Tone {
    Plain,
    Dim,
    Value,
    Failure,
    Removed,
    Added,
}

pub struct Line {
    margin: String,
    tone: Tone,
    text: String,
}

impl Line {
    pub fn new(tone: Tone, text: impl AsRef<str>) -> Self {
        let text = text.as_ref();
        Line { margin: String::new(), tone, text: if text.len() > 4 * LONGEST { shortened(text) } else { text.into() } }
    }

    /// A line that is never shortened.
    pub fn verbatim(text: String) -> Self {
        Line { margin: String::new(), tone: Tone::Plain, text }
    }

    pub fn indented(self, margin: &str) -> Self {
        Line { margin: format!("{margin}{}", self.margin), ..self }
    }

    pub fn render(&self, has_colour: bool) -> String {
        let (margin, text) = (&self.margin, escaped(&self.text));
        let colour = match self.tone {
            Tone::Plain => "0",
            Tone::Dim => "2",
            Tone::Value => "36",
            Tone::Failure => "1;31",
            Tone::Removed => "31",
            Tone::Added => "32",
        };
        if has_colour {
            format!("\x1b[2m{margin}\x1b[0m\x1b[{colour}m{text}\x1b[0m")
        } else {
            format!("{margin}{text}").trim_end().into()
        }
    }
}

/// Spells out control characters, and those that reorder or break a line.
fn escaped(text: &str) -> String {
    let is_unsafe = |c: char| {
        c.is_control() || matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().map(|c| if is_unsafe(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

pub fn shortened(text: &str) -> String {
    let count = text.chars().count();
    if count <= LONGEST {
        return text.into();
    }
    let (head, tail): (String, String) =
        (text.chars().take(LONGEST / 2).collect(), text.chars().skip(count - LONGEST / 4).collect());
    format!("{head} ... ({} more characters) ... {tail}", count - LONGEST / 2 - LONGEST / 4)
}
