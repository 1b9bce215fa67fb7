//! The difficulty menu in the header bar.

use std::thread;
use std::time::Duration;

use crate::accessibility::Widgets;
use crate::desktop::{App, Desktop};
use crate::home::until;
use crate::screen::Seen::{Flag, Flat};
use crate::screen_reader::ScreenReader;

/// GTK shows a tooltip once the pointer has rested for half of this.
const TOOLTIP_WAIT: Duration = Duration::from_secs(1);

/// Clicks the menu's button, and waits for its rows.
#[track_caller]
pub fn open(widgets: &Widgets, app: &App) {
    widgets.click(app, "Difficulty");
    widgets.expect(app, "Beginner. ");
}

#[track_caller]
fn expect_closed(app: &App) {
    until("the menu closes", || app.windows().len() == 1);
}

#[track_caller]
fn expect_choice(desktop: &Desktop, setup: &str) {
    desktop.expect_setting("board", &format!("'{setup}'"));
}

#[test]
fn arrows_walk_through_the_menu_and_leave_the_game_alone() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::new(&mut desktop);
    let mut app = desktop.launch("--no-guess --seed 1");
    app.expect_board("square-9x9");
    app.input("@40 click 1 @80 click 3");
    app.expect(&[80], Flag);
    open(&reader.widgets, &app);
    reader.hear("Beginner. ");
    reader.walk_to(&app, "Down", "More Rules");
    assert!(!reader.widgets.has("Forgiving"));
    app.keys("space");
    reader.hear("Forgiving. ");
    reader.walk_to(&app, "Down", "Strict");
    reader.walk_to(&app, "Up", "Beginner");
    app.keys("Left Right Escape");
    app.input("@away");
    expect_closed(&app);
    app.expect(&[80], Flag);

    open(&reader.widgets, &app);
    reader.hear("Beginner. ");
    reader.walk_to(&app, "Down", "Expert");
    app.keys("Return");
    expect_choice(&desktop, "square-30x16-99-no-guess");
}

#[test]
fn no_guessing_keeps_the_menu_open_on_its_difficulties() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::new(&mut desktop);
    let app = desktop.launch("");
    open(&reader.widgets, &app);
    reader.widgets.click(&app, "No Guessing. ");
    expect_choice(&desktop, "square-9x9-10-no-guess");
    reader.widgets.expect(&app, "Easy. ");
    reader.walk_to(&app, "Tab", "Easy");
    app.keys("space");
    expect_choice(&desktop, "square-9x9-10-no-guess-easy");
    expect_closed(&app);
}

#[test]
fn the_first_click_after_a_choice_reaches_the_board() {
    let mut desktop = Desktop::new();
    let widgets = Widgets::new(&mut desktop);
    let mut app = desktop.launch("--level expert");
    let cells = app.expect_board("square-30x16");
    // The cell under the pointer is lighter, and so looks flat too.
    let is_begun = || {
        let screen = desktop.screen();
        (0..480).filter(|&cell| screen.cell(&cells, cell) == Flat).count() > 1
    };
    // Whether GTK loses a click depends on the frames around it, so it is tried a few times.
    for _ in 0..3 {
        open(&widgets, &app);
        // This time is under test: the pointer rests on the button while the menu is read, and a
        // tooltip that came up meanwhile would cost a click.
        thread::sleep(TOOLTIP_WAIT);
        widgets.click(&app, "Expert. ");
        expect_closed(&app);
        until("a new board", || !is_begun());
        // The pointer stays where it is, which is now over the board. Any sooner, this would be the
        // second half of a double click.
        app.input("sleep 0.45 click 1");
        until("the click opens cells", is_begun);
    }
    app.quit();
}

#[test]
fn the_luck_rule_from_before_evil_is_kept_over_a_restart() {
    let desktop = Desktop::new();
    let app = desktop.launch("");
    for (action, board) in [
        ("luck forgiving", "square-9x9-10-forgiving"),
        ("logic hard", "square-9x9-10-no-guess-hard"),
        ("level evil", "square-30x20-130-no-guess-evil"),
    ] {
        desktop.activate(action);
        expect_choice(&desktop, board);
    }
    app.quit();

    let app = desktop.launch("");
    app.keys("F2 ctrl+3");
    expect_choice(&desktop, "square-30x16-99-no-guess-hard");
    app.quit();
}
