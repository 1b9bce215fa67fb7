//! The game under Weston, which draws into the X server and takes its input from there.

use std::process::Stdio;

use crate::desktop::Desktop;
use crate::home::{Process, until};
use crate::screen::Seen::{Flag, Flat};

#[test]
fn a_window_left_maximised_starts_and_is_played_at_either_scale() {
    for scale in [1, 2] {
        let mut desktop = Desktop::new();
        // Weston keeps a pointer of its own where ours left its window, which must not be on a cell.
        desktop.input("mousemove 0 0");
        let weston = format!(
            "weston --backend=x11-backend.so --use-pixman --socket=screen --scale={scale} --width={} --height={}",
            1240 / scale,
            872 / scale
        );
        let _weston = Process(desktop.command(&weston).stderr(Stdio::null()).spawn().unwrap());
        until("Weston listens", || desktop.home.path("screen").exists());
        let stored =
            desktop.command("dconf write /org/flagstone/Flagstone/window-maximized true").status();
        assert!(stored.unwrap().success());
        desktop
            .environment
            .extend([("WAYLAND_DISPLAY", "screen".into()), ("GDK_BACKEND", "wayland".into())]);
        let mut app = desktop.spawn("--size 24x3 --mines 20");
        // Only a maximised window has room for cells this large.
        until("it is maximised", || app.expect_board("square-24x3").pitch() > 45);
        app.input("@0 click 1 mousemove 200 200");
        app.expect(&[0, 1], Flat);
        let mine = desktop.home.mines().mines().next().unwrap();
        app.input(&format!("@{mine} click 3"));
        app.expect(&[mine], Flag);
    }
}
