//! A recorded case laid out for editing: its lists, its spans and its numbers. Shrinking and targeting share it.

mod discards;
mod draft;
mod groups;
mod lengths;
mod number;
mod shape;
mod splice;

pub use discards::without_discards;
pub use draft::{Cell, Draft};
pub use number::{Family, Number};
pub use shape::{List, ListKind, Span};
pub use splice::Edit;
