//! Real button events reach the rules whole and in order.

use std::fs;

use crate::desktop::Desktop;
use crate::home::until;
use crate::screen::Seen::{Covered, Exploded, Flag, Flat};

/// On the board of seed 1, once it is opened at cell 40, this cell shows a 1.
const NUMBER: usize = 37;
/// This is the mine beside [`NUMBER`].
const MINE: usize = 28;
/// A chord on [`NUMBER`] opens these.
const CHORDED: &[usize] = &[27, 36, 45];

#[test]
fn every_way_to_chord_works_in_the_window() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("--seed 1");
    app.expect_board("square-9x9");
    for chord in [
        "mouseup 3 mousedown 1 mousedown 3 mouseup 1 mouseup 3",
        "mouseup 3 mousedown 3 mousedown 1 mouseup 3 mouseup 1",
        "mousedown 1 mouseup 1 mouseup 3",
        "mouseup 3 click 2",
        "mouseup 3 keydown shift click 1 keyup shift",
        "mouseup 3 click 1",
    ] {
        app.input(&format!("@40 click 1 @{MINE} mousedown 3"));
        app.expect(&[MINE], Flag);
        app.expect(CHORDED, Covered);
        app.input(&format!("@{NUMBER} {chord} @away"));
        app.expect(CHORDED, Flat);
        app.keys("F3");
        app.expect(CHORDED, Covered);
    }
    app.quit();
    desktop.home.expect_history("outcome, practice", &["abandoned 1"; 6]);
}

#[test]
fn a_press_follows_the_pointer_and_a_release_outside_cancels() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("--seed 1");
    app.expect_board("square-9x9");
    app.input("@0 mousedown 1");
    app.expect(&[0], Flat);
    app.input("@8");
    app.expect(&[8], Flat);
    app.expect(&[0], Covered);
    app.input("mousedown 3");
    app.expect(&[7, 8, 16, 17], Flat);
    app.input("mouseup 3 mouseup 1 mousedown 1 @away mouseup 1");
    // A fast triple click flags, clears and flags again.
    app.input("@80 click --repeat 3 3 @away");
    app.expect(&[80], Flag);
    app.expect(&(0..80).collect::<Vec<_>>(), Covered);
    app.quit();
}

#[test]
fn after_a_drag_off_the_board_the_next_click_lands_where_the_pointer_is() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("--seed 1");
    app.expect_board("square-9x9");
    let window = desktop.geometry().unwrap();
    let home_button = format!("mousemove {} {}", window.x + 28, window.y + 28);
    app.input("@0 mousedown 1");
    app.expect(&[0], Flat);
    app.input(&format!("@away {home_button} mouseup 1 click 1"));
    app.expect_focus("Home");
    app.keys("Escape");
    app.expect(&(0..81).collect::<Vec<_>>(), Covered);
    app.quit();
}

#[test]
fn a_board_behind_a_dialog_takes_no_click() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("--seed 1");
    app.expect_board("square-9x9");
    app.input("@0 key ctrl+comma");
    app.expect_focus("Preferences");
    app.input("getactivewindow windowmove --sync 2000 2000 click 1 @8 click 1 @away");
    app.expect_focus("Preferences");
    app.keys("Escape");
    app.expect_focus("Flagstone");
    app.input("@80 click 3 @away");
    app.expect(&[80], Flag);
    app.expect(&(0..80).collect::<Vec<_>>(), Covered);
    app.quit();
}

#[test]
fn a_key_right_after_a_click_acts_on_the_game_as_it_then_is() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("--seed 1");
    app.expect_board("square-9x9");
    // A stopped program finds the click and the key waiting together.
    app.input("@40");
    app.process.signal("STOP");
    app.input("click 1");
    app.keys("F3");
    app.process.signal("CONT");
    app.input(&format!("@{MINE} click 3 @away"));
    app.expect(&[MINE], Flag);
    app.expect(&[40], Covered);
    app.quit();
}

#[test]
fn a_double_click_on_resume_opens_no_cell() {
    let desktop = Desktop::new();
    // However slow the test is, its two clicks make a double click.
    fs::create_dir_all(desktop.home.path(".config/gtk-4.0")).unwrap();
    desktop.home.write(".config/gtk-4.0/settings.ini", "[Settings]\ngtk-double-click-time=60000\n");
    let mut app = desktop.launch("--size 20x20 --mines 150 --seed 1");
    let cells = app.expect_board("square-20x20");
    let under_resume = 230;
    app.input("@0 click 1 @away");
    app.expect(&[0], Flat);
    app.keys("p");
    until("the button over the paused board", || {
        let screen = desktop.screen();
        screen.is_veiled(&cells, 0) && !screen.is_veiled(&cells, under_resume)
    });
    app.input(&format!("@{under_resume} click 1"));
    // The button goes a frame after the veil. Only its own cell is lit by the pointer.
    app.expect(&[399, under_resume - 1], Covered);
    app.input("click 1 @399 click 3 @away");
    app.expect(&[399], Flag);
    app.expect(&[under_resume], Covered);
    app.input(&format!("@{under_resume} click 3 @away"));
    app.expect(&[under_resume], Flag);
    app.quit();
}

#[test]
fn a_menu_that_opens_during_a_press_cancels_it_with_no_warning() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("--seed 1");
    app.expect_board("square-9x9");
    app.input("@72 mousedown 1");
    app.expect(&[72], Flat);
    app.keys("F10");
    until("the menu", || app.windows().len() == 2);
    app.input("mouseup 1 key Escape @away");
    app.expect(&[72], Covered);
    app.quit();
}

#[test]
fn a_mine_ends_the_game_and_the_board_takes_no_more() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("--seed 1");
    app.expect_board("square-9x9");
    let safe = CHORDED[0];
    app.input(&format!("@40 click 1 @{MINE} click 1 @{safe} click 3 click 1 @away"));
    desktop.home.expect_history("outcome", &["lost"]);
    app.expect(&[MINE], Exploded);
    // The loss's proof dims the board until its mines are shown.
    app.keys("a");
    app.expect(CHORDED, Covered);
    app.quit();
    assert!(desktop.home.saves().is_empty());
}
