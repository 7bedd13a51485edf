//! A whole run in one call.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use super::boundary::{Outcome, give, given, guard, handle};
use super::case::status_of;
use super::run::output;
use super::{Context, ResultSnapshot, hegel_output_callback_t, hegel_result_t};
use crate::{Run, Settings, TestCase};

/// A test body. It draws from `tc`, which it neither completes nor frees, and returns how the case ended. For an
/// interesting case it may set `*out_origin` to a string that stays valid after it returns. `is_final` is set when
/// a minimal failure is replayed, so that the body can print its values.
pub type hegel_ext_property_t = Option<
    unsafe extern "C" fn(
        user_data: *mut c_void,
        tc: *mut TestCase,
        is_final: bool,
        out_origin: *mut *const c_char,
    ) -> ReturnedStatus,
>;

/// A `hegel_status_t` that C returned, which may be any number.
type ReturnedStatus = u32;

/// Steps a whole run, completing and freeing each case, and then replays each minimal failure with `is_final` set. Both
/// callbacks get `user_data`. Free the result with `hegel_run_result_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hegel_ext_check(
    ctx: Option<&mut Context>,
    settings: Option<&Settings>,
    property: hegel_ext_property_t,
    callback: hegel_output_callback_t,
    user_data: *mut c_void,
    out_result: Option<&mut MaybeUninit<Box<ResultSnapshot>>>,
) -> hegel_result_t {
    guard(ctx, || {
        let (settings, property) = (handle(settings, &"settings")?, given(property, "property")?);
        let play = |case: TestCase, is_final: bool| -> Outcome {
            let (case, mut origin) = (case.outliving_its_handles(), std::ptr::null());
            // SAFETY: the caller vouches for the property and for the origin that it sets. The case outlives the call, and is only ever read through the pointer.
            let status =
                unsafe { status_of(property(user_data, (&raw const case).cast_mut(), is_final, &mut origin), origin) }?;
            // A property that completed the case by itself has had its say.
            _ = case.complete(status);
            Ok(())
        };
        give(out_result, "out_result", || {
            // SAFETY: the run does not outlive this call.
            let mut run = Run::with_output(settings.clone(), unsafe { output(callback, user_data) });
            while let Some(case) = run.next_case()? {
                play(case, false)?;
            }
            let result = run.result()?;
            result.failures.iter().try_for_each(|failure| play(failure.replay(), true))?;
            Ok(ResultSnapshot::of(result))
        })
    })
}
