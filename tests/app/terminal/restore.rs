//! However the game ends or stops, the shell gets its terminal back and the game is kept.

use std::fs;
use std::path::Path;

use super::tmux::Tmux;
use crate::home::{Home, until};

fn begin(tmux: &Tmux) {
    tmux.play("--level expert --seed 1");
    tmux.keys("Space Home PPage f");
    tmux.expect("Mines 98");
}

fn expect_resumed(tmux: &Tmux) {
    tmux.expect("Paused");
    tmux.expect_count('■', 0);
    tmux.keys("p");
    tmux.expect("F ■");
    tmux.expect("Moves 2");
}

#[test]
fn every_way_out_restores_the_terminal_and_saves_the_game() {
    for (way, status) in [("q", 0), ("C-c", 0), ("TERM", 143), ("HUP", 129), ("INT", 130)] {
        let home = Home::new();
        let tmux = Tmux::new(&home);
        begin(&tmux);
        if status == 0 {
            tmux.keys(way);
        } else {
            tmux.signal(way);
        }
        tmux.expect_status(status);
        tmux.expect_restored();
        tmux.play("");
        expect_resumed(&tmux);
    }
}

#[test]
fn a_suspended_game_gives_the_shell_back_and_returns_paused() {
    let home = Home::new();
    let tmux = Tmux::new(&home);
    begin(&tmux);
    for by_key in [true, false] {
        if by_key {
            tmux.keys("C-z");
        } else {
            tmux.signal("TSTP");
        }
        tmux.expect_stopped();
        tmux.expect_restored();
        tmux.type_line(&format!("echo {by_key} $((6 * 7))"));
        tmux.expect(&format!("{by_key} 42"));
        tmux.type_line("fg");
        expect_resumed(&tmux);
    }
}

#[test]
fn a_dropped_connection_ends_the_process_and_keeps_the_game() {
    let home = Home::new();
    begin(&Tmux::new(&home));
    let process = Path::new("/proc").join(fs::read_to_string(home.path("pid")).unwrap().trim());
    until("the game's end", || fs::read_link(process.join("exe")).is_err());
    let tmux = Tmux::new(&home);
    tmux.play("");
    expect_resumed(&tmux);
}
