//! Vectors, sets and maps.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeBounds;

use super::numbers::inclusive;
use super::{FromFn, Generator, from_fn, in_span};
use crate::{Label, Result, TestCase};

/// A generator whose values have a size.
pub(super) struct Measured<F, T>(FromFn<F>, fn(&T) -> usize);

impl<F: Clone, T> Clone for Measured<F, T> {
    fn clone(&self) -> Self {
        Measured(self.0.clone(), self.1)
    }
}

pub(super) fn measured<T, F: Fn(&TestCase) -> Result<T> + Clone>(size: fn(&T) -> usize, draw: F) -> Measured<F, T> {
    Measured(from_fn(draw), size)
}

impl<T, F: Fn(&TestCase) -> Result<T>> Generator for Measured<F, T> {
    type Value = T;

    #[inline]
    fn generate(&self, source: &TestCase) -> Result<T> {
        self.0.generate(source)
    }

    fn size(&self, value: &T) -> Option<usize> {
        Some(self.1(value))
    }
}

pub(super) fn size_bounds(sizes: impl RangeBounds<usize>) -> Result<(u64, u64)> {
    inclusive(sizes).map(|(min, max)| (min as u64, if max == usize::MAX { u64::MAX } else { max as u64 }))
}

/// `add` draws an element and says whether it was new.
#[inline]
fn collect<C: Default>(
    source: &TestCase,
    sizes: &Result<(u64, u64)>,
    add: impl Fn(&mut C) -> Result<bool>,
) -> Result<C> {
    let (min, max) = sizes.clone()?;
    in_span(source, Label::LIST, || {
        let (collection, mut elements) = (source.new_collection(min, max)?, C::default());
        while source.collection_more(collection)? {
            if !add(&mut elements)? {
                source.collection_reject(collection)?;
            }
        }
        Ok(elements)
    })
}

/// Vectors with a length in `sizes`.
pub fn vecs<G: Generator + Clone>(
    element: G,
    sizes: impl RangeBounds<usize>,
) -> impl Generator<Value = Vec<G::Value>> + Clone {
    let sizes = size_bounds(sizes);
    measured(Vec::len, move |source| {
        let (min, max) = sizes.clone()?;
        in_span(source, Label::LIST, || {
            let (collection, mut elements) =
                (source.new_collection(min, max)?, Vec::with_capacity(min.clamp(8, 1024).min(max) as usize));
            element.generate_all(source, collection, &mut elements)?;
            Ok(elements)
        })
    })
}

/// Sets with a length in `sizes`. They are ordered, so that a body sees the same case each time.
pub fn sets<G>(element: G, sizes: impl RangeBounds<usize>) -> impl Generator<Value = BTreeSet<G::Value>> + Clone
where
    G: Generator<Value: Ord> + Clone,
{
    let sizes = size_bounds(sizes);
    measured(BTreeSet::len, move |source| {
        collect(source, &sizes, |set: &mut BTreeSet<_>| Ok(set.insert(element.generate(source)?)))
    })
}

/// Maps with a length in `sizes`.
pub fn maps<K, V>(
    key: K,
    value: V,
    sizes: impl RangeBounds<usize>,
) -> impl Generator<Value = BTreeMap<K::Value, V::Value>> + Clone
where
    K: Generator<Value: Ord> + Clone,
    V: Generator + Clone,
{
    let sizes = size_bounds(sizes);
    measured(BTreeMap::len, move |source| {
        collect(source, &sizes, |map: &mut BTreeMap<_, _>| {
            let key = key.generate(source)?;
            Ok(!map.contains_key(&key) && map.insert(key, value.generate(source)?).is_none())
        })
    })
}
