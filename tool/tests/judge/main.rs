//! `contest test` and `contest run`, on real solutions.

mod checker;
mod files;
#[cfg(target_os = "linux")]
mod processes;
mod rebuilds;
mod reports;
mod run;
mod selection;
#[path = "../support/mod.rs"]
mod support;
mod verdicts;
mod watch;

use serde_json::Value;

use support::{Finished, Sandbox};

const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

/// A workspace whose problems print their input, so that a case decides its own verdict.
fn echoing(problems: &[&str]) -> Sandbox {
    let sandbox = Sandbox::workspace();
    for problem in problems {
        sandbox.add_problem(problem, "", ECHO);
    }
    sandbox
}

fn settings(keys: &str) -> String {
    format!("[package.metadata.problem]\n{keys}\n")
}

fn json_lines(finished: &Finished) -> Vec<Value> {
    let lines = finished.stdout.lines();
    lines
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// `PROBLEM/CASE VERDICT` for each line of `--json`, or `PROBLEM VERDICT` where it has no case.
fn verdicts(finished: &Finished) -> Vec<String> {
    let describe = |line: &Value| {
        let text = |key| line.get(key).map(|value: &Value| value.as_str().unwrap());
        let case = text("case").map_or(String::new(), |case| format!("/{case}"));
        format!(
            "{}{case} {}",
            text("problem").unwrap(),
            text("verdict").unwrap()
        )
    };
    json_lines(finished).iter().map(describe).collect()
}
