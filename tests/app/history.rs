//! The history through the built program: its commands, their messages, and the failures that
//! need a process. `tests/store` has the store's own logic.

mod archive;
mod backups;
mod clock;
mod failures;
mod folders;
mod games;
mod imports;
mod logs;
mod mending;
mod other_scores;
mod saving;
mod settings;
mod tabs;
mod targets;
mod window;

use std::fs;
use std::ops::Range;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use flagstone_engine::play::{Device, Event, GameId, Input, Origin, Record};
use flagstone_engine::rules::Action::{Flag, Reveal};
use flagstone_engine::rules::{Action, Board, Cell, Setup};
use rusqlite::Connection;
use serde_json::Value;

use crate::home::{BINARY, Home, shared, until};

const PAGE: usize = 4096;

/// One row, `..*.*.`, whose 3BV is 3. After the first move, one guess is needed.
const CATEGORY: &str = "square-6x1-2-random";
const WIN: &[(Action, Cell)] = &[(Reveal, 0), (Flag, 2), (Reveal, 3), (Reveal, 5)];
const MISTAKE: &[(Action, Cell)] = &[(Reveal, 0), (Reveal, 2)];
const BAD_LUCK: &[(Action, Cell)] = &[(Reveal, 0), (Reveal, 4)];

/// A player's own game on day `n` of 2020, with `pace` milliseconds between moves.
fn game(n: u32, moves: &[(Action, Cell)], pace: u32) -> Record {
    let setup: Setup = CATEGORY.parse().unwrap();
    let mut record = Record::new(GameId(n.into()), setup, Origin::FRESH, 0);
    record.board = Some(Board::from_mines(setup.grid(), [2, 4]));
    record.started = Some((1_577_750_400 + i64::from(n) * 86_400) * 1000);
    let event =
        |(step, &(action, cell))| Event(step * pace, Input::Act(Device::Keyboard, action, cell));
    record.events = (0_u32..).zip(moves).map(event).collect();
    record
}

/// Writes a game as a replay, and returns the file's name.
fn replay(home: &Home, record: &Record) -> String {
    let name = format!("{}.flagstone", record.id.0);
    fs::write(home.path(&name), record.to_json()).unwrap();
    name
}

/// Replays of this many wins.
fn replays(home: &Home, count: u32) -> String {
    (1..=count).map(|n| replay(home, &game(n, WIN, 100)) + " ").collect()
}

/// Stores games as the player's own, by the way of those that ended just before a crash.
fn play(home: &Home, games: &[Record]) {
    fs::create_dir_all(home.saves_folder()).unwrap();
    for record in games {
        fs::write(home.saves_folder().join(format!("{}.jsonl", record.id)), record.to_json())
            .unwrap();
    }
    home.json("scores --json");
    assert_eq!(home.saves(), [] as [PathBuf; 0]);
}

/// The games, once all have their reviews: one run of `stats` spends only so long on those.
#[track_caller]
fn reviewed(home: &Home) -> Vec<Value> {
    until("reviews", || home.json("stats --json").iter().all(|game| !game["guesses"].is_null()));
    home.json("stats --json")
}

fn database(home: &Home) -> PathBuf {
    home.path(".local/share/flagstone/history.sqlite")
}

fn sql(home: &Home, statements: &str) {
    Connection::open(database(home)).unwrap().execute_batch(statements).unwrap();
}

/// What a command that must succeed prints.
#[track_caller]
fn said(home: &Home, arguments: &str) -> String {
    home.pipe(arguments, "").trim_end().to_owned()
}

/// Some fields of each line of a command's JSON, joined by spaces.
#[track_caller]
fn fields(home: &Home, arguments: &str, names: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let line = |line: &Value| names.split(' ').map(|name| text(&line[name])).collect::<Vec<_>>();
    home.json(&format!("{arguments} --json")).iter().map(|json| line(json).join(" ")).collect()
}

fn with_games(count: u32) -> Home {
    let home = Home::new();
    said(&home, &format!("import {}", replays(&home, count)));
    home
}

/// What a command that must succeed says on stderr.
#[track_caller]
fn warned(home: &Home, arguments: &str) -> String {
    let output = home.run(arguments);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// A home with so many wins of Ann's, and their backup in `backup`.
fn with_anns_wins(count: u32) -> Home {
    let home = Home::new();
    let games: Vec<_> = (1..=count).map(|n| game(n, WIN, 100 + n)).collect();
    play(&home, &games);
    reviewed(&home);
    sql(&home, "UPDATE games SET name = 'Ann'");
    said(&home, "stats --backup backup");
    home
}

/// Where the first page of a table or an index lies in a database's file.
fn root_page(database: &Path, name: &str) -> Range<usize> {
    let db = Connection::open(format!("file:{}?immutable=1", database.display())).unwrap();
    let sql = "SELECT rootpage FROM sqlite_master WHERE name = ?";
    let page: usize = db.query_row(sql, [name], |row| row.get(0)).unwrap();
    (page - 1) * PAGE..page * PAGE
}

/// Overwrites the first page of a table or an index.
fn ruin(database: &Path, name: &str) {
    let mut bytes = fs::read(database).unwrap();
    bytes[root_page(database, name)].fill(0xff);
    fs::write(database, bytes).unwrap();
}

/// Runs the game as a user who must obey permissions, which root does only without its powers.
fn as_user(home: &Home) -> Command {
    let mut command = home.command("setpriv");
    if home.path("").metadata().unwrap().uid() == 0 {
        command.args(["--bounding-set=-all", "--inh-caps=-all"]);
    }
    command.arg(BINARY);
    command
}
