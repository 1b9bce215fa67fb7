//! The window's size, around cells of a fixed size.

use crate::desktop::Desktop;
use crate::home::until;

#[test]
fn the_window_grows_around_fixed_cells_but_not_for_a_zoom_or_past_the_screen() {
    let desktop = Desktop::new();
    desktop.set("cell-size", "32");
    let mut app = desktop.launch("");
    app.expect_board("square-9x9");
    app.keys("ctrl+3");
    assert_eq!(app.expect_board("square-30x16").pitch(), 32);
    let window = || desktop.geometry().unwrap();
    let snug = window();

    app.keys("ctrl+plus");
    desktop.expect_setting("cell-size", "37");
    assert_eq!((window().width, window().height), (snug.width, snug.height));

    desktop.set("cell-size", "34");
    until("larger cells show", || app.expect_board("square-30x16").pitch() == 34);
    let without_counters = window().width;
    app.keys("F9");
    until("there is room for the counters", || window().width > without_counters + 100);
    app.expect_board("square-30x16");

    desktop.set("cell-size", "100");
    until("the window is as wide as the screen", || window().width >= 1280);
    // The window's frame comes on top.
    assert!(window().width < 1300 && window().height < 900, "{:?}", window());
    app.quit();
}

#[test]
fn the_window_opens_large_enough_for_a_cube_of_fixed_cells() {
    let desktop = Desktop::new();
    desktop.set("cell-size", "28");
    let mut app = desktop.launch("--grid cube --level expert");
    assert_eq!(app.expect_board("cube-7x7x7").pitch(), 28);
    app.quit();
}
