//! Stateful tests: named rules and invariants over a fixture.

use std::panic::Location;
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::{Either, LocalBoxFuture, select};
use futures_timer::Delay;

use super::ending::{Ending, Exit, catch_async, ending_of};
use super::journal::Entry;
use super::{Case, Fault, Outcome};
use crate::Label;

type Setup<S> = Box<dyn for<'a> Fn(&'a Case) -> LocalBoxFuture<'a, S>>;
type Precondition<S> = Box<dyn Fn(&S) -> bool>;
type Action<S> = Box<dyn for<'a> Fn(&'a mut S, &'a Case) -> LocalBoxFuture<'a, Ending>>;
type Teardown<S> = Box<dyn Fn(S) -> LocalBoxFuture<'static, Ending>>;

struct Rule<S> {
    name: &'static str,
    preconditions: Vec<Precondition<S>>,
    action: Action<S>,
}

/// A state machine over a fixture `S`, which usually holds a system and a simple model of it.
///
/// Each case makes a fresh fixture, runs up to 50 rules on it, and checks the invariants at the start and after
/// each step. `docs/models.md` has a whole example.
#[must_use = "a model does nothing until it is run"]
pub struct Model<S> {
    setup: Setup<S>,
    rules: Vec<Rule<S>>,
    invariants: Vec<(&'static str, Action<S>)>,
    teardown: Option<Teardown<S>>,
    deadline: Option<Duration>,
    location: &'static Location<'static>,
}

/// An error that does not know where it arose is put where its action was declared.
#[track_caller]
fn action<S: 'static, O: Outcome>(body: impl AsyncFn(&mut S, &Case) -> O + 'static) -> Action<S> {
    let (body, location) = (Rc::new(body), Location::caller());
    Box::new(move |state, case| {
        let body = body.clone();
        async move { ending_of(body(state, case).await, location) }.boxed_local()
    })
}

impl<S: 'static> Model<S> {
    /// A model whose fixture `setup` makes. It may draw.
    #[track_caller]
    pub fn new(setup: impl Fn(&Case) -> S + 'static) -> Self {
        Self::new_async(async move |case| setup(case))
    }

    /// As [`new`](Self::new), with an async setup.
    #[track_caller]
    pub fn new_async(setup: impl AsyncFn(&Case) -> S + 'static) -> Self {
        let (setup, location) = (Rc::new(setup), Location::caller());
        let setup: Setup<S> = Box::new(move |case| {
            let setup = setup.clone();
            async move { setup(case).await }.boxed_local()
        });
        Model { setup, rules: Vec::new(), invariants: Vec::new(), teardown: None, deadline: None, location }
    }

    /// Adds a rule. If it rejects, by [`Case::assume`] or an empty [`Pool`](crate::Pool), the step is skipped, so
    /// it should do that before it changes anything.
    #[track_caller]
    pub fn rule<O: Outcome>(self, name: &'static str, body: impl Fn(&mut S, &Case) -> O + 'static) -> Self {
        self.rule_async(name, async move |state, case| body(state, case))
    }

    /// Adds an async rule.
    #[track_caller]
    pub fn rule_async<O: Outcome>(
        mut self,
        name: &'static str,
        body: impl AsyncFn(&mut S, &Case) -> O + 'static,
    ) -> Self {
        self.rules.push(Rule { name, preconditions: Vec::new(), action: action(body) });
        self
    }

    /// Lets the last rule that was added run only when `precondition` holds.
    #[track_caller]
    pub fn when(mut self, precondition: impl Fn(&S) -> bool + 'static) -> Self {
        self.rules
            .last_mut()
            .expect("`when` follows the rule that it is for")
            .preconditions
            .push(Box::new(precondition));
        self
    }

    /// Adds a check that must pass at the start and after every step.
    #[track_caller]
    pub fn invariant<O: Outcome>(self, name: &'static str, check: impl Fn(&S) -> O + 'static) -> Self {
        self.invariant_async(name, async move |state| check(state))
    }

    /// Adds an async invariant.
    #[track_caller]
    pub fn invariant_async<O: Outcome>(mut self, name: &'static str, check: impl AsyncFn(&S) -> O + 'static) -> Self {
        self.invariants.push((name, action(async move |state, _| check(state).await)));
        self
    }

    /// Runs `teardown` however a case ends. Its error is a failure, and does not hide an earlier one.
    #[track_caller]
    pub fn teardown<O: Outcome>(self, teardown: impl Fn(S) -> O + 'static) -> Self {
        self.teardown_async(async move |state| teardown(state))
    }

    /// As [`teardown`](Self::teardown), async.
    #[track_caller]
    pub fn teardown_async<O: Outcome>(self, teardown: impl AsyncFn(S) -> O + 'static) -> Self {
        let (teardown, location) = (Rc::new(teardown), Location::caller());
        let boxed = move |state| {
            let teardown = teardown.clone();
            async move { ending_of(teardown(state).await, location) }.boxed_local()
        };
        Self { teardown: Some(Box::new(boxed)), ..self }
    }

    /// Fails a case whose setup, steps or teardown are still waiting after this long. Each of the three has its own
    /// time. Only an `await` can be interrupted.
    pub fn deadline(self, deadline: Duration) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Runs one case of the model on this thread.
    pub fn run(&self, case: &Case) {
        futures_lite::future::block_on(self.run_async(case));
    }

    /// Runs one case of the model on the caller's executor.
    pub async fn run_async(&self, case: &Case) {
        let mut state = self.in_time(async { Ok((self.setup)(case).await) }).await.unwrap_or_else(|exit| exit.unwind());
        let ending = self.in_time(self.steps(&mut state, case)).await;
        case.record(|| Entry::EndOfSteps);
        let teardown = self.in_time(async {
            let Some(teardown) = &self.teardown else {
                drop(state);
                return Ok(());
            };
            teardown(state).await
        });
        match (ending, teardown.await) {
            (Err(first @ Exit::Failed(_)), Err(Exit::Failed(later))) => {
                case.record(|| Entry::LaterFault(later));
                first.unwind()
            }
            (_, Err(exit @ Exit::Failed(_))) | (Err(exit), _) | (_, Err(exit)) => exit.unwind(),
            (Ok(()), Ok(())) => {}
        }
    }

    async fn in_time<T>(&self, work: impl Future<Output = Ending<T>>) -> Ending<T> {
        let work = catch_async(self.location, work);
        let Some(deadline) = self.deadline else { return work.await? };
        match select(pin!(work), Delay::new(deadline)).await {
            Either::Left((ending, _)) => ending?,
            Either::Right(_) => {
                Err(Fault::at(self.location, format_args!("the deadline of {deadline:?} passed")).into())
            }
        }
    }

    async fn steps(&self, state: &mut S, case: &Case) -> Ending {
        let (raw, mut has_run) = (case.raw(), vec![false; self.rules.len()]);
        let machine = case.expect(raw.new_state_machine(self.rules.len()));
        self.check_invariants(state, case).await?;
        loop {
            case.expect(raw.start_span(Label::STATEFUL_RULE));
            let Some(index) = case.expect(raw.next_rule(machine)) else { break };
            let was_taken = self.step(&self.rules[index], state, case).await?;
            case.expect(raw.stop_span(!was_taken));
            if was_taken {
                has_run[index] = true;
                self.check_invariants(state, case).await?;
            }
        }
        case.expect(raw.stop_span(false));
        case.mark(|marks| {
            self.rules.iter().zip(has_run).for_each(|(rule, ran)| *marks.rules.entry(rule.name).or_default() |= ran)
        });
        Ok(())
    }

    /// Says whether the rule was taken.
    async fn step(&self, rule: &Rule<S>, state: &mut S, case: &Case) -> Ending<bool> {
        if !rule.preconditions.iter().all(|holds| holds(state)) {
            return Ok(false);
        }
        let before = case.with_journal(|journal| journal.len());
        case.record(|| Entry::Step(rule.name.into()));
        match catch_async(self.location, (rule.action)(state, case)).await.flatten() {
            Err(Exit::Rejected) => {
                case.with_journal(|journal| journal.truncate(before));
                Ok(false)
            }
            ending => ending.map(|()| true),
        }
    }

    async fn check_invariants(&self, state: &mut S, case: &Case) -> Ending {
        for (name, check) in &self.invariants {
            let ending = catch_async(self.location, check(state, case)).await.flatten();
            ending.inspect_err(|_| case.record(|| Entry::Remark(format!("the invariant {name:?} does not hold"))))?;
        }
        Ok(())
    }
}
