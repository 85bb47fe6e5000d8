//! `contest stress`

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> anyhow::Result<super::Outcome> {
    anyhow::bail!("`stress` is not built yet")
}
