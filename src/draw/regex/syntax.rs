//! A parsed pattern.

use std::sync::Arc;

use crate::choice::{Alphabet, Sizes};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Flags: u8 {
        const IGNORE_CASE = 1;
        const MULTILINE = 2;
        const DOT_ALL = 4;
        const VERBOSE = 8;
        const ASCII = 16;
        const UNICODE = 32;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    LineStart,
    /// The end, or just before a final newline.
    End,
    LineEnd,
    VeryEnd,
    /// `\b`, or `\B` if not `present`.
    WordBoundary {
        present: bool,
        ascii: bool,
    },
}

/// One character out of several.
#[derive(Clone, Debug)]
pub struct Set {
    pub matches: Arc<Alphabet>,
    /// The members that the alphabet allows and that every client agrees on.
    pub draws: Arc<Alphabet>,
}

#[derive(Debug)]
pub enum Node {
    Char(char),
    Set(Set),
    Sequence(Vec<Node>),
    Either(Vec<Node>),
    Repeat {
        node: Box<Node>,
        sizes: Sizes,
        lazy: bool,
    },
    Group {
        index: usize,
        node: Box<Node>,
    },
    Atomic(Box<Node>),
    /// `behind` is the fixed width of a lookbehind.
    Look {
        node: Box<Node>,
        behind: Option<u64>,
        negated: bool,
    },
    Backreference {
        group: usize,
        flags: Flags,
    },
    Conditional {
        group: usize,
        yes: Box<Node>,
        no: Box<Node>,
    },
    Anchor(Anchor),
}

/// The fewest and the most characters that something matches.
pub type Width = (u64, u64);

impl Node {
    /// Whether a string made of this node's parts may still fail to match it.
    pub fn has_assertions(&self) -> bool {
        match self {
            Node::Char(_) | Node::Set(_) => false,
            Node::Sequence(nodes) | Node::Either(nodes) => nodes.iter().any(Node::has_assertions),
            Node::Repeat { node, .. } | Node::Group { node, .. } => node.has_assertions(),
            _ => true,
        }
    }
}
