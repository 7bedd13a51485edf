//! Starting and stepping a run.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use super::boundary::{c_string, free, give, guard, handle};
use super::{Context, ResultSnapshot, hegel_output_callback_t, hegel_result_t};
use crate::{Output, Run, Settings, TestCase};

/// # Safety
/// The callback may be called with `user_data` for as long as the output lives, on whichever thread uses it.
pub(super) unsafe fn output(callback: hegel_output_callback_t, user_data: *mut c_void) -> Output {
    let Some(callback) = callback else { return Output::default() };
    let user_data = user_data.expose_provenance();
    Output::default().on_line(move |line| {
        let line = c_string(line);
        // SAFETY: the caller vouches for the callback and its data, and the line outlives the call.
        unsafe { callback(std::ptr::with_exposed_provenance_mut(user_data), line.as_ptr(), line.count_bytes()) }
    })
}

/// Copies the settings and builds a suspended run. Lines go to `callback`, or to stderr if that is NULL. The callback
/// and `user_data` must last until `hegel_run_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hegel_run_start(
    ctx: Option<&mut Context>,
    settings: Option<&Settings>,
    callback: hegel_output_callback_t,
    user_data: *mut c_void,
    out_run: Option<&mut MaybeUninit<Box<Run>>>,
) -> hegel_result_t {
    guard(ctx, || {
        let settings = handle(settings, &"settings")?;
        // SAFETY: the caller keeps both until the run is freed.
        let output = unsafe { output(callback, user_data) };
        give(out_run, "out_run", || Ok(Run::with_output(settings.clone(), output).into()))
    })
}

/// Resumes the run until it offers a case, which the caller completes and frees. A finished run gives NULL. Gives
/// `HEGEL_E_NOT_COMPLETE` while the run must wait for an open case.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_next_test_case(
    ctx: Option<&mut Context>,
    run: Option<&mut Run>,
    out_test_case: Option<&mut MaybeUninit<Option<Box<TestCase>>>>,
) -> hegel_result_t {
    guard(ctx, || {
        let run = handle(run, &"run")?;
        give(out_test_case, "out_test_case", || Ok(run.next_case()?.map(|case| case.outliving_its_handles().into())))
    })
}

/// Gives a new snapshot of the result, which outlives the run; free it with `hegel_run_result_free`. Gives
/// `HEGEL_E_NOT_COMPLETE` until `hegel_next_test_case` has given NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_run_result(
    ctx: Option<&mut Context>,
    run: Option<&mut Run>,
    out_result: Option<&mut MaybeUninit<Box<ResultSnapshot>>>,
) -> hegel_result_t {
    guard(ctx, || {
        let run = handle(run, &"run")?;
        give(out_result, "out_result", || Ok(ResultSnapshot::of(run.result()?)))
    })
}

/// Frees a run at any point. Its open cases are completed, and their handles stay safe to use and to free.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_run_free(ctx: Option<&mut Context>, run: Option<Box<Run>>) -> hegel_result_t {
    free(ctx, run)
}
