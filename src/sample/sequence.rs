//! Texts and byte strings. A byte is treated as the character of the same number, so one sampler serves both.

use std::hint::select_unpredictable;

use super::characters::{
    CLASSES, CLOSERS, DELIMITERS, ENCLOSERS, FRAGMENTS, OPENERS, TROUBLESOME, TROUBLESOME_BYTES, WORD,
};
use super::temperament::{Numbers, Repeats, Style};
use super::{Random, Sampler, scale};
use crate::choice::{Alphabet, Extent, Sizes, push_char, utf8_of};

/// The symbols that a sequence may hold. Each method maps a random word to a symbol.
trait Symbols {
    const TROUBLESOME: &[&[char]];
    /// How many of eight special symbols are delimiters.
    const DELIMITERS_IN_EIGHT: u64;

    fn allows(&self, symbol: char) -> bool;
    /// So few that uniform draws reach each of them often enough.
    fn are_few(&self) -> bool;
    fn ordinary(&self, word: u64) -> char;
    fn any(&self, word: u64) -> char;

    #[inline(always)]
    fn among(&self, pool: &[char], word: u64) -> char {
        let symbol = pool[scale(word, pool.len() as u64) as usize];
        if self.allows(symbol) { symbol } else { self.ordinary(word << 16) }
    }

    /// From `pool` if `is_from_pool`, and else a symbol that breaks programs.
    #[inline(always)]
    fn troublesome_or(&self, pool: &[char], is_from_pool: bool, word: u64) -> char {
        let trouble = Self::TROUBLESOME[(word >> 8) as usize % Self::TROUBLESOME.len()];
        self.among(select_unpredictable(is_from_pool, pool, trouble), word)
    }

    /// A symbol that some program gives a meaning to.
    #[inline(always)]
    fn special(&self, word: u64) -> char {
        self.troublesome_or(DELIMITERS, word % 8 < Self::DELIMITERS_IN_EIGHT, word)
    }
}

impl Symbols for Alphabet {
    const TROUBLESOME: &[&[char]] = TROUBLESOME;
    const DELIMITERS_IN_EIGHT: u64 = 5;

    #[inline]
    fn allows(&self, symbol: char) -> bool {
        self.contains(symbol)
    }

    fn are_few(&self) -> bool {
        self.len() < 90
    }

    #[inline]
    fn ordinary(&self, word: u64) -> char {
        let ascii = self.ascii();
        match ascii.get(scale(word, ascii.len() as u64) as usize) {
            Some(&byte) if ascii.len() >= 5 => byte.into(),
            _ => self.nth(scale(word, self.len().into()) as u32),
        }
    }

    #[inline]
    fn any(&self, word: u64) -> char {
        self.nth(any_rank(self.len(), word))
    }
}

/// Most of Unicode is unassigned, so half of these keep to the low ranks, where the scripts are.
#[inline]
fn any_rank(count: u32, word: u64) -> u32 {
    scale(word, count.min(const { [u32::MAX, u32::MAX, 0x800, 0x1_0000] }[word as usize % 4]).into()) as u32
}

/// An alphabet with every character, which is the commonest, has nothing to look up.
struct Unicode;

impl Symbols for Unicode {
    const TROUBLESOME: &[&[char]] = TROUBLESOME;
    const DELIMITERS_IN_EIGHT: u64 = Alphabet::DELIMITERS_IN_EIGHT;

    fn allows(&self, _: char) -> bool {
        true
    }

    fn are_few(&self) -> bool {
        false
    }

    fn ordinary(&self, word: u64) -> char {
        char::from((word >> 57) as u8)
    }

    fn any(&self, word: u64) -> char {
        let rank = any_rank(Alphabet::EVERYTHING, word);
        char::from_u32(rank + u32::from(rank >= 0xd800) * 0x800).unwrap_or_default()
    }
}

struct Bytes;

impl Symbols for Bytes {
    const TROUBLESOME: &[&[char]] = TROUBLESOME_BYTES;
    const DELIMITERS_IN_EIGHT: u64 = 1;

    fn allows(&self, symbol: char) -> bool {
        symbol <= '\u{ff}'
    }

    fn are_few(&self) -> bool {
        false
    }

    fn ordinary(&self, word: u64) -> char {
        char::from((word >> 56) as u8)
    }

    fn any(&self, word: u64) -> char {
        self.ordinary(word)
    }
}

/// A sequence longer than this is cut together from its own first `MOTIF` symbols, which is much quicker.
const COMPOSED: usize = 128;
const MOTIF: usize = 48;

impl Sampler {
    pub fn text(&mut self, sizes: Sizes, alphabet: &Alphabet, data: &mut Vec<u8>) -> Extent {
        let earlier = self.wants_echo(sizes).then(|| self.texts.any(self.random.word())).flatten();
        let earlier = earlier
            .filter(|text| text.len + 4 >= sizes.min)
            .and_then(|text| str::from_utf8(data.get(text.range())?).ok());
        if earlier.is_none() && alphabet.is_ascii() && alphabet.are_few() && self.temperament.has_plain_texts() {
            let len = self.string_size(sizes) as usize;
            let text = Extent::written(data, |data| push_uniform(&mut self.random, alphabet.ascii(), len, data));
            return self.texts.note(text);
        }
        let len = if alphabet.is_everything() {
            self.compose(sizes, &Unicode, earlier.map(str::chars))
        } else {
            self.compose(sizes, alphabet, earlier.map(str::chars))
        };
        let text = Extent::written(data, |data| {
            let (start, is_stretched) = (data.len(), len > self.symbols.len());
            let last = self.symbols.pop_if(|_| is_stretched);
            push_chars(data, &mut self.symbols);
            if let Some(last) = last {
                stretch_text(&mut self.random, &self.symbols[..MOTIF - 1], start, len - MOTIF, data);
                push_char(data, last);
            }
        });
        self.texts.note(text)
    }

    pub fn bytes(&mut self, sizes: Sizes, data: &mut Vec<u8>) -> Extent {
        let earlier = self.wants_echo(sizes).then(|| self.byte_strings.any(self.random.word())).flatten();
        let earlier = earlier.and_then(|bytes| data.get(bytes.range()));
        let len = self.compose(sizes, &Bytes, earlier.map(|bytes| bytes.iter().map(|&byte| char::from(byte))));
        let bytes = Extent::written(data, |data| {
            let start = data.len();
            data.extend(self.symbols.iter().map(|&symbol| symbol as u8));
            if len > self.symbols.len() {
                data.resize(start + len, self.symbols[MOTIF - 1] as u8);
                let (head, rest) = data[start..start + len - 1].split_at_mut(MOTIF - 1);
                if matches!(
                    self.temperament.style,
                    Style::Ordinary | Style::Anything | Style::Words | Style::Troublesome
                ) {
                    return self.random.fill(rest);
                }
                let (chunks, tail) = rest.as_chunks_mut::<32>();
                for chunks in chunks.chunks_mut(8) {
                    let starts = self.random.word().to_le_bytes().map(|byte| usize::from(byte) % (MOTIF - 32));
                    chunks
                        .iter_mut()
                        .zip(starts)
                        .for_each(|(chunk, start)| chunk.copy_from_slice(&head[start..][..32]));
                }
                tail.copy_from_slice(&head[..tail.len()]);
            }
        });
        self.byte_strings.note(bytes)
    }

    #[inline]
    fn wants_echo(&mut self, sizes: Sizes) -> bool {
        self.temperament.echoes_sequences && sizes.min as usize <= COMPOSED && sizes.max > 1 && !self.random.one_in(4)
    }

    /// Puts a sequence in `self.symbols` and gives its length. Of a long one only `MOTIF` symbols are put.
    #[inline]
    fn compose<S: Symbols>(&mut self, sizes: Sizes, symbols: &S, earlier: Option<impl Iterator<Item = char>>) -> usize {
        self.symbols.clear();
        // The alphabet may then be empty.
        if sizes.max == 0 {
            return 0;
        }
        if let Some(earlier) = earlier {
            self.symbols.extend(earlier.take((sizes.max as usize).min(COMPOSED)));
            if self.vary(sizes, symbols) {
                return self.symbols.len();
            }
            self.symbols.clear();
        }
        let len = self.string_size(sizes) as usize;
        if len == 0 {
            return 0;
        }
        self.fill(symbols, if len > COMPOSED { MOTIF } else { len });
        let composed = self.symbols.len();
        if self.temperament.repeats == Repeats::Mirrored {
            (0..composed / 2).for_each(|at| self.symbols[composed - 1 - at] = self.symbols[at]);
        } else if self.temperament.marks_ends && !symbols.are_few() {
            let (ends, pair) = (self.random.below(4), self.random.pick(ENCLOSERS));
            let paired = |side: usize, marks| if ends == 3 { std::slice::from_ref(&pair[side]) } else { marks };
            for (end, marks, is_marked) in
                [(0, paired(0, OPENERS), ends != 0), (composed - 1, paired(1, CLOSERS), ends != 1)]
            {
                let word = self.random.word() & if ends == 3 { !16 } else { !0 };
                let mark = symbols.troublesome_or(
                    select_unpredictable(word & 16 == 0, marks, DELIMITERS),
                    word % 32 < 26,
                    word,
                );
                self.symbols[end] = select_unpredictable(is_marked, mark, self.symbols[end]);
            }
        } else if self.temperament.numbers == Numbers::Sorted && len <= 32 {
            self.symbols.sort_unstable();
        }
        len
    }

    #[inline]
    fn fill<S: Symbols>(&mut self, symbols: &S, len: usize) {
        let (random, out, salt) = (&mut self.random, &mut self.symbols, self.temperament.salt);
        let favourite = |word: u64| {
            if symbols.are_few() {
                symbols.any(word)
            } else {
                select_unpredictable(word >> 3 & 3 == 0, symbols.any(word), symbols.special(word))
            }
        };
        fn repeat(out: &mut Vec<char>, len: usize, random: &mut Random, symbol: impl Fn(u64) -> char) {
            // Four at a time from one word, which also makes the loop's end easier to predict.
            for _ in 0..len.div_ceil(4) {
                let word = random.word();
                out.extend_from_slice(
                    &[
                        word,
                        word.swap_bytes().rotate_left(24),
                        word.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(24),
                        word.wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32),
                    ]
                    .map(&symbol),
                );
            }
            out.truncate(len);
        }
        match self.temperament.style {
            Style::Palette => {
                // The palette belongs to the case, so that its texts resemble one another.
                let mut own = Random::new(salt);
                let palette = [
                    favourite(own.word()),
                    symbols.among(WORD, own.word()),
                    favourite(own.word()),
                    favourite(own.word()),
                ];
                let colours = 2 + salt % 3;
                repeat(out, len, random, |word| palette[scale(word, colours) as usize]);
            }
            Style::Runs => {
                while out.len() < len {
                    let word = random.word();
                    let end = out.len() + 1 + random.index(if salt % 4 == 0 { 2 * len } else { 8 });
                    let block = [favourite(word); 8];
                    while out.len() < end.min(len) {
                        out.extend_from_slice(&block);
                    }
                    out.truncate(end.min(len));
                }
            }
            Style::Anything => repeat(out, len, random, |word| symbols.any(word)),
            _ if symbols.are_few() => repeat(out, len, random, |word| symbols.ordinary(word)),
            Style::Ordinary => repeat(out, len, random, |word| symbols.ordinary(word)),
            Style::Words => repeat(out, len, random, |word| {
                symbols.among(select_unpredictable(word % 8 < 6, WORD, DELIMITERS), word)
            }),
            Style::OneClass => {
                let class = CLASSES[scale(self.temperament.favourite, CLASSES.len() as u64) as usize];
                repeat(out, len, random, |word| symbols.among(class, word));
            }
            Style::Troublesome => repeat(out, len, random, |word| symbols.troublesome_or(WORD, word % 4 == 0, word)),
            Style::Syntax => {
                while out.len() < len {
                    let word = random.word();
                    let single = symbols.among(select_unpredictable(word % 8 == 2, WORD, DELIMITERS), word);
                    let (fragment, its_len) = FRAGMENTS[scale(word, FRAGMENTS.len() as u64) as usize];
                    let is_fragment = (word % 8 < 2) & fragment.iter().all(|&symbol| symbols.allows(symbol));
                    let (start, [first, second, third, fourth]) = (out.len(), fragment);
                    out.extend_from_slice(&[select_unpredictable(is_fragment, first, single), second, third, fourth]);
                    out.truncate(start + select_unpredictable(is_fragment, its_len, 1));
                }
                out.truncate(len);
            }
        }
    }

    /// Turns the earlier sequence in `self.symbols` into a relative of it, and says whether that is allowed.
    fn vary(&mut self, sizes: Sizes, symbols: &impl Symbols) -> bool {
        let (random, out) = (&mut self.random, &mut self.symbols);
        let (at, extra) = (random.index(out.len()), 1 + random.index(4));
        let new = |random: &mut Random| {
            if random.one_in(2) { symbols.special(random.word()) } else { symbols.among(WORD, random.word()) }
        };
        match random.below(16) {
            0..4 => {}
            4..7 => out.extend((0..extra).map(|_| new(random))),
            7 => drop(out.splice(..0, (0..extra).map(|_| new(random)))),
            8..10 => out.truncate(at.max(1)),
            10 => drop(out.drain(..at)),
            11 => out.reverse(),
            12 | 13 => out
                .iter_mut()
                .filter(|symbol| symbol.is_ascii_alphabetic())
                .for_each(|letter| *letter = char::from(*letter as u8 ^ 0x20)),
            14 => out.rotate_left(at),
            _ => out.iter_mut().skip(at).take(1).for_each(|symbol| *symbol = new(random)),
        }
        (sizes.min as usize..=sizes.max as usize).contains(&out.len())
            && out.iter().all(|&symbol| symbols.allows(symbol))
    }
}

/// Appends `count` characters, as stretches cut at random from the motif, which `data` holds from `start` on.
fn stretch_text(random: &mut Random, motif: &[char], start: usize, count: usize, data: &mut Vec<u8>) {
    const STRETCH: usize = 24;
    let (mut encoded, mut starts) = ([0; 4 * (MOTIF + STRETCH)], [0; MOTIF]);
    encoded[..data.len() - start].copy_from_slice(&data[start..]);
    motif.iter().enumerate().for_each(|(index, character)| starts[index + 1] = starts[index] + character.len_utf8());
    for done in (0..count).step_by(STRETCH) {
        // A copy of fixed size is inlined, so the most is copied and the excess cut off.
        let first = random.index(MOTIF - STRETCH);
        let end = data.len() + starts[first + (count - done).min(STRETCH)] - starts[first];
        data.extend_from_slice(&encoded[starts[first]..][..4 * STRETCH]);
        data.truncate(end);
    }
}

/// The short runs that regexes and addresses are made of: eight symbols from each word, straight into `data`.
#[inline]
fn push_uniform(random: &mut Random, members: &[u8], len: usize, data: &mut Vec<u8>) {
    let end = data.len() + len;
    while data.len() < end {
        let mut fraction = random.word();
        data.extend_from_slice(&[(); 8].map(|()| {
            let product = u128::from(fraction) * members.len() as u128;
            fraction = product as u64;
            members[(product >> 64) as usize]
        }));
    }
    data.truncate(end);
}

/// Pads the characters to whole blocks, since a loop whose length keeps changing is mispredicted.
#[inline]
fn push_chars(data: &mut Vec<u8>, characters: &mut Vec<char>) {
    let (len, padded) = (characters.len(), characters.len().next_multiple_of(8));
    characters.extend_from_slice(&['\0'; 8]);
    for (block, left) in characters[..padded].as_chunks::<8>().0.iter().zip((1..=len).rev().step_by(8)) {
        let (start, count) = (data.len(), left.min(8));
        if block.iter().fold(0, |bits, &character| bits | u32::from(character)) < 0x80 {
            data.extend_from_slice(&block.map(|character| character as u8));
            data.truncate(start + count);
        } else {
            let (mut encoded, mut used) = ([0; 36], 0);
            for (bytes, len) in block[..count].iter().copied().map(utf8_of) {
                encoded[used % 32..][..4].copy_from_slice(&bytes);
                used += len;
            }
            data.extend_from_slice(&encoded[..32]);
            data.truncate(start + used);
        }
    }
}
