//! The problems in `benches/arena/own`, from everyday kinds of code, must not get harder.

use std::process::Command;

use crate::{compile, library, output};

/// Gives the figure called `field` for each of a suite's cases.
fn measure(suite: &str, file: &str, field: &str) -> Vec<(String, f64)> {
    let cases = format!("benches/arena/own/{file}.cpp");
    let arena =
        compile("c++", file, &["-std=c++20", "-iquote", "benches/arena", "benches/arena/main.cpp", &cases, "-ldl"]);
    let figure = |name: &str| {
        let json = output(Command::new(&arena).arg(library()).args([suite, name, "10", "1"]));
        let (_, rest) = json.split_once(&format!("\"{field}\": ")).unwrap();
        (name.into(), rest.split(',').next().unwrap().parse().unwrap())
    };
    output(Command::new(&arena).arg("list")).lines().map(|line| figure(line.split_once(' ').unwrap().1)).collect()
}

fn mean(figures: &[(String, f64)]) -> f64 {
    figures.iter().map(|(_, figure)| figure).sum::<f64>() / figures.len() as f64
}

#[test]
fn failures_shrink_to_their_smallest() {
    let shares = measure("shrink", "shrink", "minimal");
    assert!(mean(&shares) >= 0.95 && shares.iter().all(|(_, share)| *share >= 0.5), "{shares:?}");
}

/// A few of these have a smallest case that no local move leads to.
#[test]
fn most_failures_with_related_parts_shrink_to_their_smallest() {
    let shares = measure("shrink", "relations", "minimal");
    assert!(mean(&shares) >= 0.87, "{shares:?}");
}

#[test]
fn default_runs_find_most_bugs() {
    let shares = measure("find", "find", "by_default");
    assert!(mean(&shares) >= 0.8, "{shares:?}");
}
