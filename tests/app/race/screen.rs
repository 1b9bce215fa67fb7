//! A race on the full screen, in tmux.

use super::{Racer, seeded};
use crate::home::{BINARY, Home, safe_cells};
use crate::terminal::tmux::{LEFT, Tmux};

#[test]
fn a_host_removes_a_player_starts_the_race_and_wins_it_by_mouse() {
    let home = Home::new();
    let options = "--size 6x6 --mines 7 --seed 2";
    let board = seeded(options);
    let tmux = Tmux::new(&home);
    tmux.type_line(&format!(
        "'{BINARY}' race host {options} --bind 127.0.0.1 --port 0 --room KQ7X --name Ann"
    ));
    tmux.expect("Room code: KQ7X");
    tmux.expect("Q Leave");
    let text = tmux.text();
    let address = text.split_once("Address: ").unwrap().1.split_whitespace().next().unwrap();

    let unwanted = Racer::join(address, "Eve");
    tmux.expect("Eve");
    tmux.keys("Down x");
    assert!(unwanted.failure().contains("The host has removed you"));
    let mut guest = Racer::join(address, "Bob");
    tmux.expect("Bob");
    tmux.keys("Enter");
    let cells = tmux.expect_count('■', 36);
    guest.expect("Go!");
    // The host's own opening comes a moment before or after the guest's.
    tmux.expect("Moves 1");
    tmux.expect("0%");
    for cell in safe_cells(&board) {
        tmux.click(LEFT, cells[cell]);
    }
    tmux.expect("You won in");
    tmux.expect("Still racing: Bob");
    guest.clear(&board);
    assert!(guest.results()[1].starts_with("2. Bob"));
    tmux.keys("q");
    tmux.expect("Results");
    tmux.expect_restored();
    home.expect_history("origin, outcome", &["race won"]);
}
