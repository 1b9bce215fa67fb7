//! The game under Weston, which draws into the X server and takes its input from there.

use std::process::Stdio;

use crate::desktop::Desktop;
use crate::home::{Process, until};
use crate::screen::Seen::{Flag, Flat};

#[test]
fn a_window_left_maximised_starts_and_is_played_at_either_scale() {
    for scale in [1, 2] {
        let mut desktop = Desktop::new();
        // Weston's own pointer stays where ours left its window, which must not be on a cell.
        desktop.input("mousemove 0 0");
        let size = format!("--scale={scale} --width={} --height={}", 1240 / scale, 872 / scale);
        let weston = format!("weston --backend=x11-backend.so --use-pixman --socket=screen {size}");
        let _weston = Process(desktop.command(&weston).stderr(Stdio::null()).spawn().unwrap());
        until("Weston listens", || desktop.home.path("screen").exists());
        desktop.set("window-maximized", "true");
        desktop.set_env("WAYLAND_DISPLAY", "screen");
        desktop.set_env("GDK_BACKEND", "wayland");
        let mut app = desktop.spawn("--size 24x3 --mines 20");
        // Only a maximised window has room for cells this large.
        until("it is maximised", || app.expect_board("square-24x3").pitch() > 45);
        // The pointer rests on another cell, since it must stay in Weston's window.
        app.input("@0 click 1 @71");
        app.expect(&[0, 1], Flat);
        let mine = desktop.home.mines().mines().next().unwrap();
        app.input(&format!("@{mine} click 3"));
        app.expect(&[mine], Flag);
    }
}
