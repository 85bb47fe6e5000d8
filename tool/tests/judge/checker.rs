//! A problem's own checker.

use std::process::Command;

use crate::support::{Finished, Sandbox};
use crate::{ECHO, settings, verdicts};

/// Ends with the status that the output names, if its three files are in testlib's order.
const CHECKER: &str = r#"fn main() {
    let files: Vec<String> =
        std::env::args().skip(2).map(|path| std::fs::read_to_string(path).unwrap()).collect();
    assert!(files.len() == 3 && files[0] == files[1] && files[2] == "the answer\n");
    assert!(std::path::Path::new("check.rs").exists());
    eprintln!("the checker read {}", files[1]);
    std::process::exit(files[1].trim().parse().unwrap());
}"#;

#[test]
fn a_checker_decides_by_testlibs_statuses_and_its_failure_is_no_verdict() {
    let sandbox = Sandbox::workspace();
    let command = format!("checker = '.{}check --a-flag'", std::path::MAIN_SEPARATOR);
    sandbox.add_problem("p", &settings(&command), ECHO);
    for status in ["0", "1", "2"] {
        sandbox.add_case("p", status, status, "the answer\r\n");
    }
    if cfg!(unix) {
        let missing = sandbox.contest(&["test", "--json"]).expect_status(2);
        assert_eq!(missing.expect_stderr("the checker `./check").stdout, "");
    }

    sandbox.write("problems/p/check.rs", CHECKER);
    let mut rustc = Command::new("rustc");
    Finished::of(
        rustc
            .arg("check.rs")
            .current_dir(sandbox.path("problems/p")),
    )
    .expect_status(0);
    let finished = sandbox.contest(&["test", "--json"]).expect_status(1);
    let wanted = ["p/0 AC", "p/1 WA", "p/2 PE"];
    assert_eq!(
        verdicts(&finished.expect_stderr("the checker read 1")),
        wanted
    );

    sandbox.add_case("p", "3", "3", "the answer\n");
    let finished = sandbox.contest(&["test", "--json"]).expect_status(2);
    assert_eq!(verdicts(&finished.expect_stderr("no verdict on 3")), wanted);
}
