//! The window as a screen reader gets it, over AT-SPI.

use crate::desktop::Desktop;
use crate::drills::begin_timed_drill;
use crate::home::until;
use crate::screen_reader::{Orca, ScreenReader};

/// A seeded game's window says this when it opens.
const GREETING: &str = "This is practice";

#[test]
fn keys_read_the_counters_the_neighbours_the_lines_and_the_odds_and_repeat_a_message() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::new(&mut desktop);
    desktop.home.write("board.txt", "*..*..\n......\n......\n......\n");
    let app = desktop.launch("board.txt");
    let greeting = reader.hear(GREETING);
    assert!(greeting.contains("J goes to the next number"), "{greeting}");
    for (key, words) in [
        ("m", "6×4, 2 mines. Mines left: 2. Time: 0:00."),
        ("z", &greeting),
        ("space", "20 cells opened, rows 1 to 4, columns 1 to 6"),
        ("j", "1, needs 1. Covered: left. row 1, column 5"),
        ("Left", "covered, column 4"),
        ("f", "flag"),
        ("Up", "flag, row 1, edge"),
        ("r", "row 1: covered to 3, flag, 1, 0"),
        ("v", "column 4: flag, 1, 0, 0"),
        ("ctrl+Down", "row 2: 1, 1, 1, 1, 1, 0"),
        ("ctrl+Down", "row 3: zeros to 6"),
        ("k", "1, needs 0. Covered: above left. row 2, column 4"),
        ("n", "Covered: above left. Flags: above. Numbers: 1 above right, 1 left, 1 right"),
        ("space", "Opened: 1 above left"),
        ("g", "No cell is marked."),
        ("x", "Flag mode is on."),
        ("o", "Each covered cell now tells its risk."),
        ("Page_Up", "flag, row 1, edge"),
    ] {
        app.keys(key);
        assert_eq!(reader.hear_all_until(words), [words], "{key}");
    }
    until("spoken odds", || {
        app.keys("Home");
        reader.hear("column 1, edge").starts_with("covered, risk 100%")
    });
    app.keys("ctrl+2");
    reader.hear("Intermediate");
}

#[test]
fn every_orca_says_each_cell_and_message_once_and_knows_where_the_cursor_is() {
    for orca in [Orca::SpeaksEverything, Orca::IgnoresAnnouncements, Orca::SkipsSimilar] {
        let mut desktop = Desktop::new();
        let reader = ScreenReader::like(orca, &mut desktop);
        let app = desktop.launch("--seed 1");
        reader.hear(GREETING);
        for (key, place) in
            [("Left", "column 4"), ("Left", "column 3"), ("Up", "row 4"), ("i", "row 4, column 3")]
        {
            let cell = format!("covered, {place}");
            app.keys(key);
            let heard = reader.hear_all_until(&cell);
            assert_eq!(reader.where_am_i(), cell, "{orca:?}");
            assert_eq!(heard, [cell], "{orca:?}");
        }
        for _ in 0..2 {
            app.keys("m");
            assert_eq!(reader.hear_all_until("Mines left").len(), 1, "{orca:?}");
            assert_eq!(reader.where_am_i(), "covered, row 4, column 3", "{orca:?}");
        }
        app.keys("Down");
        assert_eq!(reader.hear_all_until("row 5").len(), 1, "{orca:?}");
    }
}

#[test]
fn what_is_typed_on_the_analysis_board_is_spoken() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::new(&mut desktop);
    let app = desktop.launch("");
    desktop.activate("analysis");
    app.expect_focus("Analysis Board");
    for (keys, words) in
        [("1", "1, row 5, column 5"), ("2", "2, row 5, column 6"), ("plus", "0, row 5, column 7")]
    {
        app.keys(keys);
        reader.hear(words);
    }
}

#[test]
fn proofs_messages_and_the_analysis_board_are_spoken() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::new(&mut desktop);
    let app = desktop.launch("--seed 1");
    reader.hear(GREETING);
    app.keys("Left Left space");
    reader.hear("cells opened, rows ");
    desktop.activate("copy-code");
    reader.hear("Code copied");
    app.keys("h h");
    let proof = reader.hear(". Safe: row ");
    assert!(proof.contains("ticked cell") && proof.contains(". Marked number"), "{proof}");
    until("G comes to the safe cell", || {
        app.keys("g");
        reader.hear("row ").starts_with("covered, ticked")
    });

    app.keys("F8");
    app.expect_focus("Analysis Board");
    reader.hear(". Safe: row ");
    app.keys("Home 8");
    reader.hear("This position is impossible");
    app.keys("ctrl+z");
    reader.hear(". Safe: row ");
}

#[test]
fn a_lesson_and_a_drill_are_spoken() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::new(&mut desktop);
    let app = desktop.launch("");
    reader.widgets.click(&app, "How to Play");
    let lesson = "Mines hide under some";
    assert_eq!(reader.hear(lesson).matches(lesson).count(), 1);
    app.keys("i");
    let start = reader.hear("row ");
    assert!(["marked", "ticked", "shaded"].iter().any(|mark| start.contains(mark)), "{start}");
    app.keys("Escape");
    app.expect_focus("Flagstone");

    begin_timed_drill(&reader, &app);
    reader.hear("Reveal ");
    app.keys("j n");
    reader.hear("Covered");
}

#[test]
fn an_error_on_a_page_is_spoken_and_comes_along_to_the_board() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::new(&mut desktop);
    desktop.home.write("notes.txt", "no board");
    desktop.set("tutorial-offered", "true");
    let app = desktop.launch("");
    reader.hear("Click any cell");
    app.keys("alt+Home");
    app.expect_focus("Home");
    desktop.hand_over(&["--from-desktop", "notes.txt"]);
    let error = reader.hear("notes.txt");
    app.keys("Escape");
    reader.hear(&error);
}

#[test]
fn the_board_is_named_with_its_luck_rule() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::new(&mut desktop);
    let _app = desktop.launch("--seed 1");
    reader.hear(GREETING);
    desktop.activate("luck no-guess");
    let name = reader.hear("Beginner");
    assert!(name.contains("No Guessing"), "{name}");
}

#[test]
fn a_countdown_is_spoken() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::new(&mut desktop);
    let app = desktop.launch("");
    app.keys("ctrl+r");
    app.expect_focus("Race");
    app.keys("alt+s");
    for words in ["The race starts in 3", "2", "1", "Go! "] {
        reader.hear(words);
    }
}

#[test]
fn the_shortcuts_and_the_daily_page_tell_their_values() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::new(&mut desktop);
    let app = desktop.launch("--seed 1");
    reader.hear(GREETING);
    reader.walk_to(&app, "Tab", "Difficulty: Beginner");
    reader.walk_to(&app, "Tab", "Hint");
    app.keys("space");
    reader.hear("Safe: row");

    app.keys("ctrl+question");
    app.expect_focus("Keyboard Shortcuts");
    reader.walk_to(&app, "Tab", "Move to the Edge, Home, End");
    reader.walk_to(&app, "Tab", "Flag, F");
    app.keys("Escape");
    app.expect_focus("Flagstone");

    app.keys("ctrl+d");
    app.expect_focus("Daily");
    reader.walk_to(&app, "shift+Tab", "Start a streak");
    app.keys("Left");
    reader.hear("Not played");
    // The new day is all that is spoken, though every tile gets another date.
    for _ in 0..3 {
        app.keys("Page_Up");
        let day = reader.hear("Not played");
        reader.forget();
        assert_eq!(day, reader.where_am_i());
    }
}

#[test]
fn a_review_tells_its_summary_and_the_arrows_go_over_its_board() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::new(&mut desktop);
    desktop.home.write("board.txt", "*..*..\n......\n......\n......\n");
    let app = desktop.launch("board.txt");
    reader.hear(GREETING);
    app.keys("space Page_Up Left space Left space");
    reader.hear("You won");
    app.keys("F5");
    app.expect_focus("Review");
    reader.hear("Left and Right step through the moves");
    for (key, words) in [
        ("Left", "Move 3"),
        ("Down", "1, row 2"),
        ("Left", "1, column 1, edge"),
        ("comma", "Move 2"),
        ("Escape", "The cursor is hidden"),
        ("Right", "Move 3"),
    ] {
        app.keys(key);
        reader.hear(words);
    }
    reader.walk_to(&app, "shift+Tab", "clicking. Won");
}
