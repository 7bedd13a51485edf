//! A backtracking matcher with Python's meaning. It keeps its own stack, and gives up on a string that takes too long.

use std::sync::Arc;

use super::set::is_word;
use super::syntax::{Anchor, Flags, Node};
use crate::choice::{Alphabet, Sizes};

const UNSET: usize = usize::MAX;

#[derive(Debug)]
enum Op {
    Char(char),
    Set(Arc<Alphabet>),
    Anchor(Anchor),
    /// Go on, and come back to `otherwise` on failure.
    Try {
        otherwise: usize,
    },
    Jump(usize),
    /// A group has three registers: where it last began, and the start and end of what it last captured.
    Begin(usize),
    Capture(usize),
    Backreference(usize, Flags),
    IfCaptured {
        group: usize,
        otherwise: usize,
    },
    /// A loop has two registers: its count, and where its last optional turn began.
    Reset(usize),
    Loop {
        register: usize,
        sizes: Sizes,
        lazy: bool,
        exit: usize,
    },
    Turn {
        register: usize,
        min: u32,
    },
    /// These match the ops up to their own `Accept` without coming back into them.
    Atomic {
        next: usize,
    },
    Look {
        behind: Option<u64>,
        negated: bool,
        next: usize,
    },
    Accept,
}

#[derive(Debug)]
pub struct Matcher {
    ops: Vec<Op>,
    registers: usize,
}

impl Matcher {
    pub fn new(node: &Node, groups: usize) -> Self {
        let mut matcher = Matcher { ops: Vec::new(), registers: 3 * groups };
        matcher.compile(node);
        matcher.ops.push(Op::Accept);
        matcher
    }

    /// Whether a match begins at byte `start`, and with `whole` also ends at the end.
    pub fn matches(&self, text: &str, start: usize, whole: bool) -> bool {
        let fuel = (10_000 + 100 * (text.len() + self.ops.len())).min(5_000_000);
        let mut attempt =
            Attempt { ops: &self.ops, text, registers: vec![UNSET; self.registers], trail: Vec::new(), fuel };
        attempt.run(0, start, whole).is_some() && attempt.fuel > 0
    }

    /// Compiles `body` after an op that needs to know where the body ends.
    fn around(&mut self, body: impl FnOnce(&mut Self), op: impl FnOnce(usize) -> Op) {
        let at = self.ops.len();
        self.ops.push(Op::Accept);
        body(self);
        self.ops[at] = op(self.ops.len());
    }

    fn compile_then(&mut self, node: &Node, op: Op) {
        self.compile(node);
        self.ops.push(op);
    }

    fn compile(&mut self, node: &Node) {
        match *node {
            Node::Char(character) => self.ops.push(Op::Char(character)),
            Node::Set(ref set) => self.ops.push(Op::Set(Arc::clone(&set.matches))),
            Node::Anchor(anchor) => self.ops.push(Op::Anchor(anchor)),
            Node::Backreference { group, flags } => self.ops.push(Op::Backreference(3 * group, flags)),
            Node::Sequence(ref nodes) => nodes.iter().for_each(|node| self.compile(node)),
            Node::Either(ref options) => {
                let mut jumps = Vec::new();
                for option in &options[..options.len() - 1] {
                    self.around(|this| this.compile_then(option, Op::Accept), |otherwise| Op::Try { otherwise });
                    jumps.push(self.ops.len() - 1);
                }
                self.compile(&options[options.len() - 1]);
                jumps.into_iter().for_each(|jump| self.ops[jump] = Op::Jump(self.ops.len()));
            }
            Node::Repeat { ref node, sizes, lazy } => {
                let (register, head) = (self.registers, self.ops.len() + 1);
                self.registers += 2;
                self.ops.push(Op::Reset(register));
                let turn = |this: &mut Self| {
                    this.ops.push(Op::Turn { register, min: sizes.min });
                    this.compile_then(node, Op::Jump(head));
                };
                self.around(turn, |exit| Op::Loop { register, sizes, lazy, exit });
            }
            Node::Group { index, ref node } => {
                self.ops.push(Op::Begin(3 * index));
                self.compile_then(node, Op::Capture(3 * index));
            }
            Node::Atomic(ref node) => {
                self.around(|this| this.compile_then(node, Op::Accept), |next| Op::Atomic { next })
            }
            Node::Look { ref node, behind, negated } => {
                self.around(|this| this.compile_then(node, Op::Accept), |next| Op::Look { behind, negated, next });
            }
            Node::Conditional { group, ref yes, ref no } => {
                self.around(
                    |this| this.compile_then(yes, Op::Accept),
                    |otherwise| Op::IfCaptured { group: 3 * group, otherwise },
                );
                self.ops.pop();
                self.around(|this| this.compile(no), Op::Jump);
            }
        }
    }
}

/// What to do on the way back.
enum Undo {
    Resume { op: usize, at: usize },
    Restore { register: usize, value: usize },
}

struct Attempt<'a> {
    ops: &'a [Op],
    text: &'a str,
    registers: Vec<usize>,
    trail: Vec<Undo>,
    fuel: usize,
}

impl Attempt<'_> {
    fn set(&mut self, register: usize, value: usize) {
        self.trail.push(Undo::Restore { register, value: std::mem::replace(&mut self.registers[register], value) });
    }

    /// Where the first match from `op` to an `Accept` ends. Its captures stay, and its alternatives are dropped.
    fn run(&mut self, mut op: usize, mut at: usize, whole: bool) -> Option<usize> {
        let base = self.trail.len();
        loop {
            self.fuel = self.fuel.checked_sub(1)?;
            if matches!(self.ops[op], Op::Accept) && (!whole || at == self.text.len()) {
                self.trail.extract_if(base.., |undo| matches!(undo, Undo::Resume { .. })).for_each(drop);
                return Some(at);
            }
            (op, at) = self.step(op, at).or_else(|| self.back_up(base))?;
        }
    }

    fn back_up(&mut self, base: usize) -> Option<(usize, usize)> {
        while self.trail.len() > base {
            match self.trail.pop()? {
                Undo::Resume { op, at } => return Some((op, at)),
                Undo::Restore { register, value } => self.registers[register] = value,
            }
        }
        None
    }

    /// The next op and position, if this op succeeds.
    fn step(&mut self, op: usize, at: usize) -> Option<(usize, usize)> {
        let next_char = self.text[at..].chars().next();
        let past = |character: char| (op + 1, at + character.len_utf8());
        match self.ops[op] {
            Op::Char(wanted) => return next_char.filter(|&next| next == wanted).map(past),
            Op::Set(ref set) => return next_char.filter(|&next| set.contains(next)).map(past),
            Op::Anchor(anchor) => holds(anchor, self.text, at).then_some(())?,
            Op::Try { otherwise } => self.trail.push(Undo::Resume { op: otherwise, at }),
            Op::Jump(to) => return Some((to, at)),
            Op::Begin(group) => self.set(group, at),
            Op::Capture(group) => {
                self.set(group + 1, self.registers[group]);
                self.set(group + 2, at);
            }
            Op::Backreference(group, flags) => return self.after_copy(group, flags, at).map(|end| (op + 1, end)),
            Op::IfCaptured { group, otherwise } if self.registers[group + 2] == UNSET => return Some((otherwise, at)),
            Op::IfCaptured { .. } => {}
            Op::Reset(register) => {
                self.set(register, 0);
                self.set(register + 1, UNSET);
            }
            Op::Loop { register, sizes, .. } if self.registers[register] < sizes.min as usize => {}
            Op::Loop { register, sizes, lazy, exit } => {
                if self.registers[register] >= sizes.max as usize || self.registers[register + 1] == at {
                    return Some((exit, at));
                }
                let (first, second) = if lazy { (exit, op + 1) } else { (op + 1, exit) };
                self.trail.push(Undo::Resume { op: second, at });
                return Some((first, at));
            }
            Op::Turn { register, min } => {
                if self.registers[register] >= min as usize {
                    self.set(register + 1, at);
                }
                self.set(register, self.registers[register] + 1);
            }
            Op::Atomic { next } => return self.run(op + 1, at, false).map(|end| (next, end)),
            Op::Look { behind, negated, next } => {
                let back = behind.and_then(|width| usize::try_from(width).ok()?.checked_sub(1));
                self.fuel = self.fuel.saturating_sub(back.unwrap_or(0).min(at));
                let start =
                    back.map_or(Some(at), |back| self.text[..at].char_indices().nth_back(back).map(|(start, _)| start));
                let found = start.and_then(|start| self.run(op + 1, start, false)).is_some();
                return (found != negated).then_some((next, at));
            }
            Op::Accept => return None,
        }
        Some((op + 1, at))
    }

    fn after_copy(&mut self, group: usize, flags: Flags, at: usize) -> Option<usize> {
        let fold = |character: char| match flags {
            _ if !flags.contains(Flags::IGNORE_CASE) => character,
            _ if flags.contains(Flags::ASCII) => character.to_ascii_lowercase(),
            _ => character.to_lowercase().next().unwrap_or(character),
        };
        let (captured, mut rest) =
            (self.text.get(self.registers[group + 1]..self.registers[group + 2])?, self.text[at..].chars());
        self.fuel = self.fuel.saturating_sub(captured.len() / 8);
        captured
            .chars()
            .all(|wanted| rest.next().map(fold) == Some(fold(wanted)))
            .then(|| self.text.len() - rest.as_str().len())
    }
}

fn holds(anchor: Anchor, text: &str, at: usize) -> bool {
    let (before, after) = text.split_at(at);
    match anchor {
        Anchor::Start => before.is_empty(),
        Anchor::LineStart => before.is_empty() || before.ends_with('\n'),
        Anchor::End => after.is_empty() || after == "\n",
        Anchor::LineEnd => after.is_empty() || after.starts_with('\n'),
        Anchor::VeryEnd => after.is_empty(),
        // In Python 3.11 neither `\b` nor `\B` matches an empty string.
        Anchor::WordBoundary { present, ascii } => {
            let is_word = |character| is_word(character, ascii);
            !text.is_empty() && (before.ends_with(is_word) != after.starts_with(is_word)) == present
        }
    }
}
