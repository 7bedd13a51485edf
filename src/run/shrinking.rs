//! The shrink phase: each failure is shrunk, and then run once more.

use std::sync::Arc;
use std::time::Instant;

use super::Engine;
use super::health::non_deterministic;
use crate::case::{Fill, Plan, Status};
use crate::error::quoted;
use crate::exchange::Halt;
use crate::output::Phase;
use crate::settings::Phases;
use crate::shrink::{Memory, Shrinker, Stop, TIME_LIMIT};

pub async fn shrink_failures(engine: &mut Engine) -> Result<(), Halt> {
    if !engine.has_phase(Phases::SHRINK) || next_unshrunk(engine).is_none() {
        return Ok(());
    }
    engine.begin(Phase::Shrink);
    let mut memory =
        Memory::new(Arc::clone(&engine.tried), Instant::now() + TIME_LIMIT, engine.settings.report_multiple_failures);
    // Shrinking one failure may find another, or a simpler case of one that was done.
    while let Some(index) = next_unshrunk(engine) {
        let is_finished =
            match Shrinker::new(&mut engine.exchange, &mut engine.failures, &mut memory, index).shrink().await {
                Ok(()) => true,
                Err(Stop::OutOfTime) => false,
                Err(Stop::Halt(halt)) => return Err(halt),
            };
        confirm(engine, index, is_finished).await?;
        if !is_finished {
            let minutes = TIME_LIMIT.as_secs() / 60;
            engine.exchange.log.warn(format_args!(
                "shrinking stopped after {minutes} minutes; with the store on, the next run carries on"
            ));
            break;
        }
    }
    engine.end(Phase::Shrink);
    Ok(())
}

fn next_unshrunk(engine: &Engine) -> Option<usize> {
    let wanted = if engine.settings.report_multiple_failures { usize::MAX } else { 1 };
    engine.failures.known.iter().take(wanted).position(|known| !known.is_shrunk)
}

/// Replays a failure just as its blob will be.
async fn confirm(engine: &mut Engine, index: usize, is_shrunk: bool) -> Result<(), Halt> {
    let tape = Arc::clone(&engine.failures.known[index].tape);
    let case =
        engine.exchange.run(Plan::scripted(Arc::clone(&tape), Fill::Nothing, engine.exchange.step_limit)).await?;
    let known = &mut engine.failures.known[index];
    let repeats = matches!(&case.status, Status::Interesting(origin) if *origin == known.origin);
    known.is_shrunk = is_shrunk && repeats;
    let origin = quoted(&known.origin);
    engine.failures.save(index, !repeats, &mut engine.exchange.log);
    match tape.iter_choices().nth(case.tape().choices) {
        _ if repeats => Ok(()),
        Some(expected) if case.was_stopped() => Err(non_deterministic(format_args!(
            "the case that failed at {origin} no longer asks for {} in the same way",
            expected.kind()
        ))),
        _ => Err(Halt(format!(
            "Flaky test detected: Your test produced different outcomes for the same values. It failed at {origin}, \
             and did not fail there when it ran again. Look for state that outlives a test case, or for a race."
        ))),
    }
}
