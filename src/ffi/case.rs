//! The life of a test case handle.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use super::boundary::{Outcome, free, give, guard, handle, optional_text, text};
use super::run::output;
use super::{Context, hegel_output_callback_t, hegel_result_t};
use crate::error::invalid;
use crate::{Settings, Status, TestCase};

/// # Safety
/// With the status `HEGEL_STATUS_INTERESTING`, `origin` is null or a C string.
#[inline]
pub(super) unsafe fn status_of(status: u32, origin: *const c_char) -> Outcome<Status> {
    Ok(match status {
        0 => Status::Valid,
        1 => Status::Invalid,
        2 => Status::Overrun,
        // SAFETY: the contract is the same.
        3 => Status::Interesting(unsafe { optional_text(origin, "origin") }?.unwrap_or("unnamed origin").into()),
        _ => return Err(invalid!("status ({status}) is not from 0 to 3").into()),
    })
}

/// Gives the case a `hegel_status_t`. `origin` names the bug of an interesting case, and may be NULL. The first call on
/// any handle of a case decides; a second on the same handle gives `HEGEL_E_ALREADY_COMPLETE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hegel_mark_complete(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    status: u32,
    origin: *const c_char,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        // SAFETY: the caller passes null or a C string.
        Ok(tc.complete(unsafe { status_of(status, origin) }?)?)
    })
}

/// Makes a second stream of the case, for another thread. It shares the outcome, the budget, and the collections, pools
/// and machines. Free it with `hegel_test_case_free`.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_test_case_clone(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    out_test_case: Option<&mut MaybeUninit<Box<TestCase>>>,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        give(out_test_case, "out_test_case", || Ok(tc.fork()?.into()))
    })
}

/// Makes a case, with no run, that draws what the blob holds; other draws give `HEGEL_E_STOP_TEST`. A bad blob gives
/// `HEGEL_E_INVALID_ARG`. The callback is used during this call only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hegel_test_case_from_blob(
    ctx: Option<&mut Context>,
    s: Option<&Settings>,
    blob: *const c_char,
    callback: hegel_output_callback_t,
    user_data: *mut c_void,
    out_test_case: Option<&mut MaybeUninit<Box<TestCase>>>,
) -> hegel_result_t {
    guard(ctx, || {
        let s = handle(s, &"s")?;
        // SAFETY: the caller passes null or a C string, and the output does not outlive this call.
        let (blob, output) = unsafe { (text(blob, "blob")?, output(callback, user_data)) };
        give(out_test_case, "out_test_case", || Ok(TestCase::from_blob(s, blob, output)?.into()))
    })
}

/// Frees a handle. This does not complete the case.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_test_case_free(ctx: Option<&mut Context>, tc: Option<Box<TestCase>>) -> hegel_result_t {
    free(ctx, tc)
}
