//! The one error type, and the checks on arguments that many functions share.

use std::fmt::Debug;

/// Why a call into the engine gave no value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The engine has no more data for this case. Complete it as [`Status::Overrun`](crate::Status::Overrun).
    #[error("the engine stopped this test case; complete it as an overrun")]
    StopTest,
    /// The case cannot give what was asked of it. Complete it as [`Status::Invalid`](crate::Status::Invalid).
    #[error("the engine rejected this draw; complete the test case as invalid")]
    Assume,
    /// An argument was wrong. The case is still usable.
    #[error("InvalidArgument: {0}")]
    InvalidArgument(Box<str>),
    /// The case already has an outcome.
    #[error("the test case is already complete")]
    AlreadyComplete,
    /// The run waits for a case that is still open.
    #[error("the previous test case was not marked complete")]
    NotComplete,
    /// The run has no result yet.
    #[error("the run has not finished; ask for test cases until there are none")]
    NotFinished,
    /// Two threads used one handle at once.
    #[error("two threads used one test case handle at once; give each thread its own clone")]
    ConcurrentUse,
}

/// A value, or the reason why the engine gave none.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Builds an [`Error::InvalidArgument`] from a format string.
macro_rules! invalid {
    ($($message:tt)*) => { $crate::error::invalid_argument(format_args!($($message)*)) };
}
pub(crate) use invalid;

#[cold]
pub(crate) fn invalid_argument(message: std::fmt::Arguments<'_>) -> Error {
    Error::InvalidArgument(message.to_string().into())
}

/// Refuses inverted bounds. The arguments are called `min_{name}` and `max_{name}`.
#[inline]
pub(crate) fn check_order<T: PartialOrd + Debug>(name: &str, min: T, max: T) -> Result<()> {
    #[cold]
    fn inverted(name: &str, min: impl Debug, max: impl Debug) -> Error {
        invalid!("min_{name} ({min:?}) is greater than max_{name} ({max:?})")
    }
    if min > max { Err(inverted(name, min, max)) } else { Ok(()) }
}

/// Quotes a user's text for a message: escaped, and cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(200) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}
