//! Stress testing.
