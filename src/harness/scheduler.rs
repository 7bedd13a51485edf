//! A deterministic scheduler, on which the engine decides which ready task runs next.
//!
//! Left alone it keeps running one task while that is ready, and then takes the next. A schedule is a list of
//! departures from that, so a simpler schedule is one with fewer switches.

use std::cell::RefCell;
use std::future::poll_fn;
use std::panic::Location;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Context, Poll, Wake, Waker};

use futures::future::LocalBoxFuture;

use super::ending::{Exit, catch};
use super::journal::Entry;
use super::{Case, Fault};
use crate::{CollectionId, Result, TestCase};

/// A task that has run this many steps in a row gives way, so that one which spins on a flag is not a livelock.
const QUANTUM: usize = 64;
/// The longest stretch between two departures, from uniform mixing to a few preemptions far apart.
const GAPS: [i64; 6] = [1, 1, 3, 7, 24, 200];

/// Lets another task run here. Outside a [`Scheduler`] it yields to whichever executor there is.
pub async fn yield_now() {
    let mut has_yielded = false;
    poll_fn(|context| {
        if std::mem::replace(&mut has_yielded, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}

struct Ready(AtomicBool);

impl Wake for Ready {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Relaxed);
    }
}

struct Task<'a> {
    name: String,
    /// `None` once it has finished.
    future: Option<LocalBoxFuture<'a, ()>>,
    ready: Arc<Ready>,
}

/// Runs async tasks in an order that the engine draws, replays and shrinks.
///
/// Tasks switch only where they `await` something pending, such as [`yield_now`], a `futures::lock::Mutex` or an
/// `async-channel`. It does not control OS threads, real time or I/O: a task that waits for those counts as
/// deadlocked. A clone spawns onto the same scheduler. `docs/schedules.md` has a whole example.
#[derive(Clone)]
pub struct Scheduler<'a> {
    case: Case,
    spawned: Rc<RefCell<Vec<Task<'a>>>>,
    step_limit: usize,
}

impl<'a> Scheduler<'a> {
    /// A scheduler with no tasks.
    pub fn new(case: &Case) -> Self {
        Scheduler { case: case.clone(), spawned: Rc::default(), step_limit: 10_000 }
    }

    /// Sets after how many polls unfinished tasks are a livelock. The default is 10,000.
    #[must_use]
    pub fn step_limit(self, step_limit: usize) -> Self {
        Self { step_limit, ..self }
    }

    /// Adds a task, which starts once the scheduler runs.
    pub fn spawn(&self, name: impl Into<String>, task: impl Future<Output = ()> + 'a) {
        self.spawned.borrow_mut().push(Task {
            name: name.into(),
            future: Some(Box::pin(task)),
            ready: Arc::new(Ready(true.into())),
        });
    }

    /// Runs the tasks until all have finished. A deadlock, a livelock or a task's panic fails the case.
    #[track_caller]
    pub fn run(self) {
        let (location, mut tasks, mut turns) = (Location::caller(), Vec::new(), Vec::new());
        // On a stream of its own, so that what the tasks draw does not shift the schedule.
        let source = self.case.fork();
        let ending = catch(location, || self.run_tasks(&source, &mut tasks, &mut turns));
        let describe = |turn: &[usize]| {
            format!("{} runs {} step{}", tasks[turn[0]].name, turn.len(), if turn.len() == 1 { "" } else { "s" })
        };
        self.case.record(|| Entry::Section {
            title: "Schedule",
            lines: turns.chunk_by(|a, b| a == b).map(describe).collect(),
            holds_values: false,
        });
        // A task that never started may hold a clone of this scheduler.
        tasks.append(&mut self.spawned.take());
        let unfinished: Vec<&str> = tasks.iter().filter(|task| task.future.is_some()).map(|task| &*task.name).collect();
        let message = match ending {
            Err(exit) => exit.unwind(),
            Ok(()) if unfinished.is_empty() => return,
            Ok(()) if turns.len() >= self.step_limit => {
                format!("livelock: after {} steps these have not finished", turns.len())
            }
            Ok(()) => "deadlock: these wait, and no task is left to wake them".into(),
        };
        Exit::from(Fault::at(location, format_args!("{message}: {}", unfinished.join(", ")))).unwind()
    }

    /// `turns` gets the task of each step.
    fn run_tasks(&self, source: &Case, tasks: &mut Vec<Task<'a>>, turns: &mut Vec<usize>) {
        let mut departures = source.expect(Departures::new(source.raw()));
        let (mut current, mut streak, mut ready) = (0, 0, Vec::new());
        while turns.len() < self.step_limit {
            tasks.append(&mut self.spawned.borrow_mut());
            let first = current + usize::from(streak >= QUANTUM);
            let in_turn = (first..tasks.len()).chain(0..first.min(tasks.len()));
            ready.splice(
                ..,
                in_turn.filter(|&index| tasks[index].future.is_some() && tasks[index].ready.0.load(Relaxed)),
            );
            let Some(&next) = ready.get(source.expect(departures.choose(ready.len()))) else { return };
            (current, streak) = (next, if next == current { streak + 1 } else { 1 });
            turns.push(next);
            let Task { future, ready, .. } = &mut tasks[next];
            ready.0.store(false, Relaxed);
            let waker = Waker::from(Arc::clone(ready));
            future.take_if(|future| future.as_mut().poll(&mut Context::from_waker(&waker)).is_ready());
        }
    }
}

/// Draws the schedule as it is needed.
struct Departures<'a> {
    source: &'a TestCase,
    longest_gap: i64,
    list: Option<CollectionId>,
    /// How many decisions go the default way before the next departure, if that has been drawn.
    gap: Option<i64>,
}

impl<'a> Departures<'a> {
    fn new(source: &'a TestCase) -> Result<Self> {
        let longest_gap = GAPS[source.integer(0, GAPS.len() as i64 - 1)? as usize];
        Ok(Departures { source, longest_gap, list: Some(source.new_collection(0, u64::MAX)?), gap: None })
    }

    /// Which of the `ready` tasks runs, where 0 is the default.
    fn choose(&mut self, ready: usize) -> Result<usize> {
        if ready < 2 {
            return Ok(0);
        }
        while let (None, Some(list)) = (self.gap, self.list) {
            if self.source.collection_more(list)? {
                self.gap = Some(self.source.integer(0, self.longest_gap)?);
            } else {
                // Uniform mixing usually goes on for as long as the tasks do.
                let goes_on = self.longest_gap == 1 && self.source.boolean(0.9)?;
                self.list = goes_on.then(|| self.source.new_collection(1, u64::MAX)).transpose()?;
            }
        }
        let departs = self.gap == Some(0);
        self.gap = self.gap.filter(|_| !departs).map(|gap| gap - 1);
        if departs { Ok(self.source.integer(1, ready as i64 - 1)? as usize) } else { Ok(0) }
    }
}
