//! Strings that match a Python 3.11 regex.
//!
//! A pattern is parsed once. Its recipe builds a string piece by piece. Where the pattern has assertions, which a
//! recipe cannot keep, a matcher checks the string, and a wrong one is thrown away.

mod escape;
mod matcher;
mod parse;
mod recipe;
mod set;
mod syntax;

use std::sync::Arc;

use self::matcher::Matcher;
use self::recipe::{Cook, Recipe};
use self::set::Sets;
use self::syntax::Anchor;
use super::cache::Cache;
use super::text::{Characters, extend_key};
use crate::case::{Label, Stream};
use crate::choice::{Alphabet, Sizes};
use crate::error::{Error, Result, invalid, quoted};
use crate::limits;

/// How many strings one draw tries before it gives up.
const ATTEMPTS: usize = 8;
const PADDING: Sizes = Sizes { min: 0, max: 8 };

#[derive(Debug)]
pub struct Regex {
    /// `None` if nothing in the alphabet can match.
    recipe: Option<Recipe>,
    /// `None` if whatever the recipe makes is sure to match.
    matcher: Option<Matcher>,
    groups: usize,
    least_bytes: u64,
    /// What may surround a match, unless the whole string must match.
    padding: Option<Arc<Alphabet>>,
    size: usize,
}

impl Regex {
    pub fn cached(pattern: &str, fullmatch: bool, characters: Option<&Characters>) -> Result<Arc<Self>> {
        static CACHE: Cache<Regex> = Cache::new();
        if pattern.len() > limits::ARGUMENT {
            return Err(invalid!(
                "invalid regex pattern: it is {} bytes long, and the limit is {}",
                pattern.len(),
                limits::ARGUMENT
            ));
        }
        let key = extend_key(characters.map_or(0, |characters| characters.key) ^ u128::from(fullmatch) << 127, pattern);
        let build = || {
            Self::new(pattern, fullmatch, characters)
                .map_err(|why| invalid!("invalid regex pattern {}: {why}", quoted(pattern)))
        };
        CACHE.get_or_build(key, build, |regex| regex.size < 10_000)
    }

    fn new(pattern: &str, fullmatch: bool, characters: Option<&Characters>) -> Result<Self, String> {
        let mut sets = Sets::new(characters.map(|characters| &characters.class));
        let (node, groups) = parse::parse(pattern, &mut sets)?;
        let (recipe, has_assertions) = (Recipe::of(&node, &mut sets, &mut 0), node.has_assertions());
        Ok(Regex {
            least_bytes: recipe.as_ref().map_or(0, Recipe::least_bytes),
            recipe,
            matcher: has_assertions.then(|| Matcher::new(&node, groups)),
            groups,
            padding: (!fullmatch).then(|| sets.padding(has_assertions)),
            size: pattern.len() + sets.cost(),
        })
    }

    pub fn draw(&self, stream: &mut Stream, out: &mut String) -> Result<()> {
        stream.check_open()?;
        let recipe = self.recipe.as_ref().ok_or(Error::Assume)?;
        stream.check_room(self.least_bytes)?;
        let label = if self.matcher.is_some() { Label::FILTER } else { Label::REGEX };
        for _ in 0..ATTEMPTS {
            out.clear();
            stream.open_span(label)?;
            let attempt = self.attempt(recipe, stream, out);
            stream.close_span(attempt == Ok(false));
            if attempt? {
                return Ok(());
            }
        }
        Err(Error::Assume)
    }

    fn attempt(&self, recipe: &Recipe, stream: &mut Stream, out: &mut String) -> Result<bool> {
        let mut cook = Cook::new(stream, out, if self.matcher.is_some() { self.groups } else { 0 });
        cook.follow(recipe)?;
        let Cook { start_anchor, end_anchor, hints, .. } = cook;

        if self.padding.is_none() && self.matcher.is_none() {
            return Ok(true);
        }
        let (mut before, mut after) = (String::new(), String::new());
        if let Some(alphabet) = self.padding.as_ref().filter(|alphabet| !alphabet.is_empty()) {
            let has_newline = alphabet.contains('\n');
            if start_anchor.is_none() || (start_anchor == Some(Anchor::LineStart) && has_newline) {
                stream.push_text(PADDING, alphabet, &mut before)?;
                before.extend((start_anchor.is_some() && !before.is_empty()).then_some('\n'));
            }
            if matches!(end_anchor, Some(Anchor::End | Anchor::LineEnd)) && has_newline && stream.boolean(0.25)? {
                after.push('\n');
            }
            if end_anchor.is_none() || (end_anchor == Some(Anchor::LineEnd) && !after.is_empty()) {
                stream.push_text(PADDING, alphabet, &mut after)?;
            }
        }
        let Some(matcher) = &self.matcher else {
            out.insert_str(0, &before);
            out.push_str(&after);
            return Ok(true);
        };

        let (core, whole) = (std::mem::take(out), self.padding.is_none());
        let hinted = (!hints.is_empty()).then(|| recipe::with_hints(&core, &hints, !whole));
        let cores = [Some((core, 0)), hinted].into_iter().flatten();
        let paddings =
            [(&*before, &*after), ("", "")].into_iter().skip(usize::from(before.is_empty() && after.is_empty()));
        for (core, start) in cores {
            for (before, after) in paddings.clone() {
                *out = [before, &core, after].concat();
                if matcher.matches(out, before.len() + start, whole) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
