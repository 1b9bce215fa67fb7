//! Positions and boards from other programs, on the command line and in the window.

mod pasted;

use std::fs;

use serde_json::{Value, json};

use crate::cli::assert_refused;
use crate::desktop::Desktop;
use crate::home::{Home, Process, shared, until};

/// A forum post. Its one safe cell is the third of the top row.
const POST: &str =
    "Stuck again, is this a guess?\r\n\r\n```\r\nx x x x\r\n1 1 2 x\r\n. . 1 x\r\n```\r\nThanks!";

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
        let agree = |found: &Value, expected: &Value, fields: &str| {
            fields
                .split(' ')
                .for_each(|field| assert_eq!(found[field], expected[field], "{file}: {field}"))
        };
        match text("kind") {
            "position" => {
                let clean = home.pipe(
                    &format!("solve - --json --mines {}", expected["mines"]),
                    text("position"),
                );
                assert_eq!(home.pipe(&format!("solve {file} --json {count}"), ""), clean, "{file}");
            }
            "board" => {
                agree(
                    &home.json(&format!("inspect --json {file}"))[0],
                    &expected,
                    "width height mines bbbv",
                );
                assert_eq!(home.pipe(&format!("convert {file} -"), "").trim_end(), text("board"));
            }
            "replays" => {
                let (found, games) = (
                    home.json(&format!("inspect --json {file}")),
                    expected["games"].as_array().unwrap(),
                );
                assert_eq!(found.len(), games.len(), "{file}");
                found.iter().zip(games).for_each(|(found, game)| {
                    agree(found, game, "width height mines bbbv won seconds")
                });
            }
            _ => {
                assert_refused(&home, &format!("{} {file} {count}", text("command")), text("names"))
            }
        }
    }
}

#[test]
fn what_plain_play_prints_is_read_back_on_every_grid() {
    let home = Home::new();
    for (board, start, mines) in [
        ("--size 12x11 --mines 20", "5,5", 20),
        ("--grid hex --size 12x11 --mines 20", "5,5", 20),
        ("--size 5x4x3 --mines 4", "1,1,1", 4),
    ] {
        let printed =
            home.pipe(&format!("play --plain {board} --seed 4"), &(start.replace(',', " ") + "\n"));
        let answer: Value =
            serde_json::from_str(&home.pipe(&format!("solve - --json --mines {mines}"), &printed))
                .unwrap();
        let layout =
            home.json(&format!("generate --json {board} --seed 4 --start {start}")).remove(0);
        let cells = layout["board"].as_str().unwrap().replace('\n', "");
        assert_eq!(answer["probabilities"].as_array().unwrap().len(), cells.len(), "{board}");
        for (field, symbol) in [("safe", b'.'), ("mines", b'*')] {
            let proven = answer[field].as_array().unwrap();
            assert!(!proven.is_empty(), "{board}: {field}");
            assert!(
                proven
                    .iter()
                    .all(|cell| cells.as_bytes()[cell.as_u64().unwrap() as usize] == symbol)
            );
        }
    }
}

#[test]
fn a_position_goes_out_as_a_link_and_comes_back_and_is_never_taken_for_a_board() {
    let home = Home::new();
    let solved = |arguments: &str, text: &str| {
        serde_json::from_str::<Value>(&home.pipe(&format!("solve - --json {arguments}"), text))
            .unwrap()
    };
    let (counted, uncounted) = (solved("--mines 3", POST), solved("", POST));
    assert_eq!(
        json!([uncounted["safe"], uncounted["exact"], counted["exact"]]),
        json!([[2], false, true])
    );
    let link = home.pipe("convert - - --format link --mines 3", POST);
    assert_eq!(solved("", &link), counted);

    fs::write(home.path("link.txt"), link).unwrap();
    fs::write(home.path("board.txt"), "*..\n...\n").unwrap();
    assert_refused(&home, "play --plain --board link.txt", "position");
    assert_refused(&home, "solve board.txt", "it is a board");
}

#[test]
fn a_link_never_begins_with_a_flag_which_jsminesweeper_would_drop() {
    let home = Home::new();
    let link = home.pipe("convert - - --format link --mines 3", "FF2\n#F2\n");
    // After the size and the count come one covered cell and then one flag.
    assert!(link.contains("analysis=adacaaadS9"), "{link}");
    assert_eq!(home.pipe("convert - -", &link), "Mines: 3\n#F2\n#F2\n");
}

#[test]
fn a_pasted_post_shows_its_proof_and_is_played_on() {
    let desktop = Desktop::new();
    let app = desktop.launch("");
    fs::write(desktop.home.path("post"), POST).unwrap();
    let _owner = Process(
        desktop
            .command("xclip -quiet -selection clipboard post")
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap(),
    );
    let clipboard = || {
        String::from_utf8(
            desktop.command("xclip -out -selection clipboard").output().unwrap().stdout,
        )
        .unwrap()
    };
    until("the post is copied", || clipboard() == POST);
    app.keys("ctrl+v");
    app.expect_focus("Analysis Board");
    until("a proof", || desktop.screen().shows_proof());
    app.keys("ctrl+c");
    until("the position is copied", || clipboard() == "```\n####\n112#\n001#\n```\n");
    app.keys("ctrl+Return");
    app.expect_focus("Flagstone");
    desktop.home.expect_saved("\"continued\"");
    app.quit();
}
