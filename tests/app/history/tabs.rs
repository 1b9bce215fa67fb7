//! What the tabs of the Scores page show: the list's order and filter, and the speed figures.

use super::*;
use crate::accessibility::Widgets;
use crate::desktop::{App, Desktop};
use crate::screen_reader::ScreenReader;

/// Opens the overview of two wins, of 1.5 s and then 3 s, and a loss after them.
fn open_overview<'a>(desktop: &'a Desktop, widgets: &Widgets) -> App<'a> {
    play(&desktop.home, &[game(1, WIN, 500), game(2, WIN, 1000), game(3, MISTAKE, 200)]);
    let app = desktop.launch("--size 6x1 --mines 2");
    app.keys("shift+F6");
    app.expect_focus("Scores");
    // The page is made again once the loss has been reviewed.
    widgets.expect(&app, "Mistakes: 1");
    widgets.expect(&app, "Best Time: 1.5");
    app
}

#[test]
fn the_list_sorts_by_its_titles_and_keeps_only_wins_when_asked() {
    let mut desktop = Desktop::new();
    let widgets = Widgets::new(&mut desktop);
    let app = open_overview(&desktop, &widgets);
    let is_above = |upper, lower| widgets.expect(&app, upper).y < widgets.expect(&app, lower).y;
    app.keys("alt+g");
    assert!(is_above("Lost after", "Won in 3.0") && is_above("Won in 3.0", "Won in 1.5"));
    assert!(!widgets.has("Sort by 3BV/s"));

    widgets.click(&app, "Sort by Time");
    until("the fastest is first", || is_above("Won in 1.5", "Won in 3.0"));
    assert!(is_above("Won in 3.0", "Lost after"));
    widgets.click(&app, "Sort by Time");
    until("the slowest is first", || is_above("Won in 3.0", "Won in 1.5"));

    widgets.click(&app, "Wins Only");
    widgets.expect(&app, "2 games");
    widgets.click(&app, "Wins Only");
    widgets.expect(&app, "3 games");

    desktop.set("speed-play", "true");
    widgets.expect(&app, "Sort by 3BV/s");
    app.keys("Escape");
    app.quit();
}

#[test]
fn the_grid_of_best_times_waits_behind_a_button_and_leads_to_replays_by_keyboard() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::new(&mut desktop);
    let widgets = &reader.widgets;
    let app = open_overview(&desktop, widgets);
    assert!(!widgets.has("Best Time for Each 3BV"));
    reader.walk_to(&app, "Tab", "Games: 3. Win Rate: 67%");
    app.keys("alt+r");
    widgets.expect(&app, "3BV 3 in 1.5");
    reader.walk_to(&app, "Tab", "3BV 3 in 1.5");
    app.keys("Return");
    app.expect_focus("Review");
    app.keys("Escape");
    app.expect_focus("Scores");
    app.keys("Escape");
    app.quit();
}

#[test]
fn a_new_score_at_the_foot_of_the_table_is_marked_and_in_view() {
    let mut desktop = Desktop::new();
    let widgets = Widgets::new(&mut desktop);
    let faster: Vec<String> = (1..=9)
        .map(|n| format!("('{}', uint32 {n}, int64 0, 'Ann', uint32 0)", GameId(n)))
        .collect();
    desktop.set("scores", &format!("{{'square-8x8-20-random': [{}]}}", faster.join(", ")));
    let mut app = desktop.launch("--size 8x8 --mines 20");
    app.expect_board("square-8x8");
    app.input("@0 click 1");
    app.clear(&desktop.home.mines());
    until("the win is in the table", || desktop.setting("scores").matches('(').count() == 10);
    app.input("getactivewindow windowsize 500 480");
    until("the window is short", || desktop.geometry().is_some_and(|window| window.height < 500));
    app.keys("F6");
    app.expect_focus("Scores");
    widgets.expect(&app, "Change Name");
    until("the tenth row is in view", || {
        let (row, window) = (widgets.expect(&app, "10. "), desktop.geometry().unwrap());
        row.y + row.height <= window.y + window.height
    });
    app.keys("Return");
    app.expect_focus("Review");
}

#[test]
fn the_key_for_another_tab_keeps_the_chosen_board() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::new(&mut desktop);
    play(&desktop.home, &[game(1, WIN, 500)]);
    let app = desktop.launch("--seed 1");
    reader.hear("This is practice");
    app.keys("F6");
    app.expect_focus("Scores");
    let menu = reader.widgets.expect_with_role(&app, "combo box", "Board").centre();
    app.input(&format!("mousemove {} {} click 1", menu.x, menu.y));
    until("the menu", || app.windows().len() == 2);
    app.keys("End Return");
    reader.widgets.expect(&app, "1. 1.5");
    app.keys("shift+F6");
    reader.widgets.expect(&app, "Best Time: 1.5");
}

#[test]
fn a_board_with_no_score_leads_to_the_boards_that_have_some() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::new(&mut desktop);
    play(&desktop.home, &[game(1, WIN, 500)]);
    let app = desktop.launch("--level expert --seed 1");
    reader.hear("This is practice");
    app.keys("F6");
    app.expect_focus("Scores");
    reader.widgets.expect(&app, "No High Scores on This Board");
    reader.walk_to(&app, "Tab", "See Your Other Scores");
    app.keys("Return");
    reader.widgets.expect(&app, "6×1, 2 mines: 1.5");
}
