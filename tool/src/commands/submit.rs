//! `contest submit`

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> anyhow::Result<super::Outcome> {
    anyhow::bail!("`submit` is not built yet")
}
