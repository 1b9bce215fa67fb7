//! A room on loopback, and players for it.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::sync::Arc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use flagstone_engine::play::{Device, Event, Input, Round};
use flagstone_engine::rules::{Action, Cell, Setup};
use flagstone_race::protocol::{Player, Room};
use flagstone_race::{
    Course, Heat, Host, HostOptions, Invitation, LinkState, Name, RaceClient, RaceView, RoomCode,
};
use serde_json::{Value, json};

pub const CODE: &str = "KQ7X";

pub fn course() -> Course {
    Course::generate("square-16x16-40-no-guess".parse::<Setup>().unwrap(), 7).unwrap()
}

pub fn reveal(cell: Cell) -> Input {
    Input::Act(Device::Keyboard, Action::Reveal, cell)
}

pub fn mines(round: &Round) -> Vec<Cell> {
    round.record().board.as_ref().unwrap().mines().collect()
}

/// The moves that clear a course, with the last of them at `end`.
pub fn solution(course: &Course, end: u32) -> Vec<Event> {
    let mut round = course.opened();
    let mines = mines(&round);
    for cell in (0..course.setup().grid().cells()).filter(|cell| !mines.contains(cell)) {
        if round.position()[cell].can_open() {
            round.replay(Event(0, reveal(cell)));
        }
    }
    let moves = &round.record().events[1..];
    let count = moves.len() as u32;
    (1..).zip(moves).map(|(number, event)| Event(end * number / count, event.1)).collect()
}

/// Polls until there is an answer. The limit is only there to end a failing test.
#[track_caller]
pub fn eventually<T>(mut probe: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(answer) = probe() {
            return answer;
        }
        assert!(began.elapsed() < Duration::from_secs(30), "it never happened");
        sleep(Duration::from_millis(5));
    }
}

/// Polls until something is true.
#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    eventually(|| condition().then_some(()));
}

/// An open room, with its host's own player in it.
pub struct Venue {
    pub host: Host,
    pub owner: RaceClient,
    pub address: SocketAddr,
}

impl Venue {
    /// A room that starts by itself with so many players, or else when it is told to.
    pub fn open(players: Option<usize>) -> Self {
        let hosting = HostOptions {
            bind: Ipv4Addr::LOCALHOST.into(),
            port: Some(0),
            code: RoomCode::parse(CODE).unwrap(),
            players,
            countdown: Duration::from_millis(50),
            ..HostOptions::new(Name::new("Host"))
        };
        let host = Host::open(hosting, course().setup()).unwrap();
        host.provide(course());
        let owner = RaceClient::join(host.invitation()).unwrap();
        let address = host.addresses()[0].to_string();
        owner.room(|_| true);
        Self { host, owner, address: address.parse().unwrap() }
    }

    pub fn join(&self, name: &str) -> RaceClient {
        join(self.address, CODE, name)
    }
}

/// A client that has had the host's answer.
pub fn join(address: SocketAddr, code: &str, name: &str) -> RaceClient {
    let code = RoomCode::parse(code).unwrap();
    let name = Name::new(name);
    let client = RaceClient::join(Invitation::new(vec![address.into()], code, name)).unwrap();
    client.until(|view| view.link != LinkState::Connecting);
    client
}

/// What a test can wait for and do as a player.
pub trait Scripted {
    fn until(&self, test: impl Fn(&RaceView) -> bool) -> RaceView;

    #[track_caller]
    fn room(&self, test: impl Fn(&Room) -> bool) -> Room {
        self.until(|view| view.room.as_ref().is_some_and(&test)).room.unwrap()
    }

    #[track_caller]
    fn sees(&self, name: &str, test: impl Fn(&Player) -> bool) -> Player {
        let is_wanted = |player: &Player| player.name.as_str() == name && test(player);
        self.room(|room| room.players.iter().any(is_wanted))
            .players
            .into_iter()
            .find(is_wanted)
            .unwrap()
    }

    #[track_caller]
    fn heat(&self) -> Arc<Heat> {
        self.until(|view| view.heat.is_some()).heat.unwrap()
    }

    /// Clears the board in the time that has passed, and returns the moves.
    fn win(&self) -> Vec<Event>;
}

impl Scripted for RaceClient {
    #[track_caller]
    fn until(&self, test: impl Fn(&RaceView) -> bool) -> RaceView {
        eventually(|| Some(self.view()).filter(&test))
    }

    fn win(&self) -> Vec<Event> {
        let heat = self.heat();
        let ms = heat.elapsed();
        let moves = solution(&heat.course, ms);
        self.play(heat.id, &moves);
        self.finish(heat.id, ms);
        moves
    }
}

/// A connection that says whatever a test likes.
pub struct Raw(pub BufReader<TcpStream>);

impl Raw {
    pub fn connect(address: SocketAddr) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        Self(BufReader::new(stream))
    }

    pub fn enter(address: SocketAddr, name: &str) -> Self {
        let mut raw = Self::connect(address);
        raw.say(json!({"type": "hello", "version": 1, "room": CODE, "name": name}));
        raw.expect("welcome");
        raw
    }

    pub fn write(&mut self, bytes: &[u8]) {
        // The host may have hung up already, which the test then reads.
        let _ = self.0.get_mut().write_all(bytes);
    }

    pub fn say(&mut self, message: Value) {
        self.write(format!("{message}\n").as_bytes());
    }

    /// Every message up to the first of a type, which is the last.
    #[track_caller]
    pub fn up_to(&mut self, kind: &str) -> Vec<Value> {
        let mut heard: Vec<Value> = Vec::new();
        while heard.last().is_none_or(|last| last["type"] != kind) {
            let line = (&mut self.0).lines().next().expect("the host hung up").unwrap();
            heard.push(serde_json::from_str(&line).unwrap());
        }
        heard
    }

    #[track_caller]
    pub fn expect(&mut self, kind: &str) -> Value {
        self.up_to(kind).pop().unwrap()
    }
}
