//! The grammar of Python 3.11's `re`: alternatives, repeats, groups and flags.

use rustc_hash::FxHashMap;

use super::escape::{Member, Parsed, Source};
use super::set::{Class, Sets};
use super::syntax::{Anchor, Flags, Node, Width};
use crate::choice::Sizes;
use crate::limits;

/// A node with its width, which is carried along so that nested lookbehinds need not measure again.
type Measured = (Node, Width);

/// Gives the pattern and its number of groups.
pub fn parse(pattern: &str, sets: &mut Sets<'_>) -> Parsed<(Node, usize)> {
    let mut parser = Parser {
        source: Source::new(pattern),
        sets,
        flags: Flags::empty(),
        depth: 0,
        groups: Vec::new(),
        names: FxHashMap::default(),
        lookbehind_start: None,
        last_tested_group: None,
    };
    let (node, _) = parser.alternatives()?;
    if !parser.source.rest.is_empty() {
        return parser.source.fail("unbalanced parenthesis");
    }
    if parser.last_tested_group >= Some(parser.groups.len()) {
        return parser.source.fail("invalid group reference");
    }
    Ok((node, parser.groups.len()))
}

struct Parser<'a, 'b> {
    source: Source<'a>,
    sets: &'a mut Sets<'b>,
    flags: Flags,
    depth: usize,
    /// The width of each group, once it is closed. They count from 0.
    groups: Vec<Option<Width>>,
    names: FxHashMap<&'a str, usize>,
    /// The first group inside the lookbehind at hand.
    lookbehind_start: Option<usize>,
    /// A conditional may test a group that comes later.
    last_tested_group: Option<usize>,
}

fn either(a: Width, b: Width) -> Width {
    (a.0.min(b.0), a.1.max(b.1))
}

impl<'a> Parser<'a, '_> {
    fn alternatives(&mut self) -> Parsed<Measured> {
        let (first, mut width) = self.sequence(self.depth == 0)?;
        if self.source.peek() != Some('|') {
            return Ok((first, width));
        }
        let mut options = vec![first];
        while self.source.eat("|") {
            let (option, option_width) = self.sequence(false)?;
            options.push(option);
            width = either(width, option_width);
        }
        Ok((Node::Either(options), width))
    }

    fn sequence(&mut self, starts_pattern: bool) -> Parsed<Measured> {
        let (mut items, mut last_is_repeat) = (Vec::<Measured>::new(), false);
        while self.source.peek().is_some_and(|next| next != '|' && next != ')') {
            if self.skip_ignored()? {
                continue;
            }
            if let Some(sizes) = self.quantifier()? {
                let item = match items.pop() {
                    None | Some((Node::Anchor(_), _)) => return self.source.fail("nothing to repeat"),
                    Some(_) if last_is_repeat => return self.source.fail("multiple repeat"),
                    Some(item) => item,
                };
                items.push(self.repeat(item, sizes));
                last_is_repeat = true;
            } else if let Some(item) = self.atom(starts_pattern && items.is_empty())? {
                items.push(item);
                last_is_repeat = false;
            }
        }
        let width = items
            .iter()
            .fold((0u64, 0u64), |sum, (_, width)| (sum.0.saturating_add(width.0), sum.1.saturating_add(width.1)));
        Ok((Node::Sequence(items.into_iter().map(|(node, _)| node).collect()), width))
    }

    fn skip_ignored(&mut self) -> Parsed<bool> {
        let verbose = self.flags.contains(Flags::VERBOSE);
        if self.source.eat("(?#") {
            return if self.source.skip_comment(')')? {
                Ok(true)
            } else {
                self.source.fail("missing ), unterminated comment")
            };
        }
        if verbose && self.source.eat("#") {
            return self.source.skip_comment('\n').map(|_| true);
        }
        Ok(verbose && [" ", "\t", "\n", "\r", "\x0b", "\x0c"].iter().any(|space| self.source.eat(space)))
    }

    fn quantifier(&mut self) -> Parsed<Option<Sizes>> {
        let before = self.source.rest;
        let (min, max) = match self.source.next() {
            Some('?') => ("0", "1"),
            Some('*') => ("0", ""),
            Some('+') => ("1", ""),
            Some('{') if self.source.peek() != Some('}') => {
                let min = self.source.digits(10, usize::MAX);
                let max = if self.source.eat(",") { self.source.digits(10, usize::MAX) } else { min };
                if !self.source.eat("}") {
                    self.source.rest = before;
                    return Ok(None);
                }
                (min, max)
            }
            _ => {
                self.source.rest = before;
                return Ok(None);
            }
        };
        let bound = |digits: &str, absent| {
            if digits.is_empty() { Some(absent) } else { digits.parse().ok().filter(|&count| count < u32::MAX) }
        };
        match (bound(min, 0), bound(max, u32::MAX)) {
            (Some(min), Some(max)) if min <= max => Ok(Some(Sizes { min, max })),
            (Some(_), Some(_)) => self.source.fail("min repeat greater than max repeat"),
            _ => self.source.fail("the repetition number is too large"),
        }
    }

    fn repeat(&mut self, (node, width): Measured, sizes: Sizes) -> Measured {
        let lazy = self.source.eat("?");
        let repeat = Node::Repeat { node: node.into(), sizes, lazy };
        let width = (width.0.saturating_mul(sizes.min.into()), width.1.saturating_mul(sizes.max.into()));
        (if !lazy && self.source.eat("+") { Node::Atomic(repeat.into()) } else { repeat }, width)
    }

    /// `None` for flags that hold for the whole pattern.
    fn atom(&mut self, starts_pattern: bool) -> Parsed<Option<Measured>> {
        let multiline = self.flags.contains(Flags::MULTILINE);
        let anchor = |anchor| Ok((Node::Anchor(anchor), (0, 0)));
        let item = match self.source.next_or("unexpected end of pattern")? {
            '(' => return self.group(starts_pattern),
            '[' => self.source.class().and_then(|class| self.set(class)),
            '.' if self.flags.contains(Flags::DOT_ALL) => self.set(Class { negated: true, ..Class::default() }),
            '.' => self.set(Class { negated: true, ..Class::of('\n'.into()) }),
            '^' => anchor(if multiline { Anchor::LineStart } else { Anchor::Start }),
            '$' => anchor(if multiline { Anchor::LineEnd } else { Anchor::End }),
            '\\' if self.source.eat("A") => anchor(Anchor::Start),
            '\\' if self.source.eat("Z") => anchor(Anchor::VeryEnd),
            '\\' if self.source.rest.starts_with(['b', 'B']) => anchor(Anchor::WordBoundary {
                present: self.source.next() == Some('b'),
                ascii: self.flags.contains(Flags::ASCII),
            }),
            '\\' => self.escape(),
            other => self.literal(other.into()),
        };
        item.map(Some)
    }

    fn escape(&mut self) -> Parsed<Measured> {
        // Digits name a group, unless they begin with a zero or are three octal ones.
        if let [b'1'..=b'9', ..] = self.source.rest.as_bytes()
            && !matches!(self.source.rest.as_bytes(), [b'0'..=b'7', b'0'..=b'7', b'0'..=b'7', ..])
        {
            let number: usize = self.source.digits(10, 2).parse().unwrap_or(1);
            return self.backreference(number - 1);
        }
        match self.source.escape()? {
            Member::Code(code) => self.literal(code),
            Member::Shorthand(letter) => self.set(Class { shorthands: vec![letter], ..Class::default() }),
        }
    }

    fn literal(&mut self, code: u32) -> Parsed<Measured> {
        let has_cases = |character: char| character.to_lowercase().ne(character.to_uppercase());
        match char::from_u32(code) {
            Some(character) if !(self.flags.contains(Flags::IGNORE_CASE) && has_cases(character)) => {
                Ok((Node::Char(character), (1, 1)))
            }
            _ => self.set(Class::of(code)),
        }
    }

    fn set(&mut self, class: Class) -> Parsed<Measured> {
        self.sets
            .resolve(class, self.flags)
            .map_or_else(|why| self.source.fail(why), |set| Ok((Node::Set(set), (1, 1))))
    }

    fn backreference(&self, group: usize) -> Parsed<Measured> {
        Ok((Node::Backreference { group, flags: self.flags }, self.closed_group(group)?))
    }

    fn closed_group(&self, group: usize) -> Parsed<Width> {
        match self.groups.get(group) {
            None => self.source.fail("invalid group reference"),
            Some(None) => self.source.fail("cannot refer to an open group"),
            _ if self.lookbehind_start.is_some_and(|start| group >= start) => {
                self.source.fail("cannot refer to a group defined in the same lookbehind")
            }
            Some(&Some(width)) => Ok(width),
        }
    }

    /// What follows an opening parenthesis.
    fn group(&mut self, starts_pattern: bool) -> Parsed<Option<Measured>> {
        let item = if !self.source.eat("?") {
            self.capture(None)
        } else if self.source.eat("P<") {
            self.source.name('>').and_then(|name| self.capture(Some(name)))
        } else if self.source.eat("P=") {
            let name = self.source.name(')')?;
            self.names
                .get(name)
                .map_or_else(|| self.source.fail("unknown group name"), |&group| self.backreference(group))
        } else if self.source.eat(">") {
            self.enclosed(Self::alternatives).map(|(node, width)| (Node::Atomic(node.into()), width))
        } else if self.source.eat("(") {
            self.conditional()
        } else if let Some(kind) = ["=", "!", "<=", "<!"].into_iter().find(|kind| self.source.eat(kind)) {
            self.look(kind.starts_with('<'), kind.ends_with('!'))
        } else {
            return self.flagged(starts_pattern);
        };
        item.map(Some)
    }

    /// The contents of a group, and its closing parenthesis.
    fn enclosed(&mut self, contents: impl FnOnce(&mut Self) -> Parsed<Measured>) -> Parsed<Measured> {
        if self.depth == limits::REGEX_DEPTH {
            return self.source.fail(&format!("groups are nested more than {} deep", limits::REGEX_DEPTH));
        }
        self.depth += 1;
        let contents = contents(self)?;
        self.depth -= 1;
        if self.source.eat(")") { Ok(contents) } else { self.source.fail("missing ), unterminated subpattern") }
    }

    fn capture(&mut self, name: Option<&'a str>) -> Parsed<Measured> {
        let index = self.groups.len();
        if let Some(name) = name {
            let starts_well = name.starts_with(|first| first == '_' || unicode_ident::is_xid_start(first));
            if !starts_well || !name.chars().all(unicode_ident::is_xid_continue) {
                return self.source.fail("bad character in group name");
            }
            if self.names.insert(name, index).is_some() {
                return self.source.fail("redefinition of a group name");
            }
        }
        self.groups.push(None);
        let (node, width) = self.enclosed(Self::alternatives)?;
        self.groups[index] = Some(width);
        Ok((Node::Group { index, node: node.into() }, width))
    }

    fn look(&mut self, is_behind: bool, negated: bool) -> Parsed<Measured> {
        let outer = self.lookbehind_start;
        self.lookbehind_start = outer.or(is_behind.then_some(self.groups.len()));
        let (node, (fewest, most)) = self.enclosed(Self::alternatives)?;
        self.lookbehind_start = outer;
        if is_behind && fewest != most {
            return self.source.fail("look-behind requires a fixed-width pattern");
        }
        Ok((Node::Look { node: node.into(), behind: is_behind.then_some(most), negated }, (0, 0)))
    }

    fn conditional(&mut self) -> Parsed<Measured> {
        let name = self.source.name(')')?;
        let numbered = || name.trim().parse::<usize>().ok()?.checked_sub(1);
        let Some(group) = self.names.get(name).copied().or_else(numbered) else {
            return self.source.fail("unknown group");
        };
        self.last_tested_group = self.last_tested_group.max(Some(group));
        if self.lookbehind_start.is_some() {
            self.closed_group(group)?;
        }
        self.enclosed(|parser| {
            let (yes, yes_width) = parser.sequence(false)?;
            let (no, no_width) =
                if parser.source.eat("|") { parser.sequence(false)? } else { (Node::Sequence(Vec::new()), (0, 0)) };
            Ok((Node::Conditional { group, yes: yes.into(), no: no.into() }, either(yes_width, no_width)))
        })
    }

    /// `(?flags)`, or `(?on-off:...)` with any of those left out.
    fn flagged(&mut self, starts_pattern: bool) -> Parsed<Option<Measured>> {
        const KINDS: Flags = Flags::ASCII.union(Flags::UNICODE);
        let on = self.flag_letters();
        let off = self.source.eat("-").then(|| self.flag_letters());
        if on.contains(KINDS) || off.is_some_and(|off| off.is_empty() || off.intersects(on | KINDS)) {
            return self.source.fail("bad inline flags");
        }
        if !on.is_empty() && off.is_none() && self.source.eat(")") {
            self.flags |= on;
            return match () {
                () if !starts_pattern => self.source.fail("global flags not at the start of the expression"),
                () if self.flags.contains(KINDS) => self.source.fail("the flags a and u are incompatible"),
                () => Ok(None),
            };
        }
        if !self.source.eat(":") {
            return self.source.fail("unknown extension or flag");
        }
        let outer = self.flags;
        self.flags = (if on.intersects(KINDS) { outer - KINDS } else { outer } | on) - off.unwrap_or(Flags::empty());
        let item = self.enclosed(Self::alternatives)?;
        self.flags = outer;
        Ok(Some(item))
    }

    fn flag_letters(&mut self) -> Flags {
        let mut flags = Flags::empty();
        while let Some((_, flag)) =
            ["i", "m", "s", "x", "a", "u"].iter().zip(Flags::all()).find(|(letter, _)| self.source.eat(letter))
        {
            flags |= flag;
        }
        flags
    }
}
