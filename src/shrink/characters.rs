//! Characters whose failures are scattered over the alphabet.

use super::gate::{Shrinker, Stop};
use super::proposal::Proposals;
use crate::choice::Alphabet;
use crate::edit::{Cell, Draft, Edit};

/// The simplest members of the classes that programs tell apart.
const REPRESENTATIVES: [char; 12] =
    ['1', 'A', ' ', 'a', '\u{80}', '\u{a0}', 'À', 'à', '\u{100}', '\u{300}', '\u{800}', '\u{10000}'];
/// How many of a case's characters get this much attention.
const MOST_CHARACTERS: usize = 12;

/// Replaces a character by a simpler one that does the same harm: `"\n"` becomes `","`.
pub async fn replace_characters(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    let mut from = 0;
    for _ in 0..MOST_CHARACTERS {
        let draft = shrinker.draft();
        let Some((at, character, alphabet)) = next_character(&draft, from) else { break };
        let (cells, members) = (draft.equal_to(at), &*draft.source.alphabets[alphabet as usize]);
        let rank = members.rank(character).unwrap_or(0);
        let mut ranks: Vec<u32> = match rank {
            ..=8 => (1..rank).collect(),
            _ => REPRESENTATIVES
                .into_iter()
                .chain(character.to_uppercase())
                .filter_map(|simpler| members.rank(simpler))
                .collect(),
        };
        if rank > 8 {
            ranks.splice(..0, first_harmful(shrinker, &draft, at, alphabet, members, rank).await?);
        }
        let mut proposals = Proposals::default();
        for simpler in ranks.into_iter().filter(|&simpler| simpler < rank).map(|rank| members.nth(rank)) {
            proposals.once(replacing(cells, &[simpler], alphabet));
        }
        shrinker.propose(&draft, proposals).await?;
        from = at + 1;
    }
    Ok(())
}

fn next_character(draft: &Draft, from: usize) -> Option<(usize, char, u32)> {
    draft.busy_in(from..draft.cells.len()).iter().find_map(|&at| match draft.cells[at] {
        Cell::Char { character, alphabet } if !draft.equal_to(at).is_empty() => Some((at, character, alphabet)),
        _ => None,
    })
}

fn replacing(cells: &[usize], characters: &[char], alphabet: u32) -> Edit {
    Edit::by(|edit| {
        for &at in cells {
            characters.iter().for_each(|&character| edit.put(at..at, Cell::Char { character, alphabet }));
            edit.delete(at..at + 1);
        }
    })
}

/// The rank of the simplest ASCII character that fails in this one's place. Many are put there at once, since most
/// such failures only need the text to contain one.
async fn first_harmful(
    shrinker: &mut Shrinker<'_>,
    draft: &Draft,
    at: usize,
    alphabet: u32,
    members: &Alphabet,
    rank: u32,
) -> Result<Option<u32>, Stop> {
    let cells = draft.equal_to(at);
    let room = draft.lists_in(0..at).last().map_or(0, |text| text.max.saturating_sub(text.len()) / cells.len());
    let simpler: Vec<char> = members.ascii().iter().take(rank as usize).skip(1).map(|&byte| byte.into()).collect();
    if room < 7 {
        return Ok(None);
    }
    for mut suspects in simpler.chunks(room + 1) {
        if !shrinker.reproduces(draft, replacing(cells, suspects, alphabet)).await? {
            continue;
        }
        while suspects.len() > 1 {
            let (first, second) = suspects.split_at(suspects.len() / 2);
            suspects =
                if shrinker.reproduces(draft, replacing(cells, first, alphabet)).await? { first } else { second };
        }
        return Ok(members.rank(suspects[0]));
    }
    Ok(None)
}
