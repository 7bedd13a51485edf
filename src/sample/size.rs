//! The lengths of collections, texts and byte strings: mostly short, with a long tail.

use std::hint::select_unpredictable;

use super::temperament::Size;
use super::{Sampler, scale};
use crate::choice::Sizes;

/// About how many elements nested collections hold between them, so that their sizes do not multiply out.
const NESTED_ELEMENTS: u32 = 300;

/// How far above the minimum a tiny, small, medium or large size lies.
const RANGES: [(u32, u32); 4] = [(0, 2), (1, 8), (4, 20), (16, 50)];

/// For a case of each of those: the class of a size after its first, by a roll of 16. A few stand out from the rest.
const LATER_SIZES: [[u8; 16]; 4] = [
    [0, 0, 0, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    [1, 1, 0, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1],
    [2, 2, 0, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2],
    [3, 3, 0, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3],
];

impl Sampler {
    #[inline]
    pub fn collection_size(&mut self, sizes: Sizes) -> u32 {
        self.size(sizes, 1 << 12, 1)
    }

    /// Symbols are cheaper than elements, so strings may be longer.
    #[inline]
    pub fn string_size(&mut self, sizes: Sizes) -> u32 {
        self.size(sizes, 1 << 17, 10)
    }

    /// `bearable` is the largest allowed size that is worth reaching. However large the crowd, sizes can
    /// exceed the minimum by `crowded`.
    #[inline]
    fn size(&mut self, sizes: Sizes, bearable: u32, crowded: u32) -> u32 {
        let room = sizes.max - sizes.min;
        if room == 0 {
            return sizes.min;
        }
        // Sizes are drawn often and at random, so this picks between values where it could branch.
        let word = self.random.word();
        let between = |low: u32, high: u32| low + scale(word, u64::from(high - low) + 1) as u32;
        let row = usize::from(self.last_size.is_some()) * (word as usize % 16);
        let class = if self.temperament.size >= Size::Huge && self.huge_sizes >= 2 {
            Size::Medium
        } else {
            self.temperament.size
        };
        let extra = match class {
            Size::Huge | Size::Full => self.huge_size(sizes, bearable, word),
            Size::Large if (64..=bearable).contains(&room) && self.crowd == 1 && word & 0x10 == 0 => {
                near_a_power_of_two(sizes, word)
            }
            _ => {
                let (low, high) = RANGES[usize::from(LATER_SIZES[class as usize][row])];
                between(low, high)
            }
        };
        let extra = select_unpredictable(
            extra > room,
            select_unpredictable(word & 0x300 == 0, room, between(room.min(64) / 4, room)),
            extra,
        );
        let size = if self.crowd > 1 {
            let share = (NESTED_ELEMENTS / self.crowd).max(crowded);
            // One of the crowd, on average, is spared.
            let is_spared = scale(word << 28, 2 * u64::from(self.crowd)) == 0;
            sizes.min + select_unpredictable((extra > share) & !is_spared, between(0, share.min(extra)), extra)
        } else {
            // One in eight is as long as the last.
            let last = self.last_size.unwrap_or(u32::MAX);
            select_unpredictable((word & 14 == 0) & (last <= 64), last.max(sizes.min).min(sizes.max), sizes.min + extra)
        };
        *self.last_size.insert(size)
    }

    #[inline(never)]
    fn huge_size(&mut self, sizes: Sizes, bearable: u32, word: u64) -> u32 {
        self.huge_sizes += 1;
        let (room, is_full) = (sizes.max - sizes.min, self.temperament.size == Size::Full);
        match () {
            () if is_full && room <= bearable => room - u32::from(word & 0x70 == 0),
            () if (64..=bearable).contains(&room) && word & 0x10 == 0 => near_a_power_of_two(sizes, word),
            () if (300..=bearable).contains(&room) => (room >> (1 + (word >> 5) % 4)) + scale(word, 3) as u32,
            () if word & 0x10 == 0 => [64, 64, 128, 256][(word >> 5) as usize % 4] + scale(word, 2) as u32,
            () => 64 + scale(word, 77) as u32,
        }
    }
}

/// Buffers and length prefixes change there. An upper bound says that such a length is welcome.
fn near_a_power_of_two(sizes: Sizes, word: u64) -> u32 {
    let power = 1 << const { [4, 5, 6, 7, 8, 8, 8, 10] }[(word >> 5) as usize % 8].min(sizes.max.ilog2());
    (power + const { [0, 1, 1, 2] }[(word >> 10) as usize % 4] - 1u32).saturating_sub(sizes.min)
}
