//! Whole games, levels, zoom and dialogs in the real window.

mod difficulty;
mod drops;
mod growth;
mod keyboard;

use crate::desktop::Desktop;
use crate::home::until;
use crate::screen::Seen::{Covered, Flag, Flat};

#[test]
fn a_win_by_mouse_is_in_the_scores_after_a_restart() {
    let desktop = Desktop::new();
    // Dense enough never to be won by the first click, and custom, so any 3BV ranks.
    let mut app = desktop.launch("--size 8x8 --mines 20");
    app.expect_board("square-8x8");
    app.input("@0 click 1");
    let layout = desktop.home.mines();
    app.clear(&layout);
    app.input("mousemove 0 0");
    app.expect(&layout.mines().collect::<Vec<_>>(), Flag);
    until("the score is in GSettings", || {
        desktop.setting("scores").contains("square-8x8-20-random")
    });
    app.quit();

    let mut app = desktop.launch("");
    app.expect_board("square-8x8");
    let scores = desktop.home.json("scores --json");
    assert_eq!((scores.len(), &scores[0]["category"]), (1, &"square-8x8-20-random".into()));
    let ms = (scores[0]["seconds"].as_f64().unwrap() * 1000.0).round();
    desktop.home.expect_history("outcome, ranked, ms", &[&format!("won 1 {ms}")]);

    // A table that lost the score gets it back from the history; a cleared one does not.
    desktop.command("dconf reset /org/flagstone/Flagstone/scores").status().unwrap();
    app.keys("F6");
    app.expect_focus("Scores");
    until("the score is merged in", || desktop.setting("scores").contains(&ms.to_string()));
    // Until the window has heard of the score, its button does nothing.
    until("the question shows", || {
        app.input("key alt+c sleep 0.5");
        desktop.input("getactivewindow getwindowname") != "Scores"
    });
    app.keys("alt+l");
    until("the table is empty", || desktop.home.json("scores --json").is_empty());
    app.expect_focus("Scores");
    app.keys("Escape");
    app.quit();
    desktop.home.expect_history("outcome, ranked", &["won 0"]);
}

#[test]
fn a_game_can_be_won_by_keyboard() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("--size 6x6 --mines 12");
    app.expect_board("square-6x6");
    app.keys("Home Page_Up space");
    let layout = desktop.home.mines();
    let keys = (0..36).map(|cell| {
        let step = if cell % 6 == 5 { "Home Down" } else { "Right" };
        format!("{} {step} ", if layout.is_mine(cell) { "f" } else { "Return" })
    });
    app.keys(&keys.collect::<String>());
    desktop.home.expect_history("outcome, ranked, marks", &["won 1 0"]);
    app.quit();
}

#[test]
fn the_header_bar_changes_level_and_undo_brings_the_game_back() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("--seed 1");
    let beginner = app.expect_board("square-9x9");
    app.input("@40 click 1 @80 click 3");
    let windows = format!("search --onlyvisible --pid {}", app.process.0.id());
    let choose_expert = || {
        desktop.input("getactivewindow mousemove --window %1 430 24 click 1");
        until("the menu shows", || desktop.input(&windows).lines().count() > 1);
        desktop.input("sleep 0.3 mousemove_relative 0 114 sleep 0.2 click 1");
        until("the level is remembered", || desktop.setting("board") == "'square-30x16-99-random'");
    };
    choose_expert();
    app.keys("ctrl+z");
    app.cells = Some(beginner);
    app.expect(&[80], Flag);
    app.expect(&[40], Flat);
    until("the level is back", || desktop.setting("board") == "'square-9x9-10-random'");

    choose_expert();
    app.expect_board("square-30x16");
    app.quit();
    desktop.home.expect_history("category, outcome", &["square-9x9-10-random abandoned"]);
}

#[test]
fn the_custom_dialog_clamps_what_is_typed_and_remembers_it() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("");
    app.keys("ctrl+4");
    app.expect_focus("Custom Board");
    app.keys("4 Tab 3 Tab 9 9 Return");
    app.expect_board("square-4x3");
    until("the board is remembered", || desktop.setting("board") == "'square-4x3-11-random'");
    app.keys("ctrl+1");
    app.expect_board("square-9x9");
    app.keys("ctrl+4");
    app.expect_focus("Custom Board");
    app.keys("Return");
    app.expect_board("square-4x3");
    app.quit();
}

#[test]
fn zoom_is_remembered_and_a_pan_reveals_nothing() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("");
    let fitted = app.expect_board("square-9x9").pitch();
    app.keys("ctrl+minus");
    app.input("@40 keydown ctrl click 5 mousedown 1 @41 mouseup 1 keyup ctrl");
    until("the cells shrink twice", || app.expect_board("square-9x9").pitch() < fitted * 4 / 5);
    let zoomed = app.expect_board("square-9x9").pitch();
    app.quit();

    let mut app = desktop.launch("");
    assert_eq!(app.expect_board("square-9x9").pitch(), zoomed);
    app.keys("ctrl+0");
    until("the board fits again", || app.expect_board("square-9x9").pitch() == fitted);
    app.quit();
}

#[test]
fn preferences_apply_at_once() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("");
    app.expect_board("square-9x9");
    app.keys("ctrl+comma");
    app.expect_focus("Preferences");
    app.keys("alt+q");
    until("the preference is stored", || desktop.setting("question-marks") == "true");
    app.keys("Escape");
    app.expect_focus("Flagstone");
    // With question marks it takes three clicks to get back to a covered cell.
    app.input("@0 click --repeat 4 3 @1 click --repeat 3 3 mousemove 0 0");
    app.expect(&[0], Flag);
    app.expect(&[1], Covered);
    app.quit();
}

#[test]
fn how_to_play_teaches_on_a_real_board_and_is_left_out_of_the_history() {
    let desktop = Desktop::new();
    let app = desktop.launch("");
    app.keys("F1");
    app.expect_focus("Learn");
    // The cursor begins on the marked cell. Three to the left and one up is a mine.
    app.keys("space Left Left Left Up space");
    until("the mine is hit", || desktop.screen().shows_blast());
    app.keys("Tab space");
    until("the lesson begins again", || !desktop.screen().shows_blast());
    app.keys("Escape");
    app.quit();
    assert!(desktop.home.json("stats --json").is_empty());
}

#[test]
fn the_keys_go_back_to_the_board_after_a_menu() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("");
    app.expect_board("square-9x9");
    app.input("key F10 sleep 0.5 key e sleep 0.5 key Escape");
    app.expect_board("square-9x9");
    app.keys("f Left");
    app.expect(&[40], Flag);
    app.quit();
}

#[test]
fn changed_keys_and_flag_mode_reach_the_board() {
    let desktop = Desktop::new();
    let mut write = desktop.command("dconf write /org/flagstone/Flagstone/keys");
    assert!(write.arg("{'left': 'h', 'hint': 't', 'flag': 'g'}").status().unwrap().success());
    let mut app = desktop.launch("--size 9x9 --mines 50 --seed 1");
    app.expect_board("square-9x9");
    app.keys("h h g h f Escape x");
    // The first click reveals even in flag mode.
    app.input("@80 click 1");
    app.expect(&[80], Flat);
    app.input("@0 click 1 mousemove 0 0");
    app.expect(&[0, 38], Flag);
    app.expect(&[37], Covered);
    let mines = desktop.home.mines();
    let safe = (1..37).find(|&cell| !mines.is_mine(cell)).unwrap();
    app.keys("x");
    app.input(&format!("@{safe} click 1 mousemove 0 0"));
    app.expect(&[safe], Flat);
    app.quit();
}

#[test]
fn a_game_with_sound_and_no_sound_server_says_nothing_of_it() {
    let mut desktop = Desktop::new();
    desktop
        .environment
        .extend([("G_DEBUG", "fatal-warnings".into()), ("PULSE_SERVER", "unix:none".into())]);
    let mut write = desktop.command("dconf write /org/flagstone/Flagstone/sound true");
    assert!(write.status().unwrap().success());
    let mut app = desktop.launch("--size 6x6 --mines 12");
    app.expect_board("square-6x6");
    app.input("@0 click 1");
    app.clear(&desktop.home.mines());
    desktop.home.expect_history("outcome", &["won"]);
    app.quit();
    assert_eq!(std::fs::read_to_string(desktop.home.path("warnings")).unwrap(), "");
}

#[test]
fn a_narrow_window_turns_expert_upright_and_its_dialogs_fit() {
    let desktop = Desktop::new();
    for (key, value) in [("window-width", 360), ("window-height", 800)] {
        let line = format!("dconf write /org/flagstone/Flagstone/{key} {value}");
        assert!(desktop.command(&line).status().unwrap().success());
    }
    let mut app = desktop.launch("--level expert");
    app.expect_board("square-16x30");
    let width = || desktop.geometry().unwrap()[2];
    let narrow = width();
    for (key, title) in
        [("F1", "Learn"), ("F6", "Scores"), ("ctrl+r", "Race"), ("ctrl+d", "Daily Challenge")]
    {
        app.keys(key);
        app.expect_focus(title);
        assert!(width() <= narrow, "{title} is {} px wide", width());
        app.keys("Escape");
        app.expect_focus("Flagstone");
    }
    app.input("@479 click 3 mousemove 0 0");
    app.expect(&[479], Flag);
    app.quit();
}
