//! `contest login`

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> anyhow::Result<super::Outcome> {
    anyhow::bail!("`login` is not built yet")
}
