use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, fs, thread};

use hegel::*;
use tempfile::tempdir;

use crate::{list, run, seeded, status, step};

fn storing(root: &Path, key: &str) -> Settings {
    seeded(1).database(root).database_key(Some(key))
}

/// Finds and stores a failure whose simplest value is `least`. Gives the warnings.
fn save(root: &Path, key: &str, least: i64) -> Vec<String> {
    let (sender, lines) = mpsc::channel();
    let output = Output::default().on_line(move |line| sender.send(line.to_owned()).unwrap());
    let result =
        step(Run::with_output(storing(root, key), output), |case| status(case.integer(0, 99_999).map(|n| n >= least)));
    assert_eq!(result.failures[0].replay().integer(0, 99_999), Ok(least));
    lines.try_iter().collect()
}

/// The stored values, by a run that keeps them and generates nothing.
fn stored(root: &Path, key: &str) -> Vec<i64> {
    let mut values = Vec::new();
    run(storing(root, key).phases(Phases::REUSE), |case| {
        case.integer(0, 99_999).map(|n| values.push(n)).map(|()| true)
    });
    values
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

#[test]
fn a_failure_comes_first_until_it_passes() {
    let root = &tempdir().unwrap();
    assert_eq!(save(root.path(), "key", 500), [""; 0]);
    assert_eq!(stored(root.path(), "key"), [500]);
    run(storing(root.path(), "key"), |case| case.integer(0, 99_999).map(|_| false));
    assert_eq!(stored(root.path(), "key"), []);
}

#[test]
fn a_passing_run_writes_nothing_and_a_failing_one_hides_from_git() {
    let project = tempdir().unwrap();
    let root = project.path().join(Settings::DEFAULT_DATABASE);
    run(storing(&root, "key"), |case| case.boolean(0.5).map(|_| false));
    assert_eq!(fs::read_dir(&project).unwrap().count(), 0);
    save(&root, "key", 1);
    assert_eq!(fs::read_to_string(project.path().join(".hegel/.gitignore")).unwrap(), "*\n");
}

#[test]
fn any_key_is_safe_and_distinct() {
    let (root, long) = (tempdir().unwrap(), "k".repeat(10_000));
    let keys = ["", "a", "A", "a.secondary", "../../a", "/", "a\0\n", &long];
    (1..).zip(keys).for_each(|(least, key)| drop(save(root.path(), key, least)));
    (1..).zip(keys).for_each(|(least, key)| assert_eq!(stored(root.path(), key), [least]));
}

#[test]
fn a_shrink_that_was_cut_short_is_resumed() {
    let root = tempdir().unwrap();
    let mut interrupted = Run::new(storing(root.path(), "key"));
    while let Some(case) = interrupted.next_case().unwrap() {
        let fails = case.integer(0, 99_999).unwrap() >= 500;
        case.complete(status(Ok(fails))).unwrap();
        if fails && interrupted.next_case().is_ok() {
            break;
        }
    }
    drop(interrupted);
    let resumed = run(storing(root.path(), "key"), |case| Ok(case.integer(0, 99_999)? >= 500));
    assert!(resumed.counts.valid == 0 && resumed.counts.shrinks > 0, "{:?}", resumed.counts);
    assert_eq!(stored(root.path(), "key"), [500]);
}

#[test]
fn damage_to_any_one_file_loses_nothing() {
    for name in ["conf", "db", "example"] {
        let root = tempdir().unwrap();
        save(root.path(), "key", 500);
        let victim = files(root.path()).into_iter().find(|path| path.to_str().unwrap().ends_with(name)).unwrap();
        fs::write(&victim, b"garbage ".repeat(700)).unwrap();
        let warnings = save(root.path(), "key", 500);
        assert!(warnings.len() <= 1 && warnings.iter().all(|line| line.contains("moved aside")), "{warnings:?}");
        assert_eq!(stored(root.path(), "key"), [500], "{name}");
        let is_kept = files(root.path()).iter().any(|path| fs::read(path).unwrap().starts_with(b"garbage"));
        assert!(is_kept || warnings.is_empty(), "{name}");
    }
}

#[test]
fn a_file_in_place_of_the_folder_is_one_warning() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let warnings = save(file.path(), "key", 500);
    assert!(warnings.len() == 1 && warnings[0].contains(file.path().to_str().unwrap()), "{warnings:?}");
}

#[test]
fn a_record_of_a_newer_version_is_left_alone() {
    let (root, mut record) = (tempdir().unwrap(), vec![2, 7, 7, 7]);
    save(root.path(), "key", 500);
    record.extend((xxhash_rust::xxh3::xxh3_64(&record) as u32).to_le_bytes());
    let snapshot = files(root.path()).into_iter().find(|path| path.extension() == Some("example".as_ref())).unwrap();
    let newer = snapshot.with_file_name("newer-v2.example");
    fs::write(&newer, &record).unwrap();
    assert_eq!(save(root.path(), "key", 500), [""; 0]);
    assert_eq!(fs::read(newer).unwrap(), record);
}

/// Runs one of these tests in another process, where `role` gives it these arguments.
fn spawn(root: &Path, number: i64) -> Child {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", "--nocapture", thread::current().name().unwrap()]);
    command.env("CHILD_ROOT", root).env("CHILD_NUMBER", number.to_string()).stdout(Stdio::piped()).spawn().unwrap()
}

fn role() -> Option<(PathBuf, i64)> {
    Some((env::var_os("CHILD_ROOT")?.into(), env::var("CHILD_NUMBER").unwrap().parse().unwrap()))
}

#[test]
fn sixteen_processes_saving_a_hundred_failures_each_lose_none() {
    if let Some((root, process)) = role() {
        return (100 * process..100 * (process + 1)).for_each(|n| assert_eq!(save(&root, &n.to_string(), n), [""; 0]));
    }
    let root = tempdir().unwrap();
    let children: Vec<Child> = (0..16).map(|process| spawn(root.path(), process)).collect();
    assert!(children.into_iter().all(|child| child.wait_with_output().unwrap().status.success()));
    (0..1600).for_each(|n| assert_eq!(stored(root.path(), &n.to_string()), [n]));
}

#[test]
fn two_hundred_kills_during_saves_lose_no_earlier_failure() {
    if let Some((root, first)) = role() {
        for n in first..first + 400 {
            save(&root, &n.to_string(), n);
            println!("saved {n}");
        }
        return;
    }
    let (root, mut saved) = (tempdir().unwrap(), Vec::<i64>::new());
    for kill in 0..200 {
        let mut child = spawn(root.path(), 400 * kill);
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut numbers = lines.filter_map(|line| line.split_once("saved ")?.1.parse::<i64>().ok());
        saved.push(numbers.next().expect("the child saves a failure"));
        thread::sleep(Duration::from_micros(37 * kill as u64));
        child.kill().and_then(|()| child.wait()).unwrap();
        saved.extend(numbers);
    }
    saved.into_iter().for_each(|n| assert_eq!(stored(root.path(), &n.to_string()), [n]));
}

/// Makes each kind of choice that the format has. The fixtures depend on it, so it never changes.
fn every_kind(case: &TestCase) -> Result<(String, bool)> {
    let (pool, text) = (case.new_pool()?, StringGenerator::text(&TextSpec::default())?);
    case.pool_add(pool).and(case.pool_add(pool))?;
    let (flags, number) = (list(case, 2, 5, || case.boolean(0.5))?, case.fork()?.integer(-900, -300)?);
    let big = case.big_integer(&(BigInt::from(1) << 100), &(BigInt::from(1) << 200))?;
    let float = case.float(&FloatSpec { min: 0.1, max: 0.4, ..FloatSpec::default() })?;
    let (bytes, text, pick) = (case.bytes(1, 9)?, case.string(&text)?, case.pool_pick(pool, false)?.0);
    let fails = flags[1] && bytes[0] > 6 && !text.is_ascii() && pick == 1;
    Ok((format!("{flags:?} {number} {big} {float} {bytes:?} {text:?} {pick}"), fails))
}

const EVERY_KIND: &str = r#"[false, true] -300 1267650600228229401496703205376 0.25 [7] "\u{80}" 1"#;
const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-1");

#[test]
fn blobs_of_version_1_still_replay() {
    let blobs = fs::read_to_string(Path::new(FIXTURES).join("blobs.txt")).unwrap();
    assert!(blobs.lines().count() > 5);
    for (blob, values) in blobs.lines().map(|line| line.split_once(' ').unwrap()) {
        let case = TestCase::from_blob(&Settings::new(), blob, Output::default()).unwrap();
        assert_eq!(every_kind(&case).unwrap().0, values);
    }
}

#[test]
fn a_store_of_version_1_still_opens() {
    // Without the snapshots, the example can only come from sled.
    for (key, left_out) in [("merged", ".example"), ("merged", "/db"), ("pending", "/db")] {
        let (root, fixture) = (tempdir().unwrap(), Path::new(FIXTURES).join("store"));
        for file in files(&fixture) {
            let copy = root.path().join(file.strip_prefix(&fixture).unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            if !file.to_str().unwrap().ends_with(left_out) {
                fs::copy(&file, copy).unwrap();
            }
        }
        let result = run(storing(root.path(), key).test_cases(0), |case| Ok(every_kind(case)?.1));
        assert_eq!(every_kind(&result.failures[0].replay()).unwrap().0, EVERY_KIND, "{key} without {left_out}");
    }
}
