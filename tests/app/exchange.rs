//! Positions and boards from other programs, on the command line and in the window.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::cli::assert_refused;
use crate::desktop::Desktop;
use crate::home::{Home, Process, shared, until};

/// A forum post. Its one safe cell is the third of the top row.
const POST: &str =
    "Stuck again, is this a guess?\r\n\r\n```\r\nx x x x\r\n1 1 2 x\r\n. . 1 x\r\n```\r\nThanks!";

#[track_caller]
fn assert_same_fields(file: &str, found: &Value, expected: &Value, fields: &str) {
    for field in fields.split(' ') {
        assert_eq!(found[field], expected[field], "{file}: {field}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_sample_gives_what_is_expected_of_it() {
    let home = Home::new();
    for line in fs::read_to_string(shared("exchange/expected.jsonl")).unwrap().lines() {
        let expected: Value = serde_json::from_str(line).unwrap();
        let text = |field: &str| expected[field].as_str().unwrap();
        let file = text("file");
        fs::copy(shared("exchange").join(file), home.path(file)).unwrap();
        let has_count = expected["mines_in_file"] == true || expected["mines"].is_null();
        let count =
            if has_count { String::new() } else { format!("--mines {}", expected["mines"]) };
        match text("kind") {
            "position" => {
                let solve = format!("solve - --json --mines {}", expected["mines"]);
                let clean = home.pipe(&solve, text("position"));
                assert_eq!(home.pipe(&format!("solve {file} --json {count}"), ""), clean, "{file}");
            }
            "board" => {
                let found = home.json(&format!("inspect --json {file}"));
                assert_same_fields(file, &found[0], &expected, "width height mines bbbv");
                assert_eq!(home.pipe(&format!("convert {file} -"), "").trim_end(), text("board"));
            }
            "replays" => {
                let found = home.json(&format!("inspect --json {file}"));
                let games = expected["games"].as_array().unwrap();
                assert_eq!(found.len(), games.len(), "{file}");
                for (found, game) in found.iter().zip(games) {
                    assert_same_fields(file, found, game, "width height mines bbbv won seconds");
                }
            }
            _ => {
                let arguments = format!("{} {file} {count}", text("command"));
                assert_refused(&home, &arguments, text("names"));
            }
        }
    }
}

#[test]
fn what_plain_play_prints_is_read_back_on_every_grid() {
    let home = Home::new();
    for (options, start, mines) in [
        ("--size 12x11 --mines 20", "5,5", 20),
        ("--grid hex --size 12x11 --mines 20", "5,5", 20),
        ("--size 5x4x3 --mines 4", "1,1,1", 4),
    ] {
        let first_move = start.replace(',', " ") + "\n";
        let printed = home.pipe(&format!("play --plain {options} --seed 4"), &first_move);
        let answer = home.pipe_json(&format!("solve - --json --mines {mines}"), &printed);
        let generated = home.json(&format!("generate --json {options} --seed 4 --start {start}"));
        let cells = generated[0]["board"].as_str().unwrap().replace('\n', "");
        assert_eq!(answer["probabilities"].as_array().unwrap().len(), cells.len(), "{options}");
        for (field, symbol) in [("safe", b'.'), ("mines", b'*')] {
            let proven = answer[field].as_array().unwrap();
            assert!(!proven.is_empty(), "{options}: {field}");
            for cell in proven {
                let index = cell.as_u64().unwrap() as usize;
                assert_eq!(cells.as_bytes()[index], symbol, "{options}: {cell}");
            }
        }
    }
}

#[test]
fn a_position_goes_out_as_a_link_and_comes_back_and_is_never_taken_for_a_board() {
    let home = Home::new();
    let counted = home.pipe_json("solve - --json --mines 3", POST);
    let uncounted = home.pipe_json("solve - --json", POST);
    assert_eq!(uncounted["safe"], json!([2]));
    assert_eq!(uncounted["exact"], false);
    assert_eq!(counted["exact"], true);
    let link = home.pipe("convert - - --format link --mines 3", POST);
    assert_eq!(home.pipe_json("solve - --json", &link), counted);

    home.write("link.txt", link);
    home.write("board.txt", "*..\n...\n");
    assert_refused(&home, "play --plain --board link.txt", "position");
    assert_refused(&home, "solve board.txt", "it is a board");
}

#[test]
fn a_pasted_post_shows_its_proof_and_is_played_on() {
    let desktop = Desktop::new();
    let app = desktop.launch("");
    desktop.home.write("post", POST);
    let mut copy = desktop.command("xclip -quiet -selection clipboard post");
    let _owner = Process(copy.stderr(Stdio::null()).spawn().unwrap());
    until("the post is copied", || desktop.clipboard() == POST);
    app.keys("ctrl+v");
    app.expect_focus("Analysis Board");
    until("a proof", || desktop.screen().shows_proof());
    app.keys("ctrl+c");
    until("the position is copied", || desktop.clipboard() == "```\n####\n112#\n001#\n```\n");
    app.keys("ctrl+Return");
    app.expect_focus("Flagstone");
    desktop.home.expect_saved("\"continued\"");
    app.quit();
}
