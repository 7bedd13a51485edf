//! The characters that programs treat specially, by the reason why.

/// The characters of an ASCII string, as an array.
macro_rules! ascii {
    ($text:literal) => {
        &const {
            let (mut characters, mut at) = (['\0'; $text.len()], 0);
            while at < $text.len() {
                characters[at] = $text.as_bytes()[at] as char;
                at += 1;
            }
            characters
        }
    };
}

/// What separates, quotes or escapes in common formats. The commonest stand twice.
pub const DELIMITERS: &[char] = ascii!("  \t\n\n\r\0\\\\\"\"',,..//::;=&%#?@-_+*<>()[]{}|$");

pub const WORD: &[char] = ascii!("abcdefghijklmnopqrstuvwxyzaeiostABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789");

/// What gets trimmed, skipped or taken for a sign when it comes first.
pub const OPENERS: &[char] =
    &[' ', ' ', '\t', '\n', '\u{feff}', '\u{feff}', '\u{301}', '-', '-', '+', '0', '.', '/', '#', '"', '\0'];

/// What gets trimmed, or leaves something unfinished, when it comes last.
pub const CLOSERS: &[char] = ascii!("  \t\n\n\n\r\0\\\\/.,%\"=");

/// What a whole text may be wrapped in.
pub const ENCLOSERS: &[[char; 2]] =
    &[['"'; 2], ['"'; 2], ['\''; 2], [' '; 2], ['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];

/// Sequences that mean something in common formats.
pub const FRAGMENTS: &[([char; 4], usize)] = &padded([
    "\r\n", "\r\n", "\r\n", "\r\n", "\n\n", "\r\n\r\n", "\n ", "  ", ", ", ": ", "..", "../", "./", "//", "://", "/*",
    "*/", "--", "<!--", "-->", "]]>", "</", "\\\\", "\\\"", "\\n", "\\u", "\"\"", "''", "%%", "%s", "%20", "%00", "${",
    "{}", "{{", "}}", "()", "[]", "&lt;", "&#", "==", "=?", "::", "0x", "00", "-0", "-1", "1e9", "0.0", "NaN", "inf",
    "null", "true", "\x1b[",
]);

/// Each ASCII text as four characters, of which the last may be repeats, and its length.
const fn padded<const N: usize>(texts: [&str; N]) -> [([char; 4], usize); N] {
    let (mut fragments, mut at) = ([([' '; 4], 0); N], 0);
    while at < 4 * N {
        let text = texts[at / 4].as_bytes();
        fragments[at / 4].0[at % 4] = text[at % 4 % text.len()] as char;
        (fragments[at / 4].1, at) = (text.len(), at + 1);
    }
    fragments
}

const COMBINING: &[char] = &['\u{300}', '\u{301}', '\u{308}', '\u{323}', '\u{327}', '\u{345}', '\u{20e3}', '\u{fe0f}'];
/// Changing the case changes the length, cannot be undone, or depends on the context.
const CASE_CHANGES: &[char] = &['ß', 'ß', 'İ', 'İ', 'ı', 'ſ', 'ﬁ', 'ŉ', 'ǅ', 'Σ', 'ς', 'ẞ', '\u{212a}', 'µ', 'Ⱥ', 'ΐ'];
const SPACES: &[char] = &['\u{85}', '\u{a0}', '\u{a0}', '\u{2028}', '\u{2029}', '\u{2003}', '\u{3000}', '\u{1680}'];
const INVISIBLE: &[char] =
    &['\u{feff}', '\u{feff}', '\u{feff}', '\u{200b}', '\u{200d}', '\u{ad}', '\u{202e}', '\u{200f}'];
const ASTRAL: &[char] = &['😀', '👩', '🇦', '🏽', '𝔸', '𐐀', '\u{20000}', '\u{10000}', '\u{10ffff}'];
/// Either side of a change in the length of UTF-8, or of the surrogates; and what decoders put for errors.
const ENCODING_EDGES: &[char] = &[
    '\x7f', '\u{80}', 'ÿ', '\u{100}', '\u{7ff}', '\u{800}', '\u{d7ff}', '\u{e000}', '\u{fffd}', '\u{fffe}', '\u{ffff}',
];
const OTHER_DIGITS: &[char] = &['٠', '٣', '५', '１', '²', '½', 'Ⅷ', '𝟘'];
const OTHER_LETTERS: &[char] = &['é', 'É', 'ñ', 'Å', 'ø', 'ü', 'я', 'Ж', 'λ', 'א', 'ع', '中', 'あ', '한', 'Ａ', '€'];

/// The Unicode that breaks programs.
pub const TROUBLESOME: &[&[char]] =
    &[COMBINING, CASE_CHANGES, SPACES, INVISIBLE, ASTRAL, ENCODING_EDGES, OTHER_DIGITS, OTHER_LETTERS];

/// The bytes that break programs, as the characters of the same number: extremes, sign bits and UTF-8's markers.
pub const TROUBLESOME_BYTES: &[&[char]] = &[
    &['\0'],
    &['\u{ff}'],
    &['\0', '\u{ff}', '\x01', '\x7f', '\u{80}', '\u{fe}'],
    &[
        '\x02', '\x04', '\n', '\r', '\x1b', '\u{80}', '\u{81}', '\u{bf}', '\u{c0}', '\u{c2}', '\u{e0}', '\u{ed}',
        '\u{ef}', '\u{f0}',
    ],
];

/// Classes that a whole text may keep to.
pub const CLASSES: &[&[char]] = &[
    ascii!("0123456789"),
    ascii!("0123456789"),
    ascii!("0123456789"),
    ascii!("0011223456789+-.e"),
    ascii!("0123456789abcdefABCDEF"),
    ascii!("abcdefghijklmnopqrstuvwxyz"),
    ascii!("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    ascii!("    \t\t\n\n\r\x0b\x0c"),
    ascii!("  \t\n"),
    ascii!("\0\x01\x07\x08\t\n\x0b\x0c\r\x1a\x1b\x1c\x1f\x7f"),
    ascii!("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"),
    ascii!("(())[]{}<>"),
    ascii!("..//\\a"),
    OTHER_LETTERS,
    OTHER_DIGITS,
    ASTRAL,
    COMBINING,
];
