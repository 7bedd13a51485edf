//! Learning from the cases that passed a strict assumption.

use crate::case::{Finished, Plan};
use crate::choice::{Tape, Token};
use crate::sample::{Random, TemperamentId};

const CAPACITY: usize = 16;
/// Larger cases are not worth the memory.
const LARGEST: usize = 10_000;

/// Recent valid cases, kept only while most new ones are rejected.
#[derive(Default)]
pub struct Kept {
    cases: Vec<(Option<Tape>, TemperamentId)>,
    seen: usize,
    /// Of the cases that owe nothing to these.
    fresh_valid: u64,
    fresh_rejected: u64,
}

impl Kept {
    #[inline]
    fn is_needed(&self) -> bool {
        self.fresh_rejected > 2 * self.fresh_valid + 2
    }

    /// `may_vary` is false for a case so small that its variations would repeat other cases.
    #[inline]
    pub fn note(&mut self, case: &Finished, is_valid: bool, is_fresh: bool, may_vary: bool) {
        self.fresh_valid += u64::from(is_fresh && is_valid);
        self.fresh_rejected += u64::from(is_fresh && !is_valid);
        if is_valid && self.fresh_rejected > self.fresh_valid {
            let tape =
                (may_vary && case.tape().tokens.len() + case.tape().data.len() <= LARGEST).then(|| case.tape().clone());
            let place = self.seen % CAPACITY;
            self.cases.splice(place..self.cases.len().min(place + 1), [(tape, case.temperament())]);
            self.seen += 1;
        }
    }

    /// Makes a plan resemble a valid case, most of the time that this is needed, and says whether it did.
    #[inline]
    pub fn inspire(&self, plan: &mut Plan) -> bool {
        if !self.is_needed() || self.cases.is_empty() {
            return false;
        }
        let mut random = Random::new(!plan.seed);
        let (tape, temperament) = &self.cases[random.index(self.cases.len())];
        match (random.below(8), tape) {
            (0 | 1, _) => return false,
            (2..4, _) | (_, None) => plan.temperament = *temperament,
            (kind, Some(tape)) => {
                // New values come half in the old case's manner, and half in a new one that may reach edges.
                plan.temperament = if kind < 6 { *temperament } else { plan.temperament };
                (plan.script, plan.tried) = (Some(varied(tape, &mut random).into()), None);
            }
        }
        true
    }
}

/// A script that draws some values anew, and nudges others.
fn varied(tape: &Tape, random: &mut Random) -> Tape {
    let mut script = tape.clone();
    let values: Vec<usize> = (0..tape.tokens.len()).filter(|&at| tape.tokens[at].is_value()).collect();
    for _ in 0..(1 + random.index(values.len() / 3 + 1)).min(values.len()) {
        let token = &mut script.tokens[random.pick(&values)];
        match token {
            Token::Integer { value, min, max, .. } if random.one_in(3) && max.abs_diff(*min) > 64 => {
                let nudge = 1 + random.below(16) as i64;
                *value = if *value > *max - 16 || (*value > *min + 16 && random.one_in(2)) {
                    *value - nudge
                } else {
                    *value + nudge
                };
            }
            _ => *token = Token::Hole,
        }
    }
    script
}
