//! Generators made of other generators.

use std::sync::{Arc, OnceLock, Weak};

use super::{Boxed, Generator, in_span};
use crate::error::invalid;
use crate::{Label, Result, TestCase};

/// See [`from_fn`].
#[derive(Clone)]
pub struct FromFn<F>(F);

/// A generator that calls `draw`, which may call [`Generator::generate`] on others.
pub fn from_fn<T, F: Fn(&TestCase) -> Result<T>>(draw: F) -> FromFn<F> {
    FromFn(draw)
}

impl<T, F: Fn(&TestCase) -> Result<T>> Generator for FromFn<F> {
    type Value = T;

    #[inline]
    fn generate(&self, source: &TestCase) -> Result<T> {
        self.0(source)
    }
}

/// Always this value.
pub fn just<T: Clone>(value: T) -> impl Generator<Value = T> + Clone {
    from_fn(move |_| Ok(value.clone()))
}

fn pick<'a, T>(source: &TestCase, options: &'a [T]) -> Result<&'a T> {
    let last = options.len().checked_sub(1).ok_or_else(|| invalid!("there is nothing to choose from"))?;
    Ok(&options[source.integer(0, last as i64)? as usize])
}

/// One of these values. The first is the simplest.
pub fn sampled_from<T: Clone>(values: impl IntoIterator<Item = T>) -> impl Generator<Value = T> + Clone {
    let values: Arc<[T]> = values.into_iter().collect();
    from_fn(move |source| pick(source, &values).cloned())
}

/// A value from one of these generators. The first is the simplest.
pub fn one_of<G: Generator>(options: impl IntoIterator<Item = G>) -> impl Generator<Value = G::Value> + Clone {
    let options: Arc<[G]> = options.into_iter().collect();
    from_fn(move |source| in_span(source, Label::ONE_OF, || pick(source, &options)?.generate(source)))
}

/// `None`, or a value.
pub fn options<G: Generator + Clone>(value: G) -> impl Generator<Value = Option<G::Value>> + Clone {
    const OPTIONAL: Label = Label(9);
    from_fn(move |source| {
        in_span(source, OPTIONAL, || source.boolean(0.7)?.then(|| value.generate(source)).transpose())
    })
}

/// A leaf, or a branch whose parts come from the generator that `branch` is given. The engine sees to it that
/// recursion ends.
///
/// ```
/// use hegel::Generator;
/// use hegel::generators::{integers, recursive, vecs};
///
/// #[derive(Debug)]
/// enum Tree { Leaf(u8), Branch(Vec<Tree>) }
///
/// let trees = recursive(integers(..).map(Tree::Leaf), |tree| vecs(tree, ..).map(Tree::Branch));
/// hegel::check(|tc| drop(tc.draw("tree", &trees)));
/// ```
pub fn recursive<T: 'static, G>(
    leaf: impl Generator<Value = T> + Send + Sync + 'static,
    branch: impl FnOnce(Boxed<T>) -> G,
) -> Boxed<T>
where
    G: Generator<Value = T> + Send + Sync + 'static,
{
    let whole = Arc::new(OnceLock::new());
    // Weak, or the generator would keep itself alive.
    let itself: Weak<OnceLock<Boxed<T>>> = Arc::downgrade(&whole);
    let part = from_fn(move |source| generate_from(itself.upgrade().as_deref(), source));
    _ = whole.set(one_of([leaf.boxed(), branch(part.boxed()).boxed()]).boxed());
    from_fn(move |source| generate_from(Some(&whole), source)).boxed()
}

fn generate_from<T>(whole: Option<&OnceLock<Boxed<T>>>, source: &TestCase) -> Result<T> {
    whole
        .and_then(OnceLock::get)
        .ok_or_else(|| invalid!("a part of a recursive generator was used outside it"))?
        .generate(source)
}

macro_rules! tuples {
    ($(($($field:tt $generator:ident),+))+) => {$(
        impl<$($generator: Generator),+> Generator for ($($generator,)+) {
            type Value = ($($generator::Value,)+);

            #[inline]
            fn generate(&self, source: &TestCase) -> Result<Self::Value> {
                in_span(source, Label::TUPLE, || Ok(($(self.$field.generate(source)?,)+)))
            }
        }
    )+};
}

tuples!((0 A, 1 B) (0 A, 1 B, 2 C) (0 A, 1 B, 2 C, 3 D) (0 A, 1 B, 2 C, 3 D, 4 E) (0 A, 1 B, 2 C, 3 D, 4 E, 5 F));
