//! A recorded case: its values, their constraints, its structure, the order of simplicity and the byte codec.

mod alphabet;
pub mod codec;
mod float;
mod integer;
mod order;
mod sequence;
mod tape;
mod token;

pub use alphabet::Alphabet;
pub use float::{FloatRange, fraction_bits, lesser, round_to_bits};
pub use integer::{BigRange, Flag, IntegerRange, WideRange, fewest_bytes, nth_within};
pub use sequence::{ByteStrings, Sizes, Strings, push_char, utf8_of};
pub use tape::{Tape, mix};
pub use token::{Extent, NONE, Token, Unit, VariableName};

/// The values that one draw may give.
///
/// Values of any length live in `data`, a tape's side buffer, and are known by their [`Extent`].
pub trait Domain {
    type Value: Copy;

    /// The record of drawing `value` from this domain.
    fn token(&self, value: Self::Value) -> Token;

    /// The simplest value at rank 0, and further ones after it. Ranks past the last value wrap around.
    fn nth(&self, rank: u64, data: &mut Vec<u8>) -> Self::Value;

    /// The allowed value nearest to the one that `token` holds, or `None` if the token is of another kind.
    fn adopt(&self, token: Token, payload: &[u8], data: &mut Vec<u8>) -> Option<Self::Value>;
}
