//! Races in real windows, from their page to the history.

use flagstone_engine::rules::Board;
use flagstone_race::protocol::Status;
use flagstone_race::{Address, Invitation, Name, RaceClient, RoomCode};

use super::{Racer, namespace, seeded};
use crate::accessibility::Widgets;
use crate::desktop::{App, Desktop};
use crate::home::{eventually, safe_cells, until};
use crate::portal;
use crate::screen_reader::ScreenReader;

const BOARD: &str = "--size 6x6 --mines 7";

/// Presses keys on the race page.
fn choose(app: &App, keys: &str) {
    app.keys("ctrl+r");
    app.expect_focus("Race");
    app.keys(keys);
}

/// The keys that reveal every safe cell, wherever the cursor is.
fn winning_keys(board: &Board) -> String {
    let width = board.grid().width();
    let mut keys = "Left Up ".repeat(width + 1);
    let mut cursor = 0;
    for cell in safe_cells(board) {
        keys += &"Down ".repeat(cell / width - cursor / width);
        let from = cursor % width;
        let to = cell % width;
        let arrow = if to > from { "Right " } else { "Left " };
        keys += &arrow.repeat(from.abs_diff(to));
        keys += "space ";
        cursor = cell;
    }
    keys
}

/// Goes over the board by keyboard until the history has so many wins. Keys do nothing before a
/// race's start.
fn clear(desktop: &Desktop, app: &App, board: &Board, wins: usize) {
    let keys = winning_keys(board);
    app.expect_focus("Flagstone");
    until("the board is cleared", || {
        app.keys(&keys);
        desktop.home.json("stats --json").iter().filter(|game| game["won"] == true).count() >= wins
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
    let invitation = desktops[0].expect_clipboard(": ");
    let mut values = invitation.lines().map(|line| line.split_once(": ").unwrap().1);
    let code = values.next().unwrap();
    let address = values.next().unwrap();

    // No address is typed: the room is found, and chosen since it is the only one.
    choose(&guest, "alt+j");
    guest.expect_focus("Join");
    desktops[1].input(&format!("type {}", code.to_lowercase()));
    until("the guest is in", || {
        guest.keys("alt+j");
        desktops[1].focused_title() == "Lobby"
    });
    // Tests may peek at the mines, as any client can.
    let address = Address::parse(address).unwrap();
    let code = RoomCode::parse(code).unwrap();
    let spy = RaceClient::join(Invitation::new(vec![address], code, Name::new("Spy"))).unwrap();
    until("the spy is in", || spy.view().room.is_some());
    host.keys("Return");

    let mut last = None;
    for races in 1..=2 {
        let heat = eventually(&format!("start {races}"), || {
            spy.view().heat.filter(|heat| Some(heat.id) != last)
        });
        let board = heat.course.opened().record().board.clone().unwrap();
        last = Some(heat.id);
        spy.give_up(heat.id);
        clear(&desktops[1], &guest, &board, races);
        clear(&desktops[0], &host, &board, races);
        until("both finishes, the guest's first", || {
            let room = spy.view().room.unwrap();
            let order =
                room.ranking().into_iter().map(|(_, racer)| (racer.id, racer.standing.status));
            order.take(2).eq([(1, Status::Finished), (0, Status::Finished)])
        });
        if races == 1 {
            spy.set_ready(true);
            for desktop in &desktops {
                desktop.activate("race-step");
            }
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
    let options = format!("{BOARD} --seed 2");
    let (mut host, address) = Racer::host(&options);
    let board = seeded(&options);
    let desktop = Desktop::new();
    let app = desktop.launch("--level expert");
    // With no room in the list, Enter asks for an address.
    choose(&app, "alt+j");
    app.expect_focus("Join");
    app.keys("n o Return");
    desktop.input(&format!("type {address}"));
    app.keys("Return");
    until("the race starts", || {
        if desktop.focused_title() == "Join" {
            app.keys("alt+c ctrl+a k q 7 x Return");
        }
        host.log().contains("3…")
    });
    host.expect("Go!");
    // Nothing takes a player out of a race by a slip, and nothing helps.
    app.keys("F2 p h ctrl+1");
    app.expect_focus("Flagstone");
    desktop.activate("leave");
    app.expect_question_over("Flagstone");
    app.keys("Escape");
    clear(&desktop, &app, &board, 1);
    host.clear(&board);
    let results = host.results();
    assert!(results[0].starts_with("1. ") && results[1].starts_with("2. Ann"), "{results:?}");
    desktop.home.expect_history("category, origin, outcome", &["square-6x6-7-no-guess race won"]);
    app.keys("ctrl+r");
    app.expect_focus("Results");
    app.keys("Escape");
    app.quit();
}

#[test]
fn the_page_starts_a_race_against_the_best_time() {
    let desktop = Desktop::new();
    let mut app = desktop.launch("--size 6x6 --mines 12");
    app.expect_board("square-6x6");
    app.input("@14 click 1");
    let board = desktop.home.mines();
    app.clear(&board);
    desktop.home.expect_history("origin, ranked", &["fresh 1"]);
    choose(&app, "alt+b");
    until("the page gives way", || {
        app.keys("alt+b alt+s");
        desktop.focused_title() == "Flagstone"
    });
    clear(&desktop, &app, &board, 2);
    desktop.home.expect_history("origin", &["fresh", "race"]);
    app.quit();
}

#[test]
fn the_hint_action_is_disabled_for_as_long_as_a_race_against_the_network_lasts() {
    let desktop = Desktop::new();
    let app = desktop.launch(BOARD);
    assert!(desktop.is_enabled("hint"));
    choose(&app, "alt+n alt+s");
    app.expect_focus("Flagstone");
    until("the race begins", || !desktop.is_enabled("hint"));
    desktop.activate("leave");
    until("help is back", || desktop.is_enabled("hint"));
    app.quit();
}

#[test]
fn a_file_ends_a_race_only_if_the_player_agrees() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::new(&mut desktop);
    desktop.home.write("board.txt", "*...\n....\n");
    let file = desktop.home.path("board.txt");
    portal::serve(&mut desktop, Some(file));
    let mut app = desktop.launch(BOARD);
    choose(&app, "alt+s");
    // The start of the countdown closes any dialog, so the question must come after it.
    reader.hear("The race starts in");
    app.expect_focus("Flagstone");
    for answer in ["Escape", "alt+l"] {
        assert!(!desktop.is_enabled("hint"));
        app.keys("ctrl+o");
        app.expect_question_over("Flagstone");
        app.keys(answer);
        app.expect_focus("Flagstone");
    }
    app.expect_board("square-4x2");
}

#[test]
#[ignore = "needs a network namespace"]
fn in_a_namespace_a_lobby_outlasts_other_pages_and_a_file_closes_it_only_if_the_host_agrees() {
    if !namespace::enter() {
        return;
    }
    let desktop = Desktop::new();
    desktop.home.write("board.txt", "*...\n....\n");
    let mut app = desktop.launch("");
    choose(&app, "alt+h");
    app.expect_focus("Lobby");
    app.keys("F6");
    app.expect_focus("Scores");
    app.keys("Escape");
    for answer in ["Escape", "alt+l"] {
        app.expect_focus("Lobby");
        desktop.hand_over(&["board.txt"]);
        app.expect_question_over("Lobby");
        app.keys(answer);
    }
    app.expect_focus("Flagstone");
    app.expect_board("square-4x2");
    app.quit();
}

#[test]
#[ignore = "needs a network namespace"]
fn in_a_namespace_a_page_that_is_sliding_away_leaves_the_title_to_the_board() {
    if !namespace::enter() {
        return;
    }
    let mut desktop = Desktop::new();
    let widgets = Widgets::new(&mut desktop);
    // The slide then takes half an hour.
    desktop.set_env("GTK_SLOWDOWN", "10000");
    let app = desktop.launch(BOARD);
    choose(&app, "Escape");
    app.expect_focus("Flagstone");
    app.keys("alt+j");
    widgets.expect(&app, "Room Code");
    assert_eq!(desktop.focused_title(), "Flagstone");
}
