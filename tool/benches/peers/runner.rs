//! The benchmark's part on the runner.

pub fn run() {}
