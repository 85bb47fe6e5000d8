//! Step 1, resolve: what Cargo would compile, and how.

mod graph;
mod project;

pub use graph::{Crate, CrateId, Graph, Role, SOLUTION};
pub use project::{Goal, Project, Target};
