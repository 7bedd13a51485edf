//! The C functions of `include/hegel.h`. Each checks its pointers, calls the safe API and writes the result.
//!
//! # Safety
//!
//! Every function has the same contract. A pointer is null or valid for what its type and length say. A handle
//! came from this library and has not been freed. A context and a run are used by one thread at a time.

#![allow(unsafe_code, non_camel_case_types)]
#![allow(clippy::missing_safety_doc, reason = "the module states the one contract")]

mod boundary;
mod case;
mod check;
mod claim;
mod context;
mod draws;
mod results;
mod run;
mod settings;
mod strings;
mod structure;
mod types;

pub use self::case::*;
pub use self::check::*;
pub(crate) use self::claim::RawClaim;
pub use self::context::*;
pub use self::draws::*;
pub use self::results::*;
pub use self::run::*;
pub use self::settings::*;
pub use self::strings::*;
pub use self::structure::*;
pub use self::types::*;
