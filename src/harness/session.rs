//! One property's run, from its key and settings to its report.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{IsTerminal, stderr};
use std::panic::{Location, resume_unwind};
use std::sync::{Arc, Mutex};
use std::{env, thread};

use tracing::{Dispatch, Level};
use tracing_subscriber::filter::Targets;
use xxhash_rust::xxh3::xxh3_64;

use super::check::OnLine;
use super::ending::{Ending, Exit};
use super::environment::Environment;
use super::journal::Entry;
use super::progress::show_progress;
use super::report::{Report, rerun_command};
use super::tally::Tally;
use super::{Case, Check, Fault, lock, logs};
use crate::{Output, Phases, Run, RunResult, Settings, Status, TestCase, Verbosity};

pub struct Session {
    pub location: &'static Location<'static>,
    /// The test's name, if a test runner gave its thread one.
    test: Option<String>,
    /// The function that holds the body.
    name: String,
    /// A short hash of the key, by which `HEGEL_REPLAY` names this property.
    id: String,
    settings: Settings,
    /// The blob that this property replays in place of a run.
    pasted: Option<String>,
    redacts: bool,
    captures_logs: bool,
    has_colour: bool,
    on_line: OnLine,
    engine_logs: Option<Dispatch>,
    tally: Mutex<Tally>,
}

/// A minimal case, run once more with a journal.
pub struct Replay {
    pub case: Case,
    pub subscriber: Option<Dispatch>,
    pub ending: Ending,
    blob: Option<String>,
    logs: Arc<Mutex<Vec<String>>>,
}

/// Names a property by where it is, but not by its line, so that edits around it keep its examples.
fn key_for(body_type: &str, test: Option<&str>) -> String {
    thread_local!(static CHECKS: RefCell<HashMap<String, u64>> = RefCell::default());
    let key = format!("{body_type} in {}", test.unwrap_or("main"));
    let ordinal =
        CHECKS.with_borrow_mut(|checks| *checks.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1));
    format!("{key} #{ordinal}")
}

impl Session {
    #[track_caller]
    pub fn start(check: Check, body_type: &str, location: &'static Location<'static>) -> (Self, Run) {
        let environment = Environment::read().unwrap_or_else(|why| panic!("{why}"));
        let test = thread::current().name().filter(|&name| name != "main").map(String::from);
        let key =
            check.settings.database_key.as_deref().map_or_else(|| key_for(body_type, test.as_deref()), String::from);
        let (id, redacts) = (format!("{:08x}", xxh3_64(key.as_bytes()) as u32), check.redacts || environment.redact);
        let pasted =
            environment.replay.filter(|(its_id, _)| its_id.as_ref().is_none_or(|its| *its == id)).map(|(_, blob)| blob);

        let mut settings = check.settings.database_key(Some(&key));
        settings.seed = environment.seed.or(settings.seed);
        settings.test_cases = environment.test_cases.unwrap_or(settings.test_cases);
        settings.verbosity = settings.verbosity.min(if redacts { Verbosity::Verbose } else { Verbosity::Debug });
        settings.phases = if pasted.is_some() { Phases::empty() } else { settings.phases };

        let is_on_terminal =
            check.on_line.is_none() && stderr().is_terminal() && env::var_os("TERM").is_none_or(|kind| kind != "dumb");
        let name = body_type.trim_end_matches("::{{closure}}").to_owned();
        let on_line = check.on_line.unwrap_or_else(|| Arc::new(Mutex::new(|line: &str| eprintln!("{line}"))));
        let say = |on_line: OnLine| move |line: &str| lock(&on_line)(line);
        let output = Output::default().on_line(say(Arc::clone(&on_line)));
        let output = match check.on_event {
            Some(on_event) => output.on_event(on_event),
            None if is_on_terminal && settings.verbosity == Verbosity::Normal => {
                output.on_event(show_progress(test.clone().unwrap_or(name.clone())))
            }
            None => output,
        };
        let engine_logs = environment.log.map(|filter| logs::subscriber(filter, say(Arc::clone(&on_line))));
        let run = logs::under(engine_logs.as_ref(), || Run::with_output(settings.clone(), output));
        let has_colour = is_on_terminal && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let (captures_logs, tally) = (check.captures_logs, Mutex::default());
        (
            Session {
                location,
                test,
                name,
                id,
                settings,
                pasted,
                redacts,
                captures_logs,
                has_colour,
                on_line,
                engine_logs,
                tally,
            },
            run,
        )
    }

    pub fn engine_logs(&self) -> Option<&Dispatch> {
        self.engine_logs.as_ref()
    }

    #[inline]
    pub fn complete(&self, case: &Case, ending: Ending) {
        if ending.is_ok()
            && let Some(marks) = case.take_marks()
        {
            lock(&self.tally).add(marks);
        }
        // Only a body that completed its own case could be refused, and it cannot reach it.
        _ = case.raw().complete(match ending {
            Ok(()) => Status::Valid,
            Err(Exit::Rejected) => Status::Invalid,
            Err(Exit::Overran) => Status::Overrun,
            Err(Exit::Failed(fault)) => Status::Interesting(fault.place.to_string()),
        });
    }

    /// The cases to run once more for the report.
    pub fn replays(&self, run: &Run) -> Vec<Replay> {
        let pasted =
            self.pasted.iter().map(|blob| match TestCase::from_blob(&self.settings, blob, Output::default()) {
                Ok(raw) => (raw, Some(blob.split_whitespace().collect())),
                Err(why) => panic!("HEGEL_REPLAY cannot be read: {why}"),
            });
        let found = run
            .result()
            .into_iter()
            .flat_map(|result| &result.failures)
            .map(|failure| (failure.replay(), failure.blob()));
        let replay = |(raw, blob)| {
            let logs = Arc::<Mutex<Vec<String>>>::default();
            let (lines, everything) = (Arc::clone(&logs), Targets::new().with_default(Level::TRACE));
            let subscriber =
                self.captures_logs.then(|| logs::subscriber(everything, move |line| lock(&lines).push(line.into())));
            Replay { case: Case::new(raw, true), subscriber, ending: Ok(()), blob, logs }
        };
        pasted.chain(found).map(replay).collect()
    }

    #[track_caller]
    pub fn conclude_with(&self, run: &Run, mut play: impl FnMut(&Case) -> Ending) -> RunResult {
        let mut replays = self.replays(run);
        replays
            .iter_mut()
            .for_each(|replay| replay.ending = logs::under(replay.subscriber.as_ref(), || play(&replay.case)));
        self.conclude(run, replays)
    }

    /// Prints what there is to say, and panics unless the property held.
    #[track_caller]
    pub fn conclude(&self, run: &Run, replays: Vec<Replay>) -> RunResult {
        let (result, tally) = (run.result().expect("the run was stepped to its end").clone(), lock(&self.tally));
        if let Some(error) = &result.error {
            panic!("{error} (HEGEL_SEED={})", result.seed);
        }
        // The simplest comes last, and the test ends with its panic.
        if let Some(payload) = replays.into_iter().filter_map(|replay| self.report(&result, replay)).last() {
            resume_unwind(payload);
        }
        assert!(!tally.ran_no_rule(), "every rule of the model was rejected in every case: {:?}", tally.idle_rules());
        if self.settings.verbosity > Verbosity::Quiet {
            let idle =
                tally.idle_rules().into_iter().map(|rule| format!("hegel: warning: the rule {rule:?} never ran"));
            idle.chain(tally.table(result.counts.valid)).for_each(|line| lock(&self.on_line)(&line));
        }
        result
    }

    /// Gives what to panic with, if the case failed.
    #[track_caller]
    fn report(&self, result: &RunResult, replay: Replay) -> Option<Box<dyn std::any::Any + Send>> {
        let fault = match (replay.ending, &self.pasted) {
            (Err(Exit::Failed(fault)), _) => fault,
            (Ok(()), Some(_)) => return None,
            (Err(_), Some(_)) => {
                panic!("the case in HEGEL_REPLAY does not fit this property, which may have changed since")
            }
            (_, None) => panic!(
                "Flaky test detected: a failure did not repeat when it was replayed (HEGEL_SEED={})",
                result.seed
            ),
        };
        let mut journal = replay.case.with_journal(std::mem::take);
        let lines = std::mem::take(&mut *lock(&replay.logs));
        journal.extend((!lines.is_empty()).then_some(Entry::Section { title: "Logs", lines, holds_values: true }));
        // A message or a note may quote the secret.
        let hides_text = self.redacts || journal.iter().any(|entry| matches!(entry, Entry::Draw { value: None, .. }));
        let blob = replay.blob.filter(|_| !hides_text).map(|blob| format!("{}:{blob}", self.id));
        let report = Report {
            name: self.test.as_deref().unwrap_or(&self.name),
            start: self.location,
            result: Some(result).filter(|_| self.pasted.is_none()),
            journal: &journal,
            fault: &fault,
            command: rerun_command(self.test.as_deref(), blob, result.seed, self.settings.test_cases),
            hides_values: self.redacts,
            hides_text,
        };

        let lines = report.render(self.has_colour);
        lines.iter().for_each(|line| lock(&self.on_line)(line));
        let Fault { message, place, payload } = *fault;
        let redacted = format!("the property failed at {place}");
        Some(if hides_text { Box::new(redacted) } else { payload.unwrap_or_else(|| Box::new(message)) })
    }
}
