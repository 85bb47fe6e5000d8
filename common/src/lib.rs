//! Snippets for simulation problems.
