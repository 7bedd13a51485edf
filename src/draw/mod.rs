//! The draws: each checks its arguments, and builds its value out of one or more choices.

mod cache;
mod calendar;
mod identifiers;
mod internet;
mod numbers;
mod regex;
mod strings;
mod text;
mod unicode;

pub use calendar::{Date, DateTime, Time};
pub use numbers::{FloatSpec, Width};
pub use strings::StringGenerator;
pub use text::TextSpec;
