//! Numbers that may have to move together: equal ones, and ones that lie close.

use num_bigint::BigInt;
use num_traits::Signed;
use rustc_hash::FxHashMap;

use super::{Draft, Family};

/// Numbers this far apart are close, if they are far from zero.
const CLOSE: u8 = 16;

/// Each group is in the order of its cells, and is found by the first of them.
#[derive(Default)]
pub struct Groups {
    equal: FxHashMap<usize, Vec<usize>>,
    close: FxHashMap<usize, Vec<usize>>,
}

impl Draft {
    /// The cells that equal this busy one, itself first. It is empty if an earlier cell is among them.
    pub fn equal_to(&self, at: usize) -> &[usize] {
        self.groups().equal.get(&at).map_or(&[], Vec::as_slice)
    }

    /// The same for cells that lie close without all being equal.
    pub fn close_to(&self, at: usize) -> &[usize] {
        self.groups().close.get(&at).map_or(&[], Vec::as_slice)
    }

    fn groups(&self) -> &Groups {
        self.groups.get_or_init(|| {
            let movable = self.values.iter().copied().filter(|&at| self.is_busy(at) || self.has_moving_bound(at));
            let with_family =
                movable.filter_map(|at| Some((self.family(at).filter(|family| family.adds_to(*family))?, at)));
            let mut numbers: Vec<(Family, BigInt, usize)> =
                with_family.filter_map(|(family, at)| Some((family, self.number(at)?.value, at))).collect();
            numbers.sort_unstable();
            let by_first = |group: &[(Family, BigInt, usize)]| {
                let mut cells: Vec<usize> = group.iter().map(|&(.., at)| at).collect();
                cells.sort_unstable();
                (cells[0], cells)
            };
            let are_close = |a: &(Family, BigInt, usize), b: &(Family, BigInt, usize)| {
                a.0 == b.0 && a.0 != Family::Char && &b.1 - &a.1 <= CLOSE.into() && a.1.abs() > (2 * CLOSE).into()
            };
            Groups {
                equal: numbers.chunk_by(|a, b| (a.0, &a.1) == (b.0, &b.1)).map(by_first).collect(),
                close: numbers
                    .chunk_by(are_close)
                    .filter(|group| group[0].1 != group[group.len() - 1].1)
                    .map(by_first)
                    .collect(),
            }
        })
    }
}
