//! The engine's own laws, checked on seeded random bodies.

use std::cmp::Ordering;

use crate::case::{Plan, Ticket};
use crate::choice::{Tape, codec};
use crate::sample::{Random, TemperamentId};
use crate::*;

/// Draws what `shape` decides, with bounds that it decides too. Checks each value against them, and describes it.
fn body(case: &TestCase, shape: u64) -> Result<Vec<String>> {
    let (mut random, mut values) = (Random::new(shape), Vec::new());
    for _ in 0..1 + random.below(4) {
        let element = random.word();
        let (min, max) = (random.below(2), 1 + random.below(6));
        let (collection, before) = (case.new_collection(min, max)?, values.len());
        while case.collection_more(collection)? {
            values.push(value(case, &mut Random::new(element))?);
        }
        assert!((min..=max).contains(&((values.len() - before) as u64)));
    }
    Ok(values)
}

fn value(case: &TestCase, random: &mut Random) -> Result<String> {
    fn within<T: PartialOrd + std::fmt::Debug>(min: T, value: T, max: T) -> String {
        assert!(min <= value && value <= max, "{value:?} is not from {min:?} to {max:?}");
        format!("{value:?}")
    }
    let mut bounds = [(); 2].map(|()| random.word() as i64 >> random.below(64));
    bounds.sort_unstable();
    let ([min, max], least) = (bounds, random.below(4));
    let most = least + random.pick(&[0, 3, 200]);
    Ok(match random.below(7) {
        0 => within(min, case.integer(min, max)?, max),
        1 => {
            let shift = random.below(200);
            let [min, max] = bounds.map(|bound| BigInt::from(bound) << shift);
            within(&min, &case.big_integer(&min, &max)?, &max)
        }
        2 => {
            let ([min, max], width) =
                (bounds.map(|bound| f64::from(bound as f32 / 7.0)), random.pick(&[Width::F32, Width::F64]));
            within(min, case.float(&FloatSpec { min, max, width, ..FloatSpec::default() })?, max)
        }
        3 => {
            let bytes = case.bytes(least, most)?;
            within(least, bytes.len() as u64, most) + &format!("{bytes:?}")
        }
        4 => {
            let (first, last) = (random.pick(&['\0', 'a', 'é']), random.pick(&['ÿ', '中', char::MAX]));
            let spec = TextSpec {
                min_size: least,
                max_size: most,
                min_codepoint: first.into(),
                max_codepoint: last.into(),
                ..TextSpec::default()
            };
            let text = case.string(&StringGenerator::text(&spec)?)?;
            assert!(text.chars().all(|character| (first..=last).contains(&character)), "{text:?}");
            within(least, text.chars().count() as u64, most) + &text
        }
        5 => {
            let [min, max] = bounds.map(|bound| Date { year: bound.clamp(-9999, 9999) as i32, month: 2, day: 28 });
            within(min, case.date(min, max)?, max)
        }
        _ => value(&case.fork()?, random)?,
    })
}

fn generated(shape: u64, seed: u64) -> (Vec<String>, Tape) {
    let (mut ticket, case) =
        Ticket::issue(Plan::random(seed, TemperamentId { key: shape, index: seed }, Some(50)), None);
    let values = body(&case, shape).unwrap();
    case.complete(Status::Valid).unwrap();
    (
        values,
        futures::executor::block_on(std::future::poll_fn(|context| ticket.poll_redeem(context)))
            .unwrap()
            .tape()
            .clone(),
    )
}

#[test]
fn values_keep_their_bounds_and_come_back_from_a_blob() {
    for seed in 0..5_000 {
        let (values, tape) = generated(seed / 10, seed);
        let replay = TestCase::from_blob(&Settings::new(), &codec::to_blob(&tape), Output::default()).unwrap();
        assert_eq!(body(&replay, seed / 10), Ok(values), "seed {seed}");
    }
}

#[test]
fn decoding_undoes_encoding() {
    for seed in 0..2_000 {
        let (_, tape) = generated(seed, seed);
        let decoded = codec::from_blob(&codec::to_blob(&tape)).unwrap();
        assert_eq!((decoded.to_string(), decoded.fingerprint()), (tape.to_string(), tape.fingerprint()), "seed {seed}");
    }
}

#[test]
fn the_order_is_total() {
    let mut tapes: Vec<Tape> = (0..400).map(|seed| generated(seed % 20, seed).1).collect();
    tapes.sort_by(Tape::compare);
    for (at, simpler) in tapes.iter().enumerate() {
        for other in &tapes[at..] {
            let expected = if simpler.fingerprint() == other.fingerprint() { Ordering::Equal } else { Ordering::Less };
            assert_eq!(
                (simpler.compare(other), other.compare(simpler)),
                (expected, expected.reverse()),
                "{simpler} and {other}"
            );
        }
    }
}

#[test]
fn a_shrunk_case_still_fails_and_is_never_less_simple() {
    let fails = |case: &TestCase, shape| {
        body(case, shape).is_ok_and(|values| values.concat().bytes().map(u64::from).sum::<u64>() % 7 == 3)
    };
    let failure = |shape, phases| {
        let mut run = Run::new(Settings::new().seed(Some(shape)).phases(phases));
        while let Some(case) = run.next_case().unwrap() {
            case.complete(if fails(&case, shape) { Status::Interesting("bug".into()) } else { Status::Valid }).unwrap();
        }
        assert_eq!(run.result().unwrap().error, None, "shape {shape}");
        run.result().unwrap().failures.first().cloned()
    };
    let tape = |failure: &Failure| codec::from_blob(&failure.blob().unwrap()).unwrap();
    let mut checked = 0;
    for shape in 0..150 {
        if let (Some(first), Some(shrunk)) = (failure(shape, Phases::GENERATE), failure(shape, Phases::all())) {
            assert!(fails(&shrunk.replay(), shape) && tape(&shrunk).compare(&tape(&first)).is_le(), "shape {shape}");
            checked += 1;
        }
    }
    assert!(checked > 100);
}
