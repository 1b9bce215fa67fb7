//! No command shows the mines of a saved game, which its player could then win for a high score.

use std::fs;

use serde_json::json;

use crate::cli::assert_refused;
use crate::home::Home;

/// A fresh game that was paused after its first move, as a record on one line.
fn paused_game() -> String {
    let options = json!({
        "question_marks": false, "left_chord": true, "auto_flag": false, "minus_flags": false,
    });
    json!({
        "version": 1, "id": "1", "setup": "square-5x3-2-random", "origin": "fresh", "seed": 0,
        "options": options, "start": 12, "layout": "square-5x3:UAA=",
        "events": [[0, {"act": ["keyboard", "reveal", 12]}], [250, "pause"]],
    })
    .to_string()
}

#[test]
fn a_save_is_refused_by_every_command_under_any_name() {
    let home = Home::new();
    let resumed = paused_game() + "\n";
    let played_on = resumed.clone() + "{\"clock\":900,\"events\":[[250,\"resume\"]]}\n";
    for (name, save) in [("a.jsonl", &resumed), ("b.flagstone", &resumed), ("c.jsonl", &played_on)]
    {
        home.write(name, save);
        for command in [
            "convert FILE -",
            "convert FILE copy.evf",
            "inspect --clicks FILE",
            "review FILE",
            "solve FILE",
            "play --plain --board FILE",
            "race ghost FILE",
            "FILE",
        ] {
            assert_refused(&home, &command.replace("FILE", name), "save of an unfinished game");
        }
        assert!(!home.run(&format!("import {name}")).status.success(), "{name}");
    }
    assert!(home.json("stats --json").is_empty());
}

#[test]
fn the_export_of_a_game_that_was_given_up_still_opens() {
    let home = Home::new();
    home.write("game.flagstone", paused_game());
    assert_eq!(home.pipe("convert game.flagstone -", ""), ".*.*.\n.....\n.....\n");
}

#[test]
fn such_an_export_opens_after_an_editor_has_ended_its_line() {
    let home = Home::new();
    fs::create_dir_all(home.saves_folder()).unwrap();
    let given_up =
        paused_game() + "\n{\"clock\":900,\"events\":[],\"fate\":{\"ended\":1600000000000}}\n";
    fs::write(home.saves_folder().join("game.jsonl"), given_up).unwrap();
    let id = home.json("stats --json")[0]["game"].as_str().unwrap().to_owned();
    assert!(home.run(&format!("export {id} -o game.flagstone")).status.success());
    let exported = fs::read_to_string(home.path("game.flagstone")).unwrap();
    home.write("game.flagstone", exported + "\n");
    assert_eq!(home.pipe("convert game.flagstone -", ""), ".*.*.\n.....\n.....\n");
}
