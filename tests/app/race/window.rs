//! Races in real windows, from the dialog to the history.

use flagstone_engine::rules::Board;
use flagstone_race::protocol::Status;
use flagstone_race::{Address, Invitation, Name, RaceClient, RoomCode};

use super::{Racer, namespace, safe_cells, seeded};
use crate::desktop::{App, Desktop};
use crate::home::{eventually, until};

const BOARD: &str = "--size 6x6 --mines 7";

/// Presses keys in the race dialog.
fn choose(app: &App, keys: &str) {
    app.keys("ctrl+r");
    app.expect_focus("Race");
    app.keys(keys);
}

/// Goes over the board by keyboard, until that has won. Keys before the start do nothing.
fn clear(desktop: &Desktop, app: &App, layout: &Board, races: usize) {
    let (width, mut at) = (layout.grid().width(), 0);
    let mut keys = "Left Up ".repeat(width + 1);
    for cell in safe_cells(layout) {
        keys += &"Down ".repeat(cell / width - at / width);
        let (from, to) = (at % width, cell % width);
        keys += &(if to > from { "Right " } else { "Left " }).repeat(from.abs_diff(to));
        (keys, at) = (keys + "space ", cell);
    }
    app.expect_focus("Flagstone");
    until("the board is cleared", || {
        app.keys(&keys);
        desktop.home.json("stats --json").iter().filter(|game| game["won"] == true).count() >= races
    });
}

#[test]
#[ignore = "needs a network namespace"]
fn in_a_namespace_two_windows_find_each_other_race_and_have_a_rematch() {
    if !namespace::enter() {
        return;
    }
    let desktops = [Desktop::new(), Desktop::new()];
    let [host, guest] = desktops.each_ref().map(|desktop| desktop.launch(BOARD));
    choose(&host, "alt+h");
    host.expect_focus("Lobby");
    host.keys("ctrl+c");
    let invitation = eventually("an invitation", || {
        let copied = desktops[0].command("xclip -o -selection clipboard").output().unwrap();
        Some(String::from_utf8(copied.stdout).unwrap()).filter(|text| !text.is_empty())
    });
    let told: Vec<&str> = invitation.lines().map(|line| line.split_once(": ").unwrap().1).collect();

    // No address is typed: the room is found, and chosen since it is the only one.
    choose(&guest, "alt+j");
    guest.expect_focus("Join");
    desktops[1].input(&format!("type {}", told[0].to_lowercase()));
    until("the guest is in", || {
        guest.keys("alt+j");
        desktops[1].input("getactivewindow getwindowname") == "Lobby"
    });
    // Tests may peek at the mines, as any client can.
    let (address, code) = (Address::parse(told[1]).unwrap(), RoomCode::parse(told[0]).unwrap());
    let spy = RaceClient::join(Invitation::new(vec![address], code, Name::new("Spy"))).unwrap();
    until("the spy is in", || spy.view().room.is_some());
    host.keys("Return");

    let mut last = None;
    for races in 1..=2 {
        let heat = eventually(&format!("start {races}"), || {
            spy.view().heat.filter(|heat| Some(heat.id) != last)
        });
        let layout = heat.course.opened().record().board.clone().unwrap();
        last = Some(heat.id);
        spy.give_up(heat.id);
        clear(&desktops[1], &guest, &layout, races);
        clear(&desktops[0], &host, &layout, races);
        until("both finishes, the guest's first", || {
            let room = spy.view().room.unwrap();
            let order = room.ranking().into_iter().map(|(_, it)| (it.id, it.standing.status));
            order.take(2).eq([(1, Status::Finished), (0, Status::Finished)])
        });
        if races == 1 {
            spy.set_ready(true);
            desktops.iter().for_each(|desktop| desktop.activate("race-step"));
        }
    }
    desktops[0].home.expect_history("origin, outcome, ranked", &["race won 0"; 2]);
    host.quit();
    guest.quit();
}

#[test]
#[ignore = "needs a network namespace"]
fn in_a_namespace_a_window_joins_a_terminal_by_its_address_after_a_wrong_code() {
    if !namespace::enter() {
        return;
    }
    let board = format!("{BOARD} --seed 2");
    let ((mut host, address), layout) = (Racer::host(&board), seeded(&board));
    let desktop = Desktop::new();
    let app = desktop.launch("--level expert");
    // With no room in the list, Enter asks for an address.
    choose(&app, "alt+j");
    app.expect_focus("Join");
    app.keys("n o Return");
    desktop.input(&format!("type {address}"));
    app.keys("Return");
    until("the race starts", || {
        if desktop.input("getactivewindow getwindowname") == "Join" {
            app.keys("alt+c ctrl+a k q 7 x Return");
        }
        host.log().contains("3…")
    });
    host.expect("Go!");
    // Nothing takes a player out of a race by a slip, and nothing helps.
    app.keys("F2 p h ctrl+1");
    app.expect_focus("Flagstone");
    desktop.activate("leave");
    until("the question shows", || desktop.input("getactivewindow getwindowname") != "Flagstone");
    app.keys("Escape");
    clear(&desktop, &app, &layout, 1);
    host.clear(&layout);
    let results = host.results();
    assert!(results[0].starts_with("1. ") && results[1].starts_with("2. Ann"), "{results:?}");
    desktop.home.expect_history("category, origin, outcome", &["square-6x6-7-no-guess race won"]);
    app.keys("ctrl+r");
    app.expect_focus("Results");
    app.keys("Escape");
    app.quit();
}

#[test]
fn a_best_time_is_raced_on_its_own_board() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("--size 6x6 --mines 12");
    app.expect_board("square-6x6");
    app.input("@14 click 1");
    let layout = desktop.home.mines();
    app.clear(&layout);
    desktop.home.expect_history("origin, ranked", &["fresh 1"]);
    choose(&app, "alt+b");
    until("the dialog gives way", || {
        app.keys("alt+b alt+s");
        desktop.input("getactivewindow getwindowname") == "Flagstone"
    });
    clear(&desktop, &app, &layout, 2);
    desktop.home.expect_history("origin, ranked", &["fresh 1", "race 0"]);
    app.quit();
}

#[test]
fn a_game_in_progress_outlasts_a_race_against_the_computer() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("--size 6x6 --mines 10");
    app.expect_board("square-6x6");
    app.input("@14 click 1");
    let layout = desktop.home.mines();
    choose(&app, "alt+s");
    app.expect_focus("Flagstone");
    desktop.activate("leave");
    app.keys("p");
    app.clear(&layout);
    until("the first game is won", || desktop.home.json("scores --json").len() == 1);
    app.quit();
}

#[test]
fn a_race_against_the_network_allows_no_help() {
    let desktop = Desktop::new();
    let app = desktop.launch(BOARD);
    let help = ["hint", "probabilities", "beliefs", "watch", "watch-neural", "watch-basic"];
    assert_eq!(help.map(|action| desktop.is_enabled(action)), [true; 6]);
    choose(&app, "alt+n alt+s");
    app.expect_focus("Flagstone");
    until("the race begins", || !desktop.is_enabled("hint"));
    assert_eq!(help.map(|action| desktop.is_enabled(action)), [false; 6]);
    desktop.activate("leave");
    until("help is back", || help.iter().all(|action| desktop.is_enabled(action)));
    app.quit();
}

#[test]
fn a_file_ends_a_race_only_if_the_player_agrees() {
    let mut desktop = Desktop::new();
    let board = desktop.home.path("board.txt");
    std::fs::write(&board, "*...\n....\n").unwrap();
    crate::portal::serve(&mut desktop, Some(board));
    let mut app = desktop.launch(BOARD);
    choose(&app, "alt+s");
    until("the race begins", || !desktop.is_enabled("hint"));
    app.expect_focus("Flagstone");
    let main = desktop.input("getactivewindow");
    for answer in ["Escape", "alt+l"] {
        assert!(!desktop.is_enabled("hint"));
        app.keys("ctrl+o");
        // The race's own start closes any dialog.
        until("the question is answered", || {
            let asks = ![&*main, ""].contains(&&*desktop.input("getactivewindow"));
            app.input(&format!("sleep 0.3 key {}", if asks { answer } else { "ctrl+o" }));
            asks
        });
        app.expect_focus("Flagstone");
    }
    app.expect_board("square-4x2");
}
