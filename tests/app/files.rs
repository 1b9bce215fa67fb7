//! `inspect` and `convert`.

mod saves;

use std::fs;

use serde_json::{Value, json};

use crate::cli::assert_refused;
use crate::home::Home;

/// A won game, whose player's name has a terminal's escape sequence in it.
const GAME: &str = "RawVF_Version: Rev6\nProgram: Sweeper\nCountry: NO\nPlayer: Ann\x1b[2J\n\
    Width: 3\nHeight: 2\nBoard:\n*00\n000\n\
    0 lc 3 1\n0 lr 3 1\n1.25 lc 1 2\n1.25 lr 1 2\n";

fn home_with_files() -> Home {
    let home = Home::new();
    for (name, text) in [("game.rawvf", GAME), ("board.txt", "*..\n...\n"), ("bad.avf", "4")] {
        home.write(name, text);
    }
    home
}

#[test]
fn a_game_keeps_its_figures_through_every_format_that_we_write() {
    let home = home_with_files();
    let mut from = "game.rawvf";
    for (to, format) in [("a.EVF", "evf"), ("b.flagstone", "json"), ("c.rawvf", "rawvf")] {
        home.json(&format!("convert {from} {to}"));
        let expected = json!({
            "file": to, "format": format, "grid": "square", "width": 3, "height": 2, "layers": 1,
            "mines": 1, "bbbv": 2, "seconds": 1.25, "won": true, "left": 2, "right": 0, "double": 0,
            "bbbv_solved": 2, "player": "Ann[2J", "country": "NO", "program": "Sweeper",
            "date": null, "known_board": false, "assisted": false, "effective_clicks": 2, "zini": 2,
            "ioe": 1.0,
        });
        let found = home.json(&format!("inspect --json {to}")).remove(0);
        for (name, value) in expected.as_object().unwrap() {
            assert_eq!(found.get(name), Some(value), "{name} of {found}");
        }
        from = to;
    }
    home.json("convert c.rawvf d.mbf");
    home.json("convert d.mbf e.txt");
    assert_eq!(fs::read_to_string(home.path("e.txt")).unwrap(), "*..\n...\n");
}

#[test]
fn a_text_boards_3bv_depends_on_its_grid() {
    let home = Home::new();
    assert!(home.pipe("inspect -", "*.\n..\n").contains("2×2, 1 mine · 3BV 3"));
    assert!(home.pipe("inspect - --grid hex", "*.\n..\n").contains("3BV 1"));
}

#[test]
fn one_bad_file_does_not_stop_a_batch() {
    let output = home_with_files().run("inspect bad.avf game.rawvf absent.evf board.txt");
    let out = String::from_utf8(output.stdout).unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    let names = |text: &str, field| -> Vec<_> {
        text.lines().map(|line| line.split(": ").nth(field).unwrap().to_owned()).collect()
    };
    assert_eq!(names(&out, 0), ["game.rawvf", "board.txt"]);
    assert_eq!(names(&error, 1), ["bad.avf", "absent.evf"]);
    assert!(out.contains("won in 1.250 s") && !output.status.success());
}

#[test]
fn a_conversion_that_fails_leaves_nothing_behind_and_nothing_changed() {
    let home = home_with_files();
    home.write("old.evf", "old");
    fs::File::create(home.path("huge.avf")).unwrap().set_len(1 << 32).unwrap();
    let count = || fs::read_dir(home.path("")).unwrap().count();
    let before = count();
    for (arguments, cause) in [
        ("bad.avf old.evf", "bad.avf: it is cut short"),
        ("huge.avf old.evf", "huge.avf: larger than the limit"),
        ("board.txt old.evf", "no moves"),
        ("board.txt new.mbf --grid hex", "square cells"),
        ("game.rawvf new.avf", "does not write"),
        ("game.rawvf new.png", ".flagstone, .json, .evf"),
        ("game.rawvf absent/new.evf", "absent/new.evf: No such file"),
    ] {
        assert_refused(&home, &format!("convert {arguments}"), cause);
    }
    assert_eq!(count(), before);
    assert_eq!(fs::read(home.path("old.evf")).unwrap(), b"old");
}

#[test]
fn review_grades_each_move() {
    let home = home_with_files();
    let moves: Vec<Value> = home
        .json("review --json game.rawvf")
        .iter()
        .map(|line| json!([line["seconds"], line["cell"], line["grade"], line["risk"]]))
        .collect();
    assert_eq!(moves, [json!([0.0, 2, "opening", null]), json!([1.25, 3, "forced-guess", 0.5])]);
    assert!(home.pipe("review game.rawvf", "").contains("Won, with one guess."));
    assert_refused(&home, "review board.txt", "it is a board, with no moves");
}

#[test]
fn a_replay_is_raced_in_plain_mode_under_no_name_of_the_account() {
    let out = home_with_files().pipe("race ghost game.rawvf", "2 1\n");
    let results: Vec<_> = out.lines().rev().take(2).collect();
    assert!(results[1].starts_with(" 1. Player ") && results[0].starts_with(" 2. Ann"), "{out}");
}
