//! Saving a replay in a chosen format, through the portal's file chooser.

use super::*;
use crate::accessibility::Widgets;
use crate::desktop::{App, Desktop};
use crate::portal;

/// Adds a win to the history, starts the game, and selects that win in the list.
fn select_a_win<'a>(desktop: &'a Desktop, widgets: &Widgets) -> App<'a> {
    play(&desktop.home, &[game(1, WIN, 1000)]);
    let app = desktop.launch("--size 6x1 --mines 2");
    app.keys("F6");
    app.expect_focus("Scores");
    widgets.expect(&app, "1. 3.0");
    app.keys("alt+g");
    widgets.click(&app, "Won in 3.0");
    app
}

fn save_the_win<'a>(desktop: &'a Desktop, widgets: &Widgets) -> App<'a> {
    let app = select_a_win(desktop, widgets);
    widgets.click(&app, "Save Replays");
    app
}

#[test]
fn the_chosen_format_gives_the_extension_unless_another_is_typed() {
    for (answer, written, format) in [
        ("best.flagstone", "best.evf", "evf"),
        ("best", "best.evf", "evf"),
        ("best.rawvf", "best.rawvf", "rawvf"),
    ] {
        let mut desktop = Desktop::new();
        let widgets = Widgets::new(&mut desktop);
        let answer = desktop.home.path(answer);
        portal::serve_with_filter(&mut desktop, Some(answer), ".evf");
        let app = save_the_win(&desktop, &widgets);
        widgets.expect(&app, &format!("Saved as {written}"));
        app.keys("Escape");
        app.quit();
        assert_eq!(desktop.home.json(&format!("inspect {written} --json"))[0]["format"], format);
        assert!(!desktop.home.path("best.flagstone").exists());
    }
}

#[test]
fn a_corrected_name_replaces_no_file_unasked() {
    let mut desktop = Desktop::new();
    let widgets = Widgets::new(&mut desktop);
    let taken = desktop.home.path("best.evf");
    fs::write(&taken, "old").unwrap();
    portal::serve_with_filter(&mut desktop, Some(taken.with_extension("flagstone")), ".evf");
    let app = save_the_win(&desktop, &widgets);
    app.expect_question_over("Scores");
    widgets.expect(&app, "Replace “best.evf”?");
    assert_eq!(fs::read(&taken).unwrap(), b"old");
    app.keys("alt+r");
    widgets.expect(&app, "Saved as best.evf");
    assert_eq!(desktop.home.json("inspect best.evf --json")[0]["won"], true);
}

#[test]
fn in_a_sandbox_only_the_file_that_the_portal_hands_over_is_written() {
    let mut desktop = Desktop::new();
    let widgets = Widgets::new(&mut desktop);
    // The test's home is its runtime folder too.
    let handed = desktop.home.path("doc/1/best.flagstone");
    fs::create_dir_all(handed.parent().unwrap()).unwrap();
    // Asked again with the name corrected, this player types the first one once more.
    portal::serve_with_filter(&mut desktop, Some(handed.clone()), ".evf");
    let app = save_the_win(&desktop, &widgets);
    widgets.expect(&app, "Saved as best.flagstone");
    assert!(handed.exists() && !handed.with_extension("evf").exists());
}

#[test]
fn several_games_are_saved_in_a_folder_and_replaced_only_when_the_player_agrees() {
    let mut desktop = Desktop::new();
    let widgets = Widgets::new(&mut desktop);
    let folder = desktop.home.path("out");
    fs::create_dir(&folder).unwrap();
    portal::serve(&mut desktop, Some(folder.clone()));
    play(&desktop.home, &[game(2, MISTAKE, 500)]);
    let app = select_a_win(&desktop, &widgets);
    app.keys("ctrl+a");
    widgets.expect(&app, "2 selected");
    widgets.click(&app, "Save Replays");
    widgets.expect(&app, "Saved 2 replays");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    widgets.click(&app, "Save Replays");
    app.expect_question_over("Scores");
    widgets.expect(&app, "Replace 2 Files?");
}
