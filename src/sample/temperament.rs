//! What sets one case's values apart from the next one's.
//!
//! Bugs need coincidences: two extremes, a long sorted list, a text made only of delimiters. Independent draws
//! from one distribution rarely give them, so each case draws from a distribution of its own.

use super::scale;
use crate::choice::mix;

/// After this many cases a run holds each leaning for several, which gives the same shares and lets the processor
/// predict them.
const BRISK_CASES: u64 = 160;
const HELD_CASES: u64 = 8;

/// How many cases of a run plan their corners, and how many their landmarks.
const CORNER_TURNS: usize = 24;
const LANDMARK_TURNS: u64 = 64;

/// One way to come by a number. Integers and floats each give these their own meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Uniform,
    /// Any number of digits is as likely as any other.
    Magnitude,
    /// As many digits as the other numbers of the case.
    SameMagnitude,
    Small,
    /// A bound, zero, or one either side of zero.
    Corner,
    NearBound,
    /// Where a binary or decimal format changes.
    Boundary,
    /// An earlier number, or one related to it.
    Echo,
    /// A step on from the last number.
    Onward,
}

/// The mix of moves in a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    Plain,
    Mixed,
    Corners,
    Edges,
    Small,
    OneScale,
    Echoes,
    Sorted,
}

/// How an echo relates to the earlier value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Adjacent,
    /// Negated, or as far from the other bound.
    Opposite,
    Assorted,
}

/// Cases take these in turn.
const RELATIONS: [Relation; 8] = {
    use Relation::*;
    [Equal, Assorted, Adjacent, Opposite, Equal, Assorted, Adjacent, Assorted]
};

/// The sign of every number whose bounds leave a choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Any,
    Positive,
    Negative,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Size {
    Tiny,
    Small,
    Medium,
    Large,
    Huge,
    /// The largest that is allowed, if there is such a size and it is bearable.
    Full,
}

/// What texts and byte strings are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Ordinary,
    /// Letters and digits, parted by a few delimiters.
    Words,
    /// Delimiters, and fragments of syntax.
    Syntax,
    /// A handful of symbols, so that every arrangement of them is likely.
    Palette,
    OneClass,
    Troublesome,
    Anything,
    Runs,
}

/// How the elements of a collection repeat one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeats {
    Never,
    Sometimes,
    InRuns,
    Mirrored,
}

/// The leanings of one case.
#[derive(Clone, Copy, Debug)]
pub struct Temperament {
    pub(super) numbers: Numbers,
    pub(super) moves: &'static [Move; 16],
    /// How many earlier cases of the run had the same `numbers`.
    pub(super) turn: u64,
    /// How many earlier cases could take their first numbers from the landmarks.
    landmark_turn: u64,
    /// How many of the case's first numbers the run may plan.
    pub(super) planned_numbers: u8,
    pub(super) relation: Relation,
    pub(super) sign: Sign,
    pub(super) size: Size,
    pub(super) style: Style,
    pub(super) marks_ends: bool,
    pub echoes_sequences: bool,
    pub repeats: Repeats,
    /// In how many draws of 256 a boolean or a branch follows `favourite`, which is a fraction of one.
    pub(super) lean: u8,
    pub(super) favourite: u64,
    /// The run's own random number, and the case's.
    pub(super) key: u64,
    pub(super) salt: u64,
}

/// Picks from values with weights, by a fraction of one.
macro_rules! weighted {
    ($fraction:expr; $($weight:literal => $value:expr),+ $(,)?) => {{
        let table = &const { table::<_, { 0 $(+ $weight)+ }>(&[$(($weight, $value)),+]) };
        table[scale($fraction, table.len() as u64) as usize]
    }};
}

/// Repeats each value as often as its weight says.
const fn table<T: Copy, const N: usize>(weights: &[(usize, T)]) -> [T; N] {
    let (mut slots, mut filled, mut entry, mut used) = ([weights[0].1; N], 0, 0, 0);
    while filled < N {
        if used == weights[entry].0 {
            (entry, used) = (entry + 1, 0);
        }
        slots[filled] = weights[entry].1;
        (filled, used) = (filled + 1, used + 1);
    }
    slots
}

impl Numbers {
    /// Cases take these in turn, so that even a short run meets each several times.
    const CYCLE: [Numbers; 16] = {
        use Numbers::*;
        [
            Plain, Corners, Mixed, Echoes, Plain, Edges, Small, Corners, Plain, Sorted, Mixed, Echoes, Plain, Corners,
            OneScale, Edges,
        ]
    };

    /// For each place in the cycle: how often its value has come before, and how often it comes in all.
    const TURNS: [(u8, u8); 16] = Self::turns([0, 1, 2, 3, 4, 5, 6, 7]);

    /// The same, where corners, edges and echoes count as one.
    const SHARED_TURNS: [(u8, u8); 16] = Self::turns([0, 1, 2, 2, 4, 5, 2, 7]);

    /// Early in a run corners and landmarks are planned. Later only a first number is, to be spread evenly.
    const PLANNED_EARLY: &[u8; 8] = &[1, 0, 5, 3, 0, 0, 1, 1];
    const PLANNED_LATER: &[u8; 8] = &[1, 0, 0, 0, 0, 0, 1, 1];

    const fn turns(groups: [u8; 8]) -> [(u8, u8); 16] {
        let (mut turns, mut pair) = ([(0, 0); 16], 0);
        while pair < 16 * 16 {
            let (place, other) = (pair / 16, pair % 16);
            if groups[Self::CYCLE[place] as usize] == groups[Self::CYCLE[other] as usize] {
                turns[place] = (turns[place].0 + (other < place) as u8, turns[place].1 + 1);
            }
            pair += 1;
        }
        turns
    }

    fn moves(self) -> &'static [Move; 16] {
        use Move::*;
        static MOVES: [[Move; 16]; 8] = [
            table(&[(16, Uniform)]),
            table(&[(3, Uniform), (4, Magnitude), (2, Small), (2, Corner), (1, NearBound), (2, Boundary), (2, Echo)]),
            table(&[(13, Corner), (3, NearBound)]),
            table(&[(11, Boundary), (4, NearBound), (1, Small)]),
            table(&[(16, Small)]),
            table(&[(16, SameMagnitude)]),
            table(&[(13, Echo), (2, Magnitude), (1, Uniform)]),
            table(&[(16, Onward)]),
        ];
        &MOVES[self as usize]
    }
}

/// Names the temperament of a run's case number `index`. `key` is the run's own random number.
#[derive(Clone, Copy, Debug, Default)]
pub struct TemperamentId {
    pub key: u64,
    pub index: u64,
}

impl Temperament {
    /// Each leaning steps around the unit circle by its own irrational stride, which covers its values, and
    /// their pairings with the others', more evenly than chance would.
    #[inline(always)]
    pub fn new(TemperamentId { key, index }: TemperamentId) -> Self {
        // The fractional parts of the square roots of primes.
        const STRIDES: [u64; 8] = [
            0x6a09_e667_f3bc_c909,
            0xbb67_ae85_84ca_a73b,
            0x3c6e_f372_fe94_f82b,
            0xa54f_f53a_5f1d_36f1,
            0x510e_527f_ade6_82d1,
            0x9b05_688c_2b3e_6c1f,
            0x5be0_cd19_137e_2179,
            0xcbbb_9d5d_c105_9ed9,
        ];
        let salt = mix(key, index);
        // Each leaning changes at another case, so that pairings go on changing.
        let held =
            |offset: usize| index.min(BRISK_CASES) + (index + offset as u64).saturating_sub(BRISK_CASES) / HELD_CASES;
        let [size, style, sign, lean, favourite, repeats, ends, echoes] =
            std::array::from_fn(|at| key.wrapping_add(held(at % 4)).wrapping_mul(STRIDES[at]));
        let index = held(0);
        let place = (index + key % 16) % 16;
        let numbers = Numbers::CYCLE[place as usize];
        let [turn, landmark_turn] = [Numbers::TURNS[place as usize], Numbers::SHARED_TURNS[place as usize]]
            .map(|(before, per_cycle)| index / 16 * u64::from(per_cycle) + u64::from(before));
        let relation = RELATIONS[turn as usize % 8];
        let style = weighted!(style; 2 => Style::Ordinary, 2 => Style::Words, 3 => Style::Syntax, 2 => Style::Palette,
                4 => Style::OneClass, 2 => Style::Troublesome, 1 => Style::Anything, 2 => Style::Runs);
        Temperament {
            numbers,
            moves: numbers.moves(),
            turn,
            landmark_turn,
            planned_numbers: if landmark_turn < LANDMARK_TURNS {
                Numbers::PLANNED_EARLY
            } else {
                Numbers::PLANNED_LATER
            }[numbers as usize],
            relation,
            sign: match (numbers, relation) {
                (Numbers::Echoes, Relation::Opposite) => Sign::Any,
                _ => weighted!(sign; 11 => Sign::Any, 4 => Sign::Positive, 1 => Sign::Negative),
            },
            size: weighted!(size; 5 => Size::Tiny, 10 => Size::Small, 9 => Size::Medium, 6 => Size::Large, 1 => Size::Huge, 1 => Size::Full),
            style,
            marks_ends: weighted!(ends; 3 => false, 2 => true) & (style != Style::OneClass || ends & 1 << 59 == 0),
            echoes_sequences: weighted!(echoes; 2 => false, 1 => true),
            repeats: weighted!(repeats; 11 => Repeats::Never, 3 => Repeats::Sometimes, 1 => Repeats::InRuns, 1 => Repeats::Mirrored),
            lean: weighted!(lean; 11 => 0, 1 => 128, 1 => 192, 1 => 230, 2 => 251),
            favourite,
            key,
            salt,
        }
    }

    /// Drops the leanings that keep giving the same values. A body that rejects a value wants another kind.
    #[inline]
    pub fn relax(&mut self) {
        if self.numbers != Numbers::Plain {
            (self.numbers, self.moves) =
                (Numbers::Mixed, &const { table(&[(9, Move::Uniform), (6, Move::Magnitude), (1, Move::Small)]) });
        }
        if self.size == Size::Tiny {
            self.size = Size::Small;
        }
        (self.sign, self.lean, self.repeats) = (Sign::Any, 0, Repeats::Never);
        (self.style, self.echoes_sequences) = (Style::Ordinary, false);
    }

    /// A case whose corners were all tried before goes on to other edges.
    #[inline]
    pub fn leave_the_corners(&mut self) {
        if self.numbers == Numbers::Corners {
            (self.numbers, self.moves) = (Numbers::Edges, Numbers::Edges.moves());
        }
    }

    /// Whether a text over a small alphabet is just uniform symbols.
    #[inline]
    pub(super) fn has_plain_texts(&self) -> bool {
        !matches!(self.style, Style::Palette | Style::Runs)
            & (self.repeats != Repeats::Mirrored)
            & (self.numbers != Numbers::Sorted)
    }

    /// Whether a sorted or adjacent run goes downward.
    #[inline]
    pub(super) fn descends(&self) -> bool {
        (self.turn + self.turn / 4) % 2 == 1
    }

    /// Which landmark the case's number `ordinal` takes, as a fraction of one, if it takes any. A run's cases take
    /// them with few repeats, which chance would not.
    #[inline]
    pub(super) fn planned_landmark(&self, ordinal: usize) -> Option<u64> {
        let planned = match self.numbers {
            Numbers::Edges => 3,
            Numbers::Echoes => usize::from(self.turn % 3 != 1),
            _ => 0,
        };
        (ordinal < planned && self.landmark_turn < LANDMARK_TURNS)
            .then(|| self.spread_of(self.landmark_turn + 89 * ordinal as u64))
    }

    /// How many nested spans a case may open before it is steered toward an end.
    #[inline]
    pub fn patience(&self) -> u32 {
        const PATIENCE: [u32; 6] = [40, 60, 100, 200, 500, 500];
        PATIENCE[self.size as usize]
    }

    /// A fraction of one that falls in the widest gap left by the run's earlier turns.
    #[inline]
    pub(super) fn spread(&self) -> u64 {
        self.spread_of(self.turn + 1000 * self.numbers as u64)
    }

    #[inline]
    fn spread_of(&self, turn: u64) -> u64 {
        turn.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(self.key.rotate_left(32))
    }

    /// Which of five corners the case's number `ordinal` takes, if this is one of the cases that plan them.
    ///
    /// The plans form an orthogonal array: over the first turns, any two of the first five numbers take every
    /// pair of corners. Pairs of extremes come first.
    #[inline]
    pub(super) fn planned_corner(&self, ordinal: usize) -> Option<usize> {
        const PAIRS: [usize; CORNER_TURNS] =
            [11, 0, 1, 2, 13, 10, 20, 31, 3, 12, 40, 14, 4, 41, 34, 21, 30, 22, 32, 23, 33, 43, 42, 24];
        if self.numbers != Numbers::Corners {
            return None;
        }
        let pair = PAIRS.get(self.turn as usize)?;
        let (first, second) = (pair / 10, pair % 10);
        Some((first + ordinal * (5 + second - first)) % 5)
    }
}
