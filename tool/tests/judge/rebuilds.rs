//! Cargo is skipped when nothing has changed, and only then.

use std::fs;
use std::time::Duration;

use crate::support::{Finished, Sandbox};

const SOLUTION: &str = r#"fn main() {
    print!("{} {} {}", shared::WORD, include_str!("../my data"), cfg!(debug_assertions));
}"#;

fn output(sandbox: &Sandbox, env: &[(&str, &str)]) -> String {
    let mut command = sandbox.command(&["run", "p"]);
    Finished::of(command.envs(env.iter().copied()))
        .expect_status(0)
        .stdout
}

/// Runs until the build is remembered, so that the next change has a stamp to get past.
fn settle(sandbox: &Sandbox) {
    let stamps = sandbox.path("target/stamps");
    let _ = fs::remove_dir_all(&stamps);
    let is_stamped = (0..30).any(|_| {
        std::thread::sleep(Duration::from_millis(100));
        output(sandbox, &[]);
        stamps.exists()
    });
    assert!(is_stamped);
}

#[test]
fn every_input_of_a_build_is_noticed() {
    let sandbox = Sandbox::workspace();
    let manifest = "[dependencies]\nshared.path = \"../../shared\"\n";
    sandbox.add_problem("p", manifest, SOLUTION);
    sandbox.write("problems/p/my data", "a");
    sandbox.write(
        "shared/Cargo.toml",
        "[package]\nname = \"shared\"\nedition = \"2021\"",
    );
    sandbox.write("shared/src/lib.rs", "pub const WORD: u8 = 1;");
    sandbox.write("backup.rs", r#"fn main() { print!("restored"); }"#);
    sandbox.write("shared/other.rs", "pub const WORD: u8 = 3;");

    // Cargo would make this file again.
    settle(&sandbox);
    fs::remove_file(sandbox.path("target/release/p.d")).unwrap();
    assert_eq!(output(&sandbox, &[]), "1 a false");
    assert!(!sandbox.path("target/release/p.d").exists());

    assert_eq!(
        output(&sandbox, &[("RUSTFLAGS", "-Cdebug-assertions")]),
        "1 a true"
    );
    assert_eq!(output(&sandbox, &[]), "1 a false");

    let other_source = sandbox.read("shared/Cargo.toml") + "\n[lib]\npath = \"other.rs\"";
    for (file, text, wanted) in [
        ("problems/p/my data", "b", "1 b false"),
        ("shared/src/lib.rs", "pub const WORD: u8 = 2;", "2 b false"),
        ("shared/Cargo.toml", &other_source, "3 b false"),
        (
            ".cargo/config.toml",
            "profile.release.debug-assertions = true",
            "3 b true",
        ),
        ("problems/p/src/main.rs", "fn main() {}", ""),
    ] {
        settle(&sandbox);
        sandbox.write(file, text);
        assert_eq!(output(&sandbox, &[]), wanted, "after {file}");
    }

    settle(&sandbox);
    fs::remove_dir_all(sandbox.path("target/release")).unwrap();
    assert_eq!(output(&sandbox, &[]), "");

    settle(&sandbox);
    fs::rename(
        sandbox.path("backup.rs"),
        sandbox.path("problems/p/src/main.rs"),
    )
    .unwrap();
    assert_eq!(output(&sandbox, &[]), "restored");

    sandbox.write(
        "problems/p/src/main.rs",
        r#"fn main() { print!(env!("WORD")); }"#,
    );
    for word in ["x", "x", "y"] {
        assert_eq!(output(&sandbox, &[("WORD", word)]), word);
    }
}

#[test]
fn a_restored_file_is_compiled_whichever_command_built_the_last() {
    let sandbox = Sandbox::workspace();
    sandbox.add_problem("p", "", r#"fn main() { print!(include_str!("word")); }"#);
    sandbox.add_problem("broken", "", "fn main() {");
    let word = "problems/p/src/word";
    sandbox.write("backup", "old");
    sandbox.write(word, "new");
    // A build with a compile error leaves no stamp.
    Finished::of(&mut sandbox.command(&["test"])).expect_status(1);
    fs::rename(sandbox.path("backup"), sandbox.path(word)).unwrap();
    assert_eq!(output(&sandbox, &[]), "old");

    if cfg!(unix) {
        settle(&sandbox);
        let modified = fs::metadata(sandbox.path(word)).unwrap().modified();
        sandbox.write(word, "odd");
        let file = fs::File::open(sandbox.path(word)).unwrap();
        file.set_modified(modified.unwrap()).unwrap();
        assert_eq!(output(&sandbox, &[]), "odd");
    }
}
