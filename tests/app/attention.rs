//! The window beside other windows, on other workspaces, and under other keyboard layouts.

pub mod logind;

use self::logind::{MANAGER, OWN_LOGIN};
use crate::accessibility::Widgets;
use crate::desktop::Desktop;
use crate::home::until;
use crate::screen::Seen::{Covered, Flag};
use crate::terminal::tmux::Tmux;

fn saved_events(desktop: &Desktop, name: &str) -> usize {
    desktop.home.saved_text().matches(&format!("\"{name}\"")).count()
}

fn pauses(desktop: &Desktop) -> usize {
    saved_events(desktop, "pause")
}

#[test]
fn the_clock_stops_under_any_dialog_and_on_another_workspace() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("--seed 1");
    app.expect_board("square-9x9");
    app.input("@40 click 1");
    desktop.home.mines();
    let dialogs = [("ctrl+comma", "Preferences"), ("F6", "Scores"), ("shift+F6", "Scores")];
    for (count, (keys, title)) in (1..).zip(dialogs) {
        app.keys(keys);
        app.expect_focus(title);
        until(title, || pauses(&desktop) == count);
        app.keys("Escape");
        app.expect_focus("Flagstone");
        app.keys("p");
        until("play goes on", || saved_events(&desktop, "resume") == count);
    }
    desktop.input("set_desktop 1");
    until("a pause on another workspace", || pauses(&desktop) == 4);
}

#[test]
fn a_locked_screen_and_a_suspend_pause_the_game_and_nothing_else_does() {
    const SLEEP: &str = "org.freedesktop.login1.Manager.PrepareForSleep";
    const LOCK: &str = "org.freedesktop.login1.Session.Lock";
    const CHANGED: &str = "org.freedesktop.DBus.Properties.PropertiesChanged";
    let changed = |value| format!("('org.freedesktop.login1.Session', {{{value}}}, @as [])");
    let mut desktop = Desktop::new();
    let system = desktop.system_bus();
    let session = desktop.session_bus();
    logind::serve(&system);
    let mut app = desktop.launch("--seed 1");
    app.expect_board("square-9x9");
    app.input("@40 click 1");
    desktop.home.mines();

    let signals = [
        (&system, MANAGER, SLEEP, "(true,)"),
        (&system, OWN_LOGIN, LOCK, "()"),
        (&system, OWN_LOGIN, CHANGED, &changed("'LockedHint': <true>")),
        (&system, OWN_LOGIN, CHANGED, &changed("'Active': <false>")),
        (&session, "/org/gnome/ScreenSaver", "org.gnome.ScreenSaver.ActiveChanged", "(true,)"),
        (&session, "/ScreenSaver", "org.freedesktop.ScreenSaver.ActiveChanged", "(true,)"),
    ];
    for (count, (bus, path, signal, arguments)) in (1..).zip(signals) {
        logind::emit(bus, path, signal, arguments);
        until(signal, || pauses(&desktop) == count);
        app.keys("p");
        until("play goes on", || saved_events(&desktop, "resume") == count);
    }

    // A paused game would refuse the flag that follows these.
    logind::emit(&system, MANAGER, SLEEP, "(false,)");
    logind::emit(&system, "/org/freedesktop/login1/session/_32", LOCK, "()");
    logind::emit(&system, OWN_LOGIN, CHANGED, &changed("'LockedHint': <false>"));
    logind::emit(&session, "/ScreenSaver", "org.freedesktop.ScreenSaver.ActiveChanged", "(false,)");
    logind::emit(&session, "/Torch", "org.example.Torch.ActiveChanged", "(true,)");
    app.input("@80 click 3");
    app.expect(&[80], Flag);
    assert_eq!(pauses(&desktop), signals.len());
}

#[test]
fn a_suspend_pauses_a_game_in_the_terminal_and_a_typed_line_resumes_it() {
    let mut desktop = Desktop::new();
    let system = desktop.system_bus();
    logind::serve(&system);
    let address = desktop.env("DBUS_SYSTEM_BUS_ADDRESS").unwrap();
    let tmux = Tmux::new(&desktop.home);
    tmux.start(&format!("DBUS_SYSTEM_BUS_ADDRESS='{address}'"), "--plain --seed 1");
    tmux.expect("Beginner");
    tmux.type_line("5 5");
    desktop.home.mines();
    logind::emit(&system, MANAGER, "org.freedesktop.login1.Manager.PrepareForSleep", "(true,)");
    until("a pause", || pauses(&desktop) == 1);
    tmux.type_line("f 9 9");
    desktop.home.expect_saved("\"flag\",80");
}

#[test]
fn ctrl_q_quits_from_any_window() {
    let desktop = Desktop::new();
    for (keys, title) in [("shift+F6", "Scores"), ("F6", "Scores")] {
        let mut app = desktop.launch("");
        app.keys(keys);
        app.expect_focus(title);
        app.keys("ctrl+q");
        assert!(app.process.expect_exit().success());
    }
}

#[test]
fn letter_keys_work_on_cyrillic_and_greek_layouts() {
    // The numbers 41, 33 and 24 are the key codes of F, P and Q.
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
        assert!(app.process.expect_exit().success());
    }
}

#[test]
fn a_click_on_the_face_restarts_at_once() {
    let mut desktop = Desktop::new();
    let widgets = Widgets::new(&mut desktop);
    let mut app = desktop.launch("--seed 1");
    app.expect_board("square-9x9");
    app.input("@40 click 1 @80 click 3 @away");
    app.expect(&[80], Flag);
    widgets.click(&app, "New Game");
    app.expect(&[40, 80], Covered);
    app.quit();
}
