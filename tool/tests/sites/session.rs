use std::path::PathBuf;

use serde_json::{Value, json};

use crate::mock::{Answer, Mock};
use crate::support::Finished;
use crate::user::{PASSWORD, User, list};

fn session_files(user: &User) -> Vec<PathBuf> {
    let dir = user.home.path("sessions");
    list(&dir).iter().map(|name| dir.join(name)).collect()
}

#[test]
fn the_session_is_private_and_the_password_is_not_kept() {
    let user = User::new();
    let finished = user.log_in().expect_stdout("as alice");
    let sent: Value = serde_json::from_str(&user.mock.seen("POST /api/session")[0].body).unwrap();
    assert_eq!(sent, json!({ "id": "alice", "password": PASSWORD }));

    let [file] = &session_files(&user)[..] else {
        panic!("expected one file")
    };
    let stored = std::fs::read_to_string(file).unwrap();
    assert!(stored.contains("s3cret"));
    assert!(!(stored + &finished.stdout + &finished.stderr).contains("비밀"));
    assert_eq!(user.list(""), ["Cargo.lock", "Cargo.toml", "problems"]);
    #[cfg(unix)]
    for path in [file, file.parent().unwrap()] {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(path.metadata().unwrap().mode() & 0o077, 0);
    }
}

#[cfg(unix)]
#[test]
fn by_default_the_session_is_in_the_users_data_folder() {
    let user = User::new();
    user.open_account();
    let mut login = user.command(&["login", "--user", "alice"]);
    login
        .env("HOME", user.home.root())
        .env_remove("XDG_DATA_HOME")
        .env_remove("CONTEST_SESSION_DIR");
    user.pipe(PASSWORD, &mut login).expect_status(0);
    assert_eq!(list(&user.home.path(".local/share/contest")).len(), 1);
}

#[test]
fn a_failed_login_stores_nothing_and_goes_nowhere_else() {
    let (user, elsewhere) = (User::new(), Mock::start());
    let redirect = Answer::status(307, "").with_header(&format!("Location: {}", elsewhere.url));
    for (answer, cause) in [
        (
            Answer::complaint(1401, "not found"),
            "refused the user ID or the password",
        ),
        (Answer::text("<html>"), "without a session cookie"),
        (redirect, "307"),
    ] {
        user.mock.on("POST /api/session", answer);
        user.pipe("alice\nwrong\n", &mut user.command(&["login"]))
            .expect_status(2)
            .expect_stderr(cause);
    }
    user.pipe("alice\n", &mut user.command(&["login"]))
        .expect_status(2)
        .expect_stderr("no password");
    assert_eq!(user.mock.seen("").len(), 3);
    assert!(elsewhere.seen("").is_empty() && session_files(&user).is_empty());
}

#[test]
fn logging_out_ends_the_session_on_both_sides() {
    let user = User::new();
    user.log_in();
    user.mock.on("DELETE /api/session", Answer::text(""));
    user.run(&["logout"])
        .expect_status(0)
        .expect_stdout("logged out");
    assert_eq!(
        user.mock.seen("DELETE")[0].cookie.as_deref(),
        Some("JSESSIONID=s3cret")
    );
    assert!(session_files(&user).is_empty());
    user.run(&["logout"])
        .expect_status(0)
        .expect_stdout("not logged in");

    user.log_in();
    user.mock.on("DELETE /api/session", Answer::HangUp);
    user.run(&["logout"])
        .expect_status(0)
        .expect_stderr("AOJ did not end it");
    assert!(session_files(&user).is_empty());
}

#[test]
fn another_server_never_gets_the_session() {
    let (user, elsewhere) = (User::new(), Mock::start());
    user.log_in();
    let mut logout = user.command(&["logout"]);
    Finished::of(logout.env("CONTEST_AOJ_API", &elsewhere.url)).expect_stdout("not logged in");
    assert!(elsewhere.seen("").is_empty());

    user.mock.aoj_problem("1181", "Biased Dice");
    user.run(&["new", "aoj-1181"]).expect_status(0);
    assert!(
        user.mock
            .seen("GET")
            .iter()
            .all(|request| request.cookie.is_none())
    );
}
