//! `contest stress`, on the shipped problems and on a user's own.

#[cfg(unix)]
mod commands;
mod own;
mod shipped;
#[path = "../support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};

use support::{Finished, Sandbox};

/// Sandboxes share one target folder, so that `common` and its crates are built once.
/// No two tests may use one problem's name.
fn target_dir() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("stress")
}

fn contest(sandbox: &Sandbox, args: &[&str]) -> Finished {
    Finished::of(sandbox.command(args).env("CARGO_TARGET_DIR", target_dir()))
}

/// The arguments of the command that a report says will repeat its failure.
fn repeating_args(report: &Finished) -> Vec<String> {
    let (_, rest) = report
        .stdout
        .split_once("repeats it: cargo contest ")
        .unwrap();
    shlex::split(rest.lines().next().unwrap()).unwrap()
}

/// The printed command finds the failure again, and does not save it twice.
#[track_caller]
fn assert_repeats(sandbox: &Sandbox, report: &Finished) {
    let args = repeating_args(report);
    let again = contest(sandbox, &Vec::from_iter(args.iter().map(String::as_str)));
    again.expect_status(1).expect_stdout("stress-1.in");
}
