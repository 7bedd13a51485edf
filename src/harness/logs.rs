//! Scoped `tracing` subscribers that hand over lines. None is ever installed globally.

use std::io;
use std::sync::Arc;

use tracing::Dispatch;
use tracing_subscriber::Layer;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;

/// The formatter writes each event whole.
struct Lines<F>(F);

impl<F: Fn(&str)> io::Write for &Lines<F> {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        String::from_utf8_lossy(event).lines().for_each(&self.0);
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn subscriber(filter: Targets, on_line: impl Fn(&str) + Send + Sync + 'static) -> Dispatch {
    let layer = tracing_subscriber::fmt::layer().without_time().with_ansi(false).with_writer(Arc::new(Lines(on_line)));
    tracing_subscriber::registry().with(layer.with_filter(filter)).into()
}

/// Without a subscriber the host's own stays in place.
#[inline]
pub fn under<T>(subscriber: Option<&Dispatch>, action: impl FnOnce() -> T) -> T {
    match subscriber {
        Some(subscriber) => tracing::dispatcher::with_default(subscriber, action),
        None => action(),
    }
}
