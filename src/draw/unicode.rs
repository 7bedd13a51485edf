//! Sets of characters by Unicode's general categories, from tables made at build time.

use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

use crate::error::{Result, invalid, quoted};

type Ranges = &'static [(u32, u32)];

include!(concat!(env!("OUT_DIR"), "/unicode.rs"));

/// The characters from `first` to `last`, if there are any. Surrogates are not characters.
pub fn range(first: u32, last: u32) -> Option<ClassUnicodeRange> {
    let first = char::from_u32(first).or((first < 0xe000).then_some('\u{e000}'))?;
    let last = char::from_u32(last.min(char::MAX.into())).unwrap_or('\u{d7ff}');
    (first <= last).then(|| ClassUnicodeRange::new(first, last))
}

pub fn class_of(ranges: impl IntoIterator<Item = (u32, u32)>) -> ClassUnicode {
    ClassUnicode::new(ranges.into_iter().filter_map(|(first, last)| range(first, last)))
}

pub fn class_of_chars(characters: &str) -> ClassUnicode {
    class_of(characters.chars().map(|character| (character.into(), character.into())))
}

/// Everything outside `class`.
pub fn complement(class: &ClassUnicode) -> ClassUnicode {
    let mut rest = class_of([(0, u32::MAX)]);
    rest.difference(class);
    rest
}

/// The union of general categories such as `Lu`, or of groups such as `L`, in any letter case.
pub fn categories(names: &[&str]) -> Result<ClassUnicode> {
    let is_named =
        |category: &str, name: &str| category.eq_ignore_ascii_case(name) || category[..1].eq_ignore_ascii_case(name);
    if let Some(name) = names.iter().find(|name| !CATEGORIES.iter().any(|(category, _)| is_named(category, name))) {
        return Err(invalid!("{} is not a Unicode general category, such as \"Lu\" or \"L\"", quoted(name)));
    }
    let named = CATEGORIES.iter().filter(|(category, _)| names.iter().any(|name| is_named(category, name)));
    Ok(class_of(named.flat_map(|(_, ranges)| ranges.iter().copied())))
}

/// The characters that were added or moved after Unicode 13, on whose category a client's tables may disagree.
pub fn unsettled() -> ClassUnicode {
    class_of(UNSETTLED.iter().copied())
}
