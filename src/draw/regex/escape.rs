//! Reading a pattern's characters, escapes and classes.

use super::set::Class;

pub type Parsed<T> = Result<T, String>;

pub struct Source<'a> {
    pattern: &'a str,
    pub rest: &'a str,
}

/// What an escape stands for, both in and out of a class.
pub enum Member {
    Code(u32),
    Shorthand(char),
}

impl<'a> Source<'a> {
    pub fn new(pattern: &'a str) -> Self {
        Source { pattern, rest: pattern }
    }

    pub fn fail<T>(&self, why: &str) -> Parsed<T> {
        Err(format!("{why} at position {}", self.pattern[..self.pattern.len() - self.rest.len()].chars().count()))
    }

    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    pub fn next(&mut self) -> Option<char> {
        self.peek().inspect(|next| self.rest = &self.rest[next.len_utf8()..])
    }

    pub fn next_or(&mut self, why: &str) -> Parsed<char> {
        self.next().map_or_else(|| self.fail(why), Ok)
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    /// Up to `most` digits.
    pub fn digits(&mut self, radix: u32, most: usize) -> &'a str {
        let digits;
        (digits, self.rest) =
            self.rest.split_at(self.rest.chars().take(most).take_while(|digit| digit.is_digit(radix)).count());
        digits
    }

    /// The name before `terminator`.
    pub fn name(&mut self, terminator: char) -> Parsed<&'a str> {
        match self.rest.split_once(terminator) {
            Some((name, rest)) if !name.is_empty() => {
                self.rest = rest;
                Ok(name)
            }
            _ => self.fail("missing or unterminated name"),
        }
    }

    /// Skips past `terminator` and says whether there was one. As in Python, an escaped one does not count.
    pub fn skip_comment(&mut self, terminator: char) -> Parsed<bool> {
        while let Some(next) = self.next() {
            if next == terminator {
                return Ok(true);
            }
            if next == '\\' {
                self.next_or("bad escape (end of pattern)")?;
            }
        }
        Ok(false)
    }

    /// An escape, after its backslash.
    pub fn escape(&mut self) -> Parsed<Member> {
        if self.peek().is_some_and(|digit| digit.is_digit(8)) {
            let code = u8::from_str_radix(self.digits(8, 3), 8);
            return code.map_or_else(
                |_| self.fail("octal escape outside of the range 0-0o377"),
                |code| Ok(Member::Code(code.into())),
            );
        }
        let character = match self.next_or("bad escape (end of pattern)")? {
            letter @ ('d' | 'D' | 's' | 'S' | 'w' | 'W') => return Ok(Member::Shorthand(letter)),
            'x' => return self.hexadecimal(2),
            'u' => return self.hexadecimal(4),
            'U' => return self.hexadecimal(8),
            'N' if self.eat("{") => {
                unicode_names2::character(self.name('}')?).map_or_else(|| self.fail("undefined character name"), Ok)?
            }
            'a' => '\x07',
            'b' => '\x08',
            'f' => '\x0c',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'v' => '\x0b',
            other if other.is_ascii_alphanumeric() => return self.fail(&format!("bad escape \\{other}")),
            other => other,
        };
        Ok(Member::Code(character.into()))
    }

    fn hexadecimal(&mut self, count: usize) -> Parsed<Member> {
        let digits = self.digits(16, count);
        match u32::from_str_radix(digits, 16) {
            Ok(code @ ..=0x10_ffff) if digits.len() == count => Ok(Member::Code(code)),
            _ => self.fail("incomplete or bad escape"),
        }
    }

    /// A class, after its opening bracket.
    pub fn class(&mut self) -> Parsed<Class> {
        let mut class = Class { negated: self.eat("^"), ..Class::default() };
        // A closing bracket that comes first is a member.
        while (class.ranges.is_empty() && class.shorthands.is_empty()) || !self.eat("]") {
            let first = self.member()?;
            let is_range = !self.rest.starts_with("-]") && self.eat("-");
            match (first, is_range.then(|| self.member()).transpose()?) {
                (Member::Code(first), Some(Member::Code(last))) if first <= last => class.ranges.push((first, last)),
                (_, Some(_)) => return self.fail("bad character range"),
                (Member::Code(code), None) => class.ranges.push((code, code)),
                (Member::Shorthand(letter), None) => class.shorthands.push(letter),
            }
        }
        Ok(class)
    }

    fn member(&mut self) -> Parsed<Member> {
        match self.next_or("unterminated character set")? {
            '\\' => self.escape(),
            other => Ok(Member::Code(other.into())),
        }
    }
}
