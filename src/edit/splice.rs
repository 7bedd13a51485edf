//! Edits to a draft, and the scripts that they give.

use std::iter;
use std::ops::Range;

use num_bigint::BigInt;

use super::{Cell, Draft, List};
use crate::choice::{Extent, Tape, Token, push_char};

#[derive(Clone, Debug)]
enum Piece {
    Copy(Range<usize>),
    Cell(Cell),
    Big(BigInt),
}

/// Changes to a draft, each in the positions of the unchanged draft. One that lies within another is dropped.
#[derive(Clone, Debug, Default)]
pub struct Edit {
    splices: Vec<(Range<usize>, Piece)>,
    /// Whether it is worth trying though it looks no simpler, since the body may then draw less.
    pub may_shorten: bool,
}

impl Edit {
    pub fn by(build: impl FnOnce(&mut Edit)) -> Self {
        let mut edit = Edit::default();
        build(&mut edit);
        edit
    }

    pub fn hoping_to_shorten(self) -> Self {
        Edit { may_shorten: true, ..self }
    }

    pub fn deleting(cells: Range<usize>) -> Self {
        Edit::by(|edit| edit.delete(cells))
    }

    pub fn swapping(one: Range<usize>, other: Range<usize>) -> Self {
        Edit { splices: vec![(one.clone(), Piece::Copy(other.clone())), (other, Piece::Copy(one))], may_shorten: false }
    }

    pub fn delete(&mut self, cells: Range<usize>) {
        self.copy(cells, 0..0);
    }

    /// Replaces `cells`, which may be none, by a copy of `source`.
    pub fn copy(&mut self, cells: Range<usize>, source: Range<usize>) {
        self.splices.push((cells, Piece::Copy(source)));
    }

    pub fn put(&mut self, cells: Range<usize>, cell: Cell) {
        self.splices.push((cells, Piece::Cell(cell)));
    }

    pub(super) fn put_big(&mut self, at: usize, value: BigInt) {
        self.splices.push((at..at + 1, Piece::Big(value)));
    }

    /// Puts a list's elements in this order.
    pub fn reorder(&mut self, list: &List, order: impl IntoIterator<Item = usize>) {
        for (place, element) in order.into_iter().enumerate().filter(|(place, element)| place != element) {
            self.copy(list.elements[place].clone(), list.elements[element].clone());
        }
    }
}

impl Draft {
    /// Puts a copy of `element`, which may be from another list of the kind, into `list` at the cell `at`.
    pub fn insert(&self, list: &List, at: usize, mut element: Range<usize>, edit: &mut Edit) {
        if let (Some(Token::Collection { id, .. }), Some(Token::More { value, fixed, position, previous, .. })) =
            (self.token(list.head), self.token(element.start))
        {
            edit.put(at..at, Cell::Token(Token::More { value, fixed, collection: id, position, previous }));
            element.start += 1;
        }
        edit.copy(at..at, element);
    }

    pub fn script(&self, edit: &Edit) -> Tape {
        let mut splices: Vec<_> = edit.splices.iter().collect();
        // At one place insertions come first, and then the widest replacement.
        splices.sort_by_key(|(cells, _)| (cells.start, !cells.is_empty(), std::cmp::Reverse(cells.end)));
        let mut tape = Tape {
            tokens: Vec::with_capacity(self.source.tokens.len() + 4),
            alphabets: self.source.alphabets.clone(),
            ..Tape::default()
        };
        let (mut done, mut has_forks) = (0, false);
        for (cells, piece) in splices {
            if cells.start < done {
                continue;
            }
            has_forks |= self.write(&self.cells[done..cells.start], &mut tape);
            has_forks |= match (piece, self.token(cells.start)) {
                (Piece::Copy(source), _) => self.write(&self.cells[source.clone()], &mut tape),
                (Piece::Cell(cell), _) => self.write(&[*cell], &mut tape),
                (Piece::Big(value), Some(Token::Big { min, max, .. })) => {
                    let [min, max] = [min, max].map(|bound| Extent::append(&mut tape.data, self.source.bytes(bound)));
                    let value = Extent::append(&mut tape.data, &value.to_signed_bytes_le());
                    tape.push(Token::Big { value, min, max });
                    false
                }
                (Piece::Big(_), _) => false,
            };
            done = cells.end;
        }
        if self.write(&self.cells[done..], &mut tape) || has_forks {
            tape.measure_forks();
        }
        tape
    }

    /// These cells alone, to compare with others. A symbol gets a string of its own.
    pub fn excerpt(&self, cells: Range<usize>) -> Tape {
        let mut tape = Tape::default();
        match self.cells.get(cells.start) {
            Some(&Cell::Char { alphabet, .. }) => {
                tape.push(Token::Text { value: Extent::default(), min: 0, max: 0, alphabet })
            }
            Some(Cell::Byte(_) | Cell::Block { .. }) => {
                tape.push(Token::Bytes { value: Extent::default(), min: 0, max: 0 })
            }
            _ => {}
        }
        self.write(&self.cells[cells], &mut tape);
        tape
    }

    /// Says whether there was a clone among the cells.
    fn write(&self, cells: &[Cell], tape: &mut Tape) -> bool {
        let mut has_forks = false;
        for cell in cells {
            let Cell::Token(mut token) = *cell else {
                self.write_symbols(*cell, tape);
                continue;
            };
            match &mut token {
                Token::Text { value, .. } | Token::Bytes { value, .. } => *value = Extent::append(&mut tape.data, &[]),
                Token::Big { value, min, max } => {
                    [value, min, max]
                        .into_iter()
                        .for_each(|extent| *extent = Extent::append(&mut tape.data, self.source.bytes(*extent)));
                }
                Token::Fork { .. } => has_forks = true,
                _ => {}
            }
            tape.push(token);
        }
        has_forks
    }

    /// Extends the string at the end of the tape.
    fn write_symbols(&self, cell: Cell, Tape { tokens, data, .. }: &mut Tape) {
        let (string, alphabet) = match tokens.last_mut() {
            Some(Token::Text { value, alphabet, .. }) => (value, self.source.alphabets.get(*alphabet as usize)),
            Some(Token::Bytes { value, .. }) => (value, None),
            _ => return,
        };
        match (cell, alphabet) {
            (Cell::Char { character, .. }, Some(_)) => push_char(data, character),
            (Cell::Byte(byte), None) => data.push(byte),
            (Cell::Block { value: Some(value), .. }, _)
                if alphabet.is_none() || str::from_utf8(self.source.bytes(value)).is_ok() =>
            {
                data.extend_from_slice(self.source.bytes(value));
            }
            (Cell::Block { symbols, .. }, Some(alphabet)) if !alphabet.is_empty() => {
                iter::repeat_n(alphabet.nth(0), symbols as usize).for_each(|character| push_char(data, character));
            }
            (Cell::Block { symbols, .. }, None) => data.extend(iter::repeat_n(0, symbols as usize)),
            _ => {}
        }
        string.len = data.len() as u32 - string.start;
    }
}
