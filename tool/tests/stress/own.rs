//! A user's own problem, from `--init` to a shrunk failure.

use crate::contest;
use crate::support::Sandbox;

/// Sums the numbers after the first, with `fault` run on each `number`.
fn summing(fault: &str) -> String {
    format!(
        r#"fn main() {{
            let input = std::io::read_to_string(std::io::stdin()).unwrap();
            let numbers = input.split_whitespace().skip(1).map(|n| n.parse().unwrap());
            println!("{{}}", numbers.map(|number: i64| {{ {fault} number }}).sum::<i64>());
        }}"#
    )
}

/// Fills in the template's reference, as its user would.
fn write_reference(sandbox: &Sandbox, problem: &str) {
    let path = format!("problems/{problem}/stress.rs");
    let template = sandbox.read(&path);
    let todo = template
        .lines()
        .find(|line| line.contains("todo!"))
        .unwrap();
    sandbox.write(
        &path,
        template.replace(todo, "numbers.iter().sum::<i64>().to_string()"),
    );
}

#[test]
fn init_gives_a_new_problem_what_it_needs_and_overwrites_nothing() {
    let sandbox = Sandbox::workspace();
    sandbox.add_problem("fresh", "# A comment of the user's.\n", &summing(""));
    contest(&sandbox, &["stress", "fresh"])
        .expect_status(2)
        .expect_stderr("--init");
    contest(&sandbox, &["stress", "fresh", "--init"]).expect_status(0);
    let unwritten = contest(&sandbox, &["stress", "fresh"]).expect_status(2);
    unwritten
        .expect_stderr("the reference failed")
        .expect_stderr("write the reference");
    assert!(!sandbox.path("testcases/fresh").exists());

    write_reference(&sandbox, "fresh");
    let files =
        || ["Cargo.toml", "stress.rs"].map(|file| sandbox.read(&format!("problems/fresh/{file}")));
    let before = files();
    assert!(before[0].contains("# A comment of the user's."));
    contest(&sandbox, &["stress", "fresh", "--init"]).expect_stderr("already");
    assert_eq!(files(), before);
    let agreed = contest(&sandbox, &["stress", "fresh", "--runs", "20"]).expect_status(0);
    agreed.expect_stdout("on 20 inputs");

    sandbox.write("problems/fresh/stress.rs", "fn main() {");
    contest(&sandbox, &["stress", "fresh"])
        .expect_status(2)
        .expect_stderr("stress.rs of fresh");
    sandbox.write("problems/fresh/src/main.rs", "fn main() {");
    contest(&sandbox, &["stress", "fresh"])
        .expect_status(1)
        .expect_stderr("CE");
}

#[test]
fn a_crash_and_a_hang_are_shrunk_too_and_each_gets_its_own_case() {
    let sandbox = Sandbox::workspace();
    let limit = "[package.metadata.problem]\ntime-limit-ms = 500\n";
    sandbox.add_problem("faulty", limit, &summing("assert!(number < 70);"));
    contest(&sandbox, &["stress", "faulty", "--init"]).expect_status(0);
    write_reference(&sandbox, "faulty");
    let stress = || contest(&sandbox, &["stress", "faulty", "--seed", "5"]).expect_status(1);

    stress().expect_stdout("RE   stress-1");
    sandbox.write(
        "problems/faulty/src/main.rs",
        summing("while number >= 40 {}"),
    );
    stress()
        .expect_stdout("TLE  stress-2")
        .expect_stdout("limit of 500 ms");
    let saved = ["1.in", "1.out", "2.in", "2.out"]
        .map(|f| sandbox.read(&format!("testcases/faulty/stress-{f}")));
    assert_eq!(saved, ["1\n70\n", "70\n", "1\n40\n", "40\n"]);
}
