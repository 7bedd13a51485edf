//! What the benchmarks share.
#![allow(dead_code, reason = "each benchmark uses some of it")]

use std::time::Instant;

use hegel::{Result, Run, RunResult, Settings, Status, TestCase};

pub fn settings(test_cases: u64) -> Settings {
    Settings::new().database("").seed(Some(1)).test_cases(test_cases)
}

/// The least of seven times, in seconds.
pub fn seconds<T>(mut work: impl FnMut() -> T) -> f64 {
    let once = |_| {
        let start = Instant::now();
        std::hint::black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..7).map(once).fold(f64::MAX, f64::min)
}

/// `fails` gives `true` for a failure.
pub fn status(fails: Result<bool>) -> Status {
    match fails {
        Ok(true) => Status::Interesting("bug".into()),
        Ok(false) => Status::Valid,
        Err(hegel::Error::Assume) => Status::Invalid,
        Err(_) => Status::Overrun,
    }
}

pub fn run(settings: Settings, mut fails: impl FnMut(&TestCase) -> Result<bool>) -> RunResult {
    let mut run = Run::new(settings);
    for case in futures::executor::block_on_stream(&mut run) {
        case.complete(status(fails(&case))).unwrap();
    }
    let result = run.result().unwrap();
    assert_eq!(result.error, None);
    result.clone()
}

pub fn integers(case: &TestCase, min_size: u64, max_size: u64) -> Result<Vec<i64>> {
    let (list, mut numbers) = (case.new_collection(min_size, max_size)?, Vec::new());
    while case.collection_more(list)? {
        numbers.push(case.integer(0, 1_000_000)?);
    }
    Ok(numbers)
}
