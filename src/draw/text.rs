//! Building the alphabet of a text.

use std::sync::Arc;

use regex_syntax::hir::ClassUnicode;
use xxhash_rust::xxh3::xxh3_128;

use super::cache::Cache;
use super::unicode::{categories, class_of, class_of_chars, unsettled};
use crate::choice::Alphabet;
use crate::error::{Result, invalid, quoted};

/// Which texts to draw. The alphabet is built from the fields in order. The default is any text.
#[derive(Clone, Copy, Debug)]
pub struct TextSpec<'a> {
    /// The fewest characters.
    pub min_size: u64,
    /// The most characters. `u64::MAX` means no bound.
    pub max_size: u64,
    /// `"ascii"`, `"latin-1"` or `"utf-8"`: only characters that this codec can encode.
    pub codec: &'a str,
    /// No lower code point.
    pub min_codepoint: u32,
    /// No higher code point.
    pub max_codepoint: u32,
    /// Only these general categories, such as `"Lu"` or `"L"`, and of them only what Unicode 13 had.
    pub categories: Option<&'a [&'a str]>,
    /// None of these general categories.
    pub exclude_categories: &'a [&'a str],
    /// These characters too.
    pub include_characters: &'a str,
    /// None of these characters.
    pub exclude_characters: &'a str,
}

impl Default for TextSpec<'_> {
    fn default() -> Self {
        TextSpec {
            min_size: 0,
            max_size: u64::MAX,
            codec: "utf-8",
            min_codepoint: 0,
            max_codepoint: u32::MAX,
            categories: None,
            exclude_categories: &[],
            include_characters: "",
            exclude_characters: "",
        }
    }
}

/// An alphabet, with what a regex needs to be limited by it.
#[derive(Debug)]
pub struct Characters {
    pub alphabet: Arc<Alphabet>,
    pub class: ClassUnicode,
    pub key: u128,
}

/// Extends a cache key with a string.
pub fn extend_key(key: u128, text: &str) -> u128 {
    // Most are the two letters of a category, or empty.
    let hash = match *text.as_bytes() {
        [] => 1,
        [first, second] => u32::from_le_bytes([first, second, 2, 0]).into(),
        _ => xxh3_128(text.as_bytes()),
    };
    let product = (key ^ hash).wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645);
    product ^ (product >> 64)
}

impl TextSpec<'_> {
    pub(super) fn characters(&self) -> Result<Arc<Characters>> {
        static CACHE: Cache<Characters> = Cache::new();
        let counts = [self.categories.map_or(0, |names| names.len() + 1), self.exclude_categories.len()];
        let numbers = [self.min_codepoint, self.max_codepoint, counts[0] as u32, counts[1] as u32];
        let texts = [self.codec, self.include_characters, self.exclude_characters];
        let key = numbers.iter().fold(0, |key, &number| key << 32 | u128::from(number));
        let key = extend_key(key, "");
        let key = texts
            .iter()
            .chain(self.categories.unwrap_or_default())
            .chain(self.exclude_categories)
            .copied()
            .fold(key, extend_key);
        let build = || self.class().map(|class| Characters { alphabet: Alphabet::new(&class).into(), class, key });
        CACHE.get_or_build(key, build, |characters| characters.class.ranges().len() < 2_000)
    }

    fn class(&self) -> Result<ClassUnicode> {
        let last_encodable = match self.codec.to_ascii_lowercase().replace(['-', '_'], "").as_str() {
            "ascii" | "usascii" => 0x7f,
            "latin1" | "iso88591" => 0xff,
            "utf8" => u32::MAX,
            _ => return Err(invalid!("invalid codec {}; use \"ascii\", \"latin-1\" or \"utf-8\"", quoted(self.codec))),
        };
        let mut class = class_of([(self.min_codepoint, self.max_codepoint.min(last_encodable))]);
        if let Some(names) = self.categories {
            class.intersect(&categories(names)?);
        }
        let excluded_categories = categories(self.exclude_categories)?;
        class.difference(&excluded_categories);
        if self.categories.is_some() || !excluded_categories.ranges().is_empty() {
            class.difference(&unsettled());
        }
        let (mut included, excluded) =
            (class_of_chars(self.include_characters), class_of_chars(self.exclude_characters));
        class.union(&included);
        class.difference(&excluded);
        included.intersect(&excluded);
        match included.ranges().first() {
            Some(both) => Err(invalid!("{:?} is in both include_characters and exclude_characters", both.start())),
            None => Ok(class),
        }
    }
}
