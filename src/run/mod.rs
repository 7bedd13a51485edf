//! A run: the async loop, its phases, and the handle that drives it.

mod generate;
mod handle;
mod health;
mod kept;
mod line_search;
mod result;
mod reuse;
mod shrinking;
mod target;

use std::sync::Arc;
use std::time::Instant;

pub use self::handle::Run;
#[cfg(any(feature = "ffi", feature = "harness"))]
pub(crate) use self::handle::panic_message;
pub use self::result::{Failure, RunResult, StopReason};
use crate::case::Tried;
use crate::exchange::{Exchange, Halt};
use crate::failures::Failures;
use crate::output::{Event, Phase};
use crate::settings::{Mode, Phases, Settings, Verbosity};
use crate::store::Store;

/// What the phases of a run share.
struct Engine {
    settings: Settings,
    seed: u64,
    started: Instant,
    exchange: Exchange,
    failures: Failures,
    tried: Arc<Tried>,
    stop_reason: StopReason,
}

/// The whole run. Each await may pause it while the driver runs a test case.
async fn run(settings: Settings, seed: u64, exchange: Exchange) -> RunResult {
    let mut engine = Engine::new(settings, seed, exchange);
    let ending = phases(&mut engine).await;
    if let Some(store) = &mut engine.failures.store {
        store.close(&mut engine.exchange.log);
    }
    engine.into_result(ending)
}

async fn phases(engine: &mut Engine) -> Result<(), Halt> {
    engine.settings.validate().map_err(|error| Halt(error.to_string()))?;
    if engine.settings.mode == Mode::SingleTestCase {
        return generate::single_case(engine).await;
    }
    reuse::replay_stored_examples(engine).await?;
    generate::generate_new_cases(engine).await?;
    shrinking::shrink_failures(engine).await
}

impl Engine {
    fn new(settings: Settings, seed: u64, exchange: Exchange) -> Self {
        let place = settings
            .database
            .as_deref()
            .zip(settings.database_key.as_deref())
            .filter(|_| settings.mode == Mode::TestRun);
        let failures = Failures::new(place.map(|(root, key)| Store::new(root, key)));
        Engine {
            settings,
            seed,
            started: Instant::now(),
            exchange,
            failures,
            tried: Arc::default(),
            stop_reason: StopReason::NothingToRun,
        }
    }

    fn has_phase(&self, phase: Phases) -> bool {
        self.settings.phases.contains(phase)
    }

    /// Whether a failure is known, and no other is wanted.
    fn has_enough_failures(&self) -> bool {
        let wants_others = self.settings.report_multiple_failures && self.has_phase(Phases::SHRINK);
        !wants_others && !self.failures.known.is_empty()
    }

    fn begin(&mut self, phase: Phase) {
        tracing::debug!(?phase, "starting a phase");
        self.exchange.log.line(Verbosity::Verbose, format_args!("Starting phase: {phase:?}"));
        self.exchange.log.event(Event::Phase(phase));
    }

    fn end(&mut self, phase: Phase) {
        tracing::debug!(?phase, counts = ?self.exchange.counts, "ending a phase");
        self.exchange.log.line(Verbosity::Verbose, format_args!("Ending phase: {phase:?}"));
    }
}
