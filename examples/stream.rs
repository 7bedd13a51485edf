//! Drives a slow async property on tokio, with eight cases in flight. Exits 0 once it has shown the bug.

use std::time::Duration;

use futures::StreamExt;
use hegel::{Error, Run, Settings, Status, TestCase};

/// A service that takes a while, and mistakes long payloads.
async fn stored_length(payload: &[u8]) -> usize {
    tokio::time::sleep(Duration::from_millis(5)).await;
    payload.len() % 32
}

async fn property(case: &TestCase) -> hegel::Result<bool> {
    let payload = case.bytes(0, 100)?;
    Ok(stored_length(&payload).await == payload.len())
}

#[tokio::main]
async fn main() -> hegel::Result<()> {
    let mut run = Run::new(Settings::new().max_in_flight(8));
    while let Some(case) = run.next().await {
        tokio::spawn(async move {
            case.complete(match property(&case).await {
                Ok(true) => Status::Valid,
                Ok(false) => Status::Interesting("the length differs".into()),
                Err(Error::Assume) => Status::Invalid,
                Err(_) => Status::Overrun,
            })
        });
    }
    let result = run.result()?;
    println!("{:?} with seed {}: {:?}", result.verdict, result.seed, result.counts);
    let failure = result.failures.first().expect("the planted bug is found");
    println!("{}: {:?}", failure.origin(), failure.replay().bytes(0, 100)?);
    Ok(())
}
