//! Flagstone, a Minesweeper for the Linux desktop. `docs/architecture.md` is the map.
//!
//! The window (`ui`) and the terminal draw a [`session::Session`], and send it commands.

pub mod activity;
mod cli;
mod config;
mod disk;
mod files;
mod i18n;
pub mod import;
pub mod jobs;
mod logging;
pub mod present;
pub mod session;
pub mod store;
mod terminal;
mod ui;

use std::process::ExitCode;

/// Does what the command line asks.
pub fn run() -> ExitCode {
    logging::init();
    i18n::init();
    // The command line is read before GTK starts, so that subcommands need no display.
    let outcome = cli::parse().and_then(|invocation| match invocation {
        cli::Invocation::Window(start) => ui::run(start),
        cli::Invocation::Subcommand(subcommand) => subcommand.run(),
    });
    cli::exit_code(outcome)
}
