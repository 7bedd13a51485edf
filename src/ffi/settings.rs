//! Settings.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::time::Duration;

use super::boundary::{Outcome, free, give, guard, handle, member, optional_text};
use super::{Context, hegel_result_t};
use crate::{Backend, HealthChecks, Mode, Phases, Settings, Verbosity};

/// Changes the settings only if the change is valid.
fn update(
    ctx: Option<&mut Context>,
    s: Option<&mut Settings>,
    change: impl FnOnce(Settings) -> Outcome<Settings>,
) -> hegel_result_t {
    guard(ctx, || {
        let s = handle(s, &"s")?;
        let changed = change(s.clone())?;
        changed.validate()?;
        *s = changed;
        Ok(())
    })
}

/// Makes the default settings. In CI they derandomize, and turn the store off. Free them with `hegel_settings_free`.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_settings_new(
    ctx: Option<&mut Context>,
    out_settings: Option<&mut MaybeUninit<Box<Settings>>>,
) -> hegel_result_t {
    // Every case comes from settings, so this is early enough.
    super::claim::notice_a_single_thread();
    guard(ctx, || give(out_settings, "out_settings", || Ok(Box::default())))
}

/// Frees settings. Runs that were started from them are not affected.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_settings_free(ctx: Option<&mut Context>, s: Option<Box<Settings>>) -> hegel_result_t {
    free(ctx, s)
}

/// Sets a `hegel_mode_t`.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_settings_set_mode(
    ctx: Option<&mut Context>,
    s: Option<&mut Settings>,
    mode: u32,
) -> hegel_result_t {
    update(ctx, s, |s| Ok(s.mode(member(&[Mode::TestRun, Mode::SingleTestCase], mode, "mode")?)))
}

/// Sets a `hegel_backend_t`. `HEGEL_BACKEND_AUTO` does not undo an explicit choice.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_settings_set_backend(
    ctx: Option<&mut Context>,
    s: Option<&mut Settings>,
    backend: u32,
) -> hegel_result_t {
    update(ctx, s, |s| Ok(s.backend(member(&[Backend::Auto, Backend::Seeded, Backend::Urandom], backend, "backend")?)))
}

/// Sets how many valid cases must pass. The default is 100.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_settings_set_test_cases(
    ctx: Option<&mut Context>,
    s: Option<&mut Settings>,
    n: u64,
) -> hegel_result_t {
    update(ctx, s, |s| Ok(s.test_cases(n)))
}

/// Sets the most steps that a state machine runs: at least 1, and 50 by default.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_settings_set_stateful_step_count(
    ctx: Option<&mut Context>,
    s: Option<&mut Settings>,
    n: i64,
) -> hegel_result_t {
    update(ctx, s, |s| Ok(s.stateful_step_count(n)))
}

/// Sets a `hegel_verbosity_t`.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_settings_set_verbosity(
    ctx: Option<&mut Context>,
    s: Option<&mut Settings>,
    v: u32,
) -> hegel_result_t {
    update(ctx, s, |s| {
        Ok(s.verbosity(member(
            &[Verbosity::Quiet, Verbosity::Normal, Verbosity::Verbose, Verbosity::Debug],
            v,
            "verbosity",
        )?))
    })
}

/// Fixes the seed, or clears it if `has_seed` is false.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_settings_set_seed(
    ctx: Option<&mut Context>,
    s: Option<&mut Settings>,
    seed: u64,
    has_seed: bool,
) -> hegel_result_t {
    update(ctx, s, |s| Ok(s.seed(has_seed.then_some(seed))))
}

/// Sets whether a run without a seed derives one from its key.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_settings_set_derandomize(
    ctx: Option<&mut Context>,
    s: Option<&mut Settings>,
    derandomize: bool,
) -> hegel_result_t {
    update(ctx, s, |s| Ok(s.derandomize(derandomize)))
}

/// Sets whether to go on for a while after a failure, and report each origin. On by default.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_settings_set_report_multiple_failures(
    ctx: Option<&mut Context>,
    s: Option<&mut Settings>,
    yes: bool,
) -> hegel_result_t {
    update(ctx, s, |s| Ok(s.report_multiple_failures(yes)))
}

/// Sets the folder of the example store. "" turns the store off, and NULL restores ./.hegel/examples.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hegel_settings_set_database(
    ctx: Option<&mut Context>,
    s: Option<&mut Settings>,
    database: *const c_char,
) -> hegel_result_t {
    update(ctx, s, |s| {
        // SAFETY: the caller passes null or a C string.
        let folder = unsafe { optional_text(database, "database") }?;
        Ok(s.database(folder.unwrap_or(Settings::DEFAULT_DATABASE)))
    })
}

/// Names the property in the store. Without a key nothing is stored or replayed. NULL clears it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hegel_settings_set_database_key(
    ctx: Option<&mut Context>,
    s: Option<&mut Settings>,
    key: *const c_char,
) -> hegel_result_t {
    update(ctx, s, |s| {
        // SAFETY: the caller passes null or a C string.
        Ok(s.database_key(unsafe { optional_text(key, "key") }?))
    })
}

/// Sets which phases run, as a set of `hegel_phase_t` bits. Other bits are ignored.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_settings_set_phases(
    ctx: Option<&mut Context>,
    s: Option<&mut Settings>,
    phases: u32,
) -> hegel_result_t {
    update(ctx, s, |s| Ok(s.phases(Phases::from_bits_truncate(phases))))
}

/// Sets which health checks are off, as a set of `hegel_health_check_t` bits. Other bits are ignored.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_settings_set_suppress_health_check(
    ctx: Option<&mut Context>,
    s: Option<&mut Settings>,
    checks: u32,
) -> hegel_result_t {
    update(ctx, s, |s| Ok(s.suppress_health_checks(HealthChecks::from_bits_truncate(checks))))
}

/// Sets how many cases may be open at once: from 1, the default, to 4,096.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_ext_settings_set_max_in_flight(
    ctx: Option<&mut Context>,
    s: Option<&mut Settings>,
    n: u32,
) -> hegel_result_t {
    update(ctx, s, |s| Ok(s.max_in_flight(n as usize)))
}

/// Ends generation after this long. A failure found in time is still shrunk. 0, the default, is no limit.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_ext_settings_set_time_limit(
    ctx: Option<&mut Context>,
    s: Option<&mut Settings>,
    milliseconds: u64,
) -> hegel_result_t {
    update(ctx, s, |s| Ok(s.time_limit((milliseconds > 0).then(|| Duration::from_millis(milliseconds)))))
}
