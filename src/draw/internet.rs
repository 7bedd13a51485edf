//! Domain names, email addresses and URLs.

use std::fmt::Write;
use std::sync::{Arc, LazyLock};

use super::unicode::{class_of, class_of_chars};
use crate::case::{Label, Stream};
use crate::choice::{Alphabet, Sizes};
use crate::error::Result;

include!(concat!(env!("OUT_DIR"), "/top_level_domains.rs"));

type Symbols = LazyLock<Arc<Alphabet>>;

static LETTERS: Symbols = LazyLock::new(|| letters_and(""));
static LABEL: Symbols = LazyLock::new(|| letters_and("0123456789-"));
static ATOM: Symbols = LazyLock::new(|| letters_and("0123456789!#$%&'*+-/=?^_`{|}~."));
static LATIN_1: Symbols = LazyLock::new(|| Alphabet::new(&class_of([(0, 0xff)])).into());

fn letters_and(others: &str) -> Arc<Alphabet> {
    let mut class = class_of([('A'.into(), 'Z'.into()), ('a'.into(), 'z'.into())]);
    class.union(&class_of_chars(others));
    Alphabet::new(&class).into()
}

fn top_level_domain(index: usize) -> &'static str {
    &NAMES[STARTS[index].into()..STARTS[index + 1].into()]
}

pub fn domain(stream: &mut Stream, max_length: usize, out: &mut String) -> Result<()> {
    stream.in_span(Label::DOMAIN, |stream| {
        // Room is needed for a letter and a dot.
        let too_long =
            (0..STARTS.len() - 1).rev().take_while(|&index| top_level_domain(index).len() + 2 > max_length).count();
        let top = top_level_domain(stream.option(STARTS.len() - 1 - too_long)?);
        let end = out.len() + max_length - top.len();
        let labels = stream.open_collection(Sizes::new(1, 127))?;
        while end - out.len() >= 2 && stream.more(labels)? {
            let (start, room) = (out.len(), (end - out.len() - 2).min(62));
            stream.push_text(Sizes::new(1, 1), &LETTERS, out)?;
            stream.push_text(Sizes::new(0, room as u64), &LABEL, out)?;
            out.truncate(out.trim_end_matches('-').len());
            // RFC 5890 reserves labels with hyphens in the third and fourth place.
            if out.get(start + 2..start + 4) == Some("--") {
                out.replace_range(start + 2..start + 3, "0");
            }
            out.push('.');
        }
        let start = out.len();
        out.push_str(top);
        if stream.boolean(0.2)? {
            out[start..].make_ascii_uppercase();
        }
        Ok(())
    })
}

pub fn email(stream: &mut Stream, out: &mut String) -> Result<()> {
    const LONGEST: usize = 254;
    stream.in_span(Label::EMAIL, |stream| {
        let local = stream.text(Sizes::new(1, 64), &ATOM)?;
        // A dot may only stand between two atoms.
        for atom in stream.tape.text(local).split('.').filter(|atom| !atom.is_empty()) {
            out.push_str(atom);
            out.push('.');
        }
        if out.pop().is_none() {
            out.push('0');
        }
        out.push('@');
        domain(stream, LONGEST - out.len(), out)
    })
}

pub fn url(stream: &mut Stream, out: &mut String) -> Result<()> {
    stream.in_span(Label::URL, |stream| {
        out.push_str(if stream.boolean(0.5)? { "https://" } else { "http://" });
        domain(stream, 253, out)?;
        if stream.boolean(0.25)? {
            _ = write!(out, ":{}", stream.integer(1, 65_535)?);
        }
        out.push('/');
        push_escaped(stream, "/", out)?;
        if stream.boolean(0.25)? {
            out.push('#');
            push_escaped(stream, "/?", out)?;
        }
        Ok(())
    })
}

/// Draws text, and escapes all of it but letters, digits, a few marks and `delimiters`.
fn push_escaped(stream: &mut Stream, delimiters: &str, out: &mut String) -> Result<()> {
    let text = stream.text(Sizes::new(0, 200), &LATIN_1)?;
    for &byte in stream.tape.bytes(text) {
        if byte.is_ascii_alphanumeric() || b"$-_.+!*'(),~".contains(&byte) || delimiters.as_bytes().contains(&byte) {
            out.push(byte.into());
        } else {
            let hex = |nibble: u8| char::from(b"0123456789ABCDEF"[usize::from(nibble)]);
            out.extend(['%', hex(byte >> 4), hex(byte & 15)]);
        }
    }
    Ok(())
}
