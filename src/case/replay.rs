//! Reading a script by its structure.
//!
//! An edited script may no longer fit the body. A draw never reads past the span or element that it is in, and
//! what is left of a span is skipped when it closes, so one edit does not shift the meaning of all that follows.

use std::sync::Arc;

use crate::choice::{NONE, Tape, Token};

/// How far to look for a token that fits better than the next one.
const LOOKAHEAD: usize = 48;

pub struct Replay {
    script: Arc<Tape>,
    at: usize,
    end: usize,
    /// How many of the script's spans the cursor is in.
    depth: u32,
    /// The depth of the innermost one that the body is in too. The cursor stays inside that.
    floor: u32,
    /// Whether to take choices one after another, with no regard for structure.
    literal: bool,
}

impl Replay {
    pub fn new(script: Arc<Tape>, literal: bool) -> Self {
        Replay { end: script.tokens.len(), script, at: 0, depth: 0, floor: 0, literal }
    }

    #[inline]
    pub fn script(&self) -> &Tape {
        &self.script
    }

    /// Walks forward over the tokens that the body can still reach, until `judge` gives an answer. On `true` the
    /// cursor moves past that token, which is returned. `judge` also gets the token's depth below the cursor.
    #[inline]
    fn take(&mut self, reach: usize, mut judge: impl FnMut(&Token, i64) -> Option<bool>) -> Option<Token> {
        let (mut at, mut depth) = (self.at, self.depth);
        for _ in 0..reach {
            let token = *self.script.tokens[..self.end].get(at)?;
            let verdict = judge(&token, i64::from(depth) - i64::from(self.depth));
            at += 1;
            match token {
                Token::Open { .. } => depth += 1,
                Token::Close { .. } if depth == self.floor && depth > 0 => return None,
                Token::Close { .. } => depth = depth.saturating_sub(1),
                Token::Fork { len } => at += len as usize + 1,
                _ => {}
            }
            if verdict? {
                (self.at, self.depth) = (at, depth);
                return Some(token);
            }
        }
        None
    }

    /// The next choice, whatever it is, if `fits` says so.
    fn take_literally(&mut self, fits: impl Fn(&Token) -> bool) -> Option<Token> {
        self.take(usize::MAX, |token, _| if token.is_choice() { fits(token).then_some(true) } else { Some(false) })
    }

    /// The first token beside the cursor that fits, passing over values and spans that the body no longer draws.
    #[inline]
    fn take_sibling(&mut self, fits: impl Fn(&Token) -> bool) -> Option<Token> {
        self.take(LOOKAHEAD, |token, depth| match token {
            _ if depth > 0 => Some(false),
            _ if fits(token) => Some(true),
            Token::More { .. } => None,
            _ => Some(false),
        })
    }

    /// The token for a draw like `wanted`: one that was asked for in the same way, or else the next value.
    #[inline]
    pub fn value(&mut self, wanted: &Token) -> Option<Token> {
        if self.literal {
            return self.take_literally(Token::is_value);
        }
        let signature = wanted.signature();
        self.take_sibling(|token| token.signature() == signature || *token == Token::Hole).or_else(|| {
            self.take(LOOKAHEAD, |token, _| match token {
                Token::More { .. } | Token::Collection { .. } | Token::Fork { .. } => None,
                _ => Some(token.is_value() || *token == Token::Hole),
            })
        })
    }

    /// Enters the script's span with this label, if there is one, and gives what `leave` needs.
    #[inline]
    pub fn enter(&mut self, label: u64) -> Option<u32> {
        if self.literal {
            return None;
        }
        self.take_sibling(|token| *token == Token::Open { label })?;
        Some(std::mem::replace(&mut self.floor, self.depth))
    }

    #[inline]
    pub fn leave(&mut self, outer_floor: u32) {
        let inner_floor = std::mem::replace(&mut self.floor, outer_floor);
        let closes_it = i64::from(inner_floor) - i64::from(self.depth);
        if self
            .take(usize::MAX, |token, depth| Some(matches!(token, Token::Close { .. }) && depth <= closes_it))
            .is_none()
        {
            self.at = self.end;
        }
    }

    /// The id of the script's collection that a new one should follow, or `NONE`.
    pub fn collection(&mut self) -> u32 {
        let is_collection = |token: &Token| matches!(token, Token::Collection { .. });
        let found = if self.literal { None } else { self.take_sibling(is_collection) };
        let found =
            found.or_else(|| self.take(LOOKAHEAD, |token, _| (!token.is_choice()).then(|| is_collection(token))));
        if let Some(Token::Collection { id, .. }) = found { id } else { NONE }
    }

    /// The next `More` of the script's collection `id`. `only` is the answer, if the bounds leave no choice.
    #[inline]
    pub fn more(&mut self, id: &mut u32, only: Option<bool>) -> Option<Token> {
        let wanted = *id;
        if self.literal || wanted == NONE {
            // A decoded blob does not say whose its `More`s are.
            let literal = self.literal;
            return self.take_literally(
                |token| matches!(*token, Token::More { collection, .. } if literal || collection == NONE),
            );
        }
        let found = self.take(usize::MAX, |token, _| match *token {
            Token::More { collection, value, .. } if collection == wanted => match (only, value) {
                // The end stays ahead of the cursor, to keep the missing elements from reading on.
                (Some(true), false) => None,
                (Some(false), true) => Some(false),
                _ => Some(true),
            },
            _ => Some(false),
        });
        if found.is_none() && only != Some(true) {
            *id = NONE;
        }
        found
    }

    /// The script of the next clone.
    pub fn fork(&mut self) -> Option<Replay> {
        let is_fork = |token: &Token| matches!(token, Token::Fork { .. });
        let found = if self.literal { None } else { self.take_sibling(is_fork) };
        let Some(Token::Fork { len }) = found.or_else(|| self.take_literally(is_fork)) else { return None };
        let end = self.at - 1;
        Some(Replay { at: end - len as usize, end, ..Replay::new(Arc::clone(&self.script), self.literal) })
    }
}
