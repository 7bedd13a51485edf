//! Byte strings, and strings from a generator.

use std::sync::Arc;

use super::internet;
use super::regex::Regex;
use super::text::{Characters, TextSpec};
use crate::case::{Stream, TestCase};
use crate::choice::{Alphabet, ByteStrings, Extent, Sizes, Strings};
use crate::error::{Result, check_order, invalid};

/// A checked description of strings to draw. It is cheap to build and to clone, and may be shared between threads.
#[derive(Clone, Debug)]
pub struct StringGenerator(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Text(Sizes, Arc<Characters>),
    Regex(Arc<Regex>),
    Email,
    Url,
    Domain { max_length: usize },
}

impl StringGenerator {
    /// Text over an alphabet.
    pub fn text(spec: &TextSpec<'_>) -> Result<Self> {
        check_order("size", spec.min_size, spec.max_size)?;
        let characters = spec.characters()?;
        if characters.alphabet.is_empty() && spec.max_size > 0 {
            return Err(invalid!(
                "no character is left in the alphabet, but max_size ({}) asks for some",
                spec.max_size
            ));
        }
        Ok(Self(Kind::Text(Sizes::new(spec.min_size, spec.max_size), characters)))
    }

    /// Strings that a Python 3.11 regex matches: wholly with `fullmatch`, else anywhere.
    ///
    /// `alphabet` is a [`text`](Self::text) generator that limits the characters.
    pub fn regex(pattern: &str, fullmatch: bool, alphabet: Option<&StringGenerator>) -> Result<Self> {
        let characters = match alphabet {
            None => None,
            Some(Self(Kind::Text(_, characters))) => Some(&**characters),
            Some(_) => return Err(invalid!("alphabet must be a text generator")),
        };
        Regex::cached(pattern, fullmatch, characters).map(|regex| Self(Kind::Regex(regex)))
    }

    /// Email addresses, as RFC 5321 and RFC 5322 allow.
    pub fn email() -> Self {
        Self(Kind::Email)
    }

    /// RFC 3986 `http` and `https` URLs.
    pub fn url() -> Self {
        Self(Kind::Url)
    }

    /// RFC 1035 names under a real top-level domain. `max_length` is from 4 to 255.
    pub fn domain(max_length: u64) -> Result<Self> {
        match max_length {
            ..4 => Err(invalid!("max_length ({max_length}) leaves no eligible TLDs; it must be from 4 to 255")),
            256.. => Err(invalid!("max_length ({max_length}) must be from 4 to 255")),
            _ => Ok(Self(Kind::Domain { max_length: max_length as usize })),
        }
    }
}

impl Stream {
    #[inline]
    pub(super) fn text(&mut self, sizes: Sizes, alphabet: &Arc<Alphabet>) -> Result<Extent> {
        let narrowest = if sizes.min > 1 << 16 { alphabet.nth(0).len_utf8() as u64 } else { 1 };
        self.charging_data(u64::from(sizes.min) * narrowest, |stream| {
            let domain = Strings { sizes, alphabet, index: stream.tape.intern(alphabet) };
            stream.choose(domain, |sampler, data| sampler.text(sizes, alphabet, data))
        })
    }

    /// Draws a text and appends it to `out`.
    pub(super) fn push_text(&mut self, sizes: Sizes, alphabet: &Arc<Alphabet>, out: &mut String) -> Result<()> {
        let text = self.text(sizes, alphabet)?;
        // Checking short texts as UTF-8 costs more than copying them byte by byte.
        if alphabet.is_ascii() {
            out.extend(self.tape.bytes(text).iter().map(|&byte| char::from(byte & 0x7f)));
        } else {
            out.push_str(self.tape.text(text));
        }
        Ok(())
    }
}

impl TestCase {
    /// Draws `min_size` to `max_size` bytes. `u64::MAX` means no upper bound.
    #[inline]
    pub fn bytes(&self, min_size: u64, max_size: u64) -> Result<Vec<u8>> {
        check_order("size", min_size, max_size)?;
        let sizes = Sizes::new(min_size, max_size);
        self.with_stream(|stream| {
            let value = stream.charging_data(min_size, |stream| {
                stream.choose(ByteStrings(sizes), |sampler, data| sampler.bytes(sizes, data))
            })?;
            Ok(stream.tape.bytes(value).to_vec())
        })
    }

    /// Draws a string.
    pub fn string(&self, generator: &StringGenerator) -> Result<String> {
        self.utf8(generator).map(|bytes| String::from_utf8(bytes).expect("generators write UTF-8"))
    }

    /// As [`string`](Self::string), for a caller that does not need the text checked again.
    #[inline]
    pub(crate) fn utf8(&self, StringGenerator(kind): &StringGenerator) -> Result<Vec<u8>> {
        self.with_stream(|stream| match kind {
            Kind::Text(sizes, characters) => {
                stream.text(*sizes, &characters.alphabet).map(|text| stream.tape.bytes(text).to_vec())
            }
            Kind::Regex(regex) => composed(stream, |stream, out| regex.draw(stream, out)),
            Kind::Email => composed(stream, internet::email),
            Kind::Url => composed(stream, internet::url),
            Kind::Domain { max_length } => composed(stream, |stream, out| internet::domain(stream, *max_length, out)),
        })
    }
}

fn composed(stream: &mut Stream, write: impl FnOnce(&mut Stream, &mut String) -> Result<()>) -> Result<Vec<u8>> {
    let mut out = std::mem::take(&mut stream.scratch);
    out.clear();
    let written = write(stream, &mut out).map(|()| out.as_bytes().to_vec());
    stream.scratch = out;
    written
}
