//! Flagstone, a Minesweeper for the Linux desktop. `docs/architecture.md` is the map.

mod cli;
mod computer;
mod config;
mod disk;
mod files;
mod i18n;
mod live;
mod store;
mod terminal;
mod text;
mod ui;
mod worker;

use std::process::ExitCode;

fn main() -> ExitCode {
    i18n::init();
    // The command line is read before GTK starts, so that subcommands need no display.
    let outcome = cli::parse().and_then(|request| match request {
        cli::Request::Window(start) => ui::run(start),
        cli::Request::Command(command) => command.run(),
    });
    cli::exit_code(outcome)
}
