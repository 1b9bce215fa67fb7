//! `flagstone stats`, backups, and imported replays.

use std::process::Stdio;

use super::*;
use crate::cli::assert_refused;
use crate::home::BINARY;

fn player() -> Home {
    let home = Home::new();
    play(
        &home,
        &[game(1, WIN, 1000), game(2, MISTAKE, 500), game(3, WIN, 500), game(4, BAD_LUCK, 400)],
    );
    home
}

#[test]
fn a_game_is_stored_with_its_figures_and_its_review() {
    let home = player();
    reviewed(&home);
    assert_eq!(
        fields(&home, "stats", "started ended grid width height mines won practice ranked")[0],
        "2020-01-01T00:00:00Z 2020-01-01T00:00:03Z square 6 1 2 true false true"
    );
    let names = "seconds bbbv bbbv_solved openings clicks left right bbbv_per_second efficiency guesses cause";
    assert_eq!(
        fields(&home, "stats", names),
        [
            "3.0 3 3 1 4 3 1 1.0 0.75 1 null",
            "0.5 3 1 1 2 2 0 2.0 0.5 0 mistake",
            "1.5 3 3 1 4 3 1 2.0 0.75 1 null",
            "0.4 3 1 1 2 2 0 2.5 0.5 1 bad-luck",
        ]
    );
    let text = said(&home, "stats").split_whitespace().collect::<Vec<_>>().join(" ");
    for part in [
        "Lost after 0.500 s 1/3 2.00 50.0% mistake",
        "Win Rate 50.0%",
        "Median Time 2.250 s",
        "Bad Luck 1",
    ] {
        assert!(text.contains(part), "{part}: {text}");
    }
}

#[test]
fn the_list_is_filtered_and_sorted() {
    let home = player();
    let times = |options: &str| fields(&home, &format!("stats {options}"), "seconds").join(" ");
    assert_eq!(times("--reverse"), "0.4 1.5 0.5 3.0");
    assert_eq!(times("--sort time"), "1.5 3.0 0.4 0.5");
    assert_eq!(times("--only lost --sort Speed --reverse"), "0.4 0.5");
    assert_eq!(times(&format!("--category {CATEGORY}")), "3.0 0.5 1.5 0.4");
    // The games began at midnight UTC, and a day begins at the player's own midnight.
    for (zone, day, games) in [("UTC0", "2020-01-03", 2), ("WEST5", "3.1.2020", 1)] {
        let mut stats = home.command(BINARY);
        let output = stats.env("TZ", zone).args(["stats", "--json", "--since", day]).output();
        assert_eq!(String::from_utf8_lossy(&output.unwrap().stdout).lines().count(), games);
    }
    assert_eq!(times("--category expert"), "");
    assert_refused(&home, "stats --category hard", "does not describe a board");
    assert_refused(&home, "stats --csv --json", "cannot be used with");
}

#[test]
fn looking_at_an_empty_history_creates_nothing() {
    let home = Home::new();
    assert_eq!(said(&home, "stats"), "No games to show.");
    assert_eq!(said(&home, "stats --csv").lines().count(), 1);
    assert!(!database(&home).exists());
}

#[test]
fn an_imported_replay_is_marked_and_neither_ranks_nor_counts() {
    let home = player();
    let mut record = game(9, WIN, 1);
    record.player = Some("Ada".to_owned());
    let file = replay(&home, &record);
    assert_eq!(said(&home, &format!("import {file}")), "Imported 1 game");
    assert_eq!(said(&home, &format!("import {file} {file}")), "Nothing new to import");
    assert_eq!(fields(&home, "stats --only imported", "name imported ranked"), ["Ada true false"]);
    assert_eq!(fields(&home, "scores", "seconds"), ["1.5", "3.0"]);
    let text = said(&home, "stats");
    assert!(
        text.contains("50.0%\n") && text.ends_with("1 imported replay is not counted."),
        "{text}"
    );
}

#[test]
fn one_bad_file_does_not_stop_a_batch() {
    let home = Home::new();
    fs::write(home.path("board.txt"), "*..\n...\n").unwrap();
    fs::write(home.path("games.csv"), said(&home, "stats --csv")).unwrap();
    Connection::open(home.path("other.db"))
        .unwrap()
        .execute_batch("CREATE TABLE games (x)")
        .unwrap();
    let output =
        home.run(&format!("import missing board.txt games.csv other.db {}", replays(&home, 2)));
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b"Imported 2 games\n"[..]));
    let errors = String::from_utf8(output.stderr).unwrap();
    let causes = [
        "missing: ",
        "board.txt: it is a board",
        "games.csv: a CSV export",
        "other.db: this database is not",
    ];
    assert!(
        errors.lines().count() == 4
            && errors.lines().zip(causes).all(|(line, cause)| line.contains(cause)),
        "{errors}"
    );
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_on_a_terminal() {
    let home = Home::new();
    let names = ["=1+2", " @SUM(A1)", "a;-2", "Zoë, \"Z\"", "\u{1b}[2J\n+1"];
    said(&home, &format!("import {}", replays(&home, 5)));
    // As a backup could bring them: the replay reader tidies names itself.
    for (row, name) in (1..).zip(names) {
        sql(&home, &format!("UPDATE games SET name = '{name}' WHERE rowid = {row}"));
    }
    let text = said(&home, "stats --csv");
    let mut table = csv::Reader::from_reader(text.as_bytes());
    let column = table.headers().unwrap().iter().position(|head| head == "name").unwrap();
    let cells: Vec<_> = table.records().map(|row| row.unwrap()[column].to_owned()).collect();
    assert_eq!(cells, ["'=1+2", "'@SUM(A1)", "a;'-2", "Zoë, \"Z\"", "[2J +1"]);
    assert!(!said(&home, "stats").contains('\u{1b}'));
}

#[test]
fn a_closed_pipe_ends_the_list_quietly() {
    let home = player();
    for format in [&["stats"][..], &["stats", "--csv"], &["stats", "--json"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = home
            .command(BINARY)
            .args(format)
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn a_backup_never_replaces_the_history_or_a_folder() {
    let home = player();
    assert_refused(
        &home,
        &format!("stats --backup {}", database(&home).display()),
        "the history itself",
    );
    assert_refused(&home, "stats --backup .local", "not an ordinary file");
    assert_refused(&home, "stats --backup no/such/folder", "no/such/folder");
    assert_eq!(home.json("stats --json").len(), 4);
}
