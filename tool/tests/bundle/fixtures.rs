//! Each kind of program that trips bundlers.

use crate::fixture::check_all;

#[test]
fn finding_files() {
    check_all("files");
}

#[test]
fn paths() {
    check_all("paths");
}

#[test]
fn macros() {
    check_all("macros");
}

#[test]
fn configuration() {
    check_all("configuration");
}

#[test]
fn use_without_a_name() {
    check_all("unnamed");
}

#[test]
fn tokens() {
    check_all("tokens");
}

#[test]
fn editions() {
    check_all("editions");
}

#[test]
fn refusals() {
    check_all("refusals");
}

#[test]
fn other_peoples_crates() {
    check_all("crates");
}
