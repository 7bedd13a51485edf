//! Results and failures, which own their strings.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use super::boundary::{c_string, free, give, guard, handle, member};
use super::{Context, hegel_result_t, hegel_run_status_t};
use crate::error::invalid;
use crate::{Counts, RunResult, Verdict};

/// The result of a run.
pub struct ResultSnapshot {
    result: RunResult,
    error: Option<CString>,
}

impl ResultSnapshot {
    pub(super) fn of(result: &RunResult) -> Box<Self> {
        Box::new(ResultSnapshot { result: result.clone(), error: result.error.as_deref().map(c_string) })
    }
}

/// The simplest case that was found for one origin.
pub struct FailureSnapshot {
    origin: CString,
    blob: Option<CString>,
}

fn or_null(text: &Option<CString>) -> *const c_char {
    text.as_ref().map_or(std::ptr::null(), |text| text.as_ptr())
}

/// Whether the run passed, failed or ended without a verdict.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_run_result_status(
    ctx: Option<&mut Context>,
    r: Option<&ResultSnapshot>,
    out_status: Option<&mut MaybeUninit<hegel_run_status_t>>,
) -> hegel_result_t {
    guard(ctx, || {
        let r = handle(r, &"r")?;
        give(out_status, "out_status", || {
            Ok(match r.result.verdict {
                Verdict::Passed => hegel_run_status_t::HEGEL_RUN_STATUS_PASSED,
                Verdict::Failed => hegel_run_status_t::HEGEL_RUN_STATUS_FAILED,
                Verdict::Error => hegel_run_status_t::HEGEL_RUN_STATUS_ERROR,
            })
        })
    })
}

/// Why there is no verdict, or NULL if there is one. The string is borrowed from the result.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_run_result_error(
    ctx: Option<&mut Context>,
    r: Option<&ResultSnapshot>,
    out_error: Option<&mut MaybeUninit<*const c_char>>,
) -> hegel_result_t {
    guard(ctx, || {
        let r = handle(r, &"r")?;
        give(out_error, "out_error", || Ok(or_null(&r.error)))
    })
}

/// How many distinct origins failed.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_run_result_failure_count(
    ctx: Option<&mut Context>,
    r: Option<&ResultSnapshot>,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> hegel_result_t {
    guard(ctx, || {
        let r = handle(r, &"r")?;
        give(out_count, "out_count", || Ok(r.result.failures.len()))
    })
}

/// Gives a failure, which outlives the result; free it with `hegel_failure_free`. The least simple comes first.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_run_result_failure(
    ctx: Option<&mut Context>,
    r: Option<&ResultSnapshot>,
    index: usize,
    out_failure: Option<&mut MaybeUninit<Box<FailureSnapshot>>>,
) -> hegel_result_t {
    guard(ctx, || {
        let r = handle(r, &"r")?;
        give(out_failure, "out_failure", || {
            let count = r.result.failures.len();
            let failure = r
                .result
                .failures
                .get(index)
                .ok_or_else(|| invalid!("index ({index}) is not below the count of failures ({count})"))?;
            Ok(Box::new(FailureSnapshot {
                origin: c_string(failure.origin()),
                blob: failure.blob().as_deref().map(c_string),
            }))
        })
    })
}

/// The seed that gives this run again.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_ext_run_result_seed(
    ctx: Option<&mut Context>,
    r: Option<&ResultSnapshot>,
    out_seed: Option<&mut MaybeUninit<u64>>,
) -> hegel_result_t {
    guard(ctx, || {
        let r = handle(r, &"r")?;
        give(out_seed, "out_seed", || Ok(r.result.seed))
    })
}

/// One of the run's counts. `what` is a `hegel_ext_count_t`.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_ext_run_result_count(
    ctx: Option<&mut Context>,
    r: Option<&ResultSnapshot>,
    what: u32,
    out_count: Option<&mut MaybeUninit<u64>>,
) -> hegel_result_t {
    guard(ctx, || {
        let r = handle(r, &"r")?;
        let Counts { valid, invalid, overrun, shrink_attempts, shrinks } = r.result.counts;
        give(out_count, "out_count", || member(&[valid, invalid, overrun, shrink_attempts, shrinks], what, "what"))
    })
}

/// Frees a result.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_run_result_free(ctx: Option<&mut Context>, r: Option<Box<ResultSnapshot>>) -> hegel_result_t {
    free(ctx, r)
}

/// The origin that the failure was reported with. The string is borrowed from the failure.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_failure_origin(
    ctx: Option<&mut Context>,
    f: Option<&FailureSnapshot>,
    out_origin: Option<&mut MaybeUninit<*const c_char>>,
) -> hegel_result_t {
    guard(ctx, || {
        let f = handle(f, &"f")?;
        give(out_origin, "out_origin", || Ok(f.origin.as_ptr()))
    })
}

/// The blob for `hegel_test_case_from_blob`, or NULL if there is none. The string is borrowed from the failure.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_failure_reproduction_blob(
    ctx: Option<&mut Context>,
    f: Option<&FailureSnapshot>,
    out_blob: Option<&mut MaybeUninit<*const c_char>>,
) -> hegel_result_t {
    guard(ctx, || {
        let f = handle(f, &"f")?;
        give(out_blob, "out_blob", || Ok(or_null(&f.blob)))
    })
}

/// Frees a failure.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_failure_free(ctx: Option<&mut Context>, f: Option<Box<FailureSnapshot>>) -> hegel_result_t {
    free(ctx, f)
}
