//! How long one player's move takes to reach the fifteen others, while all sixteen are clicking.
//!
//! With no arguments it opens a room on loopback. With `ADDRESS CODE`, fifteen players join that
//! room instead, to load a real host.

use std::net::Ipv4Addr;
use std::thread::sleep;
use std::time::{Duration, Instant};

use flagstone_engine::play::{Device, Event, Input, Point};
use flagstone_engine::rules::{Action, Level, Luck, Setup, Shape};
use flagstone_race::protocol::MAX_PLAYERS;
use flagstone_race::{
    Address, Course, Host, HostOptions, Invitation, Name, RaceClient, RoomCode, Runner,
};

/// The time between clicks, at an expert's six a second.
const CLICK_MS: u32 = 166;
/// How many times a sixty-hertz pointer moves before each click.
const MOVES_PER_CLICK: u32 = 10;

struct Racer {
    client: RaceClient,
    runner: Runner,
    next_click: u32,
    /// Each percentage that it has reached, and when.
    reached: Vec<(u8, Instant)>,
    /// For each racer, how many of those this one has seen.
    seen: [usize; MAX_PLAYERS],
}

fn main() {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let (host, address, code) = match &arguments[..] {
        [address, code] => (None, Address::parse(address).unwrap(), RoomCode::parse(code).unwrap()),
        _ => {
            let host = open_room();
            let address = host.addresses().remove(0);
            let code = host.code().clone();
            (Some(host), address, code)
        }
    };
    let mut clients = Vec::new();
    if let Some(host) = &host {
        clients.push(RaceClient::join(host.invitation()).unwrap());
    }
    for number in 1..MAX_PLAYERS {
        let name = Name::new(&format!("Player {number}"));
        let invitation = Invitation::new(vec![address.clone()], code.clone(), name);
        clients.push(RaceClient::join(invitation).unwrap());
    }
    while clients.iter().any(|client| client.view().heat.is_none()) {
        sleep(Duration::from_millis(10));
    }
    let racer = |(n, client): (u32, RaceClient)| Racer {
        runner: Runner::new(client.view().heat.unwrap().course.opened()),
        next_click: n * CLICK_MS / MAX_PLAYERS as u32,
        reached: Vec::new(),
        seen: Default::default(),
        client,
    };
    let mut delays = race(&mut (0..).zip(clients).map(racer).collect::<Vec<_>>());
    delays.sort();
    let at = |percent: usize| delays[(delays.len() - 1) * percent / 100].as_secs_f64() * 1000.0;
    println!(
        "{} deliveries: median {:.1} ms, 99th percentile {:.1} ms, longest {:.1} ms",
        delays.len(),
        at(50),
        at(99),
        at(100)
    );
}

fn open_room() -> Host {
    let hosting = HostOptions {
        bind: Ipv4Addr::LOCALHOST.into(),
        port: Some(0),
        players: Some(MAX_PLAYERS),
        ..HostOptions::new(Name::new("Host"))
    };
    let setup = Setup::preset(Shape::Square, Level::Expert, Luck::NoGuess);
    let host = Host::open(hosting, setup).unwrap();
    host.provide(Course::generate(setup, 1).unwrap());
    host
}

/// A delay runs from a click until another player's view is found to have it.
fn race(racers: &mut [Racer]) -> Vec<Duration> {
    let ids: Vec<_> = racers.iter().map(|racer| racer.client.view().you).collect();
    let mut delays = Vec::new();
    loop {
        for racer in racers.iter_mut() {
            racer.click();
        }
        let mut done = true;
        for to in 0..racers.len() {
            let players = racers[to].client.view().room.unwrap().players;
            let now = Instant::now();
            for from in (0..racers.len()).filter(|&from| from != to) {
                let shown =
                    players.iter().find(|player| player.id == ids[from]).unwrap().standing.percent;
                let unseen = &racers[from].reached[racers[to].seen[from]..];
                let arrived = unseen.partition_point(|&(percent, _)| percent <= shown);
                delays.extend(unseen[..arrived].iter().map(|&(_, clicked)| now - clicked));
                racers[to].seen[from] += arrived;
                done &= shown == 100;
            }
        }
        if done {
            return delays;
        }
        sleep(Duration::from_millis(2));
    }
}

impl Racer {
    fn click(&mut self) {
        let heat = self.client.view().heat.unwrap();
        let now = heat.elapsed();
        let round = self.runner.round();
        if now < self.next_click || round.state().is_over() {
            return;
        }
        self.next_click += CLICK_MS;
        let board = round.record().board.as_ref().unwrap();
        let before = self.runner.standing(now);
        let safe = |&cell: &usize| round.position()[cell].can_open() && !board.is_mine(cell);
        let cell = (0..board.grid().cells()).find(safe).unwrap();
        let path = (0..MOVES_PER_CLICK).map(|step| Input::Move(Point(step as i32, 0)));
        let click = Input::Act(Device::Keyboard, Action::Reveal, cell);
        let events: Vec<Event> = path.chain([click]).map(|input| Event(now, input)).collect();
        for &event in &events {
            assert!(self.runner.play(event));
        }
        let after = self.runner.standing(now);
        if after.percent > before.percent {
            self.reached.push((after.percent, Instant::now()));
        }
        self.client.play(heat.id, &events);
        if let Some(finish) = after.finish {
            self.client.finish(heat.id, finish.ms);
        }
    }
}
