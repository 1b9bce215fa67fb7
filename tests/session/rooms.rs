//! What a session sends to a room is all within version 1 of the protocol.

use std::net::Ipv4Addr;
use std::path::Path;

use flagstone::activity::race::{Race, RaceCommand};
use flagstone::session::{Command, GameState, clock};
use flagstone_engine::play::{Button, Input, Options, Point};
use flagstone_engine::rules::{Action, State, Tile};
use flagstone_race::protocol::Status;
use flagstone_race::{Course, Hosting, Invitation, Name};

use crate::player::{Player, at_home};

/// A host and a guest whose race has begun.
fn race(home: &Path, course: Course) -> (Player, Player) {
    let (host, guest) = (Player::new(&home.join("host")), Player::new(&home.join("guest")));
    let hosting = Hosting {
        bind: Ipv4Addr::LOCALHOST.into(),
        port: Some(0),
        players: Some(2),
        countdown: std::time::Duration::from_millis(50),
        ..Hosting::new(Name::new("Ann"))
    };
    host.session.send(Command::from(RaceCommand::Host(Box::new(hosting), Some(course))));
    let room = Race::find(&host.session).unwrap().hosted().unwrap().invitation();
    let invitation = Invitation::new(room.addresses, room.code, Name::new("Bob"));
    guest.session.send(Command::from(RaceCommand::Join(invitation)));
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
            let course = Course::lay("square-9x9-10-no-guess-easy".parse().unwrap(), 3).unwrap();
            let (host, guest) = race(home, course.clone());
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
            host.session.send(Command::from(RaceCommand::GiveUp));
            host.until(|session| Race::find(session).unwrap().view().replays.contains_key(&1));
            let view = Race::find(&host.session).unwrap().view().clone();
            assert_eq!(view.room.unwrap().players[1].standing.status, Status::Finished);

            // Such a host ignores the fields, as the protocol tells it to.
            let mut moves = view.replays[&1].to_vec();
            for event in &mut moves {
                if let Input::Options(options) = &mut event.1 {
                    (options.flag_chord, options.click_flags) = (false, false);
                }
            }
            let replayed = course.round(&moves).unwrap();
            assert_eq!(replayed.state(), State::Won);
            assert_eq!(replayed.record().events[1..], moves, "a refused event rejects the player");
        });
    }
}
