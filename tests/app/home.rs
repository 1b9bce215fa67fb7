//! A new user's empty home folder, and what the game stores in it.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Output};
use std::time::{Duration, Instant};

use flagstone_engine::play::Record;
use flagstone_engine::rules::Board;
use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_flagstone");

/// A public test file. Tests that read one are marked `ignore`, and `./run test` runs them.
pub fn shared(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared").join(name)
}

/// Polls until there is an answer. The limit is only there to end a failing test.
#[track_caller]
pub fn eventually<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(answer) = probe() {
            return answer;
        }
        assert!(began.elapsed() < Duration::from_secs(30), "never happened: {what}");
        std::thread::sleep(Duration::from_millis(25));
    }
}

#[track_caller]
pub fn until(what: &str, mut test: impl FnMut() -> bool) {
    eventually(what, || test().then_some(()));
}

/// A process that ends with the test.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        // Asked, not killed, so that an X server removes its socket.
        if let Ok(None) = self.0.try_wait() {
            let _ = Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status();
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

    /// A command that sees this home and nothing else: no display and no D-Bus.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("LC_ALL", "C.UTF-8");
        // Or else the game would listen to this machine's logind.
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

    /// What a command prints for some input. It must succeed.
    #[track_caller]
    pub fn pipe(&self, arguments: &str, input: &str) -> String {
        fs::write(self.path("input"), input).unwrap();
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
        let files = fs::read_dir(self.saves_folder())
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path());
        files
            .filter(|path| path.extension().is_some_and(|extension| extension == "jsonl"))
            .collect()
    }

    /// Waits until a saved game has this text in it.
    #[track_caller]
    pub fn expect_saved(&self, text: &str) {
        until(text, || {
            self.saves()
                .iter()
                .any(|save| fs::read_to_string(save).is_ok_and(|all| all.contains(text)))
        });
    }

    /// The mines of the one game in progress. Tests may peek; players cannot.
    pub fn mines(&self) -> Board {
        eventually("one saved game", || {
            let [path] = &self.saves()[..] else { return None };
            Record::from_json(fs::read_to_string(path).ok()?.lines().next()?.as_bytes()).ok()?.board
        })
    }

    /// Waits until these columns of the history, joined by spaces, give these rows.
    #[track_caller]
    pub fn expect_history(&self, columns: &str, expected: &[&str]) {
        let sql = format!(
            "SELECT {} || '' FROM games ORDER BY rowid",
            columns.replace(',', " || ' ' ||")
        );
        let read = || -> rusqlite::Result<Vec<String>> {
            let path = self.path(".local/share/flagstone/history.sqlite");
            let database = rusqlite::Connection::open_with_flags(
                path,
                rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY,
            )?;
            database.prepare(&sql)?.query_map([], |row| row.get(0))?.collect()
        };
        let rows = eventually("games in the history", || {
            read().ok().filter(|rows| rows.len() >= expected.len())
        });
        assert_eq!(rows, expected);
    }
}
