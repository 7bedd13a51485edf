//! Any sequence of C calls with valid pointers, as the body of a whole run. No call may panic, and a body that
//! depends only on its draws may not be called flaky.

#![no_main]

use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use arbitrary::Arbitrary;
use hegel::ffi::*;
use hegel::{Date, DateTime, HealthChecks, Settings, StringGenerator, TestCase, TextSpec, Time};

#[derive(Arbitrary, Debug)]
enum Call {
    Boolean(u8),
    Integer(i64, i64),
    Small(i8, u8),
    /// Bounded by what was drawn so far.
    Dependent,
    Big(Vec<u8>, Vec<u8>),
    Float(bool, f64, f64, [bool; 4], f64),
    Bytes(u8, u16),
    Text(u8, u8, u32, u32),
    Format(u8),
    DateTime([(i32, u8, u8, u8); 2]),
    Open(u8),
    Close(bool),
    Collection(u8, u8),
    CountedCollection,
    More(u8),
    Reject(u8),
    Pool,
    Add(u8),
    Pick(u8, bool),
    Machine(u8),
    Rule(u8),
    Target(u8),
    Clone,
    Switch(u8),
    /// Jumps if the last value was odd.
    Branch(u8),
}

/// Makes a call and gives what it wrote. `INVALID_ARG` and `ASSUME` leave the case usable.
fn get<T>(call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> hegel_result_t) -> Option<T> {
    let mut out = MaybeUninit::uninit();
    let code = call(Some(&mut out));
    assert_ne!(code, hegel_result_t::HEGEL_E_INTERNAL);
    // SAFETY: a call that succeeds has written its result.
    (code == hegel_result_t::HEGEL_OK).then(|| unsafe { out.assume_init() })
}

fn done(code: hegel_result_t) -> Option<i64> {
    get(|out| out.map_or(code, |out| (out.write(0), code).1))
}

fn string(tc: Option<&TestCase>, generator: &StringGenerator) -> Option<i64> {
    let mut result = get(|out| hegel_generate_string(None, tc, Some(generator), out))?;
    let len = result.len as i64;
    // SAFETY: the struct is as the draw left it.
    done(unsafe { hegel_generate_string_result_free(None, Some(&mut result)) }).map(|_| len)
}

fn make(call: &Call, tc: Option<&TestCase>, total: i64) -> Option<i64> {
    match *call {
        Call::Boolean(p) => {
            get(|out| hegel_generate_boolean(None, tc, f64::from(p) / 250.0, false, p == 7, out)).map(i64::from)
        }
        Call::Integer(min, max) => {
            get(|out| hegel_generate_integer(None, tc, min, max, out)).inspect(|n| assert!((min..=max).contains(n)))
        }
        Call::Small(min, width) => {
            get(|out| hegel_generate_integer(None, tc, min.into(), i64::from(min) + i64::from(width), out))
        }
        Call::Dependent => get(|out| hegel_generate_integer(None, tc, 0, total % 9, out)),
        Call::Big(ref min, ref max) => {
            let mut value = vec![0; min.len().max(max.len())];
            let (low, high, room) = (min.as_ptr(), max.as_ptr(), value.len());
            // SAFETY: each buffer has its length.
            get(|out| unsafe {
                hegel_generate_integer_big(None, tc, low, min.len(), high, max.len(), value.as_mut_ptr(), room, out)
            })?;
            Some(value[0].into())
        }
        Call::Float(narrow, min, max, [nan, infinite, above, below], tiny) => {
            let (width, min, max) =
                if narrow { (32, f64::from(min as f32), f64::from(max as f32)) } else { (64, min, max) };
            let x = get(|out| hegel_generate_float(None, tc, width, min, max, nan, infinite, above, below, tiny, out))?;
            let is_inside =
                (min < x || (min == x && !above)) && (x < max || (x == max && !below)) && (x == 0.0 || x.abs() >= tiny);
            assert!(
                if x.is_nan() {
                    nan
                } else {
                    is_inside && (infinite || x.is_finite()) && (!narrow || f64::from(x as f32) == x)
                },
                "{x:e}"
            );
            Some(x as i64)
        }
        Call::Bytes(min, max) => {
            tc?.bytes(min.into(), (max % 300).into()).ok().map(|bytes| bytes.iter().map(|&byte| i64::from(byte)).sum())
        }
        Call::Text(min, max, min_codepoint, max_codepoint) => {
            let spec = TextSpec {
                min_size: min.into(),
                max_size: max.into(),
                min_codepoint,
                max_codepoint,
                ..Default::default()
            };
            string(tc, &StringGenerator::text(&spec).ok()?)
        }
        Call::Format(0) => string(tc, &StringGenerator::email()),
        Call::Format(1) => string(tc, &StringGenerator::url()),
        Call::Format(2) => string(tc, &StringGenerator::regex(r"(a|\d+)(?=.)\1x*", false, None).ok()?),
        Call::Format(length) => {
            string(tc, &StringGenerator::domain(length.into()).ok()?).inspect(|&len| assert!(len <= length.into()))
        }
        Call::DateTime(bounds) => {
            let [min, max] = bounds.map(|(year, month, day, hour)| DateTime {
                date: Date { year, month, day },
                time: Time { hour, ..Time::MIN },
            });
            get(|out| hegel_generate_datetime(None, tc, min, max, out))
                .inspect(|at| assert!((min..=max).contains(at)))
                .map(|at| at.date.day.into())
        }
        Call::Open(label) => done(hegel_start_span(None, tc, (label % 34).into())),
        Call::Close(discard) => done(hegel_stop_span(None, tc, discard)),
        Call::Collection(min, max) => get(|out| hegel_new_collection(None, tc, (min % 4).into(), max.into(), out)),
        Call::CountedCollection => get(|out| hegel_new_collection(None, tc, total as u64 % 7, total as u64 % 7, out)),
        Call::More(id) => get(|out| hegel_collection_more(None, tc, (id % 4).into(), out)).map(i64::from),
        // SAFETY: the reason may be null.
        Call::Reject(id) => done(unsafe { hegel_collection_reject(None, tc, (id % 4).into(), null()) }),
        Call::Pool => get(|out| hegel_new_pool(None, tc, out)),
        Call::Add(id) => get(|out| hegel_pool_add(None, tc, (id % 2).into(), out)),
        Call::Pick(id, consume) => get(|out| hegel_pool_generate(None, tc, (id % 2).into(), consume, out)),
        // SAFETY: there are that many names.
        Call::Machine(rules) => get(|out| unsafe {
            hegel_new_state_machine(None, tc, [c"a".as_ptr(); 4].as_ptr(), (rules % 5).into(), null(), 0, out)
        }),
        Call::Rule(id) => get(|out| hegel_state_machine_next_rule(None, tc, (id % 4).into(), out)),
        // SAFETY: the label is a C string.
        Call::Target(label) => done(unsafe { hegel_target(None, tc, total as f64, [label, 0].as_ptr().cast()) }),
        Call::Clone | Call::Switch(_) | Call::Branch(_) => None,
    }
}

/// Gives every handle, and a sum of what was drawn.
#[expect(clippy::vec_box, reason = "a handle is a box, which the C function frees")]
fn play(calls: &[Call], case: Box<TestCase>) -> (Vec<Box<TestCase>>, i64) {
    let (mut handles, mut current, mut at, mut last, mut total) = (vec![case], 0, 0, 0, 0i64);
    for _ in 0..120 {
        let Some(call) = calls.get(at) else { break };
        at += 1;
        match *call {
            Call::Clone => handles.extend(get(|out| hegel_test_case_clone(None, Some(&handles[current]), out))),
            Call::Switch(index) => current = usize::from(index) % handles.len(),
            Call::Branch(to) if last % 2 != 0 => at = usize::from(to) % calls.len(),
            _ => last = make(call, Some(&handles[current]), total).unwrap_or(0),
        }
        total = total.saturating_add(last.saturating_abs());
    }
    (handles, total)
}

libfuzzer_sys::fuzz_target!(|input: (u8, u16, Vec<Call>)| {
    let (seed, threshold, calls) = input;
    let settings = Settings::new().seed(Some(seed.into())).test_cases(24).suppress_health_checks(HealthChecks::all());
    // SAFETY: there is no callback.
    let mut run = get(|out| unsafe { hegel_run_start(None, Some(&settings), None, null_mut(), out) }).unwrap();
    // A run that goes on for longer is left midway.
    for _ in 0..400 {
        let Some(case) = get(|out| hegel_next_test_case(None, Some(&mut run), out)).unwrap() else {
            let error = run.result().unwrap().error.clone().unwrap_or_default();
            return assert!(error.is_empty(), "{error}");
        };
        let (handles, total) = play(&calls, case);
        // A stopped case refuses even this.
        let was_stopped = hegel_stop_span(None, Some(&handles[0]), false) != hegel_result_t::HEGEL_OK;
        let status = if was_stopped {
            2
        } else if total > threshold.into() {
            3
        } else {
            u32::from(total % 11 == 10)
        };
        let origin: &CStr = [c"even", c"odd"][(total & i64::from(seed) & 1) as usize];
        // SAFETY: the origin is a C string.
        done(unsafe { hegel_mark_complete(None, handles.last().map(|last| &**last), status, origin.as_ptr()) })
            .unwrap();
    }
});
