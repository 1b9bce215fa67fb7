//! `flagstone play`

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, _: &mut impl std::io::Write) -> anyhow::Result<()> {
    anyhow::bail!("not written yet")
}
