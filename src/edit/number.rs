//! Any cell's value as a whole number whose simplest value is the nearest to zero.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};

use super::{Cell, Draft, Edit};
use crate::choice::{Domain, FloatRange, Token, Unit, nth_within};

/// Values of one family can stand in for one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Family {
    Flag,
    Integer,
    Day,
    Rule,
    Pick,
    Float,
    Char,
    Byte,
    Block,
}

impl Family {
    /// Whether sums and differences of the two mean anything.
    pub fn adds_to(self, other: Family) -> bool {
        use Family::*;
        matches!((self, other), (Integer | Day | Float, Integer | Day | Float) | (Byte, Byte) | (Char, Char))
    }
}

/// A character is its rank, and a whole float counts the whole floats below it.
#[derive(Clone, Debug)]
pub struct Number {
    pub value: BigInt,
    pub min: BigInt,
    pub max: BigInt,
}

impl Number {
    fn new<T: Into<BigInt>>(value: T, min: T, max: T) -> Self {
        Number { value: value.into(), min: min.into(), max: max.into() }
    }

    pub fn origin(&self) -> BigInt {
        BigInt::ZERO.max(self.min.clone()).min(self.max.clone())
    }

    pub fn distance(&self) -> BigInt {
        (&self.value - self.origin()).abs()
    }

    /// 1 or -1: the way that leads away from the origin.
    pub fn outward(&self) -> i32 {
        if self.value.is_negative() || (self.value.is_zero() && self.max.is_zero()) { -1 } else { 1 }
    }

    /// The bound in that direction.
    pub fn bound(&self, direction: i32) -> &BigInt {
        if direction > 0 { &self.max } else { &self.min }
    }

    pub fn allows(&self, value: &BigInt) -> bool {
        (&self.min..=&self.max).contains(&value)
    }

    pub fn nth(&self, rank: u64) -> BigInt {
        nth_within(self.min.clone(), self.max.clone(), rank)
    }
}

/// Up to this magnitude every whole number is a float. The shift gives one step of the width in an `f64`'s bits.
fn exact_floats(narrow: bool) -> (f64, u32) {
    if narrow { ((1u64 << 24) as f64, 29) } else { ((1u64 << 53) as f64, 0) }
}

fn float_to_count(whole: f64, narrow: bool) -> i64 {
    let (exact, shift) = exact_floats(narrow);
    let beyond = whole.abs().to_bits().saturating_sub(exact.to_bits()) >> shift;
    (whole.abs().min(exact) as i64 + beyond as i64) * whole.signum() as i64
}

fn count_to_float(count: i64, narrow: bool) -> f64 {
    let (exact, shift) = exact_floats(narrow);
    let beyond = count.unsigned_abs().saturating_sub(exact as u64) << shift;
    f64::from_bits((count.unsigned_abs() as f64).min(exact).to_bits() + beyond).copysign(count as f64)
}

impl Draft {
    /// `None` unless the cell holds a value that could have been another.
    pub fn family(&self, at: usize) -> Option<Family> {
        Some(match *self.cells.get(at)? {
            Cell::Token(Token::Boolean { fixed: false, .. }) => Family::Flag,
            Cell::Token(Token::Integer { unit: Unit::Plain, .. } | Token::Big { .. }) => Family::Integer,
            Cell::Token(Token::Integer { unit: Unit::Day, .. }) => Family::Day,
            Cell::Token(Token::Integer { unit: Unit::Rule, .. }) => Family::Rule,
            Cell::Token(Token::Pick { .. }) => Family::Pick,
            Cell::Token(Token::Float { .. }) => Family::Float,
            Cell::Token(_) => return None,
            Cell::Char { .. } => Family::Char,
            Cell::Byte(_) => Family::Byte,
            Cell::Block { .. } => Family::Block,
        })
    }

    pub fn float(&self, at: usize) -> Option<(f64, FloatRange)> {
        let Token::Float { value, min, max, narrow, nan } = self.token(at)? else { return None };
        Some((value, FloatRange::recorded(min, max, narrow, nan)))
    }

    /// `None` for a float that is not whole.
    pub fn number(&self, at: usize) -> Option<Number> {
        Some(match self.cells[at] {
            Cell::Token(Token::Boolean { value, fixed: false }) => Number::new(value.into(), 0u8, 1),
            Cell::Token(Token::Integer { value, min, max, .. }) => Number::new(value, min, max),
            Cell::Token(Token::Big { value, min, max }) => {
                Number::new(self.source.big(value), self.source.big(min), self.source.big(max))
            }
            Cell::Token(Token::Pick { index, live, .. }) => Number::new(index, 0, live - 1),
            Cell::Char { character, alphabet } => {
                let alphabet = &self.source.alphabets[alphabet as usize];
                Number::new(alphabet.rank(character)?, 0, alphabet.len() - 1)
            }
            Cell::Byte(byte) => Number::new(byte, 0, u8::MAX),
            _ => {
                let (value, range) = self.float(at).filter(|(value, _)| value.fract() == 0.0)?;
                let count = |whole: f64| float_to_count(whole.clamp(-range.largest(), range.largest()), range.narrow);
                Number::new(count(value), count(range.min.ceil()), count(range.max.floor()))
            }
        })
    }

    /// An integer may be set outside its recorded bounds, since they may move with the rest of the edit.
    pub fn set(&self, at: usize, value: BigInt, edit: &mut Edit) {
        let small = value.to_i64().unwrap_or(if value.is_negative() { i64::MIN } else { i64::MAX });
        let cell = match self.cells[at] {
            Cell::Token(Token::Big { .. }) => return edit.put_big(at, value),
            Cell::Token(Token::Boolean { fixed, .. }) => Cell::Token(Token::Boolean { value: small > 0, fixed }),
            Cell::Token(Token::Integer { min, max, unit, .. }) => {
                Cell::Token(Token::Integer { value: small, min, max, unit })
            }
            Cell::Token(Token::Pick { live, .. }) => {
                Cell::Token(Token::Pick { index: small.clamp(0, (live - 1).into()) as u32, live, name: None })
            }
            Cell::Token(Token::Float { narrow, .. }) => {
                let most = float_to_count(if narrow { f32::MAX.into() } else { f64::MAX }, narrow);
                return self.set_float(at, count_to_float(small.clamp(-most, most), narrow), edit);
            }
            Cell::Char { alphabet, .. } => {
                let members = &self.source.alphabets[alphabet as usize];
                Cell::Char { character: members.nth(small.clamp(0, (members.len() - 1).into()) as u32), alphabet }
            }
            Cell::Byte(_) => Cell::Byte(small.clamp(0, 255) as u8),
            other => other,
        };
        edit.put(at..at + 1, cell);
    }

    pub fn set_float(&self, at: usize, value: f64, edit: &mut Edit) {
        self.float(at)
            .into_iter()
            .for_each(|(_, range)| edit.put(at..at + 1, Cell::Token(range.token(range.at_width(value)))));
    }

    /// An edit that only sets these values.
    pub fn setting(&self, values: impl IntoIterator<Item = (usize, BigInt)>) -> Edit {
        Edit::by(|edit| values.into_iter().for_each(|(at, value)| self.set(at, value, edit)))
    }

    /// Makes a value the simplest that it can be.
    pub fn blank(&self, at: usize, edit: &mut Edit) {
        match (self.cells[at], self.float(at)) {
            (_, Some((_, range))) => self.set_float(at, range.simplest(), edit),
            (Cell::Block { symbols, .. }, _) => edit.put(at..at + 1, Cell::Block { value: None, symbols }),
            (Cell::Token(Token::Integer { min, max, .. }), _) if !self.has_moving_bound(at) => {
                self.set(at, 0.max(min).min(max).into(), edit)
            }
            _ => self.set(at, BigInt::ZERO, edit),
        }
    }

    /// Whether the bound that keeps an integer from zero seems to come from an earlier value that could be lower.
    pub fn has_moving_bound(&self, at: usize) -> bool {
        let Some(Token::Integer { min, max, .. }) = self.token(at) else { return false };
        let bound = 0.max(min).min(max);
        let is_source = |&earlier: &usize| matches!(self.token(earlier), Some(Token::Integer { value, .. }) if value.abs_diff(bound) <= 1);
        bound != 0 && self.busy_in(0..at).iter().rev().take(32).any(is_source)
    }
}
