//! Building a string from a pattern's parts.

use std::ops::Range;
use std::sync::Arc;

use super::set::{Class, Sets};
use super::syntax::{Anchor, Flags, Node};
use crate::case::{Label, Stream};
use crate::choice::{Alphabet, Sizes, mix};
use crate::error::Result;
use crate::limits;

/// The parts of a pattern that can be written in the alphabet.
#[derive(Debug)]
pub enum Recipe {
    Literal(String),
    /// A repeated set, which is one draw of text.
    Run(Sizes, Arc<Alphabet>),
    Sequence(Vec<Recipe>),
    Either(Label, Vec<Recipe>),
    Repeat(Sizes, Box<Recipe>),
    Capture(usize, Box<Recipe>),
    Copy(usize),
    Conditional(usize, [Option<Box<Recipe>>; 2]),
    /// What a lookaround wants to see.
    Hint {
        behind: bool,
        recipe: Box<Recipe>,
    },
    Anchor(Anchor),
}

const NOTHING: Recipe = Recipe::Sequence(Vec::new());

impl Recipe {
    /// `None` if the node cannot be written. `choices` counts alternations, to give each a label of its own.
    pub fn of(node: &Node, sets: &mut Sets<'_>, choices: &mut u64) -> Option<Recipe> {
        let mut of = |node| Recipe::of(node, sets, choices);
        Some(match node {
            Node::Char(character) => sets.allows(*character).then(|| Recipe::Literal(character.to_string()))?,
            Node::Set(set) => (!set.draws.is_empty()).then(|| Recipe::Run(Sizes::new(1, 1), Arc::clone(&set.draws)))?,
            Node::Sequence(nodes) => {
                let mut parts = Vec::new();
                for node in nodes {
                    match (parts.last_mut(), of(node)?) {
                        (Some(Recipe::Literal(text)), Recipe::Literal(more)) => text.push_str(&more),
                        (_, part) => parts.push(part),
                    }
                }
                if parts.len() == 1 { parts.pop()? } else { Recipe::Sequence(parts) }
            }
            Node::Either(nodes) => {
                let options: Vec<_> = nodes.iter().filter_map(of).collect();
                *choices += 1;
                (!options.is_empty()).then(|| Recipe::Either(Label(mix(Label::REGEX.0, *choices)), options))?
            }
            Node::Repeat { node, sizes, .. } => match (of(node), &**node) {
                (None, _) => (sizes.min == 0).then_some(NOTHING)?,
                (Some(Recipe::Run(Sizes { min: 1, max: 1 }, alphabet)), _) => Recipe::Run(*sizes, alphabet),
                (Some(recipe), Node::Char(character)) => {
                    match sets.resolve(Class::of((*character).into()), Flags::empty()) {
                        Ok(set) => Recipe::Run(*sizes, set.draws),
                        Err(_) => Recipe::Repeat(*sizes, recipe.into()),
                    }
                }
                (Some(recipe), _) => Recipe::Repeat(*sizes, recipe.into()),
            },
            Node::Group { index, node } => Recipe::Capture(*index, of(node)?.into()),
            Node::Atomic(node) => of(node)?,
            Node::Look { negated: true, .. } => NOTHING,
            Node::Look { node, behind, .. } => Recipe::Hint { behind: behind.is_some(), recipe: of(node)?.into() },
            Node::Backreference { group, .. } => Recipe::Copy(*group),
            Node::Conditional { group, yes, no } => {
                Recipe::Conditional(*group, [no, yes].map(|node| of(node).map(Box::new)))
            }
            Node::Anchor(anchor) => Recipe::Anchor(*anchor),
        })
    }

    pub fn least_bytes(&self) -> u64 {
        match self {
            Recipe::Literal(text) => text.len() as u64,
            Recipe::Run(sizes, _) => sizes.min.into(),
            Recipe::Sequence(parts) => parts.iter().map(Recipe::least_bytes).fold(0, u64::saturating_add),
            Recipe::Either(_, options) => options.iter().map(Recipe::least_bytes).min().unwrap_or(0),
            Recipe::Repeat(sizes, recipe) => recipe.least_bytes().saturating_mul(sizes.min.into()),
            Recipe::Capture(_, recipe) => recipe.least_bytes(),
            _ => 0,
        }
    }
}

/// Text that should stand just before or just after byte `at`.
pub struct Hint {
    at: usize,
    behind: bool,
    text: String,
}

/// Follows a recipe, and notes what it could not do by itself.
pub struct Cook<'a> {
    stream: &'a mut Stream,
    out: &'a mut String,
    captures: Vec<Option<Range<usize>>>,
    /// Parts followed and bytes hinted. Repeats of what draws nothing would otherwise have no bound.
    work: usize,
    pub hints: Vec<Hint>,
    pub start_anchor: Option<Anchor>,
    pub end_anchor: Option<Anchor>,
}

impl<'a> Cook<'a> {
    pub fn new(stream: &'a mut Stream, out: &'a mut String, groups: usize) -> Self {
        Cook {
            stream,
            out,
            captures: vec![None; groups],
            work: 0,
            hints: Vec::new(),
            start_anchor: None,
            end_anchor: None,
        }
    }

    pub fn follow(&mut self, recipe: &Recipe) -> Result<()> {
        self.work += 1;
        match recipe {
            Recipe::Literal(text) => self.out.push_str(text),
            Recipe::Run(sizes, alphabet) => self.stream.push_text(*sizes, alphabet, self.out)?,
            Recipe::Sequence(parts) => parts.iter().try_for_each(|part| self.follow(part))?,
            Recipe::Either(label, options) => {
                self.stream.open_span(*label)?;
                let index = self.stream.option(options.len())?;
                let followed = self.follow(&options[index]);
                self.stream.close_span(false);
                followed?;
            }
            Recipe::Repeat(sizes, recipe) => {
                let repeats = self.stream.open_collection(*sizes)?;
                while self.stream.more(repeats)? {
                    self.follow(recipe)?;
                }
            }
            Recipe::Capture(group, recipe) => {
                let start = self.out.len();
                self.follow(recipe)?;
                self.captures.get_mut(*group).into_iter().for_each(|capture| *capture = Some(start..self.out.len()));
            }
            Recipe::Copy(group) => {
                // A group inside a lookaround was taken out of the string again.
                let captured = self.captures[*group].clone().filter(|range| self.out.get(range.clone()).is_some());
                self.out.extend_from_within(captured.unwrap_or_default());
            }
            Recipe::Conditional(group, branches) => {
                branches[usize::from(self.captures[*group].is_some())]
                    .iter()
                    .try_for_each(|branch| self.follow(branch))?;
            }
            Recipe::Hint { behind, recipe } => {
                let at = self.out.len();
                self.follow(recipe)?;
                self.work += self.out.len() - at;
                self.hints.push(Hint { at, behind: *behind, text: self.out.split_off(at) });
            }
            Recipe::Anchor(anchor @ (Anchor::Start | Anchor::LineStart)) if self.out.is_empty() => {
                self.start_anchor = Some(*anchor)
            }
            Recipe::Anchor(anchor @ (Anchor::End | Anchor::LineEnd | Anchor::VeryEnd)) => {
                self.end_anchor = Some(*anchor)
            }
            Recipe::Anchor(_) => {}
        }
        if self.out.len() > limits::DATA || self.work > 8 * limits::DRAWS { Err(self.stream.stop()) } else { Ok(()) }
    }
}

/// Writes the hints over `core`, and gives the new text and the byte where the match starts in it.
/// Hints may reach past its ends only if `may_grow`.
pub fn with_hints(core: &str, hints: &[Hint], may_grow: bool) -> (String, usize) {
    let (mut before, mut characters) = (String::new(), core.chars().collect::<Vec<_>>());
    let len = characters.len();
    for hint in hints.iter().take(16) {
        let at = core.get(..hint.at).map_or(len, |start| start.chars().count());
        let mut text: Vec<char> = hint.text.chars().collect();
        let start = if hint.behind { at.saturating_sub(text.len()) } else { at };
        if hint.behind && text.len() > at {
            before = text.drain(..text.len() - at).collect();
        }
        // A lookahead such as `.*\d` cares most for its end.
        if !may_grow && text.len() > len - start {
            text.drain(..text.len() - (len - start));
        }
        characters.splice(start..characters.len().min(start + text.len()), text);
    }
    before.truncate(if may_grow { before.len() } else { 0 });
    (before.chars().chain(characters).collect(), before.len())
}
