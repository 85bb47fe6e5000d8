//! The benchmark's part on the solutions.

pub fn run() {}
