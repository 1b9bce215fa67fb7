//! Races against a ghost: the player's best game, or the computer.

use std::net::{Ipv4Addr, TcpListener};

use flagstone::activity::race::{Race, RaceCommand, Rival};
use flagstone::present::activity::race;
use flagstone::present::voice::Voice;
use flagstone::session::{Command, Computer, GameState, OddsSource};
use flagstone_engine::rules::Action;
use flagstone_race::{HostOptions, Name, Pace};

use crate::player::{Player, at_home, fresh};
use crate::scripts::{history, summary};

fn race_against(player: &Player, rival: Rival) {
    player.send(race::against(&player.session.store().settings, rival));
}

/// Starts a custom board, on which any 3BV ranks, and whose first click does not win it.
fn open_custom_board(player: &Player) {
    player.send(fresh("square-8x8-14-random"));
    player.run("open");
    while player.session.game().state() != GameState::Playing {
        player.run("new open");
    }
}

#[test]
fn the_session_is_busy_while_a_ghost_is_made_and_the_game_goes_on_meanwhile() {
    at_home(|home| {
        let player = Player::new(home);
        let session = &player.session;
        player.run("logical open");
        player.say("ghost");
        assert!(session.is_busy() && !session.is_loading());
        assert_eq!(summary(&player), "Free Playing");
        session.send(RaceCommand::Cancel.into());
        assert!(!session.is_busy());

        player.run("ghost");
        assert_eq!(player.activity(), "Race");
    });
}

#[test]
fn a_best_time_is_raced_on_its_own_board() {
    at_home(|home| {
        let player = Player::new(home);
        open_custom_board(&player);
        let board = player.mines();
        player.clear(&board);
        race_against(&player, Rival::Best);
        player.run("go");
        player.clear(&board);
        assert_eq!(player.session.game().finished_record().unwrap().board, Some(board));
        assert_eq!(history(&player), "fresh Won ranked, race Won");
    });
}

#[test]
fn a_game_in_progress_outlasts_a_race_against_the_computer() {
    at_home(|home| {
        let player = Player::new(home);
        open_custom_board(&player);
        let board = player.mines();
        player.run("ghost leave");
        assert_eq!(summary(&player), "Free Playing paused");
        player.run("pause");
        player.clear(&board);
        assert_eq!(player.session.store().scores().count(), 1);
    });
}

#[test]
fn a_race_against_the_network_allows_no_help() {
    at_home(|home| {
        let player = Player::new(home);
        let help = [
            Command::Hint,
            Command::ToggleOdds(OddsSource::Solver),
            Command::ToggleOdds(OddsSource::Network),
            Command::Watch(Computer::Solver),
            Command::Watch(Computer::Neural),
            Command::Watch(Computer::Basic),
        ];
        let allowed = || help.each_ref().map(|command| player.session.allows(command));
        assert_eq!(allowed(), [true; 6]);
        race_against(&player, Rival::Computer(Computer::Neural, Pace::Fast));
        assert_eq!(allowed(), [false; 6]);
        player.run("leave");
        assert_eq!(allowed(), [true; 6]);
    });
}

#[test]
fn a_mine_costs_five_seconds_and_is_counted_in_the_results() {
    at_home(|home| {
        let player = Player::new(home);
        player.run("ghost go");
        let race = Race::find(&player.session).unwrap();
        let heat = race.view().heat.clone().unwrap();
        let board = heat.course.opened().into_record().board.unwrap();
        player.act(Action::Reveal, board.mines().next().unwrap());
        assert_eq!(player.message().title, "Mine! Frozen for 5 seconds");
        player.until(|session| session.game().status().frozen_for == 0);
        player.clear(&board);

        let view = race.view();
        let own = view.own().unwrap();
        assert!(own.standing.finish.unwrap().ms >= 5000);
        assert!(
            race::standing(own, Voice::Plain).contains("1 mine hit"),
            "{}",
            race::standing(own, Voice::Plain)
        );
    });
}

#[test]
fn a_room_that_cannot_be_opened_after_a_ghost_race_leaves_no_race_to_go_back_to() {
    at_home(|home| {
        let player = Player::new(home);
        player.run("ghost go win");
        let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let options = HostOptions {
            bind: Ipv4Addr::LOCALHOST.into(),
            port: Some(taken.local_addr().unwrap().port()),
            ..HostOptions::new(Name::new("Ann"))
        };
        player.session.send(RaceCommand::Host(Box::new(options), None).into());
        assert!(player.notices.borrow().iter().any(|said| said.ends_with("is already in use.")));
        assert!(Race::find(&player.session).is_none());
    });
}
