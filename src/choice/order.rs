//! The order of simplicity: fewer choices first, then choice by choice from the left.
//!
//! Bounds only cut values out of the order, so it needs none, and holds for decoded blobs too.

use std::cmp::Ordering;

use num_bigint::Sign;

use super::alphabet::simplicity;
use super::{Tape, Token, fraction_bits};

impl Tape {
    /// `Less` if this tape is the simpler.
    pub fn compare(&self, other: &Tape) -> Ordering {
        self.choices.cmp(&other.choices).then_with(|| {
            let pairs = self.iter_choices().zip(other.iter_choices());
            pairs
                .map(|(ours, theirs)| self.compare_choice(ours, other, theirs))
                .find(|order| order.is_ne())
                .unwrap_or(Ordering::Equal)
        })
    }

    fn compare_choice(&self, ours: &Token, other: &Tape, theirs: &Token) -> Ordering {
        use Token::*;
        match (*ours, *theirs) {
            (Integer { value: a, .. }, Integer { value: b, .. }) => {
                (a.unsigned_abs(), a < 0).cmp(&(b.unsigned_abs(), b < 0))
            }
            (Float { value: a, .. }, Float { value: b, .. }) => float_key(a).cmp(&float_key(b)),
            (Big { value: a, .. }, Big { value: b, .. }) => {
                let key = |(sign, magnitude)| (magnitude, sign == Sign::Minus);
                key(self.big(a).into_parts()).cmp(&key(other.big(b).into_parts()))
            }
            (Bytes { value: a, .. }, Bytes { value: b, .. }) => (a.len, self.bytes(a)).cmp(&(b.len, other.bytes(b))),
            (Text { value: a, .. }, Text { value: b, .. }) => {
                let (a, b) = (self.text(a).chars(), other.text(b).chars());
                a.clone().count().cmp(&b.clone().count()).then_with(|| a.map(simplicity).cmp(b.map(simplicity)))
            }
            _ => (kind_rank(ours), ours.bits()).cmp(&(kind_rank(theirs), theirs.bits())),
        }
    }
}

/// Orders choices of different kinds. The end of a collection comes first.
fn kind_rank(token: &Token) -> u8 {
    if matches!(token, Token::More { .. }) { 0 } else { token.signature().0 }
}

/// Whole numbers by size, fractions from the coarsest, infinities, NaNs; positive before negative.
fn float_key(value: f64) -> (u32, u64, bool) {
    let class = match value {
        _ if value.is_nan() => u32::MAX,
        _ if value.is_infinite() => u32::MAX - 1,
        _ => fraction_bits(value),
    };
    (class, value.abs().to_bits(), value.is_sign_negative())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_are_ordered_as_documented() {
        let order =
            [0.0, -0.0, 1.0, -1.0, 2.0, f64::MAX, 0.5, 1.5, 0.25, 0.1, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
        assert!(order.is_sorted_by_key(|&value| float_key(value)));
    }
}
