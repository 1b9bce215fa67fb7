//! What earlier releases stored must open whole. The files in `tests/samples` never change: a new
//! format gets a new folder.

mod released;

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::home::{BINARY, Home};

/// Copies a sample into a home, under this name.
fn place(home: &Home, sample: &str, name: &str) {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    fs::create_dir_all(home.path(name).parent().unwrap()).unwrap();
    fs::copy(samples.join(sample), home.path(name)).unwrap();
}

/// An array for each line, with the values of these fields.
fn fields(lines: Vec<Value>, names: &str) -> Value {
    let pick = |line: &Value| names.split(' ').map(|name| line[name].clone()).collect::<Value>();
    lines.iter().map(pick).collect()
}

#[test]
fn a_history_and_a_backup_of_0_1_keep_their_games_and_ranks() {
    let opened = Home::new();
    let restored = Home::new();
    place(&opened, "0.1/history.sqlite", ".local/share/flagstone/history.sqlite");
    place(&restored, "0.1/backup.sqlite", "backup.sqlite");
    assert!(restored.run("import backup.sqlite").status.success());
    for home in [opened, restored] {
        assert_eq!(
            fields(home.json("stats --json"), "category outcome seconds bbbv ranked"),
            json!([
                ["hex-4x4-15-random", "won", 0.0, 1, true],
                ["hex-16x22-66-no-guess", "abandoned", 1.306, 89, false],
                ["square-9x9-10-random", "lost", 2.587, 6, false],
            ])
        );
    }
}

#[test]
fn settings_of_0_1_keep_their_scores() {
    let home = Home::new();
    place(&home, "0.1/settings.ini", ".config/glib-2.0/settings/keyfile");
    let mut command = home.command(BINARY);
    let output = command.env("GSETTINGS_BACKEND", "keyfile").args(["scores", "--json"]).output();
    let score = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    assert_eq!(
        fields(vec![score], "category name no_flags"),
        json!([["hex-4x4-15-random", "Player", true]])
    );
}

#[test]
fn a_replay_and_a_code_of_0_1_give_their_boards() {
    let home = Home::new();
    place(&home, "0.1/replay.flagstone", "replay.flagstone");
    let replay = home.json("inspect --json replay.flagstone");
    assert_eq!(fields(replay, "bbbv seconds won left right"), json!([[6, 2.587, false, 2, 3]]));
    let board =
        home.json(&format!("generate --json --code {}", include_str!("../samples/0.1/code.txt")));
    assert_eq!(fields(board, "board start"), json!([["...\n...\n..*\n\n...\n..*\n..*", 0]]));
}
