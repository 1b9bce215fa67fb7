//! Hints, the computer player and a loss's proof in the real window.

use crate::desktop::Desktop;
use crate::home::{eventually, once_steady, until};
use crate::screen::Seen::{Covered, Exploded, Flat};

#[test]
fn keys_ask_for_a_hint_and_have_the_computer_finish_the_game() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("--size 7x7 --mines 12 --no-guess");
    app.expect_board("square-7x7");
    app.input("@0 click 1");
    app.expect(&[0, 1], Flat);
    app.keys("h h");
    desktop.home.expect_saved("\"assist\":\"hint\"");
    app.keys("F7");
    for _ in 0..3 {
        desktop.activate("watch-speed");
    }
    desktop.home.expect_history("outcome", &["won"]);
    app.quit();
}

#[test]
fn a_loss_draws_its_proof_and_shows_the_other_mines_only_when_asked() {
    let desktop = Desktop::new();
    desktop.home.write("board.txt", ".....*\n*.....\n.*..*.\n......\n......\n");
    let mut app = desktop.launch("board.txt");
    app.expect_board("square-6x5");
    app.input("@26 click 1 @13 click 1 @away");
    app.expect(&[13], Exploded);
    until("its reasons", || desktop.is_enabled("next-step"));
    assert!(!desktop.is_enabled("previous-step"));
    app.keys("a");
    app.expect(&[5, 6, 16], Flat);
    app.expect(&[0, 1], Covered);
    assert!(!desktop.screen().shows_proof());
    app.keys("e");
    until("its first step", || {
        desktop.screen().shows_proof() && desktop.is_enabled("previous-step")
    });
    app.keys("ctrl+z");
    app.expect(&[5, 6, 13, 16], Covered);
    app.quit();
}

#[test]
fn why_enlarges_small_cells_and_closing_it_puts_the_view_back() {
    let desktop = Desktop::new();
    desktop.set("cell-size", "20");
    desktop.set("animations", "false");
    let mut app = desktop.launch("--level expert --seed 1");
    let top = app.expect_board("square-30x16").top();
    app.input("@255 click 1 @away");
    app.expect(&[255], Flat);
    let board = || desktop.screen().rows(top..top + 16 * 20);
    until("the first move", || desktop.is_enabled("pause"));
    let before = eventually("a still board", || once_steady(|| Some(board())));

    app.keys("h h");
    until("the hint's answer", || desktop.is_enabled("next-step"));
    assert!(desktop.screen().proof_width() < 20);
    app.keys("e");
    until("the close-up", || desktop.screen().proof_width() > 24);
    assert_eq!(desktop.setting("cell-size"), "20");
    app.keys("Escape");
    until("the view as it was", || board() == before);
    app.quit();
}

/// GTK repaints only what it takes to have changed, and the current GTK can get that wrong for
/// text. Its `full-redraw` switch gives a picture to compare with.
#[test]
fn what_is_painted_piece_by_piece_is_what_a_full_repaint_shows() {
    let partial = Desktop::new();
    let mut full = Desktop::new();
    full.set_env("GSK_DEBUG", "full-redraw");
    let mut apps = [&partial, &full].map(|desktop| desktop.launch("--level intermediate --seed 1"));
    let mut top = 0;
    for app in &mut apps {
        top = app.expect_board("square-16x16").top();
    }
    // The clocks differ, so the comparison runs from the board to the window's foot.
    let shown =
        |desktop: &Desktop| desktop.screen().rows(top..desktop.geometry().unwrap().bottom());
    for input in ["@136 click 1 @0 click 3 @away", "key h", "key h", "key e"] {
        let before = shown(&full);
        for app in &apps {
            app.input(input);
        }
        until(input, || {
            let now = shown(&full);
            now != before && now == shown(&partial)
        });
    }
}
