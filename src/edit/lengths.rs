//! Guessing which numbers are a list's length, or positions in it, and deleting elements with those kept in step.
//!
//! A wrong guess costs an attempt and nothing else.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Draft, Edit, List, ListKind};
use crate::choice::{Token, Unit};

impl Draft {
    /// The value and bounds of an integer that cannot be negative.
    pub fn natural(&self, at: usize) -> Option<(usize, usize, usize)> {
        match self.token(at)? {
            Token::Integer { value, min: min @ 0.., max, unit: Unit::Plain } => {
                Some((value.try_into().ok()?, min.try_into().ok()?, max.try_into().unwrap_or(usize::MAX)))
            }
            _ => None,
        }
    }

    pub(super) fn find_lengths(&mut self) {
        let mut element_ends = vec![usize::MAX; self.cells.len()];
        self.lists.iter().flat_map(|list| &list.elements).for_each(|element| element_ends[element.start] = element.end);
        // The numbers still in scope, each with the end of its element.
        let (mut scopes, mut in_scope) = (vec![usize::MAX], Vec::<(usize, usize)>::new());
        let (mut by_length, mut next_list) = (FxHashMap::<usize, usize>::default(), 0);
        let (mut loops, mut effort) = (Vec::new(), 16 * self.cells.len());
        for (at, element_end) in element_ends.into_iter().enumerate() {
            while scopes.pop_if(|end| *end <= at).is_some() {}
            while in_scope.pop_if(|(_, end)| *end <= at).is_some() {}
            scopes.extend((element_end != usize::MAX).then_some(element_end));
            if self.lists.get(next_list).is_some_and(|list| list.head == at) {
                let recent: Vec<usize> =
                    in_scope[in_scope.len().saturating_sub(8)..].iter().map(|&(at, _)| at).collect();
                self.lists[next_list].counters = self.counters_of(&self.lists[next_list], &recent);
                by_length.insert(self.lists[next_list].len(), next_list);
                next_list += 1;
            }
            let Some((_, min, max)) = self.natural(at) else { continue };
            in_scope.push((at, scopes[scopes.len() - 1]));
            let indexed = [max.saturating_add(1), max].into_iter().filter_map(|len| by_length.get(&len).copied());
            match indexed.into_iter().find(|&list| min == 0 && self.lists[list].end <= at && !self.shapes[at]) {
                Some(list) if self.lists[list].indices.len() < 64 => self.lists[list].indices.push(at),
                _ => loops.extend(self.loop_counted_by(at, &mut effort)),
            }
        }
        self.lists.iter().flat_map(|list| &list.counters).for_each(|&at| self.shapes[at] = true);
        loops.retain(|list| !self.shapes[list.head] || list.len() > 1);
        loops.iter().for_each(|list| self.shapes[list.head] = true);
        self.lists.append(&mut loops);
        self.lists.sort_by_key(|list| list.head);
    }

    /// The longest run of `recent` numbers whose product is the list's least length.
    fn counters_of(&self, list: &List, recent: &[usize]) -> Vec<usize> {
        let is_fixed = list.min == list.max;
        if list.min == 0 || list.kind == ListKind::Machine || (list.min == 1 && !is_fixed) {
            return Vec::new();
        }
        let runs =
            (1..=if is_fixed { 3 } else { 1 }).rev().flat_map(|len| recent.windows(len).rev().map(<[usize]>::to_vec));
        let squares = recent.iter().rev().map(|&at| vec![at, at]);
        runs.chain(squares).find(|run| self.product(run) == list.min).unwrap_or_default()
    }

    pub fn product(&self, cells: &[usize]) -> usize {
        cells.iter().filter_map(|&at| self.natural(at)).fold(1, |product, (value, ..)| product.saturating_mul(value))
    }

    /// The loop that follows this number, if just that many items of one shape do.
    fn loop_counted_by(&self, at: usize, effort: &mut usize) -> Option<List> {
        let (count, min, max) = self.natural(at).filter(|&(count, min, _)| count > min && count <= self.cells.len())?;
        let is_wrapped = at > 0 && self.span_at(at - 1).is_some_and(|span| span.cells.len() == 3);
        let items = || self.items_from(at + 1 + usize::from(is_wrapped));
        let (skip, period) =
            [0, 1].into_iter().flat_map(|skip| (1..=4).map(move |period| (skip, period))).find(|&(skip, period)| {
                let shapes = || items().skip(skip).map(|item| self.signature(item.start));
                let repeats = shapes()
                    .zip(shapes().skip(period))
                    .take(*effort)
                    .take_while(|(earlier, later)| earlier == later)
                    .count();
                *effort = effort.saturating_sub(repeats);
                let is_whole = shapes().nth(period - 1).is_some() && (skip == 0 || count > 1);
                is_whole && repeats / period + 1 == count && shapes().next() != Some(self.signature(at))
            })?;
        let items: Vec<_> = items().skip(skip).take(count * period).collect();
        let elements: Vec<_> = items.chunks(period).map(|turn| turn[0].start..turn[turn.len() - 1].end).collect();
        let list = List::new(at, ListKind::Loop, min as u32, max.try_into().unwrap_or(u32::MAX));
        Some(List { end: elements.last()?.end, elements, counters: vec![at], ..list })
    }

    /// Deletes these disjoint runs of elements, and lowers the list's length and the positions in it to match.
    pub fn delete(&self, list: &List, runs: &[Range<usize>], edit: &mut Edit) {
        runs.iter().for_each(|run| edit.delete(list.cells(run.clone())));
        let deleted_before =
            |index: usize| runs.iter().map(|run| run.end.min(index).saturating_sub(run.start)).sum::<usize>();
        for (&at, (index, ..)) in list.indices.iter().filter_map(|at| Some((at, self.natural(*at)?))) {
            self.set(at, (index - deleted_before(index)).into(), edit);
        }
        let left = list.len() - deleted_before(usize::MAX);
        if left < self.product(&list.counters) && !list.counters.is_empty() {
            let lowered = self.factorings(&list.counters, |(value, min, _)| min..=value, left..usize::MAX);
            let tightest =
                lowered.into_iter().min_by_key(|factors| factors.iter().product::<usize>()).unwrap_or_default();
            list.counters.iter().zip(tightest).for_each(|(&at, factor)| self.set(at, factor.into(), edit));
        }
    }

    /// Values for the counters, in order, whose product lies in `products`. The last is as low as it can be.
    pub fn factorings(
        &self,
        counters: &[usize],
        allowed: impl Fn((usize, usize, usize)) -> std::ops::RangeInclusive<usize>,
        products: Range<usize>,
    ) -> Vec<Vec<usize>> {
        let mut partial = vec![Vec::new()];
        for (place, &at) in counters.iter().enumerate() {
            let range = self.natural(at).map_or(1..=1, &allowed);
            let extend = |factors: Vec<usize>| {
                let so_far = factors.iter().product::<usize>().max(1);
                let (least, most) = match () {
                    () if place > 0 && counters[place - 1] == at => (factors[place - 1], factors[place - 1]),
                    () if place + 1 < counters.len() => (*range.start(), products.end / so_far),
                    () => (
                        products.start.div_ceil(so_far).max(*range.start()),
                        products.start.div_ceil(so_far).max(*range.start()),
                    ),
                };
                (least..=most.min(*range.end())).map(move |factor| [&factors[..], &[factor]].concat())
            };
            partial = partial.into_iter().flat_map(extend).take(4096).collect();
        }
        partial.retain(|factors| products.contains(&factors.iter().product()));
        partial
    }
}
