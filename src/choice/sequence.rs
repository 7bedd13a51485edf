//! The domains of text and of byte strings.

use std::iter;

use super::{Alphabet, Domain, Extent, Token};

/// Inclusive bounds on a length. Any length that a case can hold is far below `u32::MAX`, which means no bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    pub min: u32,
    pub max: u32,
}

impl Sizes {
    #[inline]
    pub fn new(min: u64, max: u64) -> Self {
        let saturate = |size| u32::try_from(size).unwrap_or(u32::MAX);
        Sizes { min: saturate(min), max: saturate(max) }
    }

    /// How many sequences of these sizes `symbols` symbols make. It may be `u64::MAX` for any count from 2^32 on.
    pub fn count(self, symbols: u32) -> u64 {
        match symbols {
            0 => 1,
            1 => u64::from(self.max - self.min) + 1,
            _ if u64::from(self.max) * u64::from(symbols.ilog2()) >= 32 => u64::MAX,
            _ => (self.min..=self.max).map(|len| u64::from(symbols).saturating_pow(len)).fold(0, u64::saturating_add),
        }
    }

    /// The symbols of the sequence at `rank`: shorter first, then symbol by symbol.
    fn nth(self, rank: u64, symbols: u32) -> impl Iterator<Item = u32> {
        let (mut rank, mut len, base) = (rank % self.count(symbols), self.min, u64::from(symbols));
        while rank > 0 && rank >= base.saturating_pow(len) {
            rank -= base.saturating_pow(len);
            len += 1;
        }
        (0..len).rev().map(move |place| if rank == 0 { 0 } else { (rank / base.saturating_pow(place) % base) as u32 })
    }
}

/// A character's UTF-8 and its length. Mixed lengths would defeat the branch predictor, so there is no branch.
#[inline(always)]
pub fn utf8_of(character: char) -> ([u8; 4], usize) {
    let code = u32::from(character);
    let extra = usize::from(code >= 0x80) + usize::from(code >= 0x800) + usize::from(code >= 0x1_0000);
    let spread = (code & 0x3f) | (code << 2 & 0x3f00) | (code << 4 & 0x3f_0000) | (code << 6 & 0x700_0000);
    let encoded = std::hint::select_unpredictable(
        extra == 0,
        code,
        spread | const { [0, 0xc080, 0xe0_8080, 0xf080_8080] }[extra],
    );
    ((encoded << (24 - 8 * extra)).to_be_bytes(), 1 + extra)
}

#[inline]
pub fn push_char(data: &mut Vec<u8>, character: char) {
    if character.is_ascii() {
        return data.push(character as u8);
    }
    // A copy of fixed size is inlined, where one of `len` bytes is a call.
    let (bytes, len) = utf8_of(character);
    data.extend_from_slice(&bytes);
    data.truncate(data.len() - 4 + len);
}

/// Byte strings.
#[derive(Clone, Copy)]
pub struct ByteStrings(pub Sizes);

impl Domain for ByteStrings {
    type Value = Extent;

    #[inline]
    fn token(&self, value: Extent) -> Token {
        Token::Bytes { value, min: self.0.min, max: self.0.max }
    }

    fn nth(&self, rank: u64, data: &mut Vec<u8>) -> Extent {
        Extent::written(data, |data| data.extend(self.0.nth(rank, 256).map(|byte| byte as u8)))
    }

    fn adopt(&self, token: Token, payload: &[u8], data: &mut Vec<u8>) -> Option<Extent> {
        let Token::Bytes { .. } = token else { return None };
        let len = payload.len().clamp(self.0.min as usize, self.0.max as usize);
        Some(Extent::written(data, |data| {
            let end = data.len() + len;
            data.extend_from_slice(&payload[..len.min(payload.len())]);
            data.resize(end, 0);
        }))
    }
}

/// Text over an alphabet, which is empty only if the text must be.
#[derive(Clone, Copy)]
pub struct Strings<'a> {
    pub sizes: Sizes,
    pub alphabet: &'a Alphabet,
    /// The alphabet's index on the tape.
    pub index: u32,
}

impl Domain for Strings<'_> {
    type Value = Extent;

    #[inline]
    fn token(&self, value: Extent) -> Token {
        Token::Text { value, min: self.sizes.min, max: self.sizes.max, alphabet: self.index }
    }

    fn nth(&self, rank: u64, data: &mut Vec<u8>) -> Extent {
        let ranks = self.sizes.nth(rank, self.alphabet.len());
        Extent::written(data, |data| ranks.for_each(|rank| push_char(data, self.alphabet.nth(rank))))
    }

    fn adopt(&self, token: Token, payload: &[u8], data: &mut Vec<u8>) -> Option<Extent> {
        let Token::Text { .. } = token else { return None };
        let text = str::from_utf8(payload).ok()?;
        let len = text.chars().count().clamp(self.sizes.min as usize, self.sizes.max as usize);
        let allowed = text.chars().map(|character| self.alphabet.contains(character).then_some(character));
        let padded = allowed.chain(iter::repeat(None)).take(len);
        Some(Extent::written(data, |data| {
            padded.for_each(|character| push_char(data, character.unwrap_or_else(|| self.alphabet.nth(0))));
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sequences_are_ranked_by_length_then_by_symbol() {
        let sizes = Sizes { min: 1, max: 2 };
        let all: Vec<Vec<u32>> = (0..sizes.count(2)).map(|rank| sizes.nth(rank, 2).collect()).collect();
        assert_eq!(all, [&[0][..], &[1], &[0, 0], &[0, 1], &[1, 0], &[1, 1]]);
    }
}
