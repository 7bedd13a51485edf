//! The run handle, which owns the pinned future, and the two ways to poll it: as a stream and by hand.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use futures::stream::{FusedStream, Stream};
use pin_project::pin_project;
use xxhash_rust::xxh3::xxh3_64;

use super::RunResult;
use crate::case::TestCase;
use crate::error::{Error, Result};
use crate::exchange::{Exchange, Mailbox};
use crate::output::{Log, Output};
use crate::settings::Settings;

/// One property's whole life, as a stream of test cases.
///
/// Run the body on each case and [`complete`](TestCase::complete) it. When the stream ends, read the
/// [`result`](Self::result). No thread runs the engine: it advances only while it is polled, on any executor, and
/// it may be dropped at any point.
///
/// ```
/// use futures::StreamExt;
/// use hegel::{Run, Settings, Status, Verdict};
///
/// # futures::executor::block_on(async {
/// let mut run = Run::new(Settings::new());
/// while let Some(case) = run.next().await {
///     let n = case.integer(0, 1000)?;
///     case.complete(if n < 500 { Status::Valid } else { Status::Interesting("too big".into()) })?;
/// }
/// let result = run.result()?;
/// assert_eq!(result.verdict, Verdict::Failed);
/// assert_eq!(result.failures[0].replay().integer(0, 1000)?, 500);
/// # hegel::Result::<()>::Ok(()) }).unwrap();
/// ```
#[pin_project]
#[must_use = "a run does nothing until it is polled"]
pub struct Run {
    #[pin]
    state: State,
    mailbox: Mailbox,
    seed: u64,
    span: tracing::Span,
}

#[pin_project(project = StateProjection)]
enum State {
    Running(#[pin] Pin<Box<dyn Future<Output = RunResult> + Send>>),
    Finished(RunResult),
}

impl Run {
    /// Builds a run that prints its lines to standard error.
    pub fn new(settings: Settings) -> Self {
        Self::with_output(settings, Output::default())
    }

    /// Builds a run. Its callbacks are called only while it is polled.
    pub fn with_output(settings: Settings, output: Output) -> Self {
        let (mailbox, seed) = (Mailbox::default(), seed_for(&settings));
        let log = Log::new(output, settings.verbosity);
        let exchange = Exchange::new(mailbox.clone(), log, settings.max_in_flight, settings.step_limit());
        let span = tracing::debug_span!("run", seed);
        Run { state: State::Running(Box::pin(super::run(settings, seed, exchange))), mailbox, seed, span }
    }

    /// Steps the run without an executor: gives the next case, or `None` once the run has finished.
    ///
    /// While the run must wait for an open case it gives [`Error::NotComplete`], and stays usable.
    #[inline]
    pub fn next_case(&mut self) -> Result<Option<TestCase>> {
        // This is the whole executor. The run only ever waits for its caller, so nothing needs waking.
        match Pin::new(self).poll_next(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(case) => Ok(case),
            Poll::Pending => Err(Error::NotComplete),
        }
    }

    /// The result, once the run has no more cases. Until then it gives [`Error::NotFinished`].
    pub fn result(&self) -> Result<&RunResult> {
        match &self.state {
            State::Finished(result) => Ok(result),
            State::Running(_) => Err(Error::NotFinished),
        }
    }
}

impl Stream for Run {
    type Item = TestCase;

    #[inline]
    fn poll_next(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<TestCase>> {
        let mut this = self.project();
        let StateProjection::Running(future) = this.state.as_mut().project() else { return Poll::Ready(None) };
        let result = match catch_unwind(AssertUnwindSafe(|| this.span.in_scope(|| future.poll(context)))) {
            Ok(Poll::Pending) => {
                return this.mailbox.lock().take().map_or(Poll::Pending, |case| Poll::Ready(Some(case)));
            }
            Ok(Poll::Ready(result)) => result,
            Err(panic) => RunResult::error(format!("the engine panicked: {}", panic_message(&*panic)), *this.seed),
        };
        this.state.set(State::Finished(result));
        Poll::Ready(None)
    }
}

impl FusedStream for Run {
    fn is_terminated(&self) -> bool {
        self.result().is_ok()
    }
}

impl std::fmt::Debug for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Run").field("seed", &self.seed).field("result", &self.result().ok()).finish()
    }
}

fn seed_for(settings: &Settings) -> u64 {
    let from_key = || xxh3_64(settings.database_key.as_deref().unwrap_or_default().as_bytes());
    settings.seed.or(settings.derandomize.then(from_key)).unwrap_or_else(fresh_seed)
}

/// Asks the system each time, so that a forked child does not repeat its parent.
pub(super) fn fresh_seed() -> u64 {
    getrandom::u64().expect("the system has a source of randomness")
}

pub(crate) fn panic_message(payload: &(dyn Any + Send)) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("(a panic with no message)")
}
