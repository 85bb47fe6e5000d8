//! Stress testing: looking for an input that a solution fails on, and making that input small.

mod record;
mod scaffold;
mod search;
mod shrink;
mod trial;

pub use scaffold::{example_name, scaffold};
pub use search::{Finding, search};
pub use trial::{Failure, Generator, Trial};
