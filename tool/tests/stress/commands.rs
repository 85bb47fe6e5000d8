//! `--generator` and `--reference`, here in the shell's language.

use crate::support::Sandbox;
use crate::{assert_repeats, contest};

/// Counts its input's lines, wrongly from three on.
const COUNTER: &str = r#"fn main() { println!("{}", std::io::stdin().lines().count().min(2)); }"#;
const REFERENCE: &str = "wc -l | tr -d ' '";

#[test]
fn the_smallest_failure_of_any_generator_is_kept_and_a_broken_helper_is_no_verdict() {
    let sandbox = Sandbox::workspace();
    sandbox.add_problem("counter", "", COUNTER);
    sandbox.write("my gen.sh", "seq $(($1 * 7 % 10 + 1))");
    let stress = |generator, reference| {
        let helpers = ["--generator", generator, "--reference", reference];
        contest(
            &sandbox,
            &[
                &["stress", "counter", "--seed", "1", "--runs", "10"],
                &helpers[..],
            ]
            .concat(),
        )
    };

    let broken = stress("sh missing.sh", REFERENCE).expect_status(2);
    broken
        .expect_stderr("--seed 1: the generator failed")
        .expect_stderr("missing.sh");
    stress("sh 'my gen.sh'", "false")
        .expect_status(2)
        .expect_stderr("the reference failed");
    stress("echo 1; true", REFERENCE)
        .expect_status(0)
        .expect_stderr("does it use its seed?");
    assert!(!sandbox.path("testcases").exists());

    let report = stress("sh 'my gen.sh'", REFERENCE)
        .expect_status(1)
        .expect_stdout("seed 6 ");
    assert_eq!(sandbox.read("testcases/counter/stress-1.in"), "1\n2\n3\n");
    assert_eq!(sandbox.read("testcases/counter/stress-1.out"), "3\n");
    assert_repeats(&sandbox, &report);
    stress("seq {seed} | head -n 9", REFERENCE)
        .expect_status(1)
        .expect_stdout("seed 3 ");
}
