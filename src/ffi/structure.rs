//! Spans, collections, pools, state machines and scores.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::boundary::{give, guard, handle, optional_text, text, texts};
use super::{Context, HEGEL_STATE_MACHINE_DONE, hegel_result_t};
use crate::{CollectionId, Label, MachineId, PoolId, TestCase};

/// Opens a span: a group of draws that shrinks as one unit. Past a depth of 1,000 it gives `HEGEL_E_ASSUME`.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_start_span(ctx: Option<&mut Context>, tc: Option<&TestCase>, label: u64) -> hegel_result_t {
    guard(ctx, || Ok(handle(tc, &"tc")?.start_span(Label(label))?))
}

/// Closes the innermost span, if there is one. `discard` says that its value was thrown away, as by a filter.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_stop_span(ctx: Option<&mut Context>, tc: Option<&TestCase>, discard: bool) -> hegel_result_t {
    guard(ctx, || Ok(handle(tc, &"tc")?.stop_span(discard)?))
}

/// Begins a collection whose length the engine chooses. A `max_size` of `UINT64_MAX` means no bound.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_new_collection(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    min_size: u64,
    max_size: u64,
    out_collection_id: Option<&mut MaybeUninit<i64>>,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        give(out_collection_id, "out_collection_id", || Ok(tc.new_collection(min_size, max_size)?.0))
    })
}

/// Whether to draw another element. Gives `HEGEL_E_ASSUME` if too many were rejected to reach `min_size`.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_collection_more(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    collection_id: i64,
    out_more: Option<&mut MaybeUninit<bool>>,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        give(out_more, "out_more", || Ok(tc.collection_more(CollectionId(collection_id))?))
    })
}

/// Takes back the last element, such as a duplicate in a set. `why` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hegel_collection_reject(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    collection_id: i64,
    why: *const c_char,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        // SAFETY: the caller passes null or a C string.
        unsafe { optional_text(why, "why") }?;
        Ok(tc.collection_reject(CollectionId(collection_id))?)
    })
}

/// Begins an empty pool of variables.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_new_pool(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    out_pool_id: Option<&mut MaybeUninit<i64>>,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        give(out_pool_id, "out_pool_id", || Ok(tc.new_pool()?.0))
    })
}

/// Adds a fresh variable to a pool.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_pool_add(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    pool_id: i64,
    out_variable_id: Option<&mut MaybeUninit<i64>>,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        give(out_variable_id, "out_variable_id", || Ok(tc.pool_add(PoolId(pool_id))?.0 as i64))
    })
}

/// Picks a live variable, and removes it if `consume` is set. An empty pool gives `HEGEL_E_ASSUME`, after which the
/// case may go on.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_pool_generate(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    pool_id: i64,
    consume: bool,
    out_variable_id: Option<&mut MaybeUninit<i64>>,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        give(out_variable_id, "out_variable_id", || Ok(tc.pool_pick(PoolId(pool_id), consume)?.0 as i64))
    })
}

/// Begins a state machine with at least one rule. Each case enables a random, non-empty subset of the rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hegel_new_state_machine(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    rule_names: *const *const c_char,
    num_rules: usize,
    invariant_names: *const *const c_char,
    num_invariants: usize,
    out_state_machine_id: Option<&mut MaybeUninit<i64>>,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        // SAFETY: the caller passes arrays of C strings with these lengths.
        unsafe {
            texts(rule_names, num_rules, "rule_names")?;
            texts(invariant_names, num_invariants, "invariant_names")?;
        }
        give(out_state_machine_id, "out_state_machine_id", || Ok(tc.new_state_machine(num_rules)?.0))
    })
}

/// The index of the next rule, or `HEGEL_STATE_MACHINE_DONE`. Open a `HEGEL_LABEL_STATEFUL_RULE` span first, and
/// discard it if the rule's precondition fails.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_state_machine_next_rule(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    state_machine_id: i64,
    out_rule_index: Option<&mut MaybeUninit<i64>>,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        give(out_rule_index, "out_rule_index", || {
            Ok(tc.next_rule(MachineId(state_machine_id))?.map_or(HEGEL_STATE_MACHINE_DONE, |rule| rule as i64))
        })
    })
}

/// Records a finite score, at most once for each label in a case. Later cases climb toward higher ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hegel_target(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    value: f64,
    label: *const c_char,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        // SAFETY: the caller passes null or a C string.
        Ok(tc.target(unsafe { text(label, "label") }?, value)?)
    })
}
