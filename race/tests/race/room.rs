//! From the lobby to the results, and again.

use flagstone_engine::play::Event;
use flagstone_engine::rules::State;
use flagstone_race::protocol::{Phase, Presence, Refusal, Status};
use flagstone_race::{Course, LinkError, LinkState, RaceClient};

use crate::support::{Raw, Scripted, Venue, course, mines, reveal, solution};

#[test]
fn sixteen_players_race_and_all_get_the_same_results_and_every_replay() {
    let venue = Venue::open(Some(16));
    let guests: Vec<RaceClient> = (1..16).map(|n| venue.join(&format!("Player {n}"))).collect();
    assert_eq!(venue.join("Late").view().link, LinkState::Ended(LinkError::Told(Refusal::Full)));
    let all: Vec<&RaceClient> = guests.iter().chain([&venue.owner]).collect();
    let played: Vec<_> = all.iter().map(|client| (client.view().you, client.win())).collect();

    let results = venue.owner.room(|room| room.phase == Phase::Over);
    assert!(results.players.iter().all(|player| player.standing.status == Status::Finished));
    let times: Vec<_> =
        results.ranking().iter().map(|(_, player)| player.standing.finish.unwrap().ms).collect();
    assert!(times.len() == 16 && times.is_sorted());
    for client in all {
        let view =
            client.until(|view| view.room.as_ref() == Some(&results) && view.replays.len() == 16);
        for (player, moves) in &played {
            assert_eq!(*view.replays[player], **moves);
            assert_eq!(client.heat().course.round(moves).unwrap().state(), State::Won);
        }
    }
}

#[test]
fn a_race_waits_for_the_host_and_for_everyone_to_be_ready() {
    let venue = Venue::open(None);
    let guest = venue.join("Guest");
    guest.set_ready(false);
    venue.owner.sees("Guest", |guest| !guest.ready);
    venue.owner.set_ready(true);
    guest.sees("Host", |host| host.ready);
    assert_eq!(guest.view().room.unwrap().phase, Phase::Lobby);
    guest.set_ready(true);
    assert_eq!(guest.heat().course, course());
}

#[test]
fn the_board_is_not_sent_before_the_start_nor_a_rivals_cell_before_ones_finish() {
    let venue = Venue::open(Some(2));
    let mut guest = Raw::enter(venue.address, "Guest");
    let mut before = guest.up_to("start");
    let board = before.pop().unwrap()["course"]["layout"].as_str().unwrap().to_owned();
    assert!(before.iter().any(|message| message["type"] == "countdown"));
    assert!(before.iter().all(|message| !message.to_string().contains(&board)));

    venue.owner.win();
    venue.owner.until(|view| view.replays.contains_key(&0));
    drop(venue);
    let heard = guest.up_to("bye");
    assert!(heard.iter().any(|message| message["players"][0]["status"] == "finished"));
    assert!(heard.iter().all(|message| message["type"] != "replay"));
}

#[test]
fn rivals_see_progress_and_a_freeze() {
    let venue = Venue::open(Some(2));
    let guest = venue.join("Guest");
    let heat = guest.heat();
    let moves = solution(&course(), 0);
    guest.play(heat.id, &moves[..moves.len() / 2]);
    venue.owner.sees("Guest", |guest| (20..80).contains(&guest.standing.percent));
    // Dated an hour ahead, so that the freeze cannot be over before it is seen.
    guest.play(heat.id, &[Event(3_600_000, reveal(mines(&course().opened())[0]))]);
    let seen = venue.owner.sees("Guest", |guest| guest.standing.mines == 1);
    assert_eq!(seen.standing.status, Status::Frozen);
}

#[test]
fn a_rematch_is_on_the_next_board_and_takes_in_a_newcomer() {
    let venue = Venue::open(None);
    let guest = venue.join("Guest");
    venue.owner.set_ready(true);
    guest.win();
    assert_eq!(venue.join("New").view().link, LinkState::Ended(LinkError::Told(Refusal::Started)));
    venue.owner.give_up(venue.owner.heat().id);
    guest.room(|room| room.phase == Phase::Over);

    let newcomer = venue.join("Guest");
    let next = Course::generate("cube-4x4x4-4-random".parse().unwrap(), 3).unwrap();
    venue.host.provide(next.clone());
    guest.set_ready(true);
    venue.owner.set_ready(true);
    assert_eq!(newcomer.heat().course, next);
    let view = guest.until(|view| view.heat.as_ref().unwrap().course == next);
    assert!(view.replays.is_empty());
    guest.win();
    newcomer.win();
    venue.owner.sees("Guest 2", |player| player.standing.status == Status::Finished);
    venue.owner.sees("Guest", |player| player.standing.status == Status::Finished);
}

#[test]
fn the_host_can_remove_a_player_or_start_without_their_word() {
    let venue = Venue::open(None);
    let unwanted = venue.join("Unwanted");
    let slow = venue.join("Slow");
    slow.set_ready(false);
    venue.owner.sees("Slow", |slow| !slow.ready);
    venue.host.remove(unwanted.view().you);
    unwanted.until(|view| view.link == LinkState::Ended(LinkError::Told(Refusal::Removed)));
    venue.host.start_now();
    assert_eq!(slow.room(|room| room.phase == Phase::Racing).players.len(), 2);
}

#[test]
fn leaving_holds_nobody_up_and_closing_the_room_tells_everyone() {
    let venue = Venue::open(Some(3));
    let leaver = venue.join("Leaver");
    let stayer = venue.join("Stayer");
    leaver.heat();
    drop(leaver);
    stayer.sees("Leaver", |player| {
        player.presence == Presence::Left && player.standing.status == Status::Stopped
    });
    drop(venue);
    stayer.until(|view| view.link == LinkState::Ended(LinkError::Told(Refusal::Closed)));
}
