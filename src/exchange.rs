//! How cases leave the run and come back. Offering one gives a ticket, and awaiting the ticket gives its outcome.

use std::future::poll_fn;
use std::sync::Arc;
use std::task::{Poll, ready};

use crate::case::{Finished, Plan, Status, TestCase, Ticket};
use crate::claim::Claim;
use crate::output::{Counts, Event, Log};
use crate::settings::Verbosity;

/// Why a run ends without a verdict.
pub struct Halt(pub String);

/// Holds the case on offer while the run is paused. The run and its driver never use it at the same time.
pub type Mailbox = Arc<Claim<Option<TestCase>>>;

pub struct Exchange {
    mailbox: Mailbox,
    /// Finished cases, whose buffers the next ones use.
    spare: Vec<Finished>,
    pub log: Log,
    pub counts: Counts,
    /// How many cases may be open at once.
    pub window: usize,
    pub step_limit: Option<u64>,
}

impl Exchange {
    pub fn new(mailbox: Mailbox, log: Log, window: usize, step_limit: Option<u64>) -> Self {
        Exchange { mailbox, spare: Vec::new(), log, counts: Counts::default(), window, step_limit }
    }

    /// Pauses the run until the driver has taken the case.
    #[inline(always)]
    pub fn offer(&mut self, plan: Plan) -> impl Future<Output = Ticket> + use<> {
        self.log.line(Verbosity::Verbose, "Running test case");
        self.log.event(Event::Case(self.counts));
        let (ticket, case) = Ticket::issue(plan, self.spare.pop());
        *self.mailbox.lock() = Some(case);
        // No waker is needed: a driver that finds a case in the mailbox does not report the run as pending.
        let (mut ticket, mut has_paused) = (Some(ticket), false);
        poll_fn(move |_| match ticket.take_if(|_| std::mem::replace(&mut has_paused, true)) {
            Some(ticket) => Poll::Ready(ticket),
            None => Poll::Pending,
        })
    }

    #[inline(always)]
    pub fn outcome(&mut self, mut ticket: Ticket) -> impl Future<Output = Result<Finished, Halt>> {
        poll_fn(
            #[inline(always)]
            move |context| {
                let dropped =
                    || Halt("a test case was dropped without an outcome; call `complete` on every case".into());
                let case = ready!(ticket.poll_redeem(context)).ok_or_else(dropped)?;
                if self.log.shows(Verbosity::Debug) {
                    self.describe(&case);
                }
                Poll::Ready(Ok(case))
            },
        )
    }

    /// Runs one case by itself.
    pub async fn run(&mut self, plan: Plan) -> Result<Finished, Halt> {
        let ticket = self.offer(plan).await;
        self.outcome(ticket).await
    }

    #[inline]
    pub fn recycle(&mut self, case: Finished) {
        self.spare.push(case);
    }

    fn describe(&mut self, case: &Finished) {
        let status = match &case.status {
            Status::Interesting(origin) => format!("Failed at {}", crate::error::quoted(origin)),
            other => format!("{other:?}"),
        };
        let choices = if case.is_secret() { "(secret)".into() } else { case.tape().to_string() };
        self.log.line(Verbosity::Debug, format_args!("{status}: {choices}"));
    }
}
