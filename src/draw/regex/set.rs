//! Character classes, with Python's meaning of `\d`, `\s`, `\w` and of ignoring case.

use std::sync::{Arc, LazyLock};

use regex_syntax::hir::ClassUnicode;
use rustc_hash::FxHashMap;

use super::syntax::{Flags, Set};
use crate::choice::Alphabet;
use crate::draw::unicode::{categories, class_of, class_of_chars, complement, unsettled};

/// The work that one pattern's classes may take, in ranges and in characters folded.
const BUDGET: usize = 3_000_000;
/// No later character has another case.
const LAST_CASED: u32 = 0x1_e943;

static DIGITS: LazyLock<ClassUnicode> = LazyLock::new(|| categories(&["Nd"]).expect("a category"));
static WORD: LazyLock<ClassUnicode> = LazyLock::new(|| with(categories(&["L", "N"]).expect("two categories"), "_"));
static SPACE: LazyLock<ClassUnicode> =
    LazyLock::new(|| with(categories(&["Z"]).expect("a category"), "\t\n\x0b\x0c\r\x1c\x1d\x1e\x1f\u{85}"));

fn with(mut class: ClassUnicode, characters: &str) -> ClassUnicode {
    class.union(&class_of_chars(characters));
    class
}

pub fn is_word(character: char, ascii: bool) -> bool {
    let ranges = || WORD.ranges();
    let is_unicode_word = || {
        ranges()
            .get(ranges().partition_point(|range| range.end() < character))
            .is_some_and(|range| range.start() <= character)
    };
    if character.is_ascii() {
        character.is_ascii_alphanumeric() || character == '_'
    } else {
        !ascii && is_unicode_word()
    }
}

/// A class as it was written.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Class {
    pub ranges: Vec<(u32, u32)>,
    /// The letters of escapes such as `\d` and `\W`.
    pub shorthands: Vec<char>,
    pub negated: bool,
}

impl Class {
    pub fn of(code: u32) -> Self {
        Class { ranges: vec![(code, code)], ..Class::default() }
    }
}

/// Resolves each of a pattern's distinct classes once.
pub struct Sets<'a> {
    alphabet: Option<&'a ClassUnicode>,
    known: FxHashMap<(Class, Flags), Set>,
    cost: usize,
}

impl<'a> Sets<'a> {
    pub fn new(alphabet: Option<&'a ClassUnicode>) -> Self {
        Sets { alphabet, known: FxHashMap::default(), cost: 0 }
    }

    pub fn cost(&self) -> usize {
        self.cost
    }

    pub fn allows(&self, character: char) -> bool {
        self.alphabet.is_none_or(|class| {
            let ranges = class.ranges();
            ranges
                .get(ranges.partition_point(|range| range.end() < character))
                .is_some_and(|range| range.start() <= character)
        })
    }

    /// Regex libraries disagree on whether marks, connectors and circled letters belong to a word, so padding that an
    /// assertion may look at has none.
    pub fn padding(&self, is_asserted: bool) -> Arc<Alphabet> {
        static UNDISPUTED: LazyLock<ClassUnicode> =
            LazyLock::new(|| with(complement(&categories(&["M", "Pc", "So"]).expect("three categories")), "_"));
        self.drawable(if is_asserted { UNDISPUTED.clone() } else { class_of([(0, u32::MAX)]) }, true)
    }

    pub fn resolve(&mut self, mut class: Class, flags: Flags) -> Result<Set, &'static str> {
        class.shorthands.sort_unstable();
        class.shorthands.dedup();
        let key = (class, flags & (Flags::IGNORE_CASE | Flags::ASCII));
        if let Some(set) = self.known.get(&key) {
            return Ok(set.clone());
        }
        let (class, ascii) = (&key.0, flags.contains(Flags::ASCII));
        let mut members = class_of(class.ranges.iter().copied());
        if flags.contains(Flags::IGNORE_CASE) {
            self.cost += add_other_cases(&mut members, ascii) / 16;
        }
        class.shorthands.iter().for_each(|&letter| members.union(&shorthand(letter, ascii)));
        if class.negated {
            members = complement(&members);
        }
        let is_open = class.negated || !class.shorthands.is_empty();
        self.cost += 16
            + members.ranges().len()
            + self.alphabet.map_or(0, |class| class.ranges().len())
            + if is_open { 400 } else { 0 };
        if self.cost > BUDGET {
            return Err("it has too many distinct character classes");
        }
        let set = Set { matches: Alphabet::new(&members).into(), draws: self.drawable(members, is_open) };
        self.known.insert(key, set.clone());
        Ok(set)
    }

    /// An open class is one that does not list its members.
    fn drawable(&self, mut members: ClassUnicode, is_open: bool) -> Arc<Alphabet> {
        if is_open {
            members.difference(&unsettled());
        }
        if let Some(alphabet) = self.alphabet {
            members.intersect(alphabet);
        }
        Alphabet::new(&members).into()
    }
}

fn shorthand(letter: char, ascii: bool) -> ClassUnicode {
    let mut class = match letter.to_ascii_lowercase() {
        'd' => DIGITS.clone(),
        'w' => WORD.clone(),
        _ if ascii => class_of_chars(" \t\n\x0b\x0c\r"),
        _ => SPACE.clone(),
    };
    if ascii {
        class.intersect(&class_of([(0, 0x7f)]));
    }
    if letter.is_ascii_uppercase() { complement(&class) } else { class }
}

/// Gives the number of characters that it had to look at.
fn add_other_cases(members: &mut ClassUnicode, ascii: bool) -> usize {
    let cased = class_of([(0, if ascii { 0x7f } else { LAST_CASED })]);
    let mut others = cased.clone();
    others.intersect(members);
    let looked_at = others.iter().map(|range| range.len()).sum();
    // Python treats all four as one letter, where Unicode's simple folding keeps the Turkish two apart.
    let mut letter_i = class_of_chars("Iiİı");
    letter_i.intersect(&others);
    if !letter_i.ranges().is_empty() {
        others = with(others, "Iiİı");
    }
    others.case_fold_simple();
    others.intersect(&cased);
    if !ascii {
        others.difference(&unsettled());
    }
    members.union(&others);
    looked_at
}
