//! Each kind of draw through the C functions, the stream and the harness, in cases of 1 and of 100 draws.
//!
//! With `--threaded` it first starts a thread, as most test runners do, so that each draw takes an atomic instruction.
#![allow(unsafe_code, unused_unsafe, reason = "one macro calls both safe and unsafe C functions")]

mod common;

use std::ffi::CString;
use std::hint::black_box;
use std::mem::MaybeUninit;

use common::{integers, run, seconds, settings};
use hegel::ffi::*;
use hegel::generators as g;
use hegel::{BigInt, Case, Check, Date, FloatSpec, StringGenerator, TestCase, TextSpec};

const DRAWS: u64 = 100_000;

/// Calls a C function, and gives what it wrote. After `;;` it has no result to give.
macro_rules! c {
    ($function:ident($($argument:expr),*)) => {{
        let mut out = MaybeUninit::uninit();
        c!($function($($argument,)* Some(&mut out));;);
        // SAFETY: a call that succeeds has written its result.
        unsafe { out.assume_init() }
    }};
    ($function:ident($($argument:expr),*);;) => {{

        // SAFETY: each pointer that this file passes is valid for the call.
        let result = unsafe { $function(None, $($argument),*) };
        assert_eq!(result, hegel_result_t::HEGEL_OK);
    }};

}

/// Each closure gets the number of the draw within its case.
fn measure<A, B, C>(
    name: &str,
    from_c: impl Fn(Option<&TestCase>, usize) -> A,
    from_stream: impl Fn(&TestCase, usize) -> hegel::Result<B>,
    from_harness: impl Fn(&Case, usize) -> C,
) {
    print!("{name:<22}");
    for size in [1, 100] {
        let settings = settings(DRAWS / size as u64);
        let times = [
            seconds(|| {
                let mut run: Box<hegel::Run> = c!(hegel_run_start(Some(&settings), None, std::ptr::null_mut()));
                while let Some(tc) = c!(hegel_next_test_case(Some(&mut *run))) {
                    (0..size).for_each(|at| drop(black_box(from_c(Some(&tc), at))));
                    c!(hegel_mark_complete(Some(&*tc), 0, std::ptr::null());;);
                }
            }),
            seconds(|| {
                run(settings.clone(), |case| {
                    (0..size).try_for_each(|at| black_box(from_stream(case, at)).map(drop)).map(|()| false)
                })
            }),
            seconds(|| {
                Check::new()
                    .settings(|_| settings.clone())
                    .run(|tc| (0..size).for_each(|at| drop(black_box(from_harness(tc, at)))))
            }),
        ];
        times.iter().for_each(|time| print!("{:>9.0}", time * 1e9 / DRAWS as f64));
    }
    println!();
}

fn numbers() {
    measure(
        "integer",
        |tc, _| c!(hegel_generate_integer(tc, i64::MIN, i64::MAX)),
        |case, _| case.integer(i64::MIN, i64::MAX),
        |tc, _| tc.draw("n", g::integers::<i64>(..)),
    );
    measure(
        "float",
        |tc, _| c!(hegel_generate_float(tc, 64, f64::MIN, f64::MAX, false, false, false, false, 5e-324)),
        |case, _| case.float(&FloatSpec::default()),
        |tc, _| tc.draw("x", g::floats::<f64>(..)),
    );
    for bits in [64, 128, 1024] {
        let (min, max) = (BigInt::ZERO, (BigInt::from(1) << bits) - 1u8);
        let (bound, generator) = (BigInt::to_signed_bytes_le(&max), g::big_integers(min.clone()..=max.clone()));
        let from_c = |tc: Option<&TestCase>, _| {
            let mut value = [0; 129];
            c!(hegel_generate_integer_big(tc, &0, 1, bound.as_ptr(), bound.len(), value.as_mut_ptr(), bound.len()))
        };
        measure(
            &format!("integer of {bits} bits"),
            from_c,
            |case, _| case.big_integer(&min, &max),
            |tc, _| match bits {
                64 => _ = tc.draw("n", g::integers::<u64>(..)),
                128 => _ = tc.draw("n", g::integers::<u128>(..)),
                _ => _ = tc.draw("n", &generator),
            },
        );
    }
}

fn strings(name: &str, generator: StringGenerator, typed: impl hegel::Generator<Value = String>) {
    let from_c = |tc: Option<&TestCase>, _| {
        let mut text = c!(hegel_generate_string(tc, Some(&generator)));
        c!(hegel_generate_string_result_free(Some(&mut text));;);
    };
    measure(name, from_c, |case, _| case.string(&generator), |tc, _| tc.draw("text", &typed));
}

fn others() {
    let (min, max) = (Date { year: 1, month: 1, day: 1 }, Date { year: 9999, month: 12, day: 31 });
    measure(
        "date",
        |tc, _| c!(hegel_generate_date(tc, min, max)),
        |case, _| case.date(min, max),
        |tc, _| tc.draw("date", g::dates(min..=max)),
    );
    measure(
        "UUID",
        |tc, _| c!(hegel_generate_uuid(tc, 4, true, [0; 16].as_mut_ptr());;),
        |case, _| case.uuid(Some(4)),
        |tc, _| tc.draw("id", g::uuids(Some(4))),
    );
    measure(
        "IPv6 address",
        |tc, _| c!(hegel_generate_ipv6(tc, [0; 16].as_mut_ptr());;),
        |case, _| case.ipv6(),
        |tc, _| tc.draw("address", g::ipv6_addresses()),
    );
    let list = |tc: Option<&TestCase>, _| {
        let (list, mut numbers) = (c!(hegel_new_collection(tc, 10, 10)), Vec::new());
        while c!(hegel_collection_more(tc, list)) {
            numbers.push(c!(hegel_generate_integer(tc, 0, 1_000_000)));
        }
        numbers
    };
    measure(
        "list of 10",
        list,
        |case, _| integers(case, 10, 10),
        |tc, _| tc.draw("list", g::vecs(g::integers(0..=1_000_000), 10..=10)),
    );
    let labels: Vec<_> = (0..100).map(|at| format!("label {at}")).collect();
    let c_labels: Vec<_> = labels.iter().map(|label| CString::new(&**label).unwrap()).collect();
    measure(
        "integer with a target",
        |tc, at| {
            let score = c!(hegel_generate_integer(tc, 0, 1 << 40)) as f64;
            c!(hegel_target(tc, score, c_labels[at].as_ptr());;)
        },
        |case, at| case.target(&labels[at], case.integer(0, 1 << 40)? as f64),
        |tc, at| tc.target(&labels[at], tc.draw("n", g::integers(0..=1i64 << 40)) as f64),
    );
}

fn main() {
    drop(c!(hegel_settings_new()));
    if std::env::args().any(|argument| argument == "--threaded") {
        std::thread::spawn(|| ()).join().unwrap();
    }
    println!("ns a draw, 1 then 100{}", "         C   stream  harness".repeat(2));
    numbers();
    strings("text", StringGenerator::text(&TextSpec::default()).unwrap(), g::text(..));
    strings("regex", StringGenerator::regex(r"\w+@[a-f]{4}", true, None).unwrap(), g::regex(r"\w+@[a-f]{4}"));
    strings("email", StringGenerator::email(), g::emails());
    others();
}
