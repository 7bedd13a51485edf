//! `tests/arena.rs` has many more problems, from everyday kinds of code.

use std::fmt::Debug;

use hegel::*;

use crate::{list, naturals, run, seeded};

#[track_caller]
fn shrinks_to<T: Debug>(expected: &str, draw: impl Fn(&TestCase) -> Result<T>, fails: impl Fn(&T) -> bool) {
    for seed in 0..10 {
        let result = run(seeded(seed).test_cases(20_000), |case| Ok(fails(&draw(case)?)));
        assert_eq!(format!("{:?}", draw(&result.failures[0].replay()).unwrap()), expected, "seed {seed}");
    }
}

fn pair(case: &TestCase) -> Result<(i64, i64)> {
    Ok((case.integer(0, 1000)?, case.integer(0, 1000)?))
}

#[test]
fn a_sum_ends_in_one_element_or_moves_right() {
    shrinks_to("[51]", naturals, |list| list.iter().sum::<i64>() > 50);
    shrinks_to("(1, 1000)", pair, |(a, b)| a + b > 1000);
}

#[test]
fn related_numbers_move_together() {
    shrinks_to("(10, 10)", pair, |&(a, b)| a == b && a >= 10);
    shrinks_to("(100, 101)", pair, |&(a, b)| b - a == 1 && a >= 100);
}

#[test]
fn a_residue_is_kept() {
    shrinks_to("108", |case| case.integer(0, 1 << 40), |&n| n > 101 && n % 7 == 3);
}

#[test]
fn inner_lists_are_joined() {
    shrinks_to("[[0, 0, 0, 0, 0]]", |case| list(case, 0, 99, || naturals(case)), |lists| lists.concat().len() > 4);
}

#[test]
fn a_length_and_an_index_shrink_with_their_list() {
    let indexed = |case: &TestCase| {
        let len = case.integer(1, 50)?;
        Ok((list(case, len as u64, len as u64, || case.integer(0, 1000))?, case.integer(0, len - 1)?))
    };
    shrinks_to("([900], 0)", indexed, |(list, index)| list[*index as usize] >= 900);
}

#[test]
fn floats_become_whole_or_else_coarse() {
    let float = |case: &TestCase| case.float(&FloatSpec::default());
    shrinks_to("3.0", float, |&x| x > 2.1);
    shrinks_to("2.5", float, |&x| x > 2.1 && x < 2.9);
}

#[test]
fn a_regex_takes_its_first_alternative_and_fewest_repeats() {
    let names = StringGenerator::regex(r"[a-z]{2,9}\.(json|toml|txt)", true, None).unwrap();
    shrinks_to("\"aa.toml\"", |case| case.string(&names), |name| name.contains(".t"));
}

#[test]
fn two_needles_come_out_of_a_large_haystack_in_few_calls() {
    let haystack = |case: &TestCase| list(case, 20_000, 20_000, || case.integer(0, 1000));
    let result = run(seeded(1), |case| haystack(case).map(|hay| hay[1_234] > 500 && hay[17_000] > 700));
    let hay = haystack(&result.failures[0].replay()).unwrap();
    assert_eq!((hay[1_234], hay[17_000], hay.iter().sum()), (501, 701, 1202));
    assert!(result.counts.shrink_attempts < 300, "{:?}", result.counts);
}

#[test]
fn a_flaky_body_does_not_trap_the_shrinker() {
    let mut calls = 0;
    let result = run(seeded(1), |case| {
        calls += 1;
        Ok(naturals(case)?.len() > 3 && calls % 3 != 0)
    });
    assert!(result.verdict != Verdict::Passed && calls < 1000, "{calls} calls");
}
