//! Whole runs: cases in flight, the harness beside proptest, models, schedules, replays and the store.

mod common;

use std::hint::black_box;
use std::time::{Duration, Instant};

use common::{integers, run, seconds, settings, status};
use futures::StreamExt;
use hegel::generators as g;
use hegel::{Check, Generator, History, Linearizability, Model, Output, Run, Scheduler, TestCase, yield_now};
use proptest::prelude::{Strategy, any};
use proptest::string::string_regex;
use proptest::test_runner::{Config, TestRunner};

const CASES: u64 = 2_000;

fn check(mut body: impl FnMut(&hegel::Case)) -> f64 {
    seconds(|| Check::new().settings(|_| settings(CASES)).run(&mut body)) / CASES as f64
}

/// The seconds up to the first failure, and after it, for a body that sleeps 5 ms.
fn slow_run(window: usize, seed: u64, limit: i64) -> [f64; 2] {
    let (start, mut failed) = (Instant::now(), None);
    let mut run = Run::new(settings(100).seed(Some(seed)).max_in_flight(window).report_multiple_failures(false));
    futures::executor::block_on(async {
        while let Some(case) = run.next().await {
            let fails = integers(&case, 0, u64::MAX).map(|numbers| numbers.iter().sum::<i64>() > limit);
            failed = failed.or((fails == Ok(true)).then(Instant::now));
            std::thread::spawn(move || {
                std::thread::sleep(Duration::from_millis(5));
                case.complete(status(fails))
            });
        }
    });
    let failed = failed.unwrap_or_else(Instant::now);
    [failed - start, failed.elapsed()].map(|time| time.as_secs_f64())
}

fn windows() {
    for (name, limit, part) in [("passing", i64::MAX, 0), ("shrinking", 2_345_678, 1)] {
        let [one, eight] =
            [1, 8].map(|window| (1..=20).map(|seed| slow_run(window, seed, limit)[part]).sum::<f64>() * 50.0);
        println!("{name} with a body of 5 ms: {one:.0} ms, with a window of 8 {eight:.0} ms: {:.1}x", one / eight);
    }
}

fn beside_proptest(name: &str, generator: impl Generator<Value: std::fmt::Debug>, strategy: impl Strategy) {
    let ours = check(|tc| drop(black_box(tc.draw("value", &generator))));
    let config = Config { cases: CASES as u32, failure_persistence: None, ..Config::default() };
    let body = |value| {
        black_box(value);
        Ok(())
    };
    let theirs = seconds(|| TestRunner::new(config.clone()).run(&strategy, body).is_ok()) / CASES as f64;
    println!("{name}: {:.0} ns a case, proptest {:.0} ns: {:.1}x", ours * 1e9, theirs * 1e9, theirs / ours);
}

fn proptest() {
    use proptest::collection::{btree_map, vec};
    beside_proptest("one integer", g::integers::<i64>(..), any::<i64>());
    beside_proptest(
        "20 records",
        g::vecs((g::regex("[a-z]{8}"), g::integers(0..150), g::floats::<f64>(..)), 20..=20),
        vec((&string_regex("[a-z]{8}").unwrap(), 0..150, any::<f64>()), 20),
    );
    beside_proptest("64 bytes", g::bytes(64..=64), vec(any::<u8>(), 64));
    beside_proptest("100 integers", g::vecs(g::integers::<i32>(..), 100..=100), vec(any::<i32>(), 100));
    beside_proptest("100 floats", g::vecs(g::floats(0.0..1.0), 100..=100), vec(0.0..1.0, 100));
    beside_proptest("text of 20", g::text(20..=20), vec(any::<char>(), 20).prop_map(String::from_iter));
    beside_proptest("regex", g::regex("[a-z]{8}-[0-9]{4}"), string_regex("[a-z]{8}-[0-9]{4}").unwrap());
    beside_proptest(
        "map of 20",
        g::maps(g::integers::<u32>(..), g::booleans(), 20..=20),
        btree_map(any::<u32>(), any::<bool>(), 20),
    );
}

/// Four tasks make 25 calls each on a register. Each call overlaps those of the other three.
fn linearizability() {
    for is_violated in [false, true] {
        let (history, mut register, mut open) = (History::new(), 0, std::collections::VecDeque::new());
        for step in 0..100u32 {
            let write = (step % 3 != 0).then_some(step % 5);
            register = write.unwrap_or(register);
            let result = if is_violated && step == 99 { 77 } else { register };
            open.push_back((history.call(format!("task {}", step % 4), write), result));
            open.drain(..open.len().saturating_sub(3)).for_each(|(call, result)| call.finish(result));
        }
        open.into_iter().for_each(|(call, result)| call.finish(result));
        let decide = || {
            history.linearizability(0, |held, write| {
                *held = write.unwrap_or(*held);
                *held
            })
        };
        assert_eq!(decide(), if is_violated { Linearizability::Violated } else { Linearizability::Holds });
        println!("4 tasks of 25 operations, {:?}: {:.2} ms", decide(), seconds(decide) * 1e3);
    }
}

fn models_and_schedules() {
    let model = Model::new(|_| Vec::new())
        .rule("push", |stack, tc| stack.push(tc.draw("value", g::integers::<i32>(..))))
        .rule("pop", |stack, _| _ = stack.pop())
        .invariant("is bounded", |stack| assert!(stack.len() <= 50));
    println!("a model of up to 50 steps: {:.1} us a case", check(|tc| model.run(tc)) * 1e6);
    for tasks in [4, 40] {
        let time = check(|tc| {
            let scheduler = Scheduler::new(tc);
            (0..tasks).for_each(|_| {
                scheduler.spawn("task", async {
                    for _ in 0..9 {
                        yield_now().await
                    }
                })
            });
            scheduler.run();
        });
        println!("a schedule of {tasks} tasks: {:.0} ns a step", time * 1e8 / f64::from(tasks));
    }
}

fn replays_and_clones() {
    for size in [10, 10_000] {
        let fails = |case: &TestCase| integers(case, size, size).map(|_| true);
        let blob = run(settings(1), fails).failures[0].blob().unwrap();
        let time = seconds(|| fails(&TestCase::from_blob(&settings(1), &blob, Output::default()).unwrap()));
        println!("replaying a blob of {size} elements: {:.0} ns each", time * 1e9 / size as f64);

        let folder = tempfile::tempdir().unwrap();
        let stored = settings(100).database(folder.path()).database_key(Some("key"));
        println!("a stored failure of {size} elements: {:.2} ms a run", seconds(|| run(stored.clone(), fails)) * 1e3);
    }
    let on_threads = |case: &TestCase| {
        std::thread::scope(|scope| {
            for clone in [case.fork()?, case.fork()?] {
                scope.spawn(move || integers(&clone, 20_000, 20_000));
            }
            Ok(false)
        })
    };
    println!("two clones on threads: {:.0} ns an element", seconds(|| run(settings(25), on_threads)) * 1e3);
}

fn main() {
    proptest();
    models_and_schedules();
    linearizability();
    replays_and_clones();
    windows();
}
