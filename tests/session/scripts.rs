//! Scripts of commands, and where each must leave the player.

use flagstone::activity::daily::Daily;
use flagstone::activity::race::Race;
use flagstone::present::status;
use flagstone::session::{Command, GameState, LeavingCost};

use crate::player::{Player, at_home};

/// The mode and the state, with whatever else is so.
fn standing(player: &Player) -> String {
    let (session, game) = (&player.session, player.session.game());
    let facts = [
        (game.paused(), "paused"),
        (game.practice(), "practice"),
        (session.activity::<Daily>().is_some_and(|daily| daily.is_first_attempt(session)), "first"),
        (session.unconfirmed().is_some(), "warned"),
        (session.table().help().hint().is_some(), "hint"),
        (session.table().overlay().source().is_some(), "odds"),
        (session.table().computer().watched().is_some(), "watching"),
        (session.shelved_cost().is_some(), "shelved"),
    ];
    let facts = facts.iter().filter(|fact| fact.0).map(|fact| format!(" {}", fact.1));
    format!("{} {:?}{}", player.activity(), game.state(), facts.collect::<String>())
}

fn history(player: &Player) -> String {
    let line = |game: &flagstone::store::Entry| {
        format!("{:?} {:?}{}", game.origin, game.outcome, if game.ranked { " ranked" } else { "" })
    };
    let mut lines = Vec::from_iter(player.history().iter().map(line));
    lines.sort();
    lines.join(", ")
}

/// Each script is played in a new home. A `/` in it quits the program and starts it again.
fn check(table: &[(&str, &str, &str)]) {
    for &(script, expected, stored) in table {
        at_home(|home| {
            let mut player = Player::new(home);
            for (run, part) in script.split('/').enumerate() {
                if run > 0 {
                    player.quit();
                    player = Player::new(home);
                    player.run("begin");
                }
                player.run(part);
            }
            assert_eq!((&*standing(&player), &*history(&player)), (expected, stored), "{script}");
            player.quit();
        });
    }
}

#[test]
fn a_game_that_is_left_can_be_had_back_until_it_is_stored() {
    check(&[
        ("logical open new", "Free Ready shelved", ""),
        ("logical open new undo", "Free Playing", ""),
        ("logical open expert open undo", "Free Playing shelved", ""),
        ("logical open new open new", "Free Ready shelved", "fresh Abandoned"),
        ("logical open file lose", "Free Lost practice", "file Lost, fresh Abandoned"),
        ("logical open new /", "Free Ready", "fresh Abandoned"),
        ("logical open /", "Free Playing paused", ""),
        ("new new undo", "Free Ready", ""),
        // Its mines would be known.
        ("logical open retry undo", "Free Playing", ""),
        ("logical open retry open undo", "Free Playing practice", "fresh Abandoned"),
        ("logical open retry code undo", "Free Ready practice", "fresh Abandoned"),
    ]);
}

#[test]
fn help_makes_a_game_practice() {
    check(&[
        ("logical hint", "Free Ready hint", ""),
        ("logical open hint", "Free Playing warned", ""),
        ("logical open hint escape", "Free Playing", ""),
        ("logical open odds escape watch", "Free Playing warned", ""),
        ("logical open hint new undo hint", "Free Playing warned", ""),
        ("daily odds", "Daily Ready first warned", ""),
        ("logical open hint hint", "Free Playing practice hint", ""),
        ("logical open hint hint escape odds", "Free Playing practice odds", ""),
        ("logical open pause hint hint", "Free Playing practice hint", ""),
        ("logical open odds odds win", "Free Won practice odds", "fresh Won"),
        ("logical open odds odds new", "Free Ready shelved", ""),
        ("logical open code code", "Free Playing practice", ""),
        ("logical watch step step", "Free Playing practice watching", ""),
        ("logical basic step escape", "Free Playing practice", ""),
        ("slow open! odds! escape", "Free Ready practice odds", ""),
        ("file lose undo", "Free Playing practice", "file Lost"),
        ("dense open fewer", "Free Ready", ""),
    ]);
}

#[test]
fn leaving_the_daily_challenge_costs_nothing() {
    check(&[
        ("daily", "Daily Ready first", ""),
        ("daily code", "Daily Ready first", ""),
        ("daily open expert undo", "Daily Playing first", ""),
        ("daily open expert open new daily", "Daily Playing first shelved", ""),
        ("daily open expert /", "Free Ready", ""),
        ("daily open expert / daily win", "Daily Won first", "daily Won"),
        ("daily open /", "Daily Playing paused first", ""),
        ("daily open retry open", "Daily Playing practice", "daily Abandoned"),
        ("daily open lose daily", "Daily Ready practice", "daily Lost"),
    ]);
}

#[test]
fn a_lesson_or_a_race_is_an_interlude() {
    check(&[
        ("logical open lesson hint lose", "Puzzle Lost practice shelved", ""),
        ("logical open lesson lose leave", "Free Playing paused", ""),
        ("logical open expert lesson leave", "Free Ready", "fresh Abandoned"),
        ("logical open expert ghost go leave", "Free Ready", "fresh Abandoned, race Abandoned"),
        ("logical open lesson /", "Free Ready", "fresh Abandoned"),
        ("logical open ghost go hint odds watch pause", "Race Playing practice shelved", ""),
        ("logical open ghost go win leave", "Free Playing paused", "race Won"),
    ]);
}

#[test]
fn a_win_with_no_help_is_ranked_and_says_so() {
    at_home(|home| {
        let player = Player::new(home);
        player.run("no-guess");
        // A Beginner board may be too easy to rank.
        while !player.history().iter().any(|game| game.ranked) {
            player.run("new open win");
        }
        let said = status::message(&player.session, "");
        assert!(said.title.starts_with("A new best: "), "{}", said.title);
        assert!(said.detail.starts_with("Your fastest win on this board"), "{}", said.detail);
    });
}

#[test]
fn the_dailys_grid_and_luck_rule_do_not_become_the_players() {
    at_home(|home| {
        let player = Player::new(home);
        player.run("cube forgiving daily open expert");
        assert_eq!(player.session.game().setup().to_string(), "cube-7x7x7-30-forgiving");
    });
}

#[test]
fn a_challenge_that_another_copy_has_begun_turns_practice() {
    at_home(|home| {
        let (first, second) = (Player::new(home), Player::new(home));
        second.run("daily");
        first.run("daily open");
        second.run("recheck");
        assert_eq!(standing(&second), "Daily Ready practice");
        assert!(second.notices.borrow().contains(&"Begun elsewhere: now practice".to_owned()));
    });
}

#[test]
fn the_clock_runs_at_once_after_undo_and_continue() {
    at_home(|home| {
        let player = Player::new(home);
        player.run("file lose undo");
        let (moves, began) = (player.session.game().moves(), player.session.game().elapsed());
        player.until(|session| session.game().elapsed() > began + 500);
        assert_eq!(player.session.game().moves(), moves);
    });
}

#[test]
fn the_computer_plays_a_board_out_and_a_move_takes_it_back() {
    at_home(|home| {
        let player = Player::new(home);
        player.run("no-guess watch faster faster faster");
        player.until(|session| session.game().state() == GameState::Won);
        player.run("watch! open");
        assert_eq!(standing(&player).replace("Won", "Playing"), "Free Playing practice");
    });
}

#[test]
fn nothing_but_leaving_ends_a_race_in_a_room() {
    use flagstone::activity::race::RaceCommand::{Host, Join, Proceed};
    use flagstone_race::{Hosting, Name};
    at_home(|home| {
        let (host, guest) = (Player::new(&home.join("host")), Player::new(&home.join("guest")));
        let hosting = Hosting {
            bind: std::net::Ipv4Addr::LOCALHOST.into(),
            port: Some(0),
            ..Hosting::new(Name::new("Ann"))
        };
        host.session.send(Command::from(Host(Box::new(hosting), None)));
        let room = Race::find(&host.session).unwrap().hosted().unwrap().invitation();
        guest.session.send(Command::from(Join(flagstone_race::Invitation::new(
            room.addresses,
            room.code,
            Name::new("Bob"),
        ))));
        host.until(|session| Race::find(session).unwrap().next_action().is_some());
        host.session.send(Command::from(Proceed));
        guest.run("go file new expert daily undo");
        assert_eq!(guest.activity(), "Race");
        assert_eq!(guest.session.leaving_cost(), LeavingCost::OtherPlayers);
        guest.run("leave file");
        assert_eq!(
            (&*standing(&guest), &*history(&guest)),
            ("Free Ready practice", "race Abandoned")
        );
    });
}

#[test]
fn a_day_that_is_cleared_at_a_second_attempt_is_marked_late() {
    for (script, late) in
        [("daily win", false), ("daily open retry", false), ("daily open retry win", true)]
    {
        at_home(|home| {
            let player = Player::new(home);
            player.run(script);
            let today = player.session.game().set_for().unwrap();
            let calendar = player.block_on(player.session.store().calendar()).unwrap();
            assert_eq!(calendar.is_cleared_late(today), late, "{script}");
        });
    }
}

#[test]
fn a_game_whose_loading_is_cancelled_can_still_be_had_here_or_by_another_copy() {
    for (left, load, expected) in [
        ("daily open expert", "daily", "Daily Playing first"),
        ("logical open", "begin", "Free Playing paused"),
    ] {
        for by_another_copy in [false, true] {
            // The store can answer before the loading is cancelled, and that run shows nothing.
            let mut was_cancelled = false;
            while !was_cancelled {
                at_home(|home| {
                    let earlier = Player::new(home);
                    earlier.run(left);
                    earlier.quit();

                    let player = Player::new(home);
                    player.say(load);
                    player.glance();
                    was_cancelled = player.session.is_loading();
                    player.run("beginner");
                    player.history();

                    let next = if by_another_copy { Player::new(home) } else { player };
                    next.run(load);
                    assert!(!was_cancelled || standing(&next) == expected, "{}", standing(&next));
                });
            }
        }
    }
}
