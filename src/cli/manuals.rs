//! Man pages and shell completions, written from the options themselves when installing.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

#[derive(clap::Args)]
pub struct Args {
    /// Such as /usr/share
    data_folder: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let folder = |name: &str| {
        let path = args.data_folder.join(name);
        fs::create_dir_all(&path).map(|()| path)
    };
    let mut command = super::Cli::command();
    for (shell, place) in [
        (Shell::Bash, "bash-completion/completions"),
        (Shell::Fish, "fish/vendor_completions.d"),
        (Shell::Zsh, "zsh/vendor-completions"),
    ] {
        clap_complete::generate_to(shell, &mut command, "flagstone", folder(place)?)?;
    }
    Ok(clap_mangen::generate_to(super::Cli::command(), folder("man/man1")?)?)
}
