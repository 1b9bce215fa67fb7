//! What a host refuses, and that the room goes on regardless.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpListener;
use std::thread;
use std::time::Duration;

use flagstone_engine::play::{Event, Input};
use flagstone_race::protocol::{Refusal, Standing, Status};
use flagstone_race::{Host, HostOptions, LinkError, LinkState, Name};
use serde_json::json;

use crate::support::{CODE, Raw, Scripted, Venue, course, join, mines, reveal, solution};

/// The host's verdict on moves and a claim that come some time after the start.
fn verdict(moves: &[Event], ms: u32, after: Duration) -> Standing {
    let venue = Venue::open(Some(2));
    let forger = venue.join("Forger");
    let race = forger.heat().id;
    thread::sleep(after);
    forger.play(race, moves);
    forger.finish(race, ms);
    venue.owner.sees("Forger", |player| player.standing.status.is_done()).standing
}

#[test]
fn a_finish_that_the_moves_do_not_show_is_rejected() {
    let good = solution(&course(), 100);
    let mine = Event(0, reveal(mines(&course().opened())[0]));
    let backwards: Vec<Event> = good.iter().rev().copied().collect();
    let forgeries = [
        (Vec::new(), 100),
        (good[..good.len() - 1].to_vec(), 100),
        (good.clone(), 99),
        // The freeze is skipped.
        ([&[mine], &good[..]].concat(), 100),
        ([&[Event(0, Input::Pause)], &good[..]].concat(), 100),
        ([&[Event(0, reveal(1 << 40))], &good[..]].concat(), 100),
        (backwards, 100),
    ];
    for (moves, ms) in forgeries {
        let standing = verdict(&moves, ms, Duration::ZERO);
        assert_eq!((standing.status, standing.finish), (Status::Rejected, None));
    }
    assert_eq!(verdict(&good, 100, Duration::ZERO).status, Status::Finished);
}

#[test]
fn a_time_far_behind_the_hosts_clock_gives_way_to_it() {
    let finish = verdict(&solution(&course(), 100), 100, Duration::from_secs(4)).finish.unwrap();
    assert!(finish.late && finish.ms >= 4000, "{finish:?}");
}

#[test]
fn each_bad_greeting_is_told_why() {
    let venue = Venue::open(None);
    let long = "x".repeat(5000);
    let greetings: [(&[u8], &str); 7] = [
        (b"GET / HTTP/1.1\r\n\r\n", "malformed"),
        (b"\xff\xfe\0\n", "malformed"),
        (b"{\"type\":\"ready\",\"ready\":true}\n", "malformed"),
        (b"{\"type\":\"hello\",\"version\":1,\"room\":7}\n", "malformed"),
        (b"{\"type\":\"hello\",\"version\":2}\n", "version"),
        (b"{\"type\":\"hello\",\"version\":1,\"room\":\"NO\",\"name\":\"\"}\r\n", "wrong-code"),
        (long.as_bytes(), "too-long"),
    ];
    for (greeting, reason) in greetings {
        let mut stranger = Raw::connect(venue.address);
        stranger.write(greeting);
        assert_eq!(stranger.up_to("bye"), [json!({"type": "bye", "reason": reason})]);
    }
    assert_eq!(venue.join("Guest").room(|_| true).players.len(), 2);
}

#[test]
fn a_player_who_babbles_is_cut_off_and_the_race_goes_on() {
    let venue = Venue::open(Some(4));
    let flood = "{\"type\":\"ping\"}\n".repeat(20_000);
    let faults =
        [("malformed", "[1,\n".to_owned()), ("too-long", " ".repeat(70_000)), ("flooding", flood)];
    let mut players: Vec<Raw> =
        faults.iter().map(|fault| Raw::enter(venue.address, fault.0)).collect();
    for (player, (reason, text)) in players.iter_mut().zip(faults) {
        player.expect("start");
        player.write(text.as_bytes());
        assert_eq!(player.expect("bye")["reason"], reason);
    }
    venue.owner.win();
    venue.owner.sees("Host", |host| host.standing.status == Status::Finished);
}

#[test]
fn guessing_codes_soon_shuts_out_even_the_right_one() {
    let venue = Venue::open(None);
    let answer = |code| join(venue.address, code, "Guest").view().link;
    let told = |reason| LinkState::Ended(LinkError::Told(reason));
    assert_eq!(answer("WRONG"), told(Refusal::WrongCode));
    assert!((0..8).any(|_| answer("WRONG") == told(Refusal::TooManyTries)));
    // A try is earned back every few seconds, perhaps just now.
    let is_shut_out = |code| answer(code) == told(Refusal::TooManyTries);
    assert!((0..3).any(|_| is_shut_out("WRONG") && is_shut_out(CODE)));
}

#[test]
fn a_crowd_of_silent_strangers_is_dropped_and_keeps_no_friend_out() {
    let venue = Venue::open(None);
    let mut crowd: Vec<Raw> = (0..100).map(|_| Raw::connect(venue.address)).collect();
    assert_eq!(venue.join("Friend").view().link, LinkState::Up);
    // The oldest made way without a word, and the newest runs out of time.
    assert_eq!(crowd[0].0.read(&mut [0]).unwrap(), 0);
    assert_eq!(crowd[99].expect("bye")["reason"], "silent");
}

#[test]
fn a_name_reaches_the_others_as_one_plain_line() {
    let venue = Venue::open(None);
    let _guest = Raw::enter(venue.address, "<b>\x1b]0;x\x07\nJo");
    venue.owner.sees("<b>]0;x Jo", |_| true);
}

#[test]
fn a_busy_port_a_closed_port_and_another_program_are_told_apart() {
    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = other.local_addr().unwrap();
    let hosting = HostOptions {
        bind: address.ip(),
        port: Some(address.port()),
        ..HostOptions::new(Name::new("Host"))
    };
    assert_eq!(Host::open(hosting, course().setup()).err().unwrap().kind(), ErrorKind::AddrInUse);

    let server = thread::spawn(move || other.accept().unwrap().0.write_all(b"220 hello\r\n"));
    assert_eq!(join(address, CODE, "Guest").view().link, LinkState::Ended(LinkError::NotARace));
    server.join().unwrap().unwrap();

    // The near end of a connection has a port that is the test's own, and takes no calls.
    let venue = Venue::open(None);
    let near = Raw::connect(venue.address);
    let closed = near.0.get_ref().local_addr().unwrap();
    assert_eq!(join(closed, CODE, "Guest").view().link, LinkState::Ended(LinkError::Refused));
}
