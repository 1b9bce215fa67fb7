//! The difficulty menu in the header bar.

use crate::desktop::{App, Desktop};
use crate::ear::Ear;
use crate::home::until;
use crate::screen::Seen::{Flag, Flat};

/// How far below the menu's button some of its rows are, in pixels.
const EXPERT: usize = 114;
const NO_GUESSING: usize = 365;

fn is_open(desktop: &Desktop, app: &App) -> bool {
    desktop.input(&format!("search --onlyvisible --pid {}", app.process.0.id())).lines().count() > 1
}

fn open(desktop: &Desktop, app: &App) {
    desktop.input("getactivewindow mousemove --window %1 430 24 click 1");
    until("the menu shows", || is_open(desktop, app));
}

fn click_row(desktop: &Desktop, below: usize) {
    desktop.input(&format!("sleep 0.3 mousemove_relative 0 {below} sleep 0.2 click 1"));
}

#[track_caller]
fn expect_choice(desktop: &Desktop, board: &str) {
    until(board, || desktop.setting("board") == format!("'{board}'"));
}

#[test]
fn arrows_walk_through_the_menu_and_leave_the_game_alone() {
    let mut desktop = Desktop::new();
    let ear = Ear::new(&mut desktop);
    let mut app = desktop.launch("--no-guess --seed 1");
    app.expect_board("square-9x9");
    app.input("@40 click 1 @80 click 3");
    app.expect(&[80], Flag);
    open(&desktop, &app);
    ear.hear("Beginner. ");
    ear.walk_to(&app, "Down", "Strict");
    ear.walk_to(&app, "Up", "Beginner");
    app.keys("Left Right Escape");
    app.input("mousemove 0 0");
    until("the menu closes", || !is_open(&desktop, &app));
    app.expect(&[80], Flag);

    open(&desktop, &app);
    ear.hear("Beginner. ");
    ear.walk_to(&app, "Down", "Expert");
    app.keys("Return");
    expect_choice(&desktop, "square-30x16-99-no-guess");
}

#[test]
fn no_guessing_keeps_the_menu_open_on_its_difficulties() {
    let mut desktop = Desktop::new();
    let ear = Ear::new(&mut desktop);
    let app = desktop.launch("");
    open(&desktop, &app);
    click_row(&desktop, NO_GUESSING);
    expect_choice(&desktop, "square-9x9-10-no-guess");
    assert!(is_open(&desktop, &app));
    ear.walk_to(&app, "Tab", "Easy");
    app.keys("space");
    expect_choice(&desktop, "square-9x9-10-no-guess-easy");
    until("the menu closes", || !is_open(&desktop, &app));
}

#[test]
fn the_first_click_after_a_choice_reaches_the_board() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("--level expert");
    let cells = app.expect_board("square-30x16");
    // The cell under the pointer is lighter, and so looks flat too.
    let is_begun = || {
        let screen = desktop.screen();
        (0..480).filter(|&cell| screen.cell(&cells, cell) == Flat).count() > 1
    };
    // Whether a click was lost depended on the frames around it, so it is tried a few times.
    for _ in 0..3 {
        open(&desktop, &app);
        // The pointer rests on the button while the menu is read, long enough for a tooltip.
        desktop.input("sleep 1");
        click_row(&desktop, EXPERT);
        until("the menu closes", || !is_open(&desktop, &app));
        until("a new board", || !is_begun());
        // The pointer stays where it is, which is now over the board.
        app.input("sleep 0.5 click 1");
        until("the click opens cells", is_begun);
    }
    app.quit();
}

#[test]
fn the_luck_rule_from_before_evil_comes_back_even_after_a_restart() {
    let desktop = Desktop::new();
    let app = desktop.launch("");
    for (action, board) in [
        ("luck forgiving", "square-9x9-10-forgiving"),
        ("level evil", "square-30x20-130-no-guess-evil"),
        ("grid hex", "hex-9x9-12-forgiving"),
        ("grid square", "square-9x9-10-forgiving"),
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
