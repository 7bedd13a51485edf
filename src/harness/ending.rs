//! How a body ends, and catching its panics without letting them print.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::fmt;
use std::future::poll_fn;
use std::panic::{self, AssertUnwindSafe, Location};
use std::pin::pin;
use std::sync::Once;
use std::task::Poll;

use crate::run::panic_message;

/// A position in a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    pub line: u32,
    pub column: u32,
}

impl From<&Location<'_>> for Place {
    fn from(location: &Location<'_>) -> Self {
        Place { file: location.file().into(), line: location.line(), column: location.column() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// A failure and where it happened. In a body that returns `Result<(), Fault>`, each `?` is an origin of its own.
pub struct Fault {
    pub(super) message: String,
    pub(super) place: Place,
    /// What the body panicked with, if it did.
    pub(super) payload: Option<Box<dyn Any + Send>>,
}

impl Fault {
    /// A failure at the caller's line.
    #[track_caller]
    pub fn new(message: impl fmt::Display) -> Self {
        Self::at(Location::caller(), message)
    }

    pub(super) fn at(location: &Location<'_>, message: impl fmt::Display) -> Self {
        Fault { message: message.to_string(), place: location.into(), payload: None }
    }
}

impl<E: std::error::Error> From<E> for Fault {
    #[track_caller]
    fn from(error: E) -> Self {
        Fault::new(error)
    }
}

impl fmt::Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.message, self.place)
    }
}

/// What a body may return: `()`, or a `Result` whose `Err` is a failure.
pub trait Outcome {
    /// The failure, if this is one. An error that does not know where it arose is put at `fallback`.
    fn into_fault(self, fallback: &Location<'_>) -> Option<Fault>;
}

impl Outcome for () {
    fn into_fault(self, _: &Location<'_>) -> Option<Fault> {
        None
    }
}

impl<E: fmt::Debug + 'static> Outcome for Result<(), E> {
    fn into_fault(self, fallback: &Location<'_>) -> Option<Fault> {
        let mut error = Some(self.err()?);
        let fault = (&mut error as &mut dyn Any).downcast_mut::<Option<Fault>>().and_then(Option::take);
        fault.or_else(|| Some(Fault::at(fallback, format_args!("Error: {:?}", error?))))
    }
}

/// Why a body did not pass.
pub enum Exit {
    Rejected,
    Overran,
    Failed(Box<Fault>),
}

pub type Ending<T = ()> = Result<T, Exit>;

impl From<Fault> for Exit {
    fn from(fault: Fault) -> Self {
        Exit::Failed(fault.into())
    }
}

impl Exit {
    /// Leaves the body. No panic hook runs.
    pub fn unwind(self) -> ! {
        panic::resume_unwind(Box::new(self))
    }
}

pub fn ending_of(outcome: impl Outcome, fallback: &Location<'_>) -> Ending {
    outcome.into_fault(fallback).map_or(Ok(()), |fault| Err(fault.into()))
}

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: RefCell<Option<Place>> = const { RefCell::new(None) };
}

/// The hook is the one piece of global state. It acts only on a thread that is inside `catch`.
fn install_hook() {
    static ONCE: Once = Once::new();
    // A hook cannot be set during a panic.
    if !std::thread::panicking() {
        ONCE.call_once(|| {
            let previous = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                if IS_CATCHING.get() {
                    _ = LAST_PANIC.try_with(|last| last.replace(info.location().map(Place::from)))
                } else {
                    previous(info)
                }
            }));
        });
    }
}

/// Runs part of a body. A panic whose place is not known, such as one passed on from a thread, is put at `fallback`.
#[inline]
pub fn catch<T>(fallback: &Location<'_>, body: impl FnOnce() -> T) -> Ending<T> {
    install_hook();
    let was_catching = IS_CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(body));
    IS_CATCHING.set(was_catching);
    let place = LAST_PANIC.take();
    outcome.map_err(|payload| match payload.downcast::<Exit>() {
        Ok(exit) => *exit,
        Err(payload) => {
            let (message, place) = (panic_message(&*payload).into(), place.unwrap_or_else(|| fallback.into()));
            Fault { message, place, payload: Some(payload) }.into()
        }
    })
}

/// The same around each poll of a future.
pub async fn catch_async<T>(fallback: &Location<'_>, body: impl Future<Output = T>) -> Ending<T> {
    let mut body = pin!(body);
    poll_fn(|context| {
        catch(fallback, || body.as_mut().poll(context)).map_or_else(|exit| Poll::Ready(Err(exit)), |poll| poll.map(Ok))
    })
    .await
}
