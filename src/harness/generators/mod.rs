//! Typed generators, for [`Case::draw`](crate::Case::draw).
//!
//! Bounds and sizes are Rust ranges, and `..` means none. Generators are cheap to build inside a body. One with
//! impossible bounds fails the test at the line that draws from it.
//!
//! ```
//! use hegel::Generator;
//! use hegel::generators::*;
//!
//! let users = (text(1..20), options(integers(0..=150u8)), emails());
//! let tables = integers(1..5).flat_map(|width| vecs(vecs(booleans(), width..=width), ..));
//! hegel::check(|tc| {
//!     let (name, _age, _email) = tc.draw("user", &users);
//!     let table = tc.draw("table", &tables);
//!     assert!(!name.is_empty() && table.iter().all(|row| row.len() == table[0].len()));
//! });
//! ```

mod collections;
mod combinators;
mod numbers;
mod values;

use std::sync::Arc;

pub use self::collections::*;
pub use self::combinators::*;
pub use self::numbers::*;
pub use self::values::*;
use crate::{CollectionId, Error, Label, Result, TestCase};

/// How many values a filter tries before it rejects the case.
const FILTER_ATTEMPTS: usize = 5;

/// A way to draw values of one type. Shrinking comes with it.
pub trait Generator {
    /// What it draws.
    type Value;

    /// Draws a value from the engine's own case.
    fn generate(&self, source: &TestCase) -> Result<Self::Value>;

    /// Draws values for as long as `collection` goes on. Numbers have a quicker way.
    #[doc(hidden)]
    fn generate_all(&self, source: &TestCase, collection: CollectionId, values: &mut Vec<Self::Value>) -> Result<()> {
        while source.collection_more(collection)? {
            values.push(self.generate(source)?);
        }
        Ok(())
    }

    /// The count of a value's elements, which a redacted report shows in its place.
    fn size(&self, _value: &Self::Value) -> Option<usize> {
        None
    }

    /// Draws a value and converts it.
    fn map<T, F: Fn(Self::Value) -> T>(self, convert: F) -> Map<Self, F>
    where
        Self: Sized,
    {
        Map(self, convert)
    }

    /// Draws until a value is wanted. After five that are not, the case is rejected.
    fn filter<F: Fn(&Self::Value) -> bool>(self, is_wanted: F) -> Filter<Self, F>
    where
        Self: Sized,
    {
        Filter(self, is_wanted)
    }

    /// Draws a value, and then draws from the generator that it leads to.
    fn flat_map<G: Generator, F: Fn(Self::Value) -> G>(self, next: F) -> FlatMap<Self, F>
    where
        Self: Sized,
    {
        FlatMap(self, next)
    }

    /// Hides the generator's type, for [`one_of`] and [`recursive`].
    fn boxed(self) -> Boxed<Self::Value>
    where
        Self: Sized + Send + Sync + 'static,
    {
        Boxed(Arc::new(self))
    }
}

#[inline]
fn in_span<T>(source: &TestCase, label: Label, draw: impl FnOnce() -> Result<T>) -> Result<T> {
    source.start_span(label)?;
    // A rejected step of a model goes on with the case, so its spans must close.
    let value = draw();
    source.stop_span(false).and(value)
}

impl<G: Generator + ?Sized> Generator for &G {
    type Value = G::Value;

    #[inline]
    fn generate(&self, source: &TestCase) -> Result<G::Value> {
        (**self).generate(source)
    }

    fn size(&self, value: &G::Value) -> Option<usize> {
        (**self).size(value)
    }
}

/// See [`Generator::boxed`].
pub struct Boxed<T>(Arc<dyn Generator<Value = T> + Send + Sync>);

impl<T> Clone for Boxed<T> {
    fn clone(&self) -> Self {
        Boxed(Arc::clone(&self.0))
    }
}

impl<T> Generator for Boxed<T> {
    type Value = T;

    fn generate(&self, source: &TestCase) -> Result<T> {
        self.0.generate(source)
    }

    fn size(&self, value: &T) -> Option<usize> {
        self.0.size(value)
    }
}

/// See [`Generator::map`].
#[derive(Clone)]
pub struct Map<G, F>(G, F);

impl<T, G: Generator, F: Fn(G::Value) -> T> Generator for Map<G, F> {
    type Value = T;

    #[inline]
    fn generate(&self, source: &TestCase) -> Result<T> {
        self.0.generate(source).map(&self.1)
    }
}

/// See [`Generator::filter`].
#[derive(Clone)]
pub struct Filter<G, F>(G, F);

impl<G: Generator, F: Fn(&G::Value) -> bool> Generator for Filter<G, F> {
    type Value = G::Value;

    fn generate(&self, source: &TestCase) -> Result<G::Value> {
        for _ in 0..FILTER_ATTEMPTS {
            source.start_span(Label::FILTER)?;
            let wanted = self.0.generate(source).map(|value| Some(value).filter(&self.1));
            source.stop_span(!matches!(wanted, Ok(Some(_))))?;
            if let Some(value) = wanted? {
                return Ok(value);
            }
        }
        Err(Error::Assume)
    }

    fn size(&self, value: &G::Value) -> Option<usize> {
        self.0.size(value)
    }
}

/// See [`Generator::flat_map`].
#[derive(Clone)]
pub struct FlatMap<G, F>(G, F);

impl<G: Generator, H: Generator, F: Fn(G::Value) -> H> Generator for FlatMap<G, F> {
    type Value = H::Value;

    fn generate(&self, source: &TestCase) -> Result<H::Value> {
        in_span(source, Label::FLAT_MAP, || self.1(self.0.generate(source)?).generate(source))
    }
}
