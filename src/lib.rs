//! An engine for property-based testing. It generates inputs, shrinks failures, remembers them and decides what runs
//! next. There are three ways in:
//!
//! - `check` is a test harness, with typed generators, reports, models and schedules (feature `harness`).
//! - [`Run`] is a stream of [`TestCase`]s, for any executor.
//! - `ffi` holds the C functions of libhegel 0.30.5 (feature `ffi`).
//!
//! The manual is in the package's `docs` folder.

mod case;
mod choice;
mod claim;
mod draw;
mod edit;
mod error;
mod exchange;
mod failures;
#[cfg(feature = "ffi")]
pub mod ffi;
#[cfg(feature = "harness")]
mod harness;
#[cfg(test)]
mod laws;
mod limits;
mod output;
mod run;
mod sample;
mod settings;
mod shrink;
mod store;

pub use num_bigint::BigInt;

pub use crate::case::{CollectionId, Label, MachineId, PoolId, Status, TestCase, VariableId};
pub use crate::draw::{Date, DateTime, FloatSpec, StringGenerator, TextSpec, Time, Width};
pub use crate::error::{Error, Result};
#[cfg(feature = "harness")]
pub use crate::harness::{
    Call, Case, Check, Fault, Generator, History, Linearizability, Model, Outcome, Pool, Scheduler, check, check_async,
    generators, yield_now,
};
pub use crate::output::{Counts, Event, Output, Phase, Verdict};
pub use crate::run::{Failure, Run, RunResult, StopReason};
pub use crate::settings::{Backend, HealthChecks, Mode, Phases, Settings, Verbosity};

/// The manual's examples run as tests.
#[cfg(all(doctest, feature = "harness"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/harness.md")]
#[doc = include_str!("../docs/models.md")]
#[doc = include_str!("../docs/schedules.md")]
#[doc = include_str!("../docs/stream.md")]
struct Manual;
