//! The command line: what was asked for, and how the process ends.

mod autoplay;
mod board;
mod bot;
mod convert;
mod drill;
mod explain;
mod export;
mod generate;
mod import;
mod inspect;
mod manuals;
mod play;
mod player;
mod question;
mod race;
mod report;
mod review;
mod scores;
mod solve;
mod stats;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use clap::{Parser, Subcommand};
use flagstone_engine::formats::Content;

use self::board::BoardArgs;
use crate::disk::{DiskError, PathError};
use crate::files::{GameFileError, read_game};
use crate::present::gettext;
use crate::terminal::complain;
use crate::ui::Launch;

#[derive(Parser)]
#[command(name = "flagstone", version, args_conflicts_with_subcommands = true)]
#[command(about = gettext("Minesweeper. With no command, opens the window."))]
struct Cli {
    #[command(flatten)]
    board: BoardArgs,
    #[arg(conflicts_with_all = board::NOT_WITH_A_FILE)]
    #[arg(help = gettext("A replay to watch, a board to play, a position to analyse, or a folder to import"))]
    file: Option<PathBuf>,
    /// For the desktop entry, where nobody reads stderr; not part of the stable command line.
    #[arg(long, hide = true)]
    from_desktop: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(about = gettext("Play in the terminal"))]
    Play(play::Args),
    #[command(about = gettext("Race others on a network, or a ghost, in the terminal"))]
    Race(race::Args),
    #[command(about = gettext("Drill patterns in the terminal, or print drills"))]
    Drill(drill::Args),
    #[command(about = gettext("Print boards"))]
    Generate(generate::Args),
    #[command(about = gettext("Show a position's safe cells, mines, probabilities and best move"))]
    Solve(solve::Args),
    #[command(about = gettext("Measure a computer player"))]
    Autoplay(autoplay::Args),
    #[command(about = gettext("Show the high score tables"))]
    Scores(scores::Args),
    #[command(about = gettext("Show the history"))]
    Stats(stats::Args),
    #[command(about = gettext("Show the figures of replays and boards"))]
    Inspect(inspect::Args),
    #[command(about = gettext("Grade each move of a replay"))]
    Review(review::Args),
    #[command(about = gettext("Convert a replay, a board or a position to another format"))]
    Convert(convert::Args),
    #[command(about = gettext("Add replays, backups and other games' scores to the history"))]
    Import(import::Args),
    #[command(about = gettext("Write games of the history as replay files"))]
    Export(export::Args),
    /// For the installer; not part of the stable command line.
    #[command(hide = true)]
    WriteManuals(manuals::Args),
}

impl Command {
    pub fn run(self) -> Result<()> {
        let out = &mut io::BufWriter::new(io::stdout());
        match self {
            Self::Generate(args) => generate::run(args, out),
            Self::Solve(args) => solve::run(args, out),
            Self::Autoplay(args) => autoplay::run(args, out),
            Self::Scores(args) => scores::run(args, out),
            Self::Play(args) => play::run(args, out),
            Self::Race(args) => race::run(args, out),
            Self::Drill(args) => drill::run(args, out),
            Self::Stats(args) => stats::run(args, out),
            Self::Inspect(args) => inspect::run(args, out),
            Self::Review(args) => review::run(args, out),
            Self::Convert(args) => convert::run(args),
            Self::Import(args) => import::run(args, out),
            Self::Export(args) => export::run(args, out),
            Self::WriteManuals(args) => manuals::run(args),
        }?;
        Ok(out.flush()?)
    }
}

pub enum Request {
    Window(Launch),
    Command(Command),
}

pub fn parse() -> Result<Request> {
    let cli = Cli::try_parse().map_err(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        // Errors are one line: clap's first paragraph, without its usage text.
        let text = error.to_string();
        let cause = text.trim_start_matches("error: ").lines().take_while(|line| !line.is_empty());
        anyhow!(cause.map(str::trim).collect::<Vec<_>>().join(" "))
    })?;
    Ok(match (cli.command, cli.file) {
        (Some(command), _) => Request::Command(command),
        (_, Some(file)) if cli.from_desktop || file.is_dir() => Request::Window(Launch::Path(file)),
        (_, Some(file)) => {
            Request::Window(Launch::File(Box::new(read_game(&file, cli.board.grid)?.1)))
        }
        _ if cli.board.is_given() => Request::Window(match cli.board.coded()? {
            None | Some(Content::Board(_)) => Launch::NewBoard(cli.board.board()?),
            Some(other) => Launch::File(Box::new(other.clone())),
        }),
        _ => Request::Window(Launch::Resume),
    })
}

pub fn exit_code(outcome: Result<()>) -> ExitCode {
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    let io_error = match error.downcast_ref() {
        Some(PathError { cause: GameFileError::Disk(DiskError::Io(error)), .. }) => Some(error),
        _ => error.downcast_ref::<io::Error>(),
    };
    if io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    complain(&format!("{error:#}"));
    ExitCode::FAILURE
}
