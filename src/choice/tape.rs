//! The record of a case. The same type serves as a script, which says what a case should draw.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigInt;
use xxhash_rust::xxh3::xxh3_64;

use super::{Alphabet, Extent, FloatRange, Sizes, Token};

/// Tokens in order, with a side buffer for values of any length.
#[derive(Clone, Debug, Default)]
pub struct Tape {
    pub tokens: Vec<Token>,
    pub data: Vec<u8>,
    pub alphabets: Vec<Arc<Alphabet>>,
    /// How many of the tokens are choices.
    pub choices: usize,
}

/// Folds `value` into a hash.
#[inline]
pub fn mix(hash: u64, value: u64) -> u64 {
    let mixed = (hash.rotate_left(23) ^ value).wrapping_add(0x9e37_79b9_7f4a_7c15).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (mixed ^ (mixed >> 29)).wrapping_mul(0x94d0_49bb_1331_11eb)
}

impl Tape {
    pub fn clear(&mut self) {
        self.tokens.clear();
        self.data.clear();
        // The next case most likely uses the same few, and sharing one costs two atomic instructions.
        if self.alphabets.len() > 4 {
            self.alphabets.clear();
        }
        self.choices = 0;
    }

    #[inline]
    pub fn push(&mut self, token: Token) {
        self.choices += usize::from(token.is_choice());
        self.tokens.push(token);
    }

    /// Appends a token of another tape, along with all that it points at.
    pub fn push_from(&mut self, source: &Tape, mut token: Token) {
        let mut copy = |extent: &mut Extent| *extent = Extent::append(&mut self.data, source.bytes(*extent));
        match &mut token {
            Token::Big { value, min, max } => [value, min, max].into_iter().for_each(copy),
            Token::Bytes { value, .. } => copy(value),
            Token::Text { value, alphabet, .. } => {
                copy(value);
                if let Some(shared) = source.alphabets.get(*alphabet as usize) {
                    *alphabet = self.intern(shared);
                }
            }
            _ => {}
        }
        self.push(token);
    }

    /// The index of `alphabet` on this tape. Only recent ones are searched, so that the cost stays constant.
    #[inline]
    pub fn intern(&mut self, alphabet: &Arc<Alphabet>) -> u32 {
        let mut recent = self.alphabets.iter().enumerate().rev().take(8);
        let found = recent.find(|(_, known)| Arc::ptr_eq(known, alphabet)).map(|(index, _)| index);
        found.unwrap_or_else(|| {
            self.alphabets.push(Arc::clone(alphabet));
            self.alphabets.len() - 1
        }) as u32
    }

    /// Tells each `Fork` how long its stream is, so that a replay can step over it at once.
    pub fn measure_forks(&mut self) {
        let mut forks = Vec::new();
        for at in 0..self.tokens.len() {
            match self.tokens[at] {
                Token::Fork { .. } => {
                    self.tokens[at] = Token::Fork { len: (self.tokens.len() - at - 1) as u32 };
                    forks.push(at);
                }
                Token::Join => {
                    if let Some(fork) = forks.pop() {
                        self.tokens[fork] = Token::Fork { len: (at - fork - 1) as u32 };
                    }
                }
                _ => {}
            }
        }
    }

    #[inline]
    pub fn bytes(&self, extent: Extent) -> &[u8] {
        &self.data[extent.range()]
    }

    #[inline]
    pub fn payload(&self, token: &Token) -> &[u8] {
        self.bytes(token.extent())
    }

    pub fn text(&self, extent: Extent) -> &str {
        str::from_utf8(self.bytes(extent)).expect("text on a tape is UTF-8")
    }

    pub fn big(&self, extent: Extent) -> BigInt {
        BigInt::from_signed_bytes_le(self.bytes(extent))
    }

    pub fn iter_choices(&self) -> impl Iterator<Item = &Token> {
        self.tokens.iter().filter(|token| token.is_choice())
    }

    /// Extends the fingerprint of a sequence of choices by one.
    #[inline]
    pub fn extend_fingerprint(&self, fingerprint: u64, token: &Token) -> u64 {
        let payload = self.payload(token);
        let value = if payload.is_empty() { token.bits() } else { xxh3_64(payload) };
        mix(fingerprint.wrapping_add(token.signature().0.into()), value)
    }

    /// A hash of the choices alone: equal for a tape and for its decoded blob.
    pub fn fingerprint(&self) -> u64 {
        self.iter_choices().fold(0, |fingerprint, token| self.extend_fingerprint(fingerprint, token))
    }

    /// How many values the draw could have given. It may be `u64::MAX` for any count from 2^32 on.
    #[inline]
    pub fn domain_size(&self, token: &Token) -> u64 {
        match *token {
            Token::Boolean { fixed, .. } | Token::More { fixed, .. } => 2 - u64::from(fixed),
            Token::Integer { min, max, .. } => max.abs_diff(min).saturating_add(1),
            Token::Pick { live, .. } => live.into(),
            Token::Float { min, max, narrow, nan, .. } => FloatRange::recorded(min, max, narrow, nan).size(),
            Token::Big { min, max, .. } => self.big_domain_size(min, max),
            Token::Bytes { min, max, .. } => Sizes { min, max }.count(256),
            Token::Text { min, max, alphabet, .. } => {
                Sizes { min, max }.count(self.alphabets.get(alphabet as usize).map_or(u32::MAX, |known| known.len()))
            }
            _ => 1,
        }
    }

    fn big_domain_size(&self, min: Extent, max: Extent) -> u64 {
        // Most ranges cross zero or differ in length, and those are huge.
        let top = |bound| self.bytes(bound).last().map(|byte| byte >> 7);
        if min.len.abs_diff(max.len) > 1 || top(min) != top(max) {
            return u64::MAX;
        }
        u64::try_from(self.big(max) - self.big(min) + 1).unwrap_or(u64::MAX)
    }

    /// Whether the token's value is, as far as a glance can tell, the simplest that its draw allowed.
    pub fn is_simplest(&self, token: &Token) -> bool {
        match *token {
            Token::Boolean { value, fixed } | Token::More { value, fixed, .. } => fixed || !value,
            Token::Integer { value, min, max, .. } => value == 0.max(min).min(max),
            Token::Big { value, min, max } => self.big(value) == BigInt::ZERO.max(self.big(min)).min(self.big(max)),
            Token::Float { value, min, max, narrow, nan } => {
                value.to_bits() == FloatRange::recorded(min, max, narrow, nan).simplest().to_bits()
            }
            Token::Bytes { value, min, .. } => value.len == min && self.bytes(value).iter().all(|&byte| byte == 0),
            Token::Text { value, min, .. } => self.text(value).chars().count() == min as usize,
            Token::Pick { index, .. } => index == 0,
            _ => true,
        }
    }
}

/// The choices, on one line.
impl fmt::Display for Tape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut list = f.debug_list();
        for token in self.iter_choices() {
            match *token {
                Token::Boolean { value, .. } => list.entry(&value),
                Token::Integer { value, .. } => list.entry(&value),
                Token::Big { value, .. } if value.len <= 64 => list.entry(&self.big(value)),
                Token::Float { value, .. } => list.entry(&value),
                Token::Text { value, .. } => list.entry(&self.text(value)),
                Token::Big { value, .. } | Token::Bytes { value, .. } => {
                    list.entry(&format_args!("b\"{}\"", self.bytes(value).escape_ascii()))
                }
                Token::More { value, .. } => list.entry(&format_args!("{}", if value { "more" } else { "end" })),
                Token::Pick { index, .. } => list.entry(&format_args!("pick {index}")),
                _ => list.entry(&format_args!("clone")),
            };
        }
        list.finish()
    }
}
