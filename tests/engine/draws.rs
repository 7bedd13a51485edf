use std::collections::BTreeSet;

use hegel::*;

use crate::{list, naturals, sample};

fn refusal<T: std::fmt::Debug>(draw: impl Fn(&TestCase) -> Result<T>) -> String {
    sample(1, |case| Ok(draw(case).unwrap_err().to_string())).remove(0)
}

fn matches_of(pattern: &str) -> BTreeSet<String> {
    let generator = StringGenerator::regex(pattern, true, None).unwrap();
    sample(300, |case| case.string(&generator)).into_iter().collect()
}

#[test]
fn a_bad_argument_is_named_with_its_value() {
    assert_eq!(refusal(|case| case.integer(10, 3)), "InvalidArgument: min_value (10) is greater than max_value (3)");
    assert_eq!(refusal(|case| case.boolean(1.5)), "InvalidArgument: p (1.5) is not a probability from 0 to 1");
    let no_such_day = Date { year: 2023, month: 2, day: 29 };
    assert!(refusal(|case| case.date(no_such_day, no_such_day)).contains("min_value (2023-02-29) is not a date"));
    assert!(StringGenerator::regex("(a", true, None).unwrap_err().to_string().contains("invalid regex pattern"));
}

#[test]
fn a_default_run_meets_the_corners_of_a_range() {
    let values = sample(100, |case| case.integer(-5000, 70_000));
    assert!([-5000, -1, 0, 1, 70_000].iter().all(|corner| values.contains(corner)), "{values:?}");
}

#[test]
fn ordinary_integers_spread_over_their_range() {
    let tenths: BTreeSet<i64> = sample(100, |case| Ok(case.integer(0, 999_999)? / 100_000)).into_iter().collect();
    assert_eq!(tenths.len(), 10);
}

#[test]
fn a_default_run_meets_the_floats_that_break_programs() {
    let any = FloatSpec { allow_nan: true, allow_infinity: true, ..FloatSpec::default() };
    let values = sample(100, |case| case.float(&any));
    for wanted in [f64::INFINITY, f64::NEG_INFINITY, f64::MAX, -0.0, 5e-324] {
        assert!(values.iter().any(|value| value.to_bits() == wanted.to_bits()), "{wanted:?}");
    }
    assert!(values.iter().any(|value| value.is_nan()));
}

#[test]
fn booleans_keep_their_probability_over_a_run() {
    let values = sample(4000, |case| (0..30).map(|_| case.boolean(0.2)).collect::<Result<Vec<_>>>()).concat();
    let share = values.iter().filter(|&&value| value).count() as f64 / values.len() as f64;
    assert!((0.17..0.23).contains(&share), "{share}");
}

#[test]
fn sizes_are_small_on_average_and_do_not_multiply_out() {
    let mean = |sizes: Vec<usize>| sizes.iter().sum::<usize>() / sizes.len();
    let text = StringGenerator::text(&TextSpec::default()).unwrap();
    assert!(mean(sample(3000, |case| Ok(naturals(case)?.len()))) <= 20);
    assert!(mean(sample(3000, |case| Ok(case.string(&text)?.chars().count()))) <= 30);
    assert!(mean(sample(3000, |case| Ok(list(case, 0, u64::MAX, || naturals(case))?.concat().len()))) <= 150);
}

#[test]
fn a_regex_gives_each_of_its_matches_and_nothing_else() {
    assert_eq!(Vec::from_iter(matches_of(r"(a|b)-\1")), ["a-a", "b-b"]);
    assert_eq!(Vec::from_iter(matches_of(r"(?!ab)[ab]{2}")), ["aa", "ba", "bb"]);
    assert_eq!(Vec::from_iter(matches_of(r"(<)?x(?(1)>)")), ["<x>", "x"]);
    assert_eq!(Vec::from_iter(matches_of(r"(?i)k")), ["K", "k", "\u{212a}"]);
    assert!(matches_of(r"a++a").is_empty());
}

#[test]
fn what_cannot_fit_in_a_case_stops_it_before_taking_memory() {
    let huge = StringGenerator::regex("((a{9999}){9999}){9999}", true, None).unwrap();
    for stopped in [refusal(|case| case.string(&huge)), refusal(|case| case.bytes(1 << 40, 1 << 41))] {
        assert_eq!(stopped, Error::StopTest.to_string());
    }
}

#[test]
fn an_empty_alphabet_gives_empty_text_even_after_other_text() {
    let any = StringGenerator::text(&TextSpec::default()).unwrap();
    let none = StringGenerator::text(&TextSpec { max_size: 0, categories: Some(&[]), ..TextSpec::default() }).unwrap();
    assert_eq!(sample(300, |case| case.string(&any).and(case.string(&none))), vec![""; 300]);
}

#[test]
fn the_padding_around_a_word_is_a_boundary_in_rust_as_in_python() {
    let word = hegel::StringGenerator::regex(r"\bfoo\b", false, None).unwrap();
    for text in sample(5_000, |case| case.string(&word)) {
        assert!(text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|part| part == "foo"), "{text:?}");
    }
}

/// NaNs make this range look too large to exhaust, so the search for a value not yet tried must give up.
#[test]
fn a_range_of_one_float_and_nan_runs_all_of_its_cases() {
    let spec = FloatSpec { min: 7e-38, max: 7e-38, allow_nan: true, ..FloatSpec::default() };
    let values = sample(100, |case| case.float(&spec));
    assert!(values.len() == 100 && values.iter().all(|value| *value == 7e-38 || value.is_nan()));
}

#[test]
fn only_zeros_are_left_when_the_smallest_magnitude_is_beyond_the_width() {
    let spec = FloatSpec { width: hegel::Width::F32, smallest_nonzero_magnitude: 1e159, ..FloatSpec::default() };
    assert_eq!(sample(100, |case| case.float(&spec)), [0.0, -0.0]);
}
