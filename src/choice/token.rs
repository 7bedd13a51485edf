//! The fixed-size entries that a case is recorded in.

use std::ops::Range;

/// An index that points nowhere.
pub const NONE: u32 = u32::MAX;

/// A stretch of a tape's side buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    pub start: u32,
    pub len: u32,
}

impl Extent {
    /// The stretch that `write` appends to `data`.
    #[inline]
    pub fn written(data: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) -> Self {
        let start = data.len();
        write(data);
        Extent { start: start as u32, len: (data.len() - start) as u32 }
    }

    #[inline]
    pub fn append(data: &mut Vec<u8>, bytes: &[u8]) -> Self {
        Self::written(data, |data| data.extend_from_slice(bytes))
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// What an integer counts, where that tells the shrinker which values are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Plain,
    /// Days from 2000-01-01.
    Day,
    /// The index of a machine's rule.
    Rule,
}

/// A pool variable, known by the step that added it, so that deleting other steps does not change its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VariableName {
    /// The position of the step's `More` on the tape, or [`NONE`] outside any machine.
    pub step: u32,
    /// How many variables that step had added before.
    pub ordinal: u32,
}

/// One entry of a tape: a choice with its constraints, or a mark of structure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    /// `fixed` says that only one value was possible.
    Boolean {
        value: bool,
        fixed: bool,
    },
    Integer {
        value: i64,
        min: i64,
        max: i64,
        unit: Unit,
    },
    /// In the fewest little-endian bytes of two's complement.
    Big {
        value: Extent,
        min: Extent,
        max: Extent,
    },
    Float {
        value: f64,
        min: f64,
        max: f64,
        narrow: bool,
        nan: bool,
    },
    Bytes {
        value: Extent,
        min: u32,
        max: u32,
    },
    /// UTF-8. `alphabet` indexes the tape's alphabets.
    Text {
        value: Extent,
        min: u32,
        max: u32,
        alphabet: u32,
    },
    /// Whether a collection or machine goes on. `position` is where this token was first recorded, and
    /// `previous` is the position of the collection's `More` before it.
    More {
        value: bool,
        fixed: bool,
        collection: u32,
        position: u32,
        previous: u32,
    },
    /// One of a pool's `live` variables.
    Pick {
        index: u32,
        live: u32,
        name: Option<VariableName>,
    },
    /// A clone, whose `len` tokens and `Join` follow.
    Fork {
        len: u32,
    },

    Join,
    Open {
        label: u64,
    },
    Close {
        discard: bool,
    },
    Collection {
        id: u32,
        min: u32,
        max: u32,
        machine: bool,
    },
    /// The collection took back its last element.
    Reject {
        collection: u32,
    },
    /// In a script alone: draw this value at random.
    Hole,
}

impl Token {
    /// Whether this is a choice, as opposed to a mark of structure.
    #[inline]
    pub fn is_choice(&self) -> bool {
        self.is_value() || matches!(self, Token::More { .. } | Token::Fork { .. })
    }

    /// Whether this is a choice that says nothing of structure.
    #[inline]
    pub fn is_value(&self) -> bool {
        use Token::*;
        matches!(
            self,
            Boolean { .. } | Integer { .. } | Big { .. } | Float { .. } | Bytes { .. } | Text { .. } | Pick { .. }
        )
    }

    /// Where the value's bytes are, if it has any.
    #[inline]
    pub fn extent(&self) -> Extent {
        match *self {
            Token::Big { value, .. } | Token::Bytes { value, .. } | Token::Text { value, .. } => value,
            _ => Extent::default(),
        }
    }

    /// The value of a scalar, as bits that are equal when the values are.
    #[inline]
    pub fn bits(&self) -> u64 {
        match *self {
            Token::Boolean { value, .. } | Token::More { value, .. } => value.into(),
            Token::Integer { value, .. } => value as u64,
            Token::Float { value, .. } => value.to_bits(),
            Token::Pick { index, .. } => index.into(),
            _ => 0,
        }
    }

    /// The kind of draw, as messages name it.
    pub fn kind(&self) -> &'static str {
        match self {
            Token::Boolean { .. } => "a boolean",
            Token::Integer { .. } => "an integer",
            Token::Big { .. } => "a big integer",
            Token::Float { .. } => "a float",
            Token::Bytes { .. } => "bytes",
            Token::Text { .. } => "text",
            Token::More { .. } => "a collection's length",
            Token::Pick { .. } => "a pool variable",
            Token::Fork { .. } => "a clone",
            _ => "nothing",
        }
    }

    /// The kind and the bounds: equal for two draws that were asked for in the same way.
    #[inline]
    pub fn signature(&self) -> (u8, u64, u64) {
        match *self {
            Token::Boolean { fixed, .. } => (1, fixed.into(), 0),
            Token::Integer { min, max, .. } => (2, min as u64, max as u64),
            Token::Big { min, max, .. } => (3, min.len.into(), max.len.into()),
            Token::Float { min, max, .. } => (4, min.to_bits(), max.to_bits()),
            Token::Bytes { min, max, .. } => (5, min.into(), max.into()),
            Token::Text { min, max, .. } => (6, min.into(), max.into()),
            Token::More { fixed, .. } => (7, fixed.into(), 0),
            Token::Pick { .. } => (8, 0, 0),
            Token::Fork { .. } => (9, 0, 0),
            _ => (0, 0, 0),
        }
    }
}
