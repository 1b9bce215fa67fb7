//! A new user's empty home folder, and what the game stores in it.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Output};
use std::thread;
use std::time::{Duration, Instant};

use flagstone_engine::play::Record;
use flagstone_engine::rules::{Board, Cell};
use rusqlite::{Connection, OpenFlags};
use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_flagstone");

/// How long a wait lasts at most. It is only there to end a failing test.
const TIMEOUT: Duration = Duration::from_secs(30);
const POLL_INTERVAL: Duration = Duration::from_millis(25);

/// A public test file. Tests that read one are marked `ignore`, and `./run test` runs them.
pub fn shared(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared").join(name)
}

/// Polls until there is an answer, or until the time is up.
pub fn within<T>(limit: Duration, mut probe: impl FnMut() -> Option<T>) -> Option<T> {
    let began = Instant::now();
    loop {
        let answer = probe();
        if answer.is_some() || began.elapsed() >= limit {
            return answer;
        }
        thread::sleep(POLL_INTERVAL);
    }
}

/// Polls until there is an answer. The test fails if none comes.
#[track_caller]
pub fn eventually<T>(what: &str, probe: impl FnMut() -> Option<T>) -> T {
    match within(TIMEOUT, probe) {
        Some(answer) => answer,
        None => panic!("never happened: {what}"),
    }
}

/// Polls until a condition holds. The test fails if it never does.
#[track_caller]
pub fn until(what: &str, mut condition: impl FnMut() -> bool) {
    eventually(what, || condition().then_some(()));
}

/// An answer, if the next poll gives it too. That passes over a frame that is half drawn.
pub fn once_steady<T: PartialEq>(mut probe: impl FnMut() -> Option<T>) -> Option<T> {
    let first = probe()?;
    thread::sleep(POLL_INTERVAL);
    probe().filter(|second| *second == first)
}

pub fn safe_cells(board: &Board) -> Vec<Cell> {
    (0..board.grid().cells()).filter(|&cell| !board.is_mine(cell)).collect()
}

/// A process that ends with the test.
pub struct Process(pub Child);

impl Process {
    #[track_caller]
    pub fn expect_exit(&mut self) -> ExitStatus {
        eventually("the end of the process", || self.0.try_wait().unwrap())
    }

    pub fn signal(&self, name: &str) {
        let _ = Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0.id())]).status();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It gets SIGTERM and not SIGKILL, so that an X server removes its socket.
        if let Ok(None) = self.0.try_wait() {
            self.signal("TERM");
            let _ = self.0.wait();
        }
    }
}

pub struct Home(tempfile::TempDir);

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// A command that sees this home and nothing else: no display and no D-Bus.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("LC_ALL", "C.UTF-8");
        // Without this the game would listen to this machine's logind.
        let no_bus = format!("unix:path={}", self.path("no-bus").display());
        command
            .env("DBUS_SYSTEM_BUS_ADDRESS", no_bus)
            .env("HOME", self.0.path())
            .env("XDG_RUNTIME_DIR", self.0.path())
            .current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.command(BINARY).args(arguments.split_whitespace()).output().unwrap()
    }

    /// Runs `autoplay` with a bot, whose command may have spaces in it.
    pub fn run_with_bot(&self, arguments: &str, bot: &str) -> Output {
        let mut command = self.command(BINARY);
        command.args(arguments.split_whitespace()).args(["--bot", bot]).output().unwrap()
    }

    /// The one JSON value that a command prints for some input. It must succeed.
    #[track_caller]
    pub fn pipe_json(&self, arguments: &str, input: &str) -> Value {
        serde_json::from_str(&self.pipe(arguments, input)).unwrap()
    }

    /// What a command prints for some input. It must succeed.
    #[track_caller]
    pub fn pipe(&self, arguments: &str, input: &str) -> String {
        self.write("input", input);
        let input = fs::File::open(self.path("input")).unwrap();
        let output =
            self.command(BINARY).args(arguments.split_whitespace()).stdin(input).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// The JSON lines of a command that must succeed in silence.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> Vec<Value> {
        let output = self.run(arguments);
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        serde_json::Deserializer::from_slice(&output.stdout)
            .into_iter()
            .map(Result::unwrap)
            .collect()
    }

    pub fn saves_folder(&self) -> PathBuf {
        self.path(".local/share/flagstone/unfinished")
    }

    pub fn saves(&self) -> Vec<PathBuf> {
        let Ok(entries) = fs::read_dir(self.saves_folder()) else { return Vec::new() };
        entries
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.extension().is_some_and(|extension| extension == "jsonl"))
            .collect()
    }

    /// The text of all saved games together.
    pub fn saved_text(&self) -> String {
        self.saves().iter().filter_map(|save| fs::read_to_string(save).ok()).collect()
    }

    /// Waits until a saved game has this text in it.
    #[track_caller]
    pub fn expect_saved(&self, text: &str) {
        until(text, || self.saved_text().contains(text));
    }

    /// The mines of the one game in progress. Tests may peek; players cannot.
    pub fn mines(&self) -> Board {
        eventually("one saved game", || {
            let [path] = &self.saves()[..] else { return None };
            let text = fs::read_to_string(path).ok()?;
            let first_line = text.lines().next()?;
            Record::from_json(first_line.as_bytes()).ok()?.board
        })
    }

    /// Waits until these columns of the history, joined by spaces, give these rows.
    #[track_caller]
    pub fn expect_history(&self, columns: &str, expected: &[&str]) {
        let joined = columns.replace(',', " || ' ' ||");
        let sql = format!("SELECT {joined} || '' FROM games ORDER BY rowid");
        let rows = eventually("games in the history", || {
            self.query_history(&sql).ok().filter(|rows| rows.len() >= expected.len())
        });
        assert_eq!(rows, expected);
    }

    fn query_history(&self, sql: &str) -> rusqlite::Result<Vec<String>> {
        let path = self.path(".local/share/flagstone/history.sqlite");
        let database = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        database.prepare(sql)?.query_map([], |row| row.get(0))?.collect()
    }
}
