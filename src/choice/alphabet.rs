//! A set of characters, ranked from the simplest.

use regex_syntax::hir::ClassUnicode;

/// A character's place in the order: `0` up to `Z`, then `/` down to NUL, then `[` upward.
#[inline]
pub fn simplicity(character: char) -> u32 {
    match character {
        '0'..='Z' => character as u32 - '0' as u32,
        '\0'..='/' => 'Z' as u32 - character as u32,
        _ => character as u32,
    }
}

/// The characters that a text may hold.
#[derive(Debug)]
pub struct Alphabet {
    /// The ASCII members, simplest first, and the same as a bit set.
    ascii: Vec<u8>,
    ascii_bits: [u64; 2],
    /// The other members, with the rank of each range's first.
    ranges: Vec<Stretch>,
    len: u32,
}

#[derive(Debug)]
struct Stretch {
    first: u32,
    last: u32,
    rank: u32,
}

/// cbindgen:ignore
impl Alphabet {
    /// How many characters there are.
    pub const EVERYTHING: u32 = 0x11_0000 - 0x800;

    pub fn new(class: &ClassUnicode) -> Self {
        let mut ascii: Vec<u8> =
            class.iter().flat_map(|range| range.start()..=range.end().min('\x7f')).map(|member| member as u8).collect();
        ascii.sort_unstable_by_key(|&byte| simplicity(byte.into()));
        let mut ascii_bits = [0; 2];
        ascii.iter().for_each(|&byte| ascii_bits[usize::from(byte / 64)] |= 1 << (byte % 64));

        let (mut ranges, mut len) = (Vec::new(), ascii.len() as u32);
        for range in class.iter() {
            // A class's range may stretch over the surrogates, which are not characters.
            for (low, high) in [(0x80, 0xd7ff), (0xe000, 0x10_ffff)] {
                let (first, last) = (u32::from(range.start()).max(low), u32::from(range.end()).min(high));
                if first <= last {
                    ranges.push(Stretch { first, last, rank: len });
                    len += last - first + 1;
                }
            }
        }
        Alphabet { ascii, ascii_bits, ranges, len }
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn is_everything(&self) -> bool {
        self.len == Self::EVERYTHING
    }

    #[inline]
    pub fn is_ascii(&self) -> bool {
        self.ranges.is_empty()
    }

    /// The ASCII members, which have the lowest ranks.
    #[inline]
    pub fn ascii(&self) -> &[u8] {
        &self.ascii
    }

    #[inline]
    pub fn contains(&self, character: char) -> bool {
        let code = u32::from(character);
        if code < 0x80 {
            self.ascii_bits[code as usize / 64] >> (code % 64) & 1 == 1
        } else {
            self.is_everything() || self.rank_beyond_ascii(code).is_some()
        }
    }

    /// The member at `rank`, which is below `len`.
    #[inline]
    pub fn nth(&self, rank: u32) -> char {
        if let Some(&byte) = self.ascii.get(rank as usize) {
            return byte.into();
        }
        let range = &self.ranges[self.ranges.partition_point(|range| range.rank <= rank) - 1];
        char::from_u32(range.first + (rank - range.rank)).expect("an alphabet holds only characters")
    }

    pub fn rank(&self, character: char) -> Option<u32> {
        if character.is_ascii() {
            let found = self.ascii.binary_search_by_key(&simplicity(character), |&byte| simplicity(byte.into()));
            return found.ok().map(|rank| rank as u32);
        }
        self.rank_beyond_ascii(character.into())
    }

    #[inline]
    fn rank_beyond_ascii(&self, code: u32) -> Option<u32> {
        let range = self.ranges.get(self.ranges.partition_point(|range| range.last < code))?;
        (range.first <= code).then(|| range.rank + (code - range.first))
    }
}
