//! Taking out what a body threw away: discarded spans and rejected elements.

use rustc_hash::FxHashMap;

use crate::choice::{Tape, Token};

/// The tape without them, or `None` if it has none. A body usually does just the same with it.
pub fn without_discards(tape: &Tape) -> Option<Tape> {
    if !tape.tokens.iter().any(|token| matches!(token, Token::Close { discard: true } | Token::Reject { .. })) {
        return None;
    }
    let mut kept = Vec::new();
    // Where each open span or clone begins in `kept`. A span that a rejection cut off no longer has a beginning.
    let mut open: Vec<Option<usize>> = Vec::new();
    let (mut forks, mut last_more) = (Vec::new(), FxHashMap::default());
    for &token in &tape.tokens {
        match token {
            Token::Open { .. } => open.push(Some(kept.len())),
            Token::Fork { .. } => forks.push(kept.len()),
            Token::Join => _ = forks.pop(),
            Token::More { collection, .. } => {
                _ = last_more.insert(collection, (kept.len(), token, forks.last().copied()))
            }
            Token::Close { discard } => {
                let Some(Some(start)) = open.pop() else { continue };
                if discard {
                    kept.truncate(start);
                    continue;
                }
            }
            Token::Reject { collection } => {
                if let Some((start, more, fork)) = last_more.remove(&collection)
                    && kept.get(start) == Some(&more)
                    && fork == forks.last().copied()
                {
                    kept.truncate(start);
                    open.iter_mut()
                        .rev()
                        .take_while(|span| span.is_none_or(|span| span > start))
                        .for_each(|span| *span = None);
                }
                continue;
            }
            _ => {}
        }
        kept.push(token);
    }
    let choices = kept.iter().filter(|token| token.is_choice()).count();
    let mut tape = Tape { tokens: kept, choices, data: tape.data.clone(), alphabets: tape.alphabets.clone() };
    tape.measure_forks();
    Some(tape)
}
