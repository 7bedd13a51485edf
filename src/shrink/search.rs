//! Adaptive searches: which of many parts are needed, and how low a number can go.
//!
//! A search is a value that guesses and learns. The gate is handed the guesses that it would make if each of them
//! failed, so several can run at once and the result is still that of running them one by one.

use std::iter;
use std::ops::Range;

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::gate::{Candidates, Shrinker, Stop};
use crate::edit::{Draft, Edit};

pub trait Search: Clone + Send {
    fn is_over(&self) -> bool;
    fn learn(&mut self, succeeded: bool);
}

/// The edit for a search's guess, or `None` if the guess is known to fail.
pub type Guess<'a, S> = &'a (dyn Fn(&S) -> Option<Edit> + Sync);

fn guesses_while_failing<'a, S: Search + 'a>(search: S, guess: Guess<'a, S>) -> Candidates<'a, S> {
    let states = iter::successors(Some(search), |search| {
        let mut next = (!search.is_over()).then(|| search.clone())?;
        next.learn(false);
        Some(next)
    });
    Box::new(
        states.take_while(|search| !search.is_over()).filter_map(|search| guess(&search).map(|edit| (search, edit))),
    )
}

impl Shrinker<'_> {
    /// Runs a search to its end. Every guess is an edit of the same draft.
    pub(super) async fn search<S: Search>(
        &mut self,
        draft: &Draft,
        mut search: S,
        guess: Guess<'_, S>,
    ) -> Result<(), Stop> {
        while let Some(successful) = self.first_success(draft, guesses_while_failing(search, guess)).await? {
            search = successful;
            search.learn(true);
        }
        Ok(())
    }
}

/// Finds which of a row of parts can go, from the last to the first, by testing them in groups.
///
/// It takes about `log(parts / needed)` guesses for each part that is needed.
#[derive(Clone)]
pub struct Sieve {
    gone: Vec<Range<usize>>,
    parts: usize,
    /// The parts from here on are decided.
    undecided: usize,
    /// Some part from here to `undecided` is needed.
    suspects_from: Option<usize>,
    stride: usize,
    needed: usize,
    last_needed: usize,
    /// Few failures need more than a few parts, so after each of the first it is worth trying all the rest.
    tries_the_rest: bool,
}

impl Sieve {
    /// `mostly_needed` starts with single parts.
    pub fn new(parts: usize, mostly_needed: bool) -> Self {
        let (stride, needed) = if mostly_needed { (1, 4) } else { (parts, 0) };
        Sieve {
            gone: Vec::new(),
            parts,
            undecided: parts,
            suspects_from: None,
            stride,
            needed,
            last_needed: parts,
            tries_the_rest: false,
        }
    }

    /// The parts that are on trial.
    pub fn trial(&self) -> Range<usize> {
        let start = match self.suspects_from {
            _ if self.tries_the_rest => 0,
            Some(first) => (first + self.undecided) / 2,
            None => self.undecided.saturating_sub(self.stride),
        };
        start..self.undecided
    }

    /// Those and the parts that are already gone, in order.
    pub fn guess(&self) -> impl Iterator<Item = usize> {
        iter::once(self.trial()).chain(self.gone.iter().rev().cloned()).flatten()
    }

    /// Whether the part just after the trial was kept.
    pub fn borders_needed_part(&self) -> bool {
        self.last_needed == self.undecided && self.undecided < self.parts
    }
}

impl Search for Sieve {
    fn is_over(&self) -> bool {
        self.undecided == 0
    }

    fn learn(&mut self, succeeded: bool) {
        let trial = self.trial();
        if succeeded {
            (self.undecided, self.stride) = (trial.start, self.stride.saturating_mul(2));
            self.gone.push(trial);
        } else if !self.tries_the_rest {
            self.suspects_from = Some(trial.start);
        }
        self.tries_the_rest = false;
        if self.suspects_from.take_if(|first| *first + 1 == self.undecided).is_some() {
            let is_adjacent = self.last_needed == self.undecided;
            (self.undecided, self.needed) = (self.undecided - 1, self.needed + 1);
            let spacing = (self.parts - self.undecided) / self.needed;
            self.stride = if is_adjacent { 1 } else { spacing.min(self.undecided / 2).max(1) };
            (self.last_needed, self.tries_the_rest) = (self.undecided, self.needed <= 3 && self.undecided > 2);
        }
    }
}

/// Finds the least number that still fails: by its magnitude, then among round numbers, then by bisection.
#[derive(Clone)]
pub struct Descent {
    floor: BigInt,
    /// The answer is above `passes`, and at most `fails`.
    passes: BigInt,
    fails: BigInt,
    guesses: u32,
    /// Whether the answer is known to be in the upper half, and so may be just below the start.
    is_high: bool,
    /// A bisection takes this share of what is left. Guesses that run at once tell more if each is likelier to fail.
    share: usize,
}

impl Descent {
    pub fn new(floor: BigInt, start: BigInt, window: usize) -> Self {
        Descent { passes: &floor - 1, floor, fails: start, guesses: 0, is_high: false, share: (window / 2).max(2) }
    }

    pub fn guess(&self) -> BigInt {
        let (low, high) = (&self.passes - &self.floor, &self.fails - &self.floor);
        let guess = match self.guesses {
            0 | 1 => &self.passes + 1,
            2 => &self.floor + high / 2,
            3 if self.is_high && &high - &low > 64.into() => &self.fails - 8,
            _ if high.bits() > 2 * low.bits() + 1 => &self.floor + (&low * &low).max(&low + 1),
            _ if high.bits() > low.bits() + 1 => &self.floor + (BigInt::one() << ((low.bits() + high.bits() - 1) / 2)),
            _ => self.round_guess().unwrap_or_else(|| &self.passes + (&self.fails - &self.passes) / self.share),
        };
        guess.clamp(&self.passes + 1, &self.fails - 1)
    }

    /// People write limits such as 500 and 4096, with either kind of comparison.
    fn round_guess(&self) -> Option<BigInt> {
        let (passes, fails) = (u64::try_from(&self.passes).ok()?, u64::try_from(&self.fails).ok()?);
        let unit = 10u64.pow(passes.checked_ilog10().filter(|_| fails - passes > 8)?);
        let middle = (passes.midpoint(fails).checked_add(unit / 2)? / unit) * unit;
        let is_round = |number: u64| number.is_multiple_of(unit) || number.is_power_of_two();
        let inside =
            [middle, fails.checked_next_power_of_two()? / 2].into_iter().find(|&round| passes < round && round < fails);
        inside.or(is_round(fails).then(|| fails - 1)).or(is_round(passes).then(|| passes + 1)).map(BigInt::from)
    }
}

impl Search for Descent {
    fn is_over(&self) -> bool {
        (&self.fails - &self.passes - 1u8).is_zero()
    }

    fn learn(&mut self, succeeded: bool) {
        let guess = self.guess();
        *if succeeded { &mut self.fails } else { &mut self.passes } = guess;
        self.is_high = self.guesses == 2 && !succeeded;
        self.guesses += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn descend(start: u64, least: u64) -> (BigInt, u32) {
        let mut descent = Descent::new(0.into(), start.into(), 1);
        while !descent.is_over() {
            descent.learn(descent.guess() >= least.into());
        }
        (descent.fails, descent.guesses)
    }

    #[test]
    fn a_descent_finds_any_threshold_in_about_as_many_guesses_as_it_has_bits() {
        for least in (0..300).chain([1000, 1001, 65_536, 123_456_789, u64::MAX - 3]) {
            let (found, guesses) = descend(u64::MAX, least);
            assert_eq!(found, least.into());
            assert!(guesses <= 18 + least.max(1).ilog2(), "{guesses} guesses for {least}");
        }
    }

    #[test]
    fn a_sieve_finds_two_needles_in_logarithmic_guesses() {
        let (needles, mut sieve, mut guesses) = ([31_337, 77_777], Sieve::new(100_000, false), 0);
        while !sieve.is_over() {
            sieve.learn(!needles.iter().any(|needle| sieve.trial().contains(needle)));
            guesses += 1;
        }
        assert_eq!(sieve.guess().count(), 100_000 - 2);
        assert!(guesses <= 40, "{guesses}");
    }
}
