//! Choices as bytes, and as the base64 text of a blob. `docs/formats.md` describes both; they are frozen.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Extent, NONE, Tape, Token, Unit, fewest_bytes};
use crate::limits;

const VERSION: u8 = 1;

/// A tag and a 64-bit varint are the most that a choice adds to its data.
const LARGEST_ENCODING: usize = limits::DATA + 11 * limits::DRAWS + 16;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// A choice without its constraints. The order of the variants is part of the format.
#[derive(Serialize, Deserialize)]
enum Stored<'a> {
    End,
    More,
    False,
    True,
    Integer(i64),
    Big(&'a [u8]),
    /// The bits with their bytes swapped, which makes round numbers short.
    Float(u64),
    Bytes(&'a [u8]),
    Text(&'a str),
    Pick(u32),
    Fork,
    Join,
}

/// Why bytes could not be decoded.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Undecodable {
    #[error("it is not base64")]
    NotBase64,
    #[error("it is empty")]
    Empty,
    #[error("it is corrupt, cut short or from another engine")]
    Corrupt,
    #[error("it has format version {0}, and this engine reads version {VERSION}")]
    OtherVersion(u8),
    #[error("it holds more than one test case can")]
    TooLarge,
}

/// Puts a version before `write`'s bytes and a checksum after them.
pub fn seal(write: impl FnOnce(Vec<u8>) -> Vec<u8>) -> Vec<u8> {
    let mut bytes = write(vec![VERSION]);
    bytes.extend(checksum(&bytes));
    bytes
}

/// The bytes that were sealed.
pub fn unseal(bytes: &[u8]) -> Result<&[u8], Undecodable> {
    let (sealed, _) =
        bytes.split_last_chunk().filter(|(sealed, sum)| checksum(sealed) == **sum).ok_or(Undecodable::Corrupt)?;
    match sealed {
        [VERSION, body @ ..] => Ok(body),
        [version, ..] => Err(Undecodable::OtherVersion(*version)),
        [] => Err(Undecodable::Corrupt),
    }
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    (xxh3_64(bytes) as u32).to_le_bytes()
}

/// Appends the tape's choices to `bytes`.
pub fn encode(tape: &Tape, bytes: Vec<u8>) -> Vec<u8> {
    let stored = tape.tokens.iter().filter_map(|token| match *token {
        Token::More { value, .. } => Some(if value { Stored::More } else { Stored::End }),
        Token::Boolean { value, .. } => Some(if value { Stored::True } else { Stored::False }),
        Token::Integer { value, .. } => Some(Stored::Integer(value)),
        Token::Big { value, .. } => Some(Stored::Big(tape.bytes(value))),
        Token::Float { value, .. } => Some(Stored::Float(value.to_bits().swap_bytes())),
        Token::Bytes { value, .. } => Some(Stored::Bytes(tape.bytes(value))),
        Token::Text { value, .. } => Some(Stored::Text(tape.text(value))),
        Token::Pick { index, .. } => Some(Stored::Pick(index)),
        Token::Fork { .. } => Some(Stored::Fork),
        Token::Join => Some(Stored::Join),
        Token::Open { .. } | Token::Close { .. } | Token::Collection { .. } | Token::Reject { .. } | Token::Hole => {
            None
        }
    });
    stored.fold(bytes, |bytes, choice| postcard::to_extend(&choice, bytes).expect("writing to a vector cannot fail"))
}

/// A script with the encoded choices, no spans and the widest constraints.
pub fn decode(mut bytes: &[u8]) -> Result<Tape, Undecodable> {
    let (mut tape, mut open_forks) = (Tape::default(), 0usize);
    while !bytes.is_empty() {
        let choice;
        (choice, bytes) = postcard::take_from_bytes(bytes).map_err(|_| Undecodable::Corrupt)?;
        match choice {
            Stored::Fork => open_forks += 1,
            Stored::Join => open_forks = open_forks.checked_sub(1).ok_or(Undecodable::Corrupt)?,
            Stored::Big([]) => return Err(Undecodable::Corrupt),
            _ => {}
        }
        let token = restore(choice, &mut tape.data);
        tape.push(token);
        if tape.choices > limits::DRAWS || tape.data.len() > limits::DATA {
            return Err(Undecodable::TooLarge);
        }
    }
    tape.measure_forks();
    if open_forks == 0 { Ok(tape) } else { Err(Undecodable::Corrupt) }
}

fn restore(choice: Stored<'_>, data: &mut Vec<u8>) -> Token {
    let more = |value| Token::More { value, fixed: false, collection: NONE, position: NONE, previous: NONE };
    let (min, max) = (0, u32::MAX);
    match choice {
        Stored::End => more(false),
        Stored::More => more(true),
        Stored::False => Token::Boolean { value: false, fixed: false },
        Stored::True => Token::Boolean { value: true, fixed: false },
        Stored::Integer(value) => Token::Integer { value, min: i64::MIN, max: i64::MAX, unit: Unit::Plain },
        Stored::Big(bytes) => Token::Big {
            value: Extent::append(data, fewest_bytes(bytes)),
            min: Extent::default(),
            max: Extent::default(),
        },
        Stored::Float(bits) => {
            let value = f64::from_bits(bits.swap_bytes());
            Token::Float { value, min: f64::NEG_INFINITY, max: f64::INFINITY, narrow: false, nan: true }
        }
        Stored::Bytes(bytes) => Token::Bytes { value: Extent::append(data, bytes), min, max },
        Stored::Text(text) => Token::Text { value: Extent::append(data, text.as_bytes()), min, max, alphabet: NONE },
        Stored::Pick(index) => Token::Pick { index, live: u32::MAX, name: None },
        Stored::Fork => Token::Fork { len: 0 },
        Stored::Join => Token::Join,
    }
}

pub fn to_blob(tape: &Tape) -> String {
    BASE64.encode(seal(|bytes| encode(tape, bytes)))
}

/// Reads a blob as people paste it: whitespace anywhere, quotes around it and missing padding are all ignored.
pub fn from_blob(blob: &str) -> Result<Tape, Undecodable> {
    let symbols = blob.trim_matches(|c: char| c.is_whitespace() || "\"'`\u{feff}".contains(c)).split_whitespace();
    if symbols.clone().map(str::len).sum::<usize>() / 4 * 3 > LARGEST_ENCODING {
        return Err(Undecodable::TooLarge);
    }
    let bytes = BASE64.decode(symbols.collect::<String>()).map_err(|_| Undecodable::NotBase64)?;
    if bytes.is_empty() { Err(Undecodable::Empty) } else { decode(unseal(&bytes)?) }
}
