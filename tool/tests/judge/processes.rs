//! No process outlives the tool.

use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::support::Sandbox;

/// Starts a child in its own group and one outside it, writes the three ids to the file that its
/// input names, and then sleeps if the input says so.
const PARENT: &str = r#"use std::os::unix::process::CommandExt;
use std::process::{id, Command};

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let (then, path) = input.trim().split_once(' ').unwrap();
    let inside = Command::new("sleep").arg("300").spawn().unwrap();
    let outside = Command::new("sleep").arg("300").process_group(0).spawn().unwrap();
    std::fs::write(path, format!("{} {} {}\n", id(), inside.id(), outside.id())).unwrap();
    if then == "sleep" {
        std::thread::sleep(std::time::Duration::from_secs(300));
    }
}"#;

fn eventually(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(
            start.elapsed() < Duration::from_secs(120),
            "it never happened"
        );
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// The tool, once the solution has started its children, and the ids of those three.
fn start(sandbox: &Sandbox, command: &str, then: &str) -> (Child, String) {
    let ids = sandbox.path("ids");
    let _ = fs::remove_file(&ids);
    sandbox.add_case("p", "1", &format!("{then} {}", ids.display()), "");
    let tool = (sandbox.command(&[command, "p"]).process_group(0))
        .env("TMPDIR", sandbox.path("tmp"))
        .stdin(File::open(sandbox.path("testcases/p/1.in")).unwrap())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn();
    eventually(|| fs::read_to_string(&ids).is_ok_and(|ids| ids.ends_with('\n')));
    (tool.unwrap(), sandbox.read("ids"))
}

#[test]
fn nothing_is_left_however_the_tool_ends() {
    let sandbox = Sandbox::workspace();
    sandbox.add_problem("p", "", PARENT);
    fs::create_dir(sandbox.path("tmp")).unwrap();
    let is_clean = |ids: &str| {
        let is_gone = |id| !Path::new("/proc").join(id).exists();
        ids.split_whitespace().all(is_gone)
            && fs::read_dir(sandbox.path("tmp")).unwrap().count() == 0
    };
    // As a terminal does, to the tool's whole group.
    // SAFETY: takes no pointer, and names a group that this test made.
    let send =
        |tool: &Child, signal| assert_eq!(unsafe { libc::killpg(tool.id() as i32, signal) }, 0);

    for command in ["test", "run"] {
        let (mut tool, ids) = start(&sandbox, command, "end");
        assert!(tool.wait().unwrap().success());
        assert!(is_clean(&ids), "{command}");

        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
            let (mut tool, ids) = start(&sandbox, command, "sleep");
            assert!(!is_clean(&ids));
            send(&tool, signal);
            assert_eq!(tool.wait().unwrap().code(), Some(130));
            assert!(is_clean(&ids), "{command} after signal {signal}");
        }
    }

    let (mut tool, ids) = start(&sandbox, "test", "sleep");
    send(&tool, libc::SIGKILL);
    tool.wait().unwrap();
    eventually(|| is_clean(&ids));
}
