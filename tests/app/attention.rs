//! The window beside other windows, on other workspaces, and under other keyboard layouts.

use crate::desktop::Desktop;
use crate::home::{eventually, until};
use crate::screen::Seen::{Covered, Flag};

fn pauses(desktop: &Desktop) -> usize {
    let saves = desktop.home.saves().into_iter().flat_map(std::fs::read_to_string);
    saves.map(|text| text.matches("\"pause\"").count()).sum()
}

#[test]
fn the_clock_stops_under_any_dialog_and_on_another_workspace() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("--seed 1");
    app.expect_board("square-9x9");
    app.input("@40 click 1");
    desktop.home.mines();
    for (count, (keys, title)) in
        (1..).zip([("ctrl+comma", "Preferences"), ("F6", "Scores"), ("shift+F6", "Scores")])
    {
        app.keys(keys);
        app.expect_focus(title);
        until(title, || pauses(&desktop) == count);
        app.keys("ctrl+w");
        app.expect_focus("Flagstone");
        app.keys("p");
    }
    desktop.input("sleep 0.2 set_desktop 1");
    until("a pause on another workspace", || pauses(&desktop) == 4);
}

#[test]
fn ctrl_q_quits_from_any_window() {
    let desktop = Desktop::new();
    for (keys, title) in [("shift+F6", "Scores"), ("F6", "Scores")] {
        let mut app = desktop.launch("");
        app.keys(keys);
        app.expect_focus(title);
        app.keys("ctrl+q");
        assert!(eventually("the game quits", || app.process.0.try_wait().unwrap()).success());
    }
}

#[test]
fn letter_keys_work_on_cyrillic_and_greek_layouts() {
    // The key codes of F, P and Q.
    for layout in ["ru", "gr", "us,ru"] {
        let desktop = Desktop::new();
        assert!(desktop.command(&format!("setxkbmap {layout}")).status().unwrap().success());
        let mut app = desktop.launch("--seed 1");
        app.expect_board("square-9x9");
        app.keys("space End Next 41 Left");
        app.expect(&[80], Flag);
        app.keys("33");
        desktop.home.expect_saved("pause");
        app.keys("ctrl+24");
        assert!(eventually("the game quits", || app.process.0.try_wait().unwrap()).success());
    }
}

#[test]
fn a_click_on_the_face_restarts_at_once_and_can_be_undone() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("--seed 1");
    app.expect_board("square-9x9");
    app.input("@40 click 1 @80 click 3 mousemove 0 0");
    app.expect(&[80], Flag);
    let width = desktop.geometry().unwrap()[2];
    desktop.input(&format!("getactivewindow mousemove --window %1 {} 72 click 1", width / 2));
    app.expect(&[40, 80], Covered);
    app.keys("ctrl+z");
    app.expect(&[80], Flag);
    app.quit();
    assert!(desktop.home.json("stats --json").is_empty());
}
