//! The ways to run a property: on this thread, on several, or as futures.

use std::any::type_name_of_val;
use std::future::poll_fn;
use std::panic::Location;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::task::Poll;

use futures::StreamExt;
use futures::stream::FuturesUnordered;

use super::ending::{Ending, catch, catch_async, ending_of};
use super::session::Session;
use super::{Case, Outcome, logs};
use crate::{Event, RunResult, Settings};

/// Checks a property with the default settings.
///
/// If it fails, this prints a report of the simplest failure and ends with the body's own panic.
///
/// ```
/// use hegel::generators::{integers, vecs};
///
/// hegel::check(|tc| {
///     let mut numbers = tc.draw("numbers", vecs(integers::<i32>(..), ..));
///     numbers.sort();
///     assert!(numbers.is_sorted());
/// });
/// ```
#[track_caller]
pub fn check<O: Outcome>(body: impl FnMut(&Case) -> O) {
    Check::new().run(body);
}

/// As [`check`], for an async body. It works on any executor.
#[track_caller]
pub fn check_async<F: Future<Output: Outcome>>(body: impl Fn(Case) -> F) -> impl Future<Output = ()> {
    futures::FutureExt::map(Check::new().run_async(body), drop)
}

pub(super) type OnLine = Arc<Mutex<dyn FnMut(&str) + Send>>;

/// A property's settings, and how it reports.
///
/// ```
/// use hegel::{Check, generators::integers};
///
/// let result = Check::new().settings(|settings| settings.test_cases(500)).run(|tc| {
///     let n = tc.draw("n", integers::<u32>(..));
///     assert!(n.count_ones() <= 32);
/// });
/// println!("{} cases with seed {}", result.counts.valid, result.seed);
/// ```
#[derive(Default)]
#[must_use = "a check does nothing until it is run"]
pub struct Check {
    pub(super) settings: Settings,
    pub(super) redacts: bool,
    pub(super) captures_logs: bool,
    pub(super) on_line: Option<OnLine>,
    pub(super) on_event: Option<Box<dyn FnMut(Event) + Send>>,
}

impl Check {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Changes the engine's settings. The `HEGEL_` environment variables override them.
    pub fn settings(self, change: impl FnOnce(Settings) -> Settings) -> Self {
        Self { settings: change(self.settings), ..self }
    }

    /// Reports labels, locations, sizes and the seed, but no value, blob, note or panic message.
    pub fn redact(self) -> Self {
        Self { redacts: true, ..self }
    }

    /// Adds the `tracing` events of the minimal case to its report.
    pub fn capture_logs(self) -> Self {
        Self { captures_logs: true, ..self }
    }

    /// Sends every line, the report's too, to `callback` and not to standard error.
    pub fn on_line(self, callback: impl FnMut(&str) + Send + 'static) -> Self {
        Self { on_line: Some(Arc::new(Mutex::new(callback))), ..self }
    }

    /// Sends the run's events to `callback`, in place of the progress line.
    pub fn on_event(self, callback: impl FnMut(Event) + Send + 'static) -> Self {
        Self { on_event: Some(Box::new(callback)), ..self }
    }

    /// Runs the property on this thread. It returns only if the property holds.
    #[track_caller]
    pub fn run<O: Outcome>(self, mut body: impl FnMut(&Case) -> O) -> RunResult {
        let (session, mut run) = Session::start(self, type_name_of_val(&body), Location::caller());
        while let Ok(Some(raw)) = logs::under(session.engine_logs(), || run.next_case()) {
            let case = Case::new(raw, false);
            session.complete(&case, play(session.location, &mut body, &case));
        }
        session.conclude_with(&run, |case| play(session.location, &mut body, case))
    }

    /// Runs the property on `threads` threads, with as many cases in flight.
    #[track_caller]
    pub fn run_threads<O: Outcome>(self, threads: usize, body: impl Fn(&Case) -> O + Sync) -> RunResult {
        let check = self.settings(|settings| settings.max_in_flight(threads));
        let (session, mut run) = Session::start(check, type_name_of_val(&body), Location::caller());
        let (sender, cases) = async_channel::unbounded();
        let work = || {
            while let Ok(raw) = cases.recv_blocking() {
                let case = Case::new(raw, false);
                session.complete(&case, play(session.location, &body, &case));
            }
        };
        std::thread::scope(|scope| {
            let mut idle = threads;
            let offered =
                futures::stream::poll_fn(|context| logs::under(session.engine_logs(), || run.poll_next_unpin(context)));
            for raw in futures_lite::stream::block_on(offered) {
                idle = idle.checked_sub(1).inspect(|_| drop(scope.spawn(work))).unwrap_or(0);
                _ = sender.try_send(raw);
            }
            drop(sender);
        });
        session.conclude_with(&run, |case| play(session.location, &body, case))
    }

    /// Runs an async property on the caller's executor, with up to
    /// [`max_in_flight`](Settings::max_in_flight) cases at once.
    #[track_caller]
    pub fn run_async<F: Future<Output: Outcome>>(self, body: impl Fn(Case) -> F) -> impl Future<Output = RunResult> {
        let (session, mut run) = Session::start(self, type_name_of_val(&body), Location::caller());
        async move {
            let (session, body) = (&session, &body);
            let play = |case: Case| {
                catch_async(session.location, async move { ending_of(body(case).await, session.location) })
            };
            let mut open = FuturesUnordered::new();
            poll_fn(|context| {
                loop {
                    match logs::under(session.engine_logs(), || run.poll_next_unpin(context)) {
                        Poll::Ready(Some(raw)) => {
                            let case = Case::new(raw, false);
                            let ending = play(case.clone());
                            open.push(async move { session.complete(&case, ending.await.flatten()) });
                        }
                        Poll::Ready(None) => return Poll::Ready(()),
                        Poll::Pending if matches!(open.poll_next_unpin(context), Poll::Ready(Some(()))) => {}
                        Poll::Pending => return Poll::Pending,
                    }
                }
            })
            .await;
            let mut replays = session.replays(&run);
            for replay in &mut replays {
                let mut ending = pin!(play(replay.case.clone()));
                replay.ending =
                    poll_fn(|context| logs::under(replay.subscriber.as_ref(), || ending.as_mut().poll(context)))
                        .await
                        .flatten();
            }
            session.conclude(&run, replays)
        }
    }
}

#[inline]
fn play<O: Outcome>(location: &Location<'_>, body: impl FnOnce(&Case) -> O, case: &Case) -> Ending {
    catch(location, || ending_of(body(case), location)).flatten()
}
