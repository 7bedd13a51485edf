//! Measures what each draw favours, over 1,000 default runs.

use hegel::{Date, FloatSpec, Result, Run, Settings, Status, StringGenerator, TestCase, TextSpec};

type Class<'a, T> = (&'a str, fn(&T) -> bool);

fn sample<T>(draw: impl Fn(&TestCase) -> Result<T>) -> Result<Vec<T>> {
    let mut values = Vec::new();
    for seed in 0..1_000 {
        let mut run = Run::new(Settings::new().seed(Some(seed)));
        while let Some(case) = run.next_case()? {
            values.push(draw(&case)?);
            case.complete(Status::Valid)?;
        }
    }
    Ok(values)
}

fn shares<T>(name: &str, values: &[T], classes: &[Class<T>]) {
    println!("{name}");
    for (class, holds) in classes {
        let count = values.iter().filter(|value| holds(value)).count();
        println!("{:>7.1}%  {class}", 100.0 * count as f64 / values.len() as f64);
    }
}

fn mean(lengths: impl ExactSizeIterator<Item = usize>) {
    let count = lengths.len() as f64;
    println!("{:>7.1}   mean length", lengths.sum::<usize>() as f64 / count);
}

fn main() -> Result<()> {
    let int32 = |case: &TestCase| case.integer(i32::MIN.into(), i32::MAX.into());
    shares(
        "two 32-bit integers",
        &sample(|case| Ok((int32(case)?, int32(case)?)))?,
        &[
            ("the first is within 16 of a bound", |(a, _)| a.abs() > (1 << 31) - 18),
            ("the first is within 64 of zero", |(a, _)| a.abs() <= 64),
            ("the first is a larger power of two, or next to one", |(a, _)| {
                (65..1 << 30).contains(&a.abs()) && (-1..=1).any(|gap| (a.abs() + gap).count_ones() == 1)
            }),
            ("they are equal, one apart or opposite", |(a, b)| (a - b).abs() <= 1 || *a == -b),
        ],
    );
    let any_float = FloatSpec { allow_nan: true, allow_infinity: true, ..FloatSpec::default() };
    shares(
        "any float",
        &sample(|case| case.float(&any_float))?,
        &[
            ("NaN or infinite", |x| !x.is_finite()),
            ("zero or subnormal", |x| x.abs() < f64::MIN_POSITIVE),
            ("between 0.001 and 1e9 in magnitude", |x| (1e-3..1e9).contains(&x.abs())),
            ("finite and above 1e150 in magnitude", |x| x.is_finite() && x.abs() > 1e150),
        ],
    );
    let any_text = StringGenerator::text(&TextSpec::default())?;
    let texts = sample(|case| case.string(&any_text))?;
    shares(
        "any text",
        &texts,
        &[
            ("all ASCII", |text| text.is_ascii()),
            ("holds CR LF", |text| text.contains("\r\n")),
            ("has whitespace at an end", |text| text.trim() != text),
            ("holds an astral character", |text| text.chars().any(|c| c > '\u{ffff}')),
        ],
    );
    mean(texts.iter().map(|text| text.chars().count()));
    let lists = sample(|case| {
        let (list, mut numbers) = (case.new_collection(0, u64::MAX)?, Vec::new());
        while case.collection_more(list)? {
            numbers.push(int32(case)?);
        }
        Ok(numbers)
    })?;
    shares(
        "a list of 32-bit integers",
        &lists,
        &[
            ("empty", Vec::is_empty),
            ("longer than 50", |list| list.len() > 50),
            ("five or more, in order either way", |list| {
                list.len() > 4 && (list.is_sorted() || list.iter().rev().is_sorted())
            }),
            ("holds a duplicate", |list| (1..list.len()).any(|at| list[..at].contains(&list[at]))),
        ],
    );
    mean(lists.iter().map(Vec::len));
    let (first, last) = (Date { year: 1, month: 1, day: 1 }, Date { year: 9999, month: 12, day: 31 });
    shares(
        "a date",
        &sample(|case| case.date(first, last))?,
        &[
            ("a leap day", |date| (date.month, date.day) == (2, 29)),
            ("the first or last day of a year", |date| matches!((date.month, date.day), (1, 1) | (12, 31))),
        ],
    );
    Ok(())
}
