//! Races in a room: its lobby, what leaving costs, and what a session sends to the host.

use std::net::Ipv4Addr;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use flagstone::activity::race::{Race, RaceCommand};
use flagstone::present::activity::race::standing;
use flagstone::present::voice::Voice;
use flagstone::session::{Command, GameState, LeavingCost, clock};
use flagstone_engine::play::{Button, Event, Input, Options, Point};
use flagstone_engine::rules::{Action, State, Tile};
use flagstone_race::protocol::Status;
use flagstone_race::{Course, HostOptions, Invitation, Name};

use crate::player::{Player, at_home};
use crate::scripts::{history, summary};

fn course() -> Course {
    Course::generate("square-9x9-10-no-guess-easy".parse().unwrap(), 3).unwrap()
}

/// A room on this machine alone, whose races wait for the host to start them.
fn hosting() -> HostOptions {
    HostOptions {
        bind: Ipv4Addr::LOCALHOST.into(),
        port: Some(0),
        countdown: Duration::from_millis(50),
        ..HostOptions::new(Name::new("Ann"))
    }
}

/// Has a new player join the host's room.
fn join(home: &Path, host: &Player) -> Player {
    let room = Race::find(&host.session).unwrap().hosted().unwrap().invitation();
    let guest = Player::new(&home.join("guest"));
    let invitation = Invitation::new(room.addresses, room.code, Name::new("Bob"));
    guest.session.send(RaceCommand::Join(invitation).into());
    guest
}

/// A host and a guest whose race on [`course`] has begun.
fn race(home: &Path) -> (Player, Player) {
    let host = Player::new(&home.join("host"));
    let hosting = HostOptions { players: Some(2), ..hosting() };
    host.session.send(RaceCommand::Host(Box::new(hosting), Some(course())).into());
    let guest = join(home, &host);
    guest.run("go");
    (host, guest)
}

/// Clicks every number with both buttons in turn, so that all flags come from a number.
fn click_the_numbers(player: &Player) {
    let grid = player.session.game().setup().grid();
    for cell in 0..grid.cells() {
        if !matches!(player.session.game().position()[cell], Tile::Open(1..)) {
            continue;
        }
        let at = Point::within(grid, cell, 0.5, 0.5);
        for button in [Button::Right, Button::Left] {
            player.session.send(Command::Input(clock::now(), Input::Press(button, at)));
            player.session.send(Command::Input(clock::now(), Input::Release(button, at)));
        }
    }
}

#[test]
fn a_win_that_flags_from_numbers_stands_with_a_host_that_knows_no_such_preference() {
    let aids = [
        Options { flag_chord: true, ..Options::default() },
        Options { click_flags: true, ..Options::default() },
        Options { click_flags: true, question_marks: true, ..Options::default() },
    ];
    for options in aids {
        at_home(|home| {
            let (host, guest) = race(home);
            guest.session.send(Command::Options(options));
            for _ in 0..30 {
                click_the_numbers(&guest);
            }
            // Numbers cannot reach a cell that mines shut in.
            guest.run("win");
            assert_eq!(guest.session.game().state(), GameState::Won);
            assert!(guest.session.game().finished_record().unwrap().events.len() > 50);

            host.run("go");
            host.act(Action::Flag, 0);
            host.session.send(RaceCommand::GiveUp.into());
            host.until(|session| Race::find(session).unwrap().view().replays.contains_key(&1));
            let view = Race::find(&host.session).unwrap().view().clone();
            assert_eq!(view.room.unwrap().players[1].standing.status, Status::Finished);

            // Such a host ignores the fields, as the protocol tells it to.
            let mut moves = view.replays[&1].to_vec();
            for Event(_, input) in &mut moves {
                if let Input::Options(options) = input {
                    options.flag_chord = false;
                    options.click_flags = false;
                }
            }
            let replayed = course().round(&moves).unwrap();
            assert_eq!(replayed.state(), State::Won);
            assert_eq!(replayed.record().events[1..], moves, "a refused event rejects the player");
        });
    }
}

#[test]
fn nothing_but_leaving_ends_a_race_in_a_room() {
    at_home(|home| {
        let host = Player::new(&home.join("host"));
        host.session.send(RaceCommand::Host(Box::new(hosting()), None).into());
        let guest = join(home, &host);
        host.until(|session| Race::find(session).unwrap().next_action().is_some());
        host.session.send(RaceCommand::Proceed.into());
        guest.run("go file new expert daily undo");
        assert_eq!(guest.activity(), "Race");
        assert_eq!(guest.session.leaving_cost(), LeavingCost::OtherPlayers);
        guest.run("leave file");
        assert_eq!(summary(&guest), "Free Ready practice");
        assert_eq!(history(&guest), "race Abandoned");
    });
}

#[test]
fn a_lobby_leaves_the_game_playable_and_is_dropped_by_cancel_or_by_a_new_game() {
    for (command, expected) in
        [(RaceCommand::Cancel.into(), "Free Playing"), (Command::NewGame, "Free Ready shelved")]
    {
        at_home(|home| {
            let player = Player::new(home);
            let session = &player.session;
            player.run("logical open");
            player.send(RaceCommand::Host(Box::new(hosting()), Some(course())));
            let lobby = Rc::downgrade(&session.pending::<Race>().unwrap());
            player.until(|session| Race::find(session).unwrap().view().room.is_some());

            let mine = player.mines().mines().next().unwrap();
            player.act(Action::Flag, mine);
            assert_eq!(session.game().position()[mine], Tile::Flag);
            assert_eq!(summary(&player), "Free Playing");
            assert_eq!(session.leaving_cost(), LeavingCost::TheGame);
            assert!(lobby.upgrade().is_some());

            player.send(command);
            assert!(lobby.upgrade().is_none() && Race::find(session).is_none());
            assert_eq!(summary(&player), expected);
        });
    }
}

#[test]
fn a_host_who_has_finished_still_lets_down_those_who_race_on() {
    at_home(|home| {
        let (host, guest) = race(home);
        host.run("go win");
        assert_eq!(host.session.leaving_cost(), LeavingCost::OtherPlayers);
        guest.run("win");
        host.until(|session| Race::find(session).unwrap().is_decided());
        assert_eq!(host.session.leaving_cost(), LeavingCost::TheContest);
        assert_eq!(guest.session.leaving_cost(), LeavingCost::TheContest);
    });
}

#[test]
fn whoever_stops_is_listed_last_and_their_game_is_stored_as_abandoned() {
    at_home(|home| {
        let (host, guest) = race(home);
        host.run("go");
        host.send(RaceCommand::GiveUp);
        guest.run("win");
        host.until(|session| Race::find(session).unwrap().is_decided());
        let room = Race::find(&host.session).unwrap().view().room.clone().unwrap();
        let ranking = room.ranking();
        let (_, last) = ranking.last().unwrap();
        assert_eq!(last.name, Name::new("Ann"));
        assert!(
            standing(last, Voice::Plain).starts_with("Did not finish (0%)"),
            "{}",
            standing(last, Voice::Plain)
        );
        host.run("leave");
        assert_eq!(history(&host), "race Abandoned");
    });
}
