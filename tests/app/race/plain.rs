//! `flagstone race` through pipes.

use flagstone_engine::play::{Device, Event, Input};
use flagstone_engine::rules::{Action, Board, Cell, Level, Luck, Setup, Shape};
use flagstone_race::{Course, Runner};

use super::{BOARD, Racer, seeded};
use crate::home::{safe_cells, until};

/// Waits until a racer has heard of all that a rival's moves on [`BOARD`] have solved.
#[track_caller]
fn expect_progress(racer: &mut Racer, board: &Board, rival: &str, moves: &[Cell]) {
    let setup = Setup::preset(Shape::Square, Level::Intermediate, Luck::NoGuess);
    let mut runner = Runner::new(Course::generate(setup, 5).unwrap().opened());
    for &cell in moves {
        runner.play(Event(0, Input::Act(Device::Keyboard, Action::Reveal, cell)));
    }
    let progress = format!("{rival} {}%", runner.standing(0).percent);
    until(&progress, || {
        // Everyone's progress is printed after a move, even one on an open cell.
        racer.reveal(board, [board.grid().centre()]);
        racer.log().contains(&progress)
    });
}

#[test]
fn sixteen_processes_race_and_print_the_same_results() {
    let (host, address) = Racer::host(&format!("{BOARD} --players 16"));
    let mut all: Vec<Racer> = (1..16).map(|n| Racer::join(&address, &format!("P{n}"))).collect();
    all.push(host);
    let board = seeded(BOARD);
    for racer in &mut all {
        racer.clear(&board);
    }
    let results = all[15].results();
    assert_eq!(results.len(), 16);
    assert!(results[0].starts_with("1. ") && results.iter().all(|line| line.contains("3BV/s")));
    for racer in &mut all[..15] {
        assert_eq!(racer.results(), results);
        racer.home.expect_history("origin, outcome, ranked", &["race won 0"]);
        assert!(racer.home.saves().is_empty());
    }
}

#[test]
fn lines_wait_out_a_freeze_and_the_end_of_the_input_gives_the_race_up() {
    let (mut host, address) = Racer::host(&format!("{BOARD} --players 3"));
    let mut careless = Racer::join(&address, "Bob");
    let mut idle = Racer::join(&address, "Cy");
    let board = seeded(BOARD);
    careless.reveal(&board, board.mines().take(1));
    careless.clear(&board);
    careless.expect("Mine! Frozen for 5 seconds");
    assert!(Racer::join(&address, "Di").failure().contains("The room is full."));
    host.clear(&board);
    let results = idle.results();
    assert_eq!(results[2], "- Cy Did not finish (0%)");
    let bob = results.iter().find(|line| line.contains("Bob")).unwrap();
    assert!(bob.contains("3BV/s"), "{bob}");
    idle.home.expect_history("origin, outcome", &["race abandoned"]);
}

#[test]
fn a_player_whose_host_is_killed_is_told_and_finishes_alone() {
    let (mut host, address) = Racer::host(BOARD);
    let mut guest = Racer::join(&address, "Bob");
    let board = seeded(BOARD);
    let early = &safe_cells(&board)[..50];
    host.reveal(&board, early.iter().copied());
    guest.expect("Go!");
    expect_progress(&mut guest, &board, "Ann", early);
    host.process.0.kill().unwrap();
    guest.expect("You can finish alone.");
    guest.clear(&board);
    let results = guest.results();
    assert!(
        results[0].starts_with("1. Bob") && results[1].contains("Ann Unfinished"),
        "{results:?}"
    );
    guest.home.expect_history("origin, outcome", &["race won"]);
}

#[test]
fn a_player_who_is_killed_joins_again_where_they_were() {
    let (mut host, address) = Racer::host(BOARD);
    let mut first = Racer::join(&address, "Bob");
    let board = seeded(BOARD);
    let cells = safe_cells(&board);
    let (early, late) = cells.split_at(cells.len() / 2);
    first.reveal(&board, early.iter().copied());
    first.say("hint");
    first.expect("there is no help in a race");
    expect_progress(&mut host, &board, "Bob", early);
    first.process.0.kill().unwrap();
    first.process.0.wait().unwrap();
    host.clear(&board);
    host.expect("Still racing: Bob");

    let mut second = Racer::join(&address, "Bob");
    second.reveal(&board, late.iter().copied());
    let results = second.results();
    assert!(results[1].starts_with("2. Bob"), "{results:?}");
}

#[test]
fn each_way_of_failing_has_its_own_message() {
    let (_host, address) = Racer::host("");
    let (_, port) = address.rsplit_once(':').unwrap();
    // The near end of a connection has a port on which nothing listens.
    let near = std::net::TcpStream::connect(&address).unwrap();
    let host = "host --bind 127.0.0.1 --port";
    for (arguments, message) in [
        (format!("join {address} --room NOPE"), "That room code is wrong."),
        (format!("join {} --room A", near.local_addr().unwrap()), "The connection was refused"),
        (format!("{host} {port}"), "is already in use."),
        (format!("{host} 0 --players 17"), "a race has 2 to 16 players"),
        (format!("{host} 0 --forgiving"), "cannot be forgiving"),
        (format!("{host} 0 --size 5x5 --mines 0"), "does not go on after its first click"),
    ] {
        let said = Racer::start(&arguments).failure();
        assert!(said.starts_with("flagstone: ") && said.contains(message), "{said}");
    }
}
