//! Memory and time as runs and cases grow. It reads Linux's `/proc`.

mod common;

use std::time::Instant;

use common::{integers, run, seconds, settings};
use hegel::HealthChecks;

fn megabytes(field: &str) -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
    line.trim_matches(|c: char| !c.is_ascii_digit()).parse::<f64>().unwrap() / 1024.0
}

fn main() {
    for cases in [10_000, 1_000_000] {
        run(settings(cases), |case| integers(case, 0, u64::MAX).map(|_| false));
        run(settings(cases), |case| Ok(case.integer(0, 999)? + case.integer(0, 999)? < 0));
        println!("peak after runs of {cases} cases: {:.1} MB", megabytes("VmHWM"));
    }
    for runs in 1..=20_000 {
        run(settings(100).seed(Some(runs)), |case| Ok(integers(case, 0, 20)?.iter().sum::<i64>() > 5_000_000));
        if [1_000, 20_000].contains(&runs) {
            println!("resident after {runs} runs that shrink a failure: {:.1} MB", megabytes("VmRSS"));
        }
    }

    let (start, mut found) = (Instant::now(), Vec::new());
    let large = |cases| settings(cases).suppress_health_checks(HealthChecks::all());
    let result = run(large(100), |case| {
        found = integers(case, 100_000, 100_000)?;
        Ok(found[31_337] >= 500_000 && found[77_777] >= 1_000)
    });
    assert_eq!(found.iter().sum::<i64>(), 501_000);
    let (calls, time) = (result.counts.shrink_attempts, start.elapsed());
    println!("two needles in 100,000 elements: {calls} calls, {time:.1?}, peak {:.0} MB", megabytes("VmHWM"));

    for size in [40, 400, 4_000, 40_000, 400_000] {
        let cases = (4_000_000 / size).max(64);
        let time = seconds(|| run(large(cases), |case| integers(case, size, size).map(|_| false)));
        println!("a case of {size} elements: {:.1} us", time * 1e6 / cases as f64);
    }
}
