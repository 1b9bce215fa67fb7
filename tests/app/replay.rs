//! The review and the replay player in the real window.

use crate::desktop::Desktop;
use crate::home::until;
use crate::portal;
use crate::screen::Seen::{Covered, Exploded};

const BOARD: &str = "*..*.\n.....\n.....\n";

#[test]
fn keys_open_the_review_and_play_on_from_it_in_the_main_window() {
    let desktop = Desktop::new();
    desktop.home.write("board.txt", BOARD);
    let mut app = desktop.launch("board.txt");
    app.expect_board("square-5x3");
    app.input("@12 click 1 @2 click 1 @1 click 3 @5 click 2 @away");
    app.expect(&[0], Exploded);
    app.keys("F5");
    app.expect_focus("Review");
    // The review marks the wrong flag on a board where no mine has been hit yet.
    until("the review", || !desktop.screen().shows_blast());
    app.keys("ctrl+Return");
    app.expect_focus("Flagstone");
    app.expect(&[0, 1], Covered);
    app.quit();
}

#[test]
fn a_replay_file_plays_to_its_end_and_steps_back() {
    let desktop = Desktop::new();
    let click = |time, cell| format!(r#"[{time},{{"act":["keyboard","reveal",{cell}]}}]"#);
    let events = [click(0, 12), click(300, 2), click(600, 1), click(900, 0)].join(",");
    let record = format!(
        r#"{{"version":1,"id":"1","setup":"square-5x3-2-random","origin":"fresh","seed":0,
        "options":{{"question_marks":false,"left_chord":true,"auto_flag":false,
        "minus_flags":false}},"layout":"square-5x3:kAA=","events":[{events}]}}"#
    );
    desktop.home.write("game.flagstone", record);
    let app = desktop.launch_to("Review", "game.flagstone");
    until("the end", || desktop.screen().shows_blast());
    app.keys("Left Left");
    until("a step back", || !desktop.screen().shows_blast());
    app.keys("Escape");
    app.quit();
}

#[test]
fn a_replay_is_saved_and_opened_again_through_the_file_choosers() {
    let mut desktop = Desktop::new();
    let file = desktop.home.path("my.evf");
    portal::serve(&mut desktop, Some(file.clone()));
    desktop.home.write("board.txt", BOARD);
    let mut app = desktop.launch("board.txt");
    app.expect_board("square-5x3");
    app.input("@12 click 1 @0 click 1 @away");
    app.expect(&[0], Exploded);
    app.keys("F5");
    app.expect_focus("Review");
    app.keys("ctrl+s");
    until("the file is written", || file.exists());
    app.keys("Escape");
    app.expect_focus("Flagstone");
    app.keys("ctrl+o");
    app.expect_focus("Review");
    app.keys("Escape");
    app.quit();
    let saved = &desktop.home.json("inspect my.evf --json")[0];
    assert_eq!(saved["left"], 2);
    assert_eq!(saved["won"], false);
}

#[test]
fn the_desktop_entry_opens_a_window_on_a_good_file_and_on_a_bad_one() {
    let desktop = Desktop::new();
    for (text, grid) in [(BOARD, "square-5x3"), ("no board", "square-9x9")] {
        desktop.home.write("board.txt", text);
        let mut app = desktop.launch("--from-desktop board.txt");
        app.expect_board(grid);
        app.quit();
    }
}
