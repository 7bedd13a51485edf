//! Whatever the records in a key's folder hold, a run gives its verdict.

#![no_main]

use std::fs;

use hegel::{Run, Settings, Status, Verbosity, Verdict};
use libhegel_fuzz::{draw_anything, sealed};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join(format!("sled-0.34/keys/{:032x}", xxhash_rust::xxh3::xxh3_128(b"key")));
    fs::create_dir_all(&folder).unwrap();
    for (name, contents) in [("a.pending", sealed(bytes)), ("b.example", sealed(bytes)), ("c.claimed", bytes.into())] {
        fs::write(folder.join(name), contents).unwrap();
    }
    let settings = Settings::new().database(root.path()).database_key(Some("key"));
    let (mut run, mut has_failed) = (Run::new(settings.test_cases(0).verbosity(Verbosity::Quiet)), false);
    while let Some(case) = run.next_case().unwrap() {
        let fails = draw_anything(&case).is_ok_and(|sum| sum > 8);
        has_failed |= fails;
        case.complete(if fails { Status::Interesting("bug".into()) } else { Status::Valid }).unwrap();
    }
    assert_eq!(run.result().unwrap().verdict, if has_failed { Verdict::Failed } else { Verdict::Passed });
});
