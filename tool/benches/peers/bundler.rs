//! The benchmark's part on the bundler.

pub fn run() {}
