//! C and C++ programs, compiled against the header and run with the shared library.

#![cfg(target_os = "linux")]

mod arena;

use std::path::{Path, PathBuf};
use std::process::Command;

fn library() -> PathBuf {
    std::env::current_exe().unwrap().with_file_name("libhegel.so")
}

#[track_caller]
fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|why| panic!("{command:?}: {why}"));
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?}: {}\n{text}", output.status);
    text
}

fn compile(compiler: &str, name: &str, arguments: &[&str]) -> PathBuf {
    let (program, mut command) = (Path::new(env!("CARGO_TARGET_TMPDIR")).join(name), Command::new(compiler));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).args(["-Iinclude", "-o"]).arg(&program).args(arguments);
    output(&mut command);
    program
}

fn c_program(name: &str, source: &str, libraries: &str) -> PathBuf {
    compile("cc", name, &["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-g", source, libraries])
}

fn linked(name: &str, source: &str) -> PathBuf {
    c_program(name, source, library().to_str().unwrap())
}

/// `HEGEL_TEST_WRAPPER` names a program to run it under, with its options.
fn run(program: &Path, arguments: &[&str]) -> String {
    let (wrapper, folder) = (std::env::var("HEGEL_TEST_WRAPPER").unwrap_or_default(), tempfile::tempdir().unwrap());
    output(Command::new("env").args(wrapper.split_whitespace()).arg(program).args(arguments).current_dir(&folder))
}

#[test]
fn the_header_is_clean_as_cpp17() {
    compile(
        "c++",
        "header.o",
        &["-std=c++17", "-pedantic", "-Wall", "-Wextra", "-Werror", "-c", "-xc++", "include/hegel.h"],
    );
}

#[test]
fn handles_are_freed_in_any_order() {
    run(&linked("handles", "tests/native/handles.c"), &[]);
}

#[test]
fn the_stepping_example_shrinks_and_replays() {
    let program = linked("step", "examples/c/step.c");
    let found = run(&program, &[]);
    let (shown, blob) = found.split_once("blob = ").unwrap();
    assert!(shown.starts_with(r#"name = "\r\n""#), "{found}");
    assert_eq!(run(&program, &[blob]), shown);
}

#[test]
fn the_one_call_example_shows_its_final_case() {
    assert!(run(&linked("check", "examples/c/check.c"), &[]).starts_with(r#"name = "\r\n""#));
}

/// Gives the warnings of a scenario in `host.c`.
fn as_host(scenario: &str) -> Vec<String> {
    let (program, folder) = (c_program(scenario, "tests/native/host.c", "-ldl"), tempfile::tempdir().unwrap());
    output(Command::new(program).arg(library()).arg(scenario).current_dir(&folder)).lines().map(String::from).collect()
}

#[test]
fn a_forked_child_reads_and_saves() {
    assert_eq!(as_host("fork"), [""; 0]);
}

#[test]
fn the_library_may_be_closed_after_using_the_store() {
    assert_eq!(as_host("dlclose"), [""; 0]);
}

#[test]
fn a_full_disk_is_one_warning_and_loses_nothing() {
    let warnings = as_host("full");
    assert!(warnings.len() == 1 && warnings[0].contains("File too large"), "{warnings:?}");
}

#[test]
fn a_read_only_store_still_gives_its_examples() {
    let warnings = as_host("read-only");
    assert!(warnings.len() == 1 && warnings[0].contains("Permission denied"), "{warnings:?}");
}
