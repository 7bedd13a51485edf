//! Which rules of a machine a case enables, and how often it picks each.
//!
//! With every rule equally likely, those that undo one another keep a system near its first state. Leaving some
//! out, or favouring one, is what fills a buffer or drains a queue.

use std::hint::select_unpredictable;

use super::{Sampler, scale};
use crate::choice::mix;

/// One case's habits in choosing among a machine's rules.
#[derive(Clone, Copy)]
pub struct Rules {
    pub count: u32,
    /// Always enabled.
    favourite: u32,
    /// The rule that a habit repeats: the last one or, where two take turns, the one before.
    last: u32,
    before: Option<u32>,
    /// Decides, with `enabled`, which others are.
    salt: u32,
    /// Each in 256: the share of rules that is enabled, and how often a pick is the favourite or the last one.
    enabled: u8,
    favours: u8,
    persists: u8,
    /// If not 0, another rule becomes the favourite after this many steps: a system is filled, and then drained.
    phase: u8,
    steps: u8,
}

impl Sampler {
    pub fn rules(&mut self, count: u32) -> Rules {
        const HABITS: [(u8, u8, u8); 12] = [
            (255, 0, 230),
            (255, 0, 230),
            (255, 0, 0),
            (255, 0, 0),
            (192, 0, 0),
            (128, 0, 0),
            (224, 100, 0),
            (128, 160, 0),
            (48, 64, 0),
            (224, 0, 200),
            (128, 220, 0),
            (0, 255, 0),
        ];
        let (enabled, favours, persists) = self.random.pick(&HABITS);
        let favourite = self.random.below(count.into()) as u32;
        let phase = if favours > 200 { 3 + self.random.below(22) as u8 } else { 0 };
        Rules {
            count,
            favourite,
            last: favourite,
            before: (persists > 200).then(|| self.random.below(count.into()) as u32),
            salt: self.random.word() as u32,
            enabled,
            favours,
            persists,
            phase,
            steps: 0,
        }
    }

    #[inline]
    pub fn rule(&mut self, rules: &Rules) -> u32 {
        let word = self.random.word();
        let [favour, persist, ..] = word.to_le_bytes();
        let [first, second] = [word, word << 24].map(|fraction| scale(fraction, rules.count.into()) as u32);
        let is_enabled = |rule: u32| {
            (rule == rules.favourite) | ((mix(rules.salt.into(), rule.into()) >> 56) as u8 <= rules.enabled)
        };
        // The share of a rule that is left out goes to a second try, and then to the favourite.
        let any = select_unpredictable(
            is_enabled(first),
            first,
            select_unpredictable(is_enabled(second), second, rules.favourite),
        );
        select_unpredictable(
            favour < rules.favours,
            rules.favourite,
            select_unpredictable(persist < rules.persists, rules.last, any),
        )
    }

    /// Most cases take every step that they may, since a longer run passes through the shorter ones.
    pub fn step_count(&mut self, most: u32) -> u32 {
        if self.random.one_in(8) { 1 + self.random.below(most.into()) as u32 } else { most }
    }

    /// One of a pool's `live` variables: any, the newest, or the one that the case keeps coming back to.
    #[inline]
    pub fn variable(&mut self, live: u32) -> u32 {
        if self.temperament.echoes_sequences && self.random.one_in(2) {
            live - 1
        } else {
            self.option(live.into()) as u32
        }
    }
}

impl Rules {
    pub fn note(&mut self, rule: u32) {
        self.last = self.before.as_mut().map_or(rule, |before| std::mem::replace(before, rule));
        self.steps = self.steps.wrapping_add(1);
        if self.steps == self.phase && self.phase > 0 {
            let skipped = scale(mix(self.salt.into(), rule.into()), u64::from(self.count - 1));
            self.favourite = ((u64::from(self.favourite) + 1 + skipped) % u64::from(self.count)) as u32;
            (self.steps, self.phase) = (0, self.phase.saturating_add(self.phase / 4));
        }
    }
}
