//! The engine through its safe Rust API.

mod draws;
mod runs;
mod shrinking;
mod store;
mod stream;

use hegel::{Error, Result, Run, RunResult, Settings, Status, TestCase};

fn seeded(seed: u64) -> Settings {
    Settings::new().seed(Some(seed))
}

/// A body gives `true` if it fails.
fn status(fails: Result<bool>) -> Status {
    match fails {
        Ok(true) => Status::Interesting("bug".into()),
        Ok(false) => Status::Valid,
        Err(Error::Assume) => Status::Invalid,
        Err(Error::StopTest) => Status::Overrun,
        Err(misuse) => panic!("{misuse}"),
    }
}

fn step(mut run: Run, mut body: impl FnMut(&TestCase) -> Status) -> RunResult {
    while let Some(case) = run.next_case().unwrap() {
        case.complete(body(&case)).unwrap();
    }
    run.result().unwrap().clone()
}

fn run(settings: Settings, mut fails: impl FnMut(&TestCase) -> Result<bool>) -> RunResult {
    step(Run::new(settings), |case| status(fails(case)))
}

/// The values of a passing run.
fn sample<T>(cases: u64, draw: impl Fn(&TestCase) -> Result<T>) -> Vec<T> {
    let mut values = Vec::new();
    run(seeded(1).test_cases(cases), |case| draw(case).map(|value| values.push(value)).map(|()| false));
    values
}

fn list<T>(case: &TestCase, min: u64, max: u64, mut element: impl FnMut() -> Result<T>) -> Result<Vec<T>> {
    let (collection, mut elements) = (case.new_collection(min, max)?, Vec::new());
    while case.collection_more(collection)? {
        elements.push(element()?);
    }
    Ok(elements)
}

fn naturals(case: &TestCase) -> Result<Vec<i64>> {
    list(case, 0, u64::MAX, || case.integer(0, 1000))
}
