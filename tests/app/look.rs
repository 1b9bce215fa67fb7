//! The looks, the motion and the preferences that choose them.

use crate::accessibility::Widgets;
use crate::desktop::Desktop;
use crate::home::until;
use crate::screen::Seen::{Flag, Flat};
use crate::screen_reader::ScreenReader;

/// The colour of a lit segment of the classic displays.
const SEGMENT: u32 = 0xff2015;
/// The colour of a dimmed number.
const FINISHED: u32 = 0x968a72;
const BLACK: u32 = 0;

/// How many pixels of the focused window have a colour.
fn pixels(desktop: &Desktop, colour: u32) -> usize {
    desktop.geometry().map_or(0, |window| desktop.screen().count(&[colour], window))
}

#[test]
fn a_click_on_its_preview_brings_the_classic_look_and_the_strip_keeps_its_names() {
    let mut desktop = Desktop::new();
    let widgets = Widgets::new(&mut desktop);
    let app = desktop.launch("");
    assert_eq!(pixels(&desktop, SEGMENT), 0);
    app.keys("ctrl+comma");
    app.expect_focus("Preferences");
    widgets.click(&app, "Classic");
    desktop.expect_setting("board-style", "'classic'");
    app.keys("Escape");
    app.expect_focus("Flagstone");
    until("the displays", || pixels(&desktop, SEGMENT) > 100);
    for name in ["Mines Left", "Time", "Moves"] {
        widgets.expect(&app, name);
    }
    app.quit();
}

#[test]
fn the_counters_panel_leads_to_the_speed_play_switch() {
    let mut desktop = Desktop::new();
    let widgets = Widgets::new(&mut desktop);
    desktop.set("counters", "true");
    let app = desktop.launch("");
    widgets.click(&app, "Choose Counters");
    app.expect_focus("Preferences");
    app.keys("alt+p");
    desktop.expect_setting("counters", "false");
    app.keys("alt+p");
    desktop.expect_setting("speed-play", "true");
    desktop.expect_setting("counters", "true");
}

#[test]
fn a_number_is_dimmed_while_its_last_covered_neighbour_has_a_flag() {
    let desktop = Desktop::new();
    desktop.set("dim-finished", "true");
    desktop.home.write("board.txt", "..*..\n..*..");
    let mut app = desktop.launch("board.txt");
    app.expect_board("square-5x2");
    app.input("@0 click 1 @2 click 3 @away");
    app.expect(&[2], Flag);
    assert_eq!(pixels(&desktop, FINISHED), 0);
    app.input("@7 click 3 @away");
    until("dimmed numbers", || pixels(&desktop, FINISHED) > 100);
    app.input("@7 click 3 @away");
    until("plain numbers", || pixels(&desktop, FINISHED) == 0);
}

#[test]
fn motion_leaves_the_board_as_it_would_be_without() {
    let moving = Desktop::new();
    let still = Desktop::new();
    still.set("animations", "false");
    let mut rows = 0..0;
    let _apps = [&moving, &still].map(|desktop| {
        let mut app = desktop.launch("--level intermediate --seed 1");
        let cells = app.expect_board("square-16x16");
        rows = cells.top() - cells.pitch() / 2..cells.top() + 16 * cells.pitch();
        app.input("@136 click 1 @34 click 3 @away");
        app.expect(&[136], Flat);
        app.expect(&[34], Flag);
        app
    });
    until("the motion has ended", || {
        moving.screen().rows(rows.clone()) == still.screen().rows(rows.clone())
    });
}

#[test]
fn a_menu_has_no_black_frame_without_a_compositor() {
    let mut desktop = Desktop::new();
    let widgets = Widgets::new(&mut desktop);
    let app = desktop.launch("");
    app.keys("F10");
    widgets.expect_main_menu(&app);
    until("a menu with no frame", || pixels(&desktop, BLACK) < 100);
}

#[test]
fn tab_goes_round_both_pages_of_preferences() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::new(&mut desktop);
    let app = desktop.launch("");
    app.keys("ctrl+comma");
    app.expect_focus("Preferences");
    for name in ["Classic", "Dim Finished", "Minus Flags", "General"] {
        reader.walk_past(&app, "Tab", name);
    }
    reader.widgets.click(&app, "Speed");
    for name in ["Choose Counters", "Restart Key", "3BV Range", "Speed Play"] {
        reader.walk_past(&app, "Tab", name);
    }
}
