//! The lengths of collections, texts and byte strings: mostly short, with a long tail.

use super::temperament::Size;
use super::{Sampler, scale};
use crate::choice::Sizes;

/// About how many elements nested collections hold between them, so that their sizes do not multiply out.
const NESTED_ELEMENTS: u32 = 300;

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
        let word = self.random.word();
        let between = |low: u32, high: u32| low + scale(word, u64::from(high - low) + 1) as u32;
        let class = match (self.temperament.size, self.last_size, word % 16) {
            (_, Some(last), 0 | 1) if self.crowd == 1 && last <= 64 => return last.clamp(sizes.min, sizes.max),
            (_, Some(_), 2) => Size::Tiny,
            (Size::Tiny | Size::Small, Some(_), 3) => Size::Medium,
            (Size::Tiny, Some(_), 4) => Size::Large,
            (Size::Huge | Size::Full, ..) if self.huge_sizes >= 2 => Size::Medium,
            (class, ..) => class,
        };
        self.huge_sizes += u8::from(matches!(class, Size::Huge | Size::Full));
        let mut extra = match class {
            Size::Tiny => between(0, 2),
            Size::Small => between(1, 8),
            Size::Medium => between(4, 20),
            // Buffers and length prefixes change at powers of two. A bound says that such a length is welcome.
            Size::Large | Size::Huge if (64..=bearable).contains(&room) && word & 0x10 == 0 && self.crowd == 1 => {
                let power = 1 << [4, 5, 6, 7, 8, 8, 8, 10][(word >> 5) as usize % 8].min(sizes.max.ilog2());
                (power + [0, 1, 1, 2][(word >> 10) as usize % 4] - 1u32).saturating_sub(sizes.min)
            }
            Size::Large => between(16, 50),
            Size::Full if room <= bearable => room - u32::from(word & 0x70 == 0),
            Size::Huge if (300..=bearable).contains(&room) => (room >> (1 + (word >> 4) % 4)) + between(0, 2),
            Size::Huge | Size::Full if word & 0x10 == 0 => [64, 64, 128, 256][(word >> 5) as usize % 4] + between(0, 1),
            Size::Huge | Size::Full => between(64, 140),
        };
        if extra > room {
            extra = if word & 0x300 == 0 { room } else { between(room.min(64) / 4, room) };
        }
        if self.crowd > 1 {
            let share = (NESTED_ELEMENTS / self.crowd).max(crowded);
            // One of the crowd, on average, is spared.
            if extra > share && !self.random.one_in(2 * u64::from(self.crowd)) {
                extra = between(0, share);
            }
        }
        *self.last_size.insert(sizes.min + extra)
    }
}
