//! Slow and broken connections.

use std::thread::sleep;
use std::time::Duration;

use flagstone_race::LinkState;
use flagstone_race::protocol::{Presence, Status};

use crate::proxy::Proxy;
use crate::support::{CODE, Scripted, Venue, course, join, solution, wait_until};

#[test]
fn a_slow_network_adds_nothing_to_a_time() {
    let venue = Venue::open(Some(2));
    // There and back is more than the host allows a player on a quick one.
    let proxy = Proxy::to(venue.address, Duration::from_millis(1200));
    let guest = join(proxy.address, CODE, "Guest");
    let claimed = guest.win().last().unwrap().0;
    let finish =
        venue.owner.sees("Guest", |player| player.standing.status.is_done()).standing.finish;
    assert_eq!(finish.map(|finish| (finish.ms, finish.late)), Some((claimed, false)));
}

#[test]
fn moves_that_were_lost_or_made_while_cut_off_arrive_after_rejoining() {
    let venue = Venue::open(Some(2));
    let proxy = Proxy::to(venue.address, Duration::ZERO);
    let guest = join(proxy.address, CODE, "Guest");
    let heat = guest.heat();
    let moves = solution(&course(), 90);
    guest.play(heat.id, &moves[..10]);
    venue.owner.sees("Guest", |guest| guest.standing.percent > 0);
    proxy.swallow();
    guest.play(heat.id, &moves[10..20]);
    wait_until(|| proxy.has_swallowed("reveal"));
    proxy.cut();
    guest.until(|view| view.link == LinkState::Rejoining);
    venue.owner.sees("Guest", |guest| guest.presence == Presence::Away);

    guest.play(heat.id, &moves[20..]);
    guest.finish(heat.id, 90);
    venue.owner.win();
    proxy.mend();
    let view = venue.owner.until(|view| view.replays.len() == 2);
    assert_eq!(*view.replays[&guest.view().you], moves);
    guest.sees("Guest", |guest| guest.standing.status == Status::Finished);
    guest.until(|view| view.link == LinkState::Up && view.replays.len() == 2);
}

#[test]
fn a_program_that_is_started_again_gets_its_players_moves_and_clock_back() {
    let venue = Venue::open(Some(2));
    let proxy = Proxy::to(venue.address, Duration::ZERO);
    let first = join(proxy.address, CODE, "Guest");
    let heat = first.heat();
    let moves = solution(&course(), 0);
    first.play(heat.id, &moves[..10]);
    venue.owner.sees("Guest", |guest| guest.standing.percent > 0);
    proxy.cut();
    venue.owner.sees("Guest", |guest| guest.presence == Presence::Away);
    drop(first);

    // Time passes, so that a clock which began again would show.
    sleep(Duration::from_millis(300));
    let second = venue.join("guest");
    assert_eq!(second.heat().earlier, moves[..10]);
    assert!(second.heat().elapsed() >= 300);
    second.play(heat.id, &moves[10..]);
    second.finish(heat.id, 0);
    venue.owner.sees("Guest", |guest| guest.standing.status == Status::Finished);
}

#[test]
fn a_connection_that_goes_silent_is_noticed_at_both_ends() {
    let venue = Venue::open(Some(2));
    let proxy = Proxy::to(venue.address, Duration::ZERO);
    let guest = join(proxy.address, CODE, "Guest");
    guest.heat();
    proxy.swallow();
    venue.owner.win();
    venue.owner.sees("Host", |host| host.standing.status == Status::Finished);
    venue.owner.sees("Guest", |guest| guest.presence == Presence::Away);
    guest.until(|view| view.link == LinkState::Rejoining);
}
