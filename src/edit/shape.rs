//! Finding a draft's lists and spans.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Cell, Draft};
use crate::choice::{Token, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum ListKind {
    Collection,
    Machine,
    Text,
    Bytes,
    /// A number, and then that many draws of one shape.
    Loop,
}

/// Anything made of elements.
#[derive(Clone, Debug)]
pub struct List {
    /// The cell that begins it. That of a loop is its count.
    pub head: usize,
    pub kind: ListKind,
    pub elements: Vec<Range<usize>>,
    /// Where another element would go.
    pub end: usize,
    pub min: usize,
    pub max: usize,
    /// Whether the body stopped within the last element, as a machine does when a step fails.
    pub is_cut_short: bool,
    /// Earlier numbers whose product seems to set its length.
    pub counters: Vec<usize>,
    /// Later numbers that seem to be positions in it.
    pub indices: Vec<usize>,
}

impl List {
    pub(super) fn new(head: usize, kind: ListKind, min: u32, max: u32) -> Self {
        let (elements, counters, indices) = Default::default();
        List {
            head,
            kind,
            elements,
            end: head + 1,
            min: min as usize,
            max: max as usize,
            is_cut_short: false,
            counters,
            indices,
        }
    }

    pub fn len(&self) -> usize {
        self.elements.len()
    }

    /// How many elements it has beyond the fewest allowed.
    pub fn spare(&self) -> usize {
        self.len().saturating_sub(self.min)
    }

    pub fn is_string(&self) -> bool {
        matches!(self.kind, ListKind::Text | ListKind::Bytes)
    }

    /// The cells of these elements.
    pub fn cells(&self, elements: Range<usize>) -> Range<usize> {
        let start = self.elements.get(elements.start).map_or(self.end, |element| element.start);
        start..if elements.is_empty() { start } else { self.elements[elements.end - 1].end }
    }
}

#[derive(Clone, Debug)]
pub struct Span {
    /// From its `Open` to its `Close`, or from a `Fork` to its `Join`.
    pub cells: Range<usize>,
    /// `None` for a clone.
    pub label: Option<u64>,
    /// Its first choice, if that seems to decide the shape of the rest.
    pub branch: Option<usize>,
}

impl Span {
    pub fn inside(&self) -> Range<usize> {
        self.cells.start + 1..self.cells.end - 1
    }
}

/// The state of one pass over the cells.
#[derive(Default)]
struct Reader {
    lists: Vec<List>,
    spans: Vec<Span>,
    open_spans: Vec<usize>,
    /// For each collection's id, its list and the depth of spans at which its elements stand.
    collections: FxHashMap<u32, (usize, usize)>,
    /// The same for the lists whose last element has not ended.
    unfinished: Vec<(usize, usize)>,
}

impl Reader {
    fn read(&mut self, cells: &[Cell], at: usize) {
        let Cell::Token(token) = cells[at] else {
            if let Some(string) = self.lists.last_mut() {
                string.elements.push(at..at + 1);
                string.end = at + 1;
            }
            return;
        };
        match token {
            Token::Text { min, max, .. } => self.lists.push(List::new(at, ListKind::Text, min, max)),
            Token::Bytes { min, max, .. } => self.lists.push(List::new(at, ListKind::Bytes, min, max)),
            Token::Collection { id, min, max, machine } => {
                self.collections.insert(id, (self.lists.len(), self.open_spans.len()));
                self.lists.push(List::new(
                    at,
                    if machine { ListKind::Machine } else { ListKind::Collection },
                    min,
                    max,
                ));
            }
            Token::More { value, collection, .. } => self.part_elements(cells, at, collection, value),
            Token::Open { .. } | Token::Fork { .. } => {
                self.open_spans.push(self.spans.len());
                let label = if let Token::Open { label } = token { Some(label) } else { None };
                self.spans.push(Span { cells: at..at + 2, label, branch: None });
            }
            Token::Close { .. } | Token::Join => {
                self.open_spans.pop().into_iter().for_each(|span| self.spans[span].cells.end = at + 1);
                self.cut_short(self.open_spans.len() + 1, at);
            }
            _ => {}
        }
    }

    fn part_elements(&mut self, cells: &[Cell], at: usize, collection: u32, goes_on: bool) {
        let Some(&(index, depth)) = self.collections.get(&collection) else { return };
        // A step's span opens before its `More`.
        let opened = cells[..at].iter().rev().take_while(|cell| matches!(cell, Cell::Token(Token::Open { .. })));
        let start = at - opened.take(self.open_spans.len().saturating_sub(depth)).count();
        if let Some(place) = self.unfinished.iter().rev().take(64).position(|&(list, _)| list == index) {
            for (list, _) in self.unfinished.split_off(self.unfinished.len() - 1 - place) {
                self.end_element(list, start, list != index);
            }
        }
        self.lists[index].end = start;
        if goes_on {
            self.lists[index].elements.push(start..at + 1);
            self.unfinished.push((index, self.open_spans.len() - (at - start)));
        }
    }

    /// Ends the elements that stand at `depth` or deeper.
    fn cut_short(&mut self, depth: usize, end: usize) {
        while let Some((list, _)) = self.unfinished.pop_if(|(_, its_depth)| *its_depth >= depth) {
            self.end_element(list, end, true);
        }
    }

    fn end_element(&mut self, list: usize, end: usize, is_cut_short: bool) {
        let list = &mut self.lists[list];
        list.elements.last_mut().into_iter().for_each(|element| element.end = end);
        (list.end, list.is_cut_short) = (end, is_cut_short);
    }
}

impl Draft {
    pub(super) fn find_structure(&mut self) {
        let mut reader = Reader::default();
        (0..self.cells.len()).for_each(|at| reader.read(&self.cells, at));
        reader.cut_short(0, self.cells.len());
        (self.lists, self.spans) = (reader.lists, reader.spans);
        for index in 0..self.spans.len() {
            self.spans[index].branch = self.branch_of(&self.spans[index]);
            self.spans[index].branch.into_iter().for_each(|at| self.shapes[at] = true);
        }
        for &at in &self.values {
            self.shapes[at] |= matches!(self.cells[at], Cell::Token(Token::Integer { unit: Unit::Rule, .. }));
        }
    }

    fn branch_of(&self, span: &Span) -> Option<usize> {
        const ONE_OF: u64 = 8;
        const OPTIONAL: u64 = 9;
        const FLAT_MAP: u64 = 11;
        const ENUM_VARIANT: u64 = 15;
        let at = span.inside().take(3).find(|&at| !matches!(self.token(at), Some(Token::Open { .. })))?;
        let token = self.token(at).filter(|token| matches!(token, Token::Boolean { .. } | Token::Integer { .. }))?;
        let (options, is_direct) = (self.source.domain_size(&token), at == span.cells.start + 1);
        let is_branch = match span.label? {
            ONE_OF | OPTIONAL => is_direct && options <= 256,
            // The other labels that the ABI names are for shapes that never vary.
            FLAT_MAP | ENUM_VARIANT | 0 | 32.. => {
                options <= 16 && span.inside().len() > 2 * (at - span.cells.start) - 1
            }
            _ => false,
        };
        is_branch.then_some(at)
    }

    pub(super) fn find_levels(&mut self) {
        let mut changes = vec![0i32; self.cells.len() + 1];
        let branches = self.spans.iter().filter(|span| span.branch.is_some()).map(Span::inside);
        for part in self.lists.iter().flat_map(|list| list.elements.iter().cloned()).chain(branches) {
            changes[part.start] += 1;
            changes[part.end] -= 1;
        }
        self.levels = changes
            .iter()
            .scan(0, |level, change| Some(*level + change).inspect(|next| *level = *next))
            .map(|level| level as u32)
            .collect();
    }

    /// The cells of the value, string, collection or span that begins at `at`.
    pub fn item_at(&self, at: usize) -> Option<Range<usize>> {
        match self.token(at)? {
            Token::Open { .. } | Token::Fork { .. } => self.span_at(at).map(|span| span.cells.clone()),
            Token::Text { .. } | Token::Bytes { .. } => self.list_at(at).map(|list| at..list.end),
            Token::Collection { .. } => {
                self.list_at(at).map(|list| at..(list.end + usize::from(!list.is_cut_short)).min(self.cells.len()))
            }
            token => token.is_value().then_some(at..at + 1),
        }
    }

    /// The items from `at` to the end of the span or element that holds it.
    pub fn items_from(&self, at: usize) -> impl Iterator<Item = Range<usize>> {
        std::iter::successors(self.item_at(at), |item| self.item_at(item.end))
    }

    /// Equal for items that were asked for in the same way.
    pub fn signature(&self, at: usize) -> (u8, u64, u64) {
        match self.token(at) {
            Some(Token::Open { label }) => (0, label, 1),
            token => token.map(|token| token.signature()).unwrap_or_default(),
        }
    }
}
