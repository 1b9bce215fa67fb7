//! Counters, the fewest clicks and speed players' habits, on the command line and in the window.

use std::fs;

use flagstone_engine::clicks::fewest;
use flagstone_engine::rules::Board;
use serde_json::json;

use crate::cli::assert_refused;
use crate::desktop::Desktop;
use crate::home::{Home, shared, until};

#[test]
fn inspect_gives_the_fewest_clicks_and_their_solution_only_on_request() {
    let home = Home::new();
    let text = "...\n.*.\n...";
    home.write("board.txt", text);
    let line = &home.json("inspect --clicks --json board.txt")[0];
    assert_eq!(
        [&line["bbbv"], &line["zini"], &line["islands"], &line["fewest_clicks"]],
        [8, 5, 1, 5]
    );
    assert_eq!(line["proven"], true);
    assert_eq!(line["solution"], json!(fewest(&Board::parse(text).unwrap()).clicks));
    assert!(home.json("inspect --json board.txt")[0].get("fewest_clicks").is_none());
}

#[test]
#[ignore = "reads ../shared"]
fn inspect_has_every_known_counter_of_real_replays() {
    let home = Home::new();
    for known in fs::read_to_string(shared("replays/counters.jsonl")).unwrap().lines() {
        let known: serde_json::Map<_, _> = serde_json::from_str(known).unwrap();
        let file = shared("replays").join(known["file"].as_str().unwrap());
        let ours = &home.json(&format!("inspect --json {}", file.display()))[0];
        for (name, value) in &known {
            if name == "file" {
                continue;
            }
            let difference = ours[name].as_f64().unwrap() - value.as_f64().unwrap();
            assert!(difference.abs() < 2e-6, "{name} of {ours}");
        }
    }
}

#[test]
fn boards_keep_the_rule_and_the_range_that_are_asked_for() {
    let home = Home::new();
    let boards = home.json("generate --json --seed 1 --count 30 --rule Classic --bbbv 20-22");
    let starts_on_a_number = |line: &serde_json::Value| {
        Board::from_text(line["board"].as_str().unwrap(), None).unwrap().mines_around(40) > 0
    };
    assert!(boards.iter().all(|line| (20..=22).contains(&line["bbbv"].as_u64().unwrap())));
    assert!(boards.iter().any(starts_on_a_number));
    for (arguments, cause) in [
        ("generate --rule classic --no-guess", "random boards only"),
        ("play --rule classic --daily", "random boards only"),
        ("race ghost --bbbv 10-20", "no range of 3BV"),
        ("generate --bbbv 20-10", "such as 100-130"),
        ("generate --size 300x300 --mines 1 --bbbv 50-", "the nearest had"),
    ] {
        assert_refused(&home, arguments, cause);
    }
}

#[test]
fn a_win_with_the_counters_on_leads_to_its_lost_clicks() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("--level intermediate --rule classic");
    app.keys("F9");
    desktop.expect_setting("counters", "true");
    app.expect_board("square-16x16");
    app.input("@136 click 1");
    app.clear(&desktop.home.mines());
    until("the score", || {
        desktop.home.json("scores --json").first().is_some_and(|score| score["classic"] == true)
    });
    desktop.activate("lost-clicks");
    app.expect_focus("Review");
    app.keys("Page_Up Page_Up Right Escape");
    app.expect_focus("Flagstone");
    app.keys("ctrl+5");
    desktop.expect_setting("board", "'square-8x8-10-random'");
    app.quit();
}
