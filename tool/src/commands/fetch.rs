//! `contest fetch`

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> anyhow::Result<super::Outcome> {
    anyhow::bail!("`fetch` is not built yet")
}
