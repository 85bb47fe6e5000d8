//! The benchmark's part on the runner: `contest test` beside `oj test`, on trivial cases.

use std::process::Command;

use crate::measure::{Cost, race};
use crate::support::{Finished, Sandbox};

const ROUNDS: usize = 7;
const MANY_PROBLEMS: usize = 300;
const PROBLEM: &str = "boj-1000";
const DEPENDENCIES: &str = "[dependencies]\ncommon.workspace = true\nitertools.workspace = true\nproconio.workspace = true\n";
const SOLUTION: &str =
    r#"fn main() { proconio::input! { a: u32, b: u32 } println!("{}", a + b); }"#;
/// Without fresh entries here, `oj` asks PyPI for updates each time it starts.
const OJ_UPDATE_CACHE: &str = r#"{
    "online-judge-tools": {"time": 4e9, "version": "0"},
    "online-judge-api-client": {"time": 4e9, "version": "0"}
}"#;

pub fn run() {
    let few = workspace(1);
    let version = oj_in(&few).arg("--version").output();
    let version =
        version.expect("`oj` is not on the path: pip install online-judge-tools setuptools");
    let version = Finished::from(version).expect_status(0).stdout;
    let version = version.lines().last().unwrap_or("oj");

    let crowded = workspace(MANY_PROBLEMS);
    let [ours, one_job, oj_100, ours_1000, oj_1000, among_many] = race(
        ROUNDS,
        [
            &mut || contest(&few, 100, &[]),
            &mut || contest(&few, 100, &["--jobs", "1"]),
            &mut || oj(&few, 100),
            &mut || contest(&few, 1000, &[]),
            &mut || oj(&few, 1000),
            &mut || contest(&crowded, 100, &[]),
        ],
    );

    println!("## The runner\n");
    println!("Beside {version}. Medians of {ROUNDS} runs, with nothing to rebuild.\n");
    println!(
        "| cases | problems in the workspace | `contest test P` | `oj test` | times as fast |"
    );
    println!("| --- | --- | --- | --- | --- |");
    let row = |cases: &str, problems: usize, ours: Cost, oj: Cost| {
        let (ours, oj) = (ours.wall_ms(), oj.wall_ms());
        println!(
            "| {cases} | {problems} | {ours:.0} ms | {oj:.0} ms | {:.1} |",
            oj / ours
        );
    };
    row("100", 1, ours, oj_100);
    row("100, with `--jobs 1`", 1, one_job, oj_100);
    row("1,000", 1, ours_1000, oj_1000);
    row("100", MANY_PROBLEMS, among_many, oj_100);
    let growth = ours_1000.wall_ms() / ours.wall_ms();
    println!("\n1,000 cases take {growth:.1} times as long as 100.\n");
}

/// A workspace of `problems` problems, with a folder of 100 cases and one of 1,000 for the first.
fn workspace(problems: usize) -> Sandbox {
    let sandbox = Sandbox::workspace();
    for number in 0..problems {
        sandbox.add_problem(&format!("boj-{}", 1000 + number), DEPENDENCIES, SOLUTION);
    }
    for cases in [100, 1000] {
        for n in 0..cases {
            sandbox.write(&format!("{cases}/{PROBLEM}/{n}.in"), format!("{n} 1\n"));
            sandbox.write(
                &format!("{cases}/{PROBLEM}/{n}.out"),
                format!("{}\n", n + 1),
            );
        }
    }
    sandbox.write("cache/online-judge-tools/pypi.json", OJ_UPDATE_CACHE);
    Finished::of(&mut contest(&sandbox, 100, &[])).expect_status(0);
    sandbox
}

fn contest(sandbox: &Sandbox, cases: usize, flags: &[&str]) -> Command {
    let mut command = sandbox.command(&["test", PROBLEM, "--cases", &cases.to_string()]);
    command.args(flags);
    command
}

/// `oj` is given the built program, so only `contest` pays for asking Cargo.
fn oj(sandbox: &Sandbox, cases: usize) -> Command {
    let mut command = oj_in(sandbox);
    command.args(["test", "--command", &format!("target/release/{PROBLEM}")]);
    command.args(["--directory", &format!("{cases}/{PROBLEM}")]);
    command
}

fn oj_in(sandbox: &Sandbox) -> Command {
    let mut command = Command::new("oj");
    command
        .current_dir(sandbox.root())
        .env("XDG_CACHE_HOME", sandbox.path("cache"));
    command
}
