//! The pages of the one window, and the ways to them and back.

use crate::accessibility::Widgets;
use crate::desktop::Desktop;
use crate::home::until;
use crate::screen::Seen::{Covered, Flat};

const BOARD: &str = "*..*.\n.....\n.....\n";

#[test]
fn home_leads_to_every_page_in_the_one_window_and_each_way_back_returns() {
    let mut desktop = Desktop::new();
    let widgets = Widgets::new(&mut desktop);
    let app = desktop.launch("");
    let window = desktop.focused_window();
    widgets.click(&app, "Home");
    app.expect_focus("Home");
    for (title, way_back) in [
        ("The Path", "key Escape"),
        ("Daily", "key alt+Left"),
        ("Race", "key Escape"),
        ("Analysis Board", "key Escape"),
        ("Scores", "key alt+Left"),
    ] {
        let card = widgets.expect_with_role(&app, "button", title).centre();
        app.input(&format!("mousemove {} {} click 1", card.x, card.y));
        app.expect_focus(title);
        assert_eq!(desktop.focused_window(), window);
        app.input(way_back);
        app.expect_focus("Home");
    }
    widgets.click(&app, "Back");
    app.quit();
}

#[test]
fn the_game_waits_behind_a_page_and_takes_none_of_its_keys_and_continue_resumes_it() {
    let mut desktop = Desktop::new();
    let widgets = Widgets::new(&mut desktop);
    desktop.home.write("board.txt", BOARD);
    let mut app = desktop.launch("board.txt");
    app.expect_board("square-5x3");
    app.input("@12 click 1 @away key alt+Home");
    app.expect_focus("Home");
    widgets.expect(&app, "Paused at 0:0");
    app.keys("F2 F3 ctrl+3 p Return");
    app.expect_focus("Flagstone");
    app.expect(&[12], Flat);
    app.expect(&[0], Covered);
    app.input("@0 click 1");
    desktop.home.expect_history("outcome", &["lost"]);
}

#[test]
fn a_letter_with_a_command_and_a_paste_go_into_a_text_field() {
    let mut desktop = Desktop::new();
    let widgets = Widgets::new(&mut desktop);
    let app = desktop.launch("");
    app.keys("ctrl+r");
    app.expect_focus("Race");
    let field = widgets.expect_with_role(&app, "text box", "Your Name").centre();
    app.input(&format!("mousemove {} {} click 1", field.x, field.y));
    app.keys("ctrl+a h o p e s ctrl+a ctrl+c End ctrl+v");
    until("the name is pasted", || {
        app.keys("ctrl+a ctrl+c");
        desktop.clipboard() == "hopeshopes"
    });
    app.expect_focus("Race");
}

#[test]
fn a_file_that_is_opened_while_the_game_runs_shows_in_its_window() {
    let desktop = Desktop::new();
    desktop.home.write("a position ü.txt", "####\n112#\n001#\n");
    desktop.home.write("board.txt", BOARD);
    let mut app = desktop.launch("");
    let window = desktop.focused_window();
    desktop.hand_over(&["--from-desktop", "a position ü.txt"]);
    app.expect_focus("Analysis Board");
    desktop.hand_over(&["board.txt"]);
    app.expect_focus("Flagstone");
    app.expect_board("square-5x3");
    assert_eq!(desktop.focused_window(), window);
    app.quit();
}

#[test]
fn a_page_that_was_covered_or_left_works_when_it_comes_back() {
    let mut desktop = Desktop::new();
    let widgets = Widgets::new(&mut desktop);
    let app = desktop.launch("--size 6x2 --mines 4");
    for (away, title, back) in [("Escape", "Flagstone", "F8"), ("F6", "Scores", "Escape")] {
        app.keys("F8");
        app.expect_focus("Analysis Board");
        app.keys(away);
        app.expect_focus(title);
        app.keys(back);
        app.expect_focus("Analysis Board");
        widgets.click(&app, "3");
        app.keys("Home Page_Up space");
        until("a 3 is set", || {
            app.keys("ctrl+c");
            desktop.clipboard().contains('3')
        });
        widgets.click(&app, "Undo");
        until("the 3 is gone", || {
            app.keys("ctrl+c");
            !desktop.clipboard().contains('3')
        });
    }
}

#[test]
fn a_page_is_in_its_place_for_a_click_while_the_last_one_still_slides() {
    let mut desktop = Desktop::new();
    let widgets = Widgets::new(&mut desktop);
    // The slide then takes half an hour.
    desktop.set_env("GTK_SLOWDOWN", "10000");
    let app = desktop.launch("");
    app.keys("alt+Home");
    app.expect_focus("Home");
    widgets.click(&app, "Analysis Board");
    app.expect_focus("Analysis Board");
}
