//! Races between real processes: on loopback, or in a network namespace of the test's own.

mod hosts;
#[path = "../../race/tests/race/namespace.rs"]
pub mod namespace;
mod plain;
mod screen;
mod window;

use std::fs::{self, File};
use std::io::Write;
use std::process::Stdio;

use flagstone_engine::rules::{Board, Cell};

use crate::home::{BINARY, Home, Process, eventually, safe_cells};

/// The options of the board that most of these races are on.
const BOARD: &str = "--level intermediate --seed 5";

/// A player in plain mode.
struct Racer {
    process: Process,
    home: Home,
}

impl Racer {
    fn start(arguments: &str) -> Self {
        Self::start_with("", arguments)
    }

    /// Starts it through `wrapper`, a command that runs the rest of its line.
    fn start_with(wrapper: &str, arguments: &str) -> Self {
        let home = Home::new();
        let log = File::create(home.path("log")).unwrap();
        let mut words = wrapper.split_whitespace().chain([BINARY, "race"]);
        let mut command = home.command(words.next().unwrap());
        command.args(words).args(arguments.split_whitespace()).stdin(Stdio::piped());
        command.stdout(log.try_clone().unwrap()).stderr(log);
        Self { process: Process(command.spawn().unwrap()), home }
    }

    /// A host on loopback, and its address.
    fn host(arguments: &str) -> (Self, String) {
        let host = Self::start(&format!(
            "host --bind 127.0.0.1 --port 0 --room KQ7X --name Ann {arguments}"
        ));
        let address = host.expect("Address: ");
        (host, address)
    }

    fn join(address: &str, name: &str) -> Self {
        Self::start(&format!("join {address} --room kq-7x --name {name}"))
    }

    fn log(&self) -> String {
        fs::read_to_string(self.home.path("log")).unwrap()
    }

    /// Waits for a text, and returns the rest of its line.
    #[track_caller]
    fn expect(&self, text: &str) -> String {
        eventually(text, || {
            let log = self.log();
            let (_, after) = log.split_once(text)?;
            let (rest_of_line, _) = after.split_once('\n')?;
            Some(rest_of_line.to_owned())
        })
    }

    fn reveal(&mut self, board: &Board, cells: impl IntoIterator<Item = Cell>) {
        let width = board.grid().width();
        let line = |cell| format!("{} {}", cell / width + 1, cell % width + 1);
        self.say(&cells.into_iter().map(line).collect::<Vec<_>>().join("\n"));
    }

    fn say(&mut self, lines: &str) {
        self.process.0.stdin.as_mut().unwrap().write_all(format!("{lines}\n").as_bytes()).unwrap();
    }

    fn clear(&mut self, board: &Board) {
        self.reveal(board, safe_cells(board));
    }

    /// Ends the input, and returns the lines of the results.
    #[track_caller]
    fn results(&mut self) -> Vec<String> {
        self.process.0.stdin = None;
        assert!(self.process.expect_exit().success(), "{}", self.log());
        let log = self.log();
        let (_, results) = log.rsplit_once("Results\n").unwrap();
        results.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    }

    /// The one line of a failure.
    #[track_caller]
    fn failure(mut self) -> String {
        assert!(!self.process.expect_exit().success());
        self.log().lines().last().unwrap().to_owned()
    }
}

/// The board of a race with these options.
fn seeded(options: &str) -> Board {
    let made = Home::new().json(&format!("generate {options} --no-guess --json"));
    Board::from_text(made[0]["board"].as_str().unwrap(), None).unwrap()
}
