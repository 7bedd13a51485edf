use std::collections::HashSet;
use std::time::Duration;

use hegel::*;

use crate::{list, naturals, run, sample, seeded, step};

fn error_of(fails: impl FnMut(&TestCase) -> Result<bool>) -> String {
    run(seeded(1), fails).error.expect("the run has no verdict")
}

#[test]
fn a_passing_run_has_as_many_cases_as_it_was_asked_for() {
    let result = run(seeded(7).test_cases(250), |case| naturals(case).map(|_| false));
    assert_eq!((result.verdict, result.stop_reason), (Verdict::Passed, StopReason::EnoughCases));
    assert_eq!((result.seed, result.counts.valid), (7, 250));
}

#[test]
fn a_small_space_is_covered_without_a_repeat() {
    let cases = sample(100, |case| Ok((case.integer(0, 11)?, case.boolean(0.1)?, case.integer(-1, 1)?)));
    assert_eq!((cases.len(), cases.iter().collect::<HashSet<_>>().len()), (72, 72));
}

#[test]
fn a_time_limit_ends_generation() {
    let settings = seeded(1).test_cases(u64::MAX).time_limit(Some(Duration::from_millis(1)));
    assert_eq!(run(settings, |case| naturals(case).map(|_| false)).stop_reason, StopReason::TimeLimit);
}

#[test]
fn each_origin_is_shrunk_and_the_least_simple_comes_first() {
    let result = step(Run::new(seeded(1)), |case| match case.integer(-1000, 1000).unwrap() {
        ..-700 => Status::Interesting("low".into()),
        300.. => Status::Interesting("high".into()),
        _ => Status::Valid,
    });
    let shown = |failure: &Failure| format!("{} {}", failure.origin(), failure.replay().integer(-1000, 1000).unwrap());
    assert_eq!(result.failures.iter().map(shown).collect::<Vec<_>>(), ["low -701", "high 300"]);
}

#[test]
fn a_run_never_passes_by_accident() {
    assert!(error_of(|case| naturals(case).and(Err(Error::Assume))).starts_with("FailedHealthCheck: FilterTooMuch"));
    let mut calls = 0..;
    assert!(error_of(|case| naturals(case).map(|_| calls.next() == Some(5))).starts_with("Flaky test detected"));
    assert!(error_of(|case| case.integer(0, 10 + calls.next().unwrap()).map(|_| false)).contains("non-deterministic"));
}

#[test]
fn a_recursion_that_more_than_replaces_itself_is_steered_to_an_end() {
    fn tree(case: &TestCase) -> Result<u32> {
        case.start_span(Label::ONE_OF)?;
        let size = if case.integer(0, 3)? == 0 { 1 } else { tree(case)? + tree(case)? + tree(case)? };
        case.stop_span(false).map(|()| size)
    }
    let result = run(seeded(1), |case| tree(case).map(|_| false));
    assert_eq!((result.verdict, result.counts.overrun), (Verdict::Passed, 0));
}

#[test]
fn targeting_climbs_far_within_a_default_run() {
    let best = sample(100, |case| {
        let misses = list(case, 4, 4, || case.integer(0, 10_000))?.into_iter().map(|value| (value - 7_321).abs());
        let distance: i64 = misses.sum();
        case.target("closeness", -distance as f64).map(|()| distance)
    });
    assert!(best.iter().min() < Some(&400), "{:?}", best.iter().min());
}

#[test]
fn clones_racing_on_threads_draw_the_same_values_each_time() {
    let racing = |case: &TestCase| {
        let pool = case.new_pool()?;
        std::thread::scope(|scope| {
            let work = |clone: Result<TestCase>| {
                move || clone.and_then(|clone| clone.pool_add(pool).and(naturals(&clone.fork()?)))
            };
            let threads: Vec<_> = (0..6).map(|_| scope.spawn(work(case.fork()))).collect();
            threads.into_iter().map(|thread| thread.join().unwrap()).collect::<Result<Vec<_>>>()
        })
    };
    assert_eq!(sample(300, racing), sample(300, racing));
    let result = run(seeded(1), |case| Ok(racing(case)?[4].iter().any(|&value| value > 500)));
    assert_eq!(racing(&result.failures[0].replay()).unwrap(), [&[][..], &[], &[], &[], &[501], &[]]);
}

#[test]
fn completing_a_case_under_its_drawing_threads_ends_their_draws() {
    let mut run = Run::new(seeded(1).test_cases(200).suppress_health_checks(HealthChecks::all()));
    while let Some(case) = run.next_case().unwrap() {
        std::thread::scope(|scope| {
            for clone in [case.fork().unwrap(), case.fork().unwrap()] {
                scope.spawn(move || {
                    let ending = (0..1000).find_map(|_| clone.integer(0, 1 << 40).err());
                    assert!(matches!(ending, None | Some(Error::AlreadyComplete)), "{ending:?}");
                });
            }
            case.integer(0, 1 << 40).and(case.complete(Status::Valid)).unwrap();
        });
    }
    assert_eq!(run.result().unwrap().counts.valid, 200);
}

#[test]
fn a_blob_works_as_people_paste_it() {
    let blob = run(seeded(1), |case| Ok(naturals(case)?.len() > 9)).failures[0].blob().unwrap();
    let replay = |blob: &str| naturals(&TestCase::from_blob(&Settings::new(), blob, Output::default())?);
    let (start, end) = blob.split_at(10);
    for pasted in [
        format!(" {blob}\r\n"),
        format!("{start}\n  {end}"),
        format!("\"{blob}\""),
        format!("\u{feff}{blob}"),
        blob.replace('=', ""),
    ] {
        assert_eq!(replay(&pasted), Ok(vec![0; 10]), "{pasted:?}");
    }
    assert!(replay(&blob[..12]).unwrap_err().to_string().contains("could not be decoded: it is corrupt, cut short"));
}
