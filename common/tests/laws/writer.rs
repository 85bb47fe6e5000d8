use common::Writer;

use crate::assert_panics;

#[test]
fn everything_arrives_in_order() {
    let mut bytes = Vec::new();
    let mut out = Writer::new(&mut bytes);
    (0..50_000).for_each(|n| writeln!(out, "{n}"));
    drop(out);
    let text = String::from_utf8(bytes).unwrap();
    assert!(text
        .lines()
        .map(|line| line.parse::<u32>().unwrap())
        .eq(0..50_000));
}

#[test]
fn answers_before_a_panic_are_kept() {
    let mut bytes = Vec::new();
    let crash = || {
        let mut out = Writer::new(&mut bytes);
        writeln!(out, "first");
        panic!("second dataset");
    };
    assert_panics(crash, "second dataset");
    assert_eq!(bytes, b"first\n");
}

#[test]
fn output_that_is_lost_is_reported() {
    let mut full = [0u8; 2];
    assert_panics(
        || writeln!(Writer::new(&mut full[..]), "too long"),
        "cannot write the output",
    );
}
