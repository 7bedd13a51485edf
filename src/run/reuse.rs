//! The reuse phase: stored failures run before anything else.

use std::sync::Arc;

use super::Engine;
use crate::case::{Fill, Finished, Plan, Status};
use crate::choice::Tape;
use crate::exchange::Halt;
use crate::output::Phase;
use crate::settings::Phases;
use crate::store::Example;

/// An example that neither fails nor is proved fixed is dropped after this many runs.
const MOST_MISSES: u8 = 10;

pub async fn replay_stored_examples(engine: &mut Engine) -> Result<(), Halt> {
    let Some(store) = engine.failures.store.as_mut().filter(|_| engine.settings.phases.contains(Phases::REUSE)) else {
        return Ok(());
    };
    let mut examples: Vec<(Arc<Tape>, Example)> = Vec::new();
    for example in store.load(&mut engine.exchange.log) {
        examples.push((example.script().into(), example));
    }
    examples.sort_by(|(one, first), (other, second)| {
        second.is_shrunk.cmp(&first.is_shrunk).then_with(|| one.compare(other))
    });
    engine.begin(Phase::Reuse);
    for (script, example) in examples {
        if engine.has_enough_failures() {
            break;
        }
        let case = engine
            .exchange
            .run(Plan::scripted(Arc::clone(&script), Fill::Simplest, engine.exchange.step_limit))
            .await?;
        review(engine, example, &script, &case);
        engine.exchange.recycle(case);
    }
    engine.end(Phase::Reuse);
    Ok(())
}

/// Keeps, ages or drops an example by what its replay did.
fn review(engine: &mut Engine, mut example: Example, script: &Tape, case: &Finished) {
    let (failures, log) = (&mut engine.failures, &mut engine.exchange.log);
    // If the body has changed, the replay was only something like the example.
    let is_same_case = case.tape().fingerprint() == script.fingerprint();
    let is_settled = match &case.status {
        Status::Interesting(origin) if is_same_case && *origin == example.origin && failures.find(origin).is_none() => {
            failures.keep(origin, case, example.is_shrunk && !example.is_flaky);
            if example.misses > 0 {
                example.misses = 0;
                failures.store.iter_mut().for_each(|store| store.save(example.clone(), log));
            }
            return;
        }
        Status::Interesting(origin) => {
            failures.consider(origin, case, log);
            true
        }
        Status::Valid => !example.is_flaky && script.choices >= case.tape().choices,
        Status::Invalid | Status::Overrun => false,
    };
    // Whatever this run has saved for the origin already takes the example's place.
    if let (None, Some(store)) = (failures.find(&example.origin), &mut failures.store) {
        example.misses = example.misses.saturating_add(1);
        if is_settled || example.misses >= MOST_MISSES {
            store.forget(&example.origin, log)
        } else {
            store.save(example, log)
        }
    }
}
