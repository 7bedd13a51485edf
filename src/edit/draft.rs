//! A case as a row of cells. Strings are spelled out, so whatever works on lists and numbers works on them too.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::groups::Groups;
use super::shape::{List, Span};
use crate::choice::{Extent, Tape, Token};

/// A string longer than this is spelled in blocks, to bound memory. They get finer as it shrinks.
const SPELLED: usize = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    /// The symbols of a text or of bytes follow their token as cells of their own.
    Token(Token),
    Char {
        character: char,
        alphabet: u32,
    },
    Byte(u8),
    /// `symbols` symbols: those at `value`, or the simplest if that is `None`.
    Block {
        value: Option<Extent>,
        symbols: u32,
    },
}

pub struct Draft {
    pub source: Arc<Tape>,
    pub cells: Vec<Cell>,
    /// Both in the order in which they begin.
    pub lists: Vec<List>,
    pub spans: Vec<Span>,
    /// The cells that hold a value with a choice to it, and those of them that are not at their simplest.
    pub values: Vec<usize>,
    pub busy: Vec<usize>,
    /// For each cell, whether it decides what is drawn later: a branch, a rule or a length.
    pub(super) shapes: Vec<bool>,
    /// For each cell, how many elements and branches hold it.
    pub(super) levels: Vec<u32>,
    pub(super) groups: OnceLock<Groups>,
}

impl Draft {
    pub fn new(source: Arc<Tape>) -> Self {
        let cells = spell(&source);
        let (shapes, levels) = (vec![false; cells.len()], Vec::new());
        let (lists, spans, values, busy) = Default::default();
        let mut draft = Draft { source, cells, lists, spans, values, busy, shapes, levels, groups: OnceLock::new() };
        draft.values = (0..draft.cells.len()).filter(|&at| draft.family(at).is_some()).collect();
        draft.busy = draft.values.iter().copied().filter(|&at| !draft.is_simplest(at)).collect();
        draft.find_structure();
        draft.find_lengths();
        draft.find_levels();
        draft
    }

    pub fn token(&self, at: usize) -> Option<Token> {
        if let Some(&Cell::Token(token)) = self.cells.get(at) { Some(token) } else { None }
    }

    pub fn list_at(&self, head: usize) -> Option<&List> {
        self.lists.binary_search_by_key(&head, |list| list.head).ok().map(|index| &self.lists[index])
    }

    pub fn span_at(&self, open: usize) -> Option<&Span> {
        self.spans.binary_search_by_key(&open, |span| span.cells.start).ok().map(|index| &self.spans[index])
    }

    pub fn is_shape(&self, at: usize) -> bool {
        self.shapes[at]
    }

    pub fn is_busy(&self, at: usize) -> bool {
        self.busy.binary_search(&at).is_ok()
    }

    pub fn level(&self, at: usize) -> u32 {
        self.levels[at]
    }

    pub fn busy_in(&self, cells: Range<usize>) -> &[usize] {
        within(&self.busy, cells, |&at| at)
    }

    pub fn values_in(&self, cells: Range<usize>) -> &[usize] {
        within(&self.values, cells, |&at| at)
    }

    pub fn lists_in(&self, cells: Range<usize>) -> &[List] {
        within(&self.lists, cells, |list| list.head)
    }

    pub fn spans_in(&self, cells: Range<usize>) -> &[Span] {
        within(&self.spans, cells, |span| span.cells.start)
    }

    /// The cells after `at`.
    pub fn after(&self, at: usize) -> Range<usize> {
        at + 1..self.cells.len()
    }

    /// Whether nothing in these cells could be simpler by itself.
    pub fn is_plain(&self, cells: Range<usize>) -> bool {
        self.busy_in(cells.clone()).is_empty() && self.lists_in(cells).iter().all(|list| list.spare() == 0)
    }

    /// Whether two stretches hold the same choices.
    pub fn are_alike(&self, one: Range<usize>, other: Range<usize>) -> bool {
        let is_same = |pair: (&Cell, &Cell)| match pair {
            (Cell::Token(a @ Token::Big { .. }), Cell::Token(b)) => self.source.payload(a) == self.source.payload(b),
            (Cell::Token(a), Cell::Token(b)) => (a.signature().0, a.bits()) == (b.signature().0, b.bits()),
            (a, b) => a == b,
        };
        one.len() == other.len() && self.cells[one].iter().zip(&self.cells[other]).all(is_same)
    }

    fn is_simplest(&self, at: usize) -> bool {
        match self.cells[at] {
            Cell::Token(token) => self.source.is_simplest(&token),
            Cell::Char { character, alphabet } => self.source.alphabets[alphabet as usize].nth(0) == character,
            Cell::Byte(byte) => byte == 0,
            Cell::Block { value, .. } => value.is_none(),
        }
    }
}

/// Those of the sorted `items` that begin among `cells`.
fn within<T>(items: &[T], cells: Range<usize>, start: impl Fn(&T) -> usize) -> &[T] {
    let from = &items[items.partition_point(|item| start(item) < cells.start)..];
    &from[..from.partition_point(|item| start(item) < cells.end)]
}

fn spell(tape: &Tape) -> Vec<Cell> {
    let block = tape.data.len().div_ceil(SPELLED);
    let mut cells = Vec::with_capacity(tape.tokens.len() + tape.data.len().min(SPELLED));
    for &token in &tape.tokens {
        cells.push(Cell::Token(token));
        match token {
            Token::Bytes { value, .. } | Token::Text { value, .. } if block > 1 && value.len > 64 => {
                spell_in_blocks(tape, token, 4 * block, &mut cells);
            }
            Token::Bytes { value, .. } => cells.extend(tape.bytes(value).iter().map(|&byte| Cell::Byte(byte))),
            Token::Text { value, alphabet, .. } => {
                cells.extend(tape.text(value).chars().map(|character| Cell::Char { character, alphabet }))
            }
            _ => {}
        }
    }
    cells
}

/// If few blocks hold anything but the simplest symbol, those few are spelled out.
fn spell_in_blocks(tape: &Tape, token: Token, block: usize, cells: &mut Vec<Cell>) {
    let alphabet = if let Token::Text { alphabet, .. } = token { Some(alphabet) } else { None };
    let simplest = alphabet.map_or("\0".into(), |alphabet| tape.alphabets[alphabet as usize].nth(0).to_string());
    let (mut rest, mut blocks) = (token.extent().range(), Vec::new());
    while !rest.is_empty() {
        let is_boundary = |&end: &usize| alphabet.is_none() || tape.data[end] & 0xc0 != 0x80;
        let end = (rest.start + block..rest.end).find(is_boundary).unwrap_or(rest.end);
        let value = Extent { start: rest.start as u32, len: (end - rest.start) as u32 };
        blocks.push((value, tape.bytes(value).chunks(simplest.len()).all(|symbol| symbol == simplest.as_bytes())));
        rest.start = end;
    }
    let few_are_busy = blocks.iter().filter(|(_, is_blank)| !is_blank).count() <= 16;
    for (value, is_blank) in blocks {
        match alphabet {
            _ if is_blank || !few_are_busy => {
                let symbols = if alphabet.is_some() { tape.text(value).chars().count() as u32 } else { value.len };
                cells.push(Cell::Block { value: (!is_blank).then_some(value), symbols });
            }
            Some(alphabet) => {
                cells.extend(tape.text(value).chars().map(|character| Cell::Char { character, alphabet }))
            }
            None => cells.extend(tape.bytes(value).iter().map(|&byte| Cell::Byte(byte))),
        }
    }
}
