//! `contest bundle`

use anyhow::Result;

use super::Outcome;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    problem: Option<String>,
}

pub fn run(args: Args) -> Result<Outcome> {
    let problem = Workspace::find()?.problem(args.problem.as_deref())?;
    crate::bundle::of_problem(&problem, &problem.judge)?;
    Ok(Outcome::Success)
}
