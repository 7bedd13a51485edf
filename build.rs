//! Turns Unicode's general categories and IANA's top-level domains into tables, so that no run has to scan for them.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use regex_syntax::hir::{Class, HirKind};
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// In the order of `GeneralCategory`.
const CATEGORIES: &str = "Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Pc Pd Ps Pe Pi Pf Po Sm Sc Sk So Zs Zl Zp Cc Cf Cs Co Cn";

/// Characters whose category has changed since Unicode 13.
const MOVED: [char; 3] = ['\u{295}', '\u{1734}', '\u{1171e}'];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("unicode.rs"), unicode_tables()).expect("OUT_DIR is writable");
    fs::write(Path::new(&out).join("top_level_domains.rs"), top_level_domains()).expect("OUT_DIR is writable");
}

fn unicode_tables() -> String {
    let HirKind::Class(Class::Unicode(old)) =
        regex_syntax::parse(r"\p{Age=13.0}").expect("a valid pattern").into_kind()
    else {
        unreachable!("an age is a class");
    };
    let mut old = old.iter().peekable();
    let (mut categories, mut unsettled) = (BTreeMap::new(), Vec::new());
    for character in '\0'..=char::MAX {
        while old.next_if(|range| range.end() < character).is_some() {}
        let category = character.general_category();
        let is_old = old.peek().is_some_and(|range| range.start() <= character);
        if MOVED.contains(&character) || !(is_old || category == GeneralCategory::Unassigned) {
            extend(&mut unsettled, character);
        }
        extend(categories.entry(category as usize).or_default(), character);
    }
    let mut source = format!("static UNSETTLED: Ranges = &{unsettled:?};\nstatic CATEGORIES: &[(&str, Ranges)] = &[\n");
    for (index, name) in CATEGORIES.split(' ').enumerate() {
        _ = writeln!(source, "({name:?}, &{:?}),", categories.remove(&index).unwrap_or_default());
    }
    source + "];\n"
}

fn extend(ranges: &mut Vec<(u32, u32)>, character: char) {
    match ranges.last_mut() {
        Some((_, last)) if *last + 1 == u32::from(character) => *last += 1,
        _ => ranges.push((character.into(), character.into())),
    }
}

/// The names by length, as one string and the offsets into it, which need no relocation when the library loads.
fn top_level_domains() -> String {
    let mut names: Vec<&str> = tld::TLD.iter().copied().filter(|name| name.is_ascii() && *name != "arpa").collect();
    names.sort_unstable_by_key(|name| (name.len(), *name));
    let mut starts = vec![0];
    starts.extend(names.iter().scan(0, |end, name| Some(*end + name.len()).inspect(|next| *end = *next)));
    format!("static NAMES: &str = {:?};\nstatic STARTS: &[u16] = &{starts:?};\n", names.concat())
}
