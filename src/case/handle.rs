//! The handle that a body draws through, and the ticket by which the run gets the case back.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Context, Poll, ready};

use async_channel::Receiver;
use futures::StreamExt;
use rustc_hash::FxHashMap;

use super::stream::{Fill, Plan, State, Stream};
use crate::choice::{Tape, codec};
use crate::claim::Claim;
use crate::error::{Error, Result, invalid};
use crate::output::{Log, Output};
use crate::settings::{Settings, Verbosity};

/// How a test case ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// The property held.
    Valid,
    /// The body rejected its input, or a draw gave [`Error::Assume`].
    Invalid,
    /// A draw gave [`Error::StopTest`].
    Overrun,
    /// The property failed. Failures with equal origins, such as a source location, are one bug.
    Interesting(String),
}

/// One stream, until the run takes it back. A case's first cell also tracks the case as a whole.
struct Cell {
    stream: Claim<Option<Box<Stream>>>,
    progress: Claim<Progress>,
}

#[derive(Default)]
struct Progress {
    is_complete: bool,
    /// `None` in a complete case that was dropped without an outcome.
    status: Option<Status>,
    /// Where to send the status, if the run is already waiting for it.
    waiting_run: Option<async_channel::Sender<Option<Status>>>,
    clones: Vec<Arc<Cell>>,
    dropped_handles: usize,
}

impl Progress {
    /// The run has already taken the status and the sender.
    #[inline]
    fn restart(&mut self) {
        (self.is_complete, self.dropped_handles) = (false, 0);
        self.clones.clear();
    }
}

impl Cell {
    #[inline]
    fn new(stream: Box<Stream>) -> Arc<Self> {
        Arc::new(Cell { stream: Claim::new(Some(stream)), progress: Claim::default() })
    }

    /// The first outcome decides.
    #[inline]
    fn decide(&self, status: Option<Status>) {
        let mut progress = self.progress.lock();
        if std::mem::replace(&mut progress.is_complete, true) {
            return;
        }
        match progress.waiting_run.take() {
            None => progress.status = status,
            Some(run) => {
                // Sending calls a waker, which may run anything.
                drop(progress);
                _ = run.try_send(status);
            }
        }
    }
}

/// One execution of a test body: the source of its values.
///
/// Draw from it, then [`complete`](Self::complete) it. To draw on several threads, give each a
/// [`fork`](Self::fork). If every handle of a run's case is dropped without an outcome, the run ends in an error.
pub struct TestCase {
    cell: Arc<Cell>,
    /// The case's first cell, if this is a clone.
    root: Option<Arc<Cell>>,
    was_completed: AtomicBool,
    /// Whether dropping every handle gives the case up. In C, freeing is not completing.
    abandons: bool,
}

impl TestCase {
    /// Makes a case, with no run, that draws what the blob holds. Other draws give [`Error::StopTest`].
    pub fn from_blob(settings: &Settings, blob: &str, output: Output) -> Result<Self> {
        let script = codec::from_blob(blob).map_err(|why| invalid!("the blob could not be decoded: {why}"))?;
        Log::new(output, settings.verbosity).line(Verbosity::Debug, format_args!("Replaying a blob: {script}"));
        Ok(Self::replaying(script.into(), settings.step_limit()))
    }

    pub(crate) fn replaying(script: Arc<Tape>, step_limit: Option<u64>) -> Self {
        Self::new(Cell::new(Stream::new(Plan::scripted(script, Fill::Nothing, step_limit))), None, false)
    }

    #[inline]
    fn new(cell: Arc<Cell>, root: Option<Arc<Cell>>, abandons: bool) -> Self {
        TestCase { cell, root, was_completed: AtomicBool::new(false), abandons }
    }

    /// Keeps the case open when its handles are dropped.
    #[cfg(feature = "ffi")]
    pub(crate) fn outliving_its_handles(mut self) -> Self {
        self.abandons = false;
        self
    }

    #[inline]
    fn root(&self) -> &Arc<Cell> {
        self.root.as_ref().unwrap_or(&self.cell)
    }

    /// Claims the stream for one call.
    #[inline(always)]
    pub(crate) fn with_stream<T>(&self, action: impl FnOnce(&mut Stream) -> Result<T>) -> Result<T> {
        match self.cell.stream.try_lock().as_deref_mut() {
            Some(Some(stream)) => action(stream),
            _ => Err(self.why_unavailable()),
        }
    }

    #[cold]
    fn why_unavailable(&self) -> Error {
        if self.root().progress.lock().is_complete { Error::AlreadyComplete } else { Error::ConcurrentUse }
    }

    /// Makes a second stream of this case, which the C ABI calls a clone.
    ///
    /// It has its own choices, so threads replay alike however they interleave. It shares the outcome, the budget,
    /// and the collections, pools and machines.
    pub fn fork(&self) -> Result<Self> {
        let root = self.root();
        self.with_stream(|stream| {
            let mut progress = root.progress.lock();
            let cell = Cell::new(stream.fork(progress.clones.len())?);
            progress.clones.push(Arc::clone(&cell));
            Ok(Self::new(cell, Some(Arc::clone(root)), self.abandons))
        })
    }

    /// Gives the case its outcome. The first call on any of its handles decides, and a second call on one handle
    /// gives [`Error::AlreadyComplete`].
    #[inline]
    pub fn complete(&self, status: Status) -> Result<()> {
        let mut stream = self.cell.stream.lock();
        if self.was_completed.load(Relaxed) {
            return Err(Error::AlreadyComplete);
        }
        self.was_completed.store(true, Relaxed);
        if let Some(stream) = stream.as_mut() {
            stream.enter(State::Complete);
        }
        drop(stream);
        self.root().decide(Some(status));
        Ok(())
    }
}

impl Drop for TestCase {
    #[inline]
    fn drop(&mut self) {
        if self.abandons && !*self.was_completed.get_mut() {
            let mut progress = self.root().progress.lock();
            progress.dropped_handles += 1;
            if progress.dropped_handles > progress.clones.len() {
                drop(progress);
                self.root().decide(None);
            }
        }
    }
}

impl std::fmt::Debug for TestCase {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TestCase").finish_non_exhaustive()
    }
}

/// The run's claim on a case that it has offered. Dropping it completes the case.
pub struct Ticket {
    root: Option<Arc<Cell>>,
    waiting: Option<Pin<Box<Receiver<Option<Status>>>>>,
}

impl Ticket {
    /// Starts a case, in the memory of a finished one if there is one.
    #[inline(always)]
    pub fn issue(plan: Plan, spare: Option<Finished>) -> (Self, TestCase) {
        let cell = match spare {
            Some(Finished { mut stream, cell, .. }) => {
                stream.restart(plan);
                // Unless a handle to the old case is still alive, nobody else can reach its cell.
                if Arc::strong_count(&cell) == 1 {
                    *cell.stream.lock() = Some(stream);
                    cell.progress.lock().restart();
                    cell
                } else {
                    Cell::new(stream)
                }
            }
            None => Cell::new(Stream::new(plan)),
        };
        (Ticket { root: Some(Arc::clone(&cell)), waiting: None }, TestCase::new(cell, None, true))
    }

    /// Gives the case once it has its outcome. `None` means that it was dropped without one.
    #[inline(always)]
    pub fn poll_redeem(&mut self, context: &mut Context<'_>) -> Poll<Option<Finished>> {
        let Some(root) = &self.root else { return Poll::Ready(None) };
        let mut progress = root.progress.lock();
        // Most cases are complete before the run asks, and those skip the cost of a channel.
        let status = if progress.is_complete && self.waiting.is_none() {
            let status = progress.status.take();
            drop(progress);
            status
        } else {
            let waiting = self.waiting.get_or_insert_with(|| {
                let (sender, receiver) = async_channel::bounded(1);
                progress.waiting_run = Some(sender);
                Box::pin(receiver)
            });
            drop(progress);
            ready!(waiting.poll_next_unpin(context)).flatten()
        };
        Poll::Ready(status.and_then(|status| {
            let cell = self.root.take()?;
            Some(Finished { status, stream: take_streams(&cell)?, cell })
        }))
    }
}

/// Leaves every handle of the case empty, so that those kept alive hold no buffers.
#[inline]
fn take_streams(root: &Cell) -> Option<Box<Stream>> {
    let mut stream = root.stream.lock().take()?;
    stream.finish();
    if stream.shared.is_some() {
        stream.gather(|number| {
            let cell = root.progress.lock().clones.get(number).cloned()?;
            cell.stream.lock().take()
        });
    }
    Some(stream)
}

impl Drop for Ticket {
    #[inline]
    fn drop(&mut self) {
        if let Some(root) = &self.root {
            root.decide(None);
            take_streams(root);
        }
    }
}

/// A case that has its outcome.
pub struct Finished {
    pub status: Status,
    stream: Box<Stream>,
    cell: Arc<Cell>,
}

impl Finished {
    pub fn tape(&self) -> &Tape {
        &self.stream.tape
    }

    /// Whether the engine stopped the case, whatever its status says.
    pub fn was_stopped(&self) -> bool {
        self.stream.was_stopped
    }

    pub fn is_secret(&self) -> bool {
        self.stream.objects.is_secret
    }

    /// By a hash of the label.
    pub fn scores(&self) -> &FxHashMap<u64, f64> {
        &self.stream.objects.scores
    }

    pub fn temperament(&self) -> crate::sample::TemperamentId {
        self.stream.plan.temperament
    }
}
