//! Random values within constraints. `docs/distributions.md` says what each draw favours.

mod big;
mod calendar;
mod characters;
mod float;
mod integer;
mod landmarks;
mod rules;
mod sequence;
mod size;
mod temperament;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

pub use calendar::{date_of, day_of};
pub use rules::Rules;
pub use temperament::{Repeats, Temperament, TemperamentId};

use crate::choice::{Extent, mix};

/// A seeded generator, with the few shapes of number that sampling needs.
#[derive(Clone)]
pub struct Random(SplitMix64);

impl Random {
    #[inline]
    pub fn new(seed: u64) -> Self {
        // Mixed first, or nearby seeds could give the same words a few places apart.
        Random(SplitMix64::seed_from_u64(mix(0, seed)))
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform below `count`, with a bias too small to see. Gives 0 if `count` is 0.
    #[inline]
    pub fn below(&mut self, count: u64) -> u64 {
        scale(self.word(), count)
    }

    #[inline]
    pub fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }

    #[inline]
    pub fn one_in(&mut self, count: u64) -> bool {
        self.below(count) == 0
    }

    #[inline]
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.index(items.len())]
    }

    #[inline]
    pub fn fill(&mut self, bytes: &mut [u8]) {
        // Two words of the generator seed 256 bytes, at one wide multiplication for each eight.
        let (blocks, bytes) = bytes.as_chunks_mut::<256>();
        for block in blocks {
            let (mut state, step) = (self.word(), self.word() | 1);
            for word in block.as_chunks_mut().0 {
                state = state.wrapping_add(step);
                let product = u128::from(state) * u128::from(state ^ 0xe703_7ed1_a0b4_28db);
                *word = (product as u64 ^ (product >> 64) as u64).to_le_bytes();
            }
        }
        let (words, rest) = bytes.as_chunks_mut();
        words.iter_mut().for_each(|word| *word = self.word().to_le_bytes());
        rest.copy_from_slice(&self.word().to_le_bytes()[..rest.len()]);
    }
}

/// Maps a word, read as a fraction of one, to a number below `count`.
#[inline]
fn scale(fraction: u64, count: u64) -> u64 {
    ((u128::from(fraction) * u128::from(count)) >> 64) as u64
}

/// Maps a word to a float in [0, 1).
#[inline]
fn unit_interval(word: u64) -> f64 {
    (word >> 11) as i64 as f64 / (1u64 << 53) as f64
}

/// The last few values of one kind, for later draws to echo.
#[derive(Clone, Default)]
struct Recent<T> {
    values: [T; 8],
    count: usize,
}

impl<T: Copy> Recent<T> {
    #[inline]
    fn note(&mut self, value: T) -> T {
        self.values[self.count % 8] = value;
        self.count += 1;
        value
    }

    #[inline]
    fn last(&self) -> Option<T> {
        Some(self.values[self.count.checked_sub(1)? % 8])
    }

    #[inline]
    fn any(&self, bits: u64) -> Option<T> {
        (self.count > 0).then(|| self.values[scale(bits, self.count.min(8) as u64) as usize % 8])
    }
}

/// The source of one stream's random values: a generator, the case's temperament, and a short memory.
pub struct Sampler {
    pub random: Random,
    pub temperament: Temperament,
    /// About how many times the draw at hand is repeated by the collections around it.
    pub crowd: u32,
    integers: Recent<i128>,
    floats: Recent<f64>,
    texts: Recent<Extent>,
    byte_strings: Recent<Extent>,
    last_size: Option<u32>,
    huge_sizes: u8,
    symbols: Vec<char>,
}

impl Sampler {
    pub fn new(seed: u64, temperament: TemperamentId) -> Self {
        Sampler {
            random: Random::new(seed),
            temperament: Temperament::new(temperament),
            crowd: 1,
            integers: Recent::default(),
            floats: Recent::default(),
            texts: Recent::default(),
            byte_strings: Recent::default(),
            last_size: None,
            huge_sizes: 0,
            symbols: Vec::new(),
        }
    }

    /// Starts afresh, keeping the buffers.
    #[inline]
    pub fn reset(&mut self, seed: u64, temperament: TemperamentId) {
        (self.random, self.temperament) = (Random::new(seed), Temperament::new(temperament));
        (self.crowd, self.last_size, self.huge_sizes) = (1, None, 0);
        (self.integers.count, self.floats.count, self.texts.count, self.byte_strings.count) = (0, 0, 0, 0);
    }

    /// The last value led only to cases that were tried, so the next one takes its place.
    pub fn move_on(&mut self) {
        self.temperament.leave_the_corners();
        self.integers.count = self.integers.count.saturating_sub(1);
        self.floats.count = self.floats.count.saturating_sub(1);
    }

    /// True with probability `p`. A case may lean one way, but it picks the way with that same probability.
    #[inline]
    pub fn boolean(&mut self, p: f64) -> bool {
        unit_interval(self.leaning_word()) < p
    }

    /// One of a few options, such as a branch.
    #[inline]
    pub fn option(&mut self, count: u64) -> u64 {
        scale(self.leaning_word(), count)
    }

    /// The move for a case's number `ordinal`. After the first few, a move is kept for a burst of draws, which gives
    /// the same shares and lets the processor predict it.
    #[inline(always)]
    fn next_move(&self, ordinal: usize, word: u64) -> temperament::Move {
        let burst = || {
            (self.temperament.salt ^ (ordinal / 8).min(3 + ordinal / 32) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
                >> 60
        };
        self.temperament.moves[if ordinal < 4 { word } else { burst() } as usize % 16]
    }

    /// A random word, or the case's favourite one as often as the case leans.
    #[inline]
    fn leaning_word(&mut self) -> u64 {
        let word = self.random.word();
        std::hint::select_unpredictable((word as u8) < self.temperament.lean, self.temperament.favourite, word)
    }
}
