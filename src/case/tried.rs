//! The cases that a run has tried, as a tree of their choices. It keeps small spaces from repeating, and knows
//! when one is exhausted. A node is known by the fingerprint of the choices that lead to it.

use rustc_hash::FxHashMap;

use crate::choice::{Tape, Token, Unit};

/// The most nodes, which bounds the memory of a run.
const CAPACITY: usize = 200_000;
/// Up to this many nodes the tree also takes cases from spaces that look too large to exhaust.
const GENEROUS: usize = 600;

#[derive(Clone, Copy)]
struct Node {
    /// The kind and domain of the draw that follows. A case that ends here has none.
    kind: u8,
    domain_size: u32,
    spent_children: u32,
}

impl Node {
    const END: Node = Node { kind: 0, domain_size: 0, spent_children: 0 };

    fn is_spent(self) -> bool {
        self.spent_children >= self.domain_size
    }
}

pub enum Visit {
    New,
    Begun,
    /// Every case that goes this way was tried.
    Spent,
}

/// The same choices were followed by another kind of draw than before.
pub struct Divergence {
    pub after_choices: usize,
    pub now: Token,
}

#[derive(Clone, Default)]
pub struct Tried {
    nodes: FxHashMap<u64, Node>,
    /// Set if the body contradicted itself in a small way, so that the counts prove nothing.
    is_unsound: bool,
    /// Set once the tree is past its generous size while the first draw alone has too many values to cover.
    is_hopeless: bool,
    path: Vec<u64>,
}

impl Tried {
    #[inline]
    pub fn visit(&self, node: u64) -> Visit {
        match self.nodes.get(&node) {
            None => Visit::New,
            Some(node) if node.is_spent() => Visit::Spent,
            Some(_) => Visit::Begun,
        }
    }

    /// Whether a new case should look at the tree.
    #[inline]
    pub fn can_guide(&self) -> bool {
        !self.nodes.is_empty() && !self.is_unsound && !self.is_hopeless
    }

    #[inline]
    pub fn is_exhausted(&self) -> bool {
        self.can_guide() && matches!(self.visit(0), Visit::Spent)
    }

    /// Whether a run of `budget` cases is likely enough to meet this one again.
    #[inline]
    pub fn wants(&self, tape: &Tape, budget: u64) -> bool {
        let is_generous = self.nodes.len() < GENEROUS;
        if self.is_unsound || self.is_hopeless || self.nodes.len() + tape.choices > CAPACITY || tape.choices > 1024 {
            return false;
        }
        let (small_space, mut space) = (budget.saturating_mul(16).min(CAPACITY as u64), 1u64);
        (is_generous && tape.choices <= 3 && tape.data.len() <= 2)
            || tape.iter_choices().all(|token| {
                let size = tape.domain_size(token);
                space = space.saturating_mul(size);
                // A machine with one rule would be covered once for each length, where most cases must take every step.
                let is_only_rule = matches!(token, Token::Integer { max: 0, unit: Unit::Rule, .. });
                !is_only_rule
                    && (space <= small_space || (self.nodes.len() < GENEROUS / 3 && tape.choices <= 64 && size <= 3))
            })
    }

    pub fn record(&mut self, tape: &Tape) -> Result<(), Divergence> {
        self.path.clear();
        self.is_hopeless = self.nodes.len() + 4 >= GENEROUS && self.nodes[&0].domain_size as usize > CAPACITY;
        let (mut at, mut has_clones) = (0, false);
        for (after_choices, token) in tape.iter_choices().enumerate() {
            let domain_size = u32::try_from(tape.domain_size(token)).unwrap_or(u32::MAX);
            let expected = Node { kind: token.signature().0, domain_size, spent_children: 0 };
            let known = *self.nodes.entry(at).or_insert(expected);
            if (known.kind, known.domain_size) != (expected.kind, domain_size) {
                self.is_unsound = true;
                // A clone's draws are not on the tape in the order in which they were made.
                let diverged = known.kind != expected.kind && known.kind != Node::END.kind && !has_clones;
                return if diverged { Err(Divergence { after_choices, now: *token }) } else { Ok(()) };
            }
            has_clones |= matches!(token, Token::Fork { .. });
            self.path.push(at);
            at = tape.extend_fingerprint(at, token);
        }
        if let Some(known) = self.nodes.insert(at, Node::END) {
            self.is_unsound = known.kind != Node::END.kind;
            return Ok(());
        }
        for parent in self.path.iter().rev() {
            let parent = self.nodes.entry(*parent).and_modify(|parent| parent.spent_children += 1).or_insert(Node::END);
            if !parent.is_spent() {
                break;
            }
        }
        Ok(())
    }
}
