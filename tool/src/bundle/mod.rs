//! The bundler: a Cargo program in, one file out.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::workspace::{Judge, Problem};

/// The program cannot be bundled, or its bundle does not compile. Exit status 1.
#[derive(Debug)]
pub struct Refusal(pub String);

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

pub struct Bundle {
    pub text: String,
    /// What the user should be told, each for `ui::note`.
    pub notes: Vec<String>,
    /// Where it is written unless the user says otherwise.
    pub default_path: PathBuf,
}

impl Bundle {
    /// Compiles the bundle as its judge would, and returns the path of the program.
    pub fn compile(&self) -> Result<PathBuf> {
        bail!("not built yet: {}", Path::new(&self.default_path).display())
    }
}

/// The checked bundle of a problem's solution.
pub fn of_problem(problem: &Problem, judge: &Judge) -> Result<Bundle> {
    bail!("not built yet: {} for {}", problem.name, judge.name)
}
