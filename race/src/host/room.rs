//! A room's rules: who gets in, when a race starts, and who is told what. Time is an argument.

use std::time::Instant;

use flagstone_engine::rules::Setup;

use super::Hosting;
use super::allowance::Guesses;
use super::connections::{Hello, Peer, PeerId};
use super::entry::Entry;
use super::seat::Seat;
use crate::protocol::{
    self, HOST, MAX_PLAYERS, Phase, PlayerId, Presence, Refusal, ToHost, ToPlayer, VERSION,
};
use crate::wire::{Line, encode, millis};
use crate::{Course, Name, RoomCode, Runner};

/// How long the results wait for a player who is connected but makes no move.
const IDLE_MS: u32 = 60_000;

/// The parts of replays that go out in one beat, about 10 Mbit/s. Sent all at once, they would
/// hold up everyone's progress.
const REPLAY_LINES: usize = 2;

enum Stage {
    Lobby,
    Countdown { course: Course, until: Instant },
    Race { id: u32, course: Course, began: Instant },
}

pub struct Room {
    hosting: Hosting,
    setup: Setup,
    next: Option<Course>,
    /// How many players the next race waits for.
    quorum: usize,
    /// Whether it waits for nobody to be ready.
    hurried: bool,
    stage: Stage,
    /// The first is the host's own.
    seats: Vec<Seat>,
    last_id: PlayerId,
    guesses: Guesses,
    /// What everyone was last told.
    told: Option<protocol::Room>,
}

impl Room {
    pub fn new(hosting: Hosting, setup: Setup, now: Instant) -> Self {
        Self {
            setup,
            next: None,
            quorum: hosting.players.unwrap_or(2),
            hurried: false,
            stage: Stage::Lobby,
            seats: vec![Seat::new(HOST, hosting.name.clone(), hosting.players.is_some(), now)],
            last_id: HOST,
            guesses: Guesses::new(now),
            told: None,
            hosting,
        }
    }

    pub fn own_token(&self) -> String {
        self.seats[0].token.clone()
    }

    pub fn choose(&mut self, setup: Setup) {
        (self.setup, self.next) = (setup, None);
    }

    pub fn provide(&mut self, course: Course) {
        (self.setup, self.next) = (course.setup(), Some(course));
    }

    pub fn remove(&mut self, player: PlayerId) {
        let guests = self.seats.iter_mut().skip(1);
        guests.filter(|seat| seat.id == player).for_each(|seat| seat.vacate(Refusal::Removed));
    }

    pub fn start_now(&mut self) {
        self.hurried = !matches!(self.stage, Stage::Countdown { .. });
    }

    pub fn admit(&mut self, hello: Hello, peer: Peer, now: Instant) -> Result<(), Refusal> {
        let index = self.find_seat(hello, now)?;
        let (elapsed, seat) = (self.elapsed(now), &mut self.seats[index]);
        seat.hang_up(Refusal::Replaced);
        (seat.peer, self.told) = (Some(peer), None);
        let (player, token) = (seat.id, seat.token.clone());
        let mut lines = vec![encode(&ToPlayer::Welcome { version: VERSION, player, token })];
        match (&self.stage, &mut seat.entry) {
            (Stage::Countdown { until, .. }, _) => {
                lines.push(encode(&ToPlayer::Countdown { ms: millis(*until - now) }));
            }
            (&Stage::Race { id, ref course, .. }, Some(entry)) => {
                (entry.has, entry.owed) = Default::default();
                lines.extend(entry.lines(id, player));
                lines.push(encode(&ToPlayer::Start { race: id, course: course.clone(), elapsed }));
            }
            _ => {}
        }
        lines.iter().for_each(|line| seat.send(line));
        Ok(())
    }

    fn find_seat(&mut self, hello: Hello, now: Instant) -> Result<usize, Refusal> {
        let holds = |seat: &Seat| Some(&seat.token) == hello.token.as_ref();
        if let Some(index) = self.seats.iter().position(holds) {
            return self.seats[index].left.map_or(Ok(index), Err);
        }
        if self.guesses.are_spent(hello.from, now) {
            return Err(Refusal::TooManyTries);
        }
        if RoomCode::parse(&hello.room).as_ref() != Some(&self.hosting.code) {
            self.guesses.spend(hello.from, now);
            return Err(Refusal::WrongCode);
        }
        // A program that was started again has lost its token, but not its player's name.
        let was = |seat: &Seat| seat.presence() == Presence::Away && seat.name.is_like(&hello.name);
        if let Some(index) = self.seats.iter().skip(1).position(was) {
            return Ok(index + 1);
        }
        let taken = self.seats.iter().filter(|seat| seat.left.is_none()).count();
        if taken >= self.hosting.players.unwrap_or(MAX_PLAYERS) {
            return Err(Refusal::Full);
        }
        if matches!(self.phase(now), Phase::Countdown | Phase::Racing) {
            return Err(Refusal::Started);
        }
        self.last_id += 1;
        self.seats.push(Seat::new(self.last_id, self.unused(hello.name), true, now));
        Ok(self.seats.len() - 1)
    }

    fn unused(&self, name: Name) -> Name {
        let mut names = [name.clone()].into_iter().chain((2..).map(|n| name.numbered(n)));
        names
            .find(|name| self.seats.iter().all(|seat| !seat.name.is_like(name)))
            .expect("it is endless")
    }

    fn seat_of(&mut self, peer: PeerId) -> Option<&mut Seat> {
        self.seats.iter_mut().find(|seat| seat.peer.as_ref().is_some_and(|own| own.id == peer))
    }

    pub fn hear(&mut self, peer: PeerId, message: ToHost, now: Instant) {
        let elapsed = self.elapsed(now);
        let current = if let Stage::Race { id, .. } = self.stage { Some(id) } else { None };
        let Some(seat) = self.seat_of(peer) else { return };
        // Messages about an earlier race may still have been on their way.
        let entry = seat.entry.as_mut().filter(|entry| !entry.is_done());
        match (message, entry) {
            (ToHost::Moves { race, events }, Some(entry)) if Some(race) == current => {
                entry.play(&events, elapsed);
            }
            (ToHost::Finish { race, ms }, Some(entry)) if Some(race) == current => {
                entry.finish(ms, elapsed);
            }
            (ToHost::GiveUp { race }, Some(entry)) if Some(race) == current => entry.stop(),
            (ToHost::Ready { ready }, None) => seat.ready = ready,
            (ToHost::Leave, _) => seat.vacate(Refusal::Closed),
            (ToHost::Hello { .. }, _) => seat.hang_up(Refusal::Malformed),
            _ => {}
        }
    }

    pub fn lose(&mut self, peer: PeerId, reason: Refusal, now: Instant) {
        let Some(seat) = self.seat_of(peer) else { return };
        seat.seen = now;
        match reason {
            Refusal::Closed | Refusal::Silent => seat.peer = None,
            _ => seat.hang_up(reason),
        }
    }

    /// Moves the room on, and tells everyone what has changed.
    pub fn tick(&mut self, now: Instant) {
        self.seats.iter_mut().filter(|seat| seat.is_here()).for_each(|seat| seat.seen = now);
        self.seats.retain(|seat| seat.id == HOST || seat.entry.is_some() || !seat.is_overdue(now));
        match &self.stage {
            Stage::Countdown { course, until } if now >= *until => self.start(course.clone(), now),
            Stage::Countdown { .. } => {}
            Stage::Lobby | Stage::Race { .. } => self.count_down_if_ready(now),
        }
        self.tell(now);
        self.share_replays(REPLAY_LINES);
    }

    pub fn close(mut self, now: Instant) {
        self.tell(now);
        self.share_replays(usize::MAX);
        self.seats.iter_mut().for_each(|seat| seat.hang_up(Refusal::Closed));
    }

    fn count_down_if_ready(&mut self, now: Instant) {
        let here = || self.seats.iter().filter(|seat| seat.is_here());
        self.hurried &= here().count() >= 2;
        let ready =
            here().count() >= self.quorum && self.seats[0].ready && here().all(|seat| seat.ready);
        let Some(course) = self.next.take_if(|_| ready || self.hurried) else { return };
        (self.quorum, self.hurried) = (2, false);
        self.seats.retain(|seat| seat.id == HOST || !seat.is_overdue(now));
        self.seats.iter_mut().for_each(|seat| seat.entry = None);
        self.stage = Stage::Countdown { course, until: now + self.hosting.countdown };
        self.broadcast(&encode(&ToPlayer::Countdown { ms: millis(self.hosting.countdown) }));
    }

    fn start(&mut self, course: Course, now: Instant) {
        let (race, runner) = (rand::random(), Runner::new(course.opened()));
        for seat in self.seats.iter_mut().filter(|seat| seat.left.is_none()) {
            (seat.ready, seat.entry) = (false, Some(Entry::new(runner.clone())));
        }
        self.broadcast(&encode(&ToPlayer::Start { race, course: course.clone(), elapsed: 0 }));
        self.stage = Stage::Race { id: race, course, began: now };
    }

    fn tell(&mut self, now: Instant) {
        let players = self.seats.iter().map(|seat| seat.player(self.elapsed(now))).collect();
        let setup = match &self.stage {
            Stage::Countdown { course, .. } => course.setup(),
            _ => self.setup,
        };
        let room = protocol::Room { setup, phase: self.phase(now), players };
        if self.told.as_ref() != Some(&room) {
            self.broadcast(&encode(&ToPlayer::Room(room.clone())));
            self.told = Some(room);
        }
    }

    /// Moves show safe cells, so they go only to those whose own race is done.
    fn share_replays(&mut self, mut lines: usize) {
        let Stage::Race { id: race, .. } = self.stage else { return };
        for from in 0..self.seats.len() {
            let Seat { id, entry: Some(entry), .. } = &mut self.seats[from] else { continue };
            if !entry.is_done() {
                continue;
            }
            let id = *id;
            let replay = entry.replay.clone().unwrap_or_else(|| entry.lines(race, id).into());
            entry.replay = Some(replay.clone());
            let entries = self.seats.iter_mut().filter_map(|seat| seat.entry.as_mut());
            for entry in entries.filter(|entry| entry.is_done() && !entry.has.contains(&id)) {
                entry.has.push(id);
                entry.owed.extend(replay.iter().cloned());
            }
        }
        for seat in self.seats.iter_mut().filter(|seat| seat.is_here()) {
            while lines > 0
                && let Some(line) = seat.entry.as_mut().and_then(|it| it.owed.pop_front())
            {
                seat.send(&line);
                lines -= 1;
            }
        }
    }

    fn broadcast(&mut self, line: &Line) {
        self.seats.iter_mut().for_each(|seat| seat.send(line));
    }

    fn elapsed(&self, now: Instant) -> u32 {
        if let Stage::Race { began, .. } = self.stage { millis(now - began) } else { 0 }
    }

    fn phase(&self, now: Instant) -> Phase {
        let active = |entry: &Entry| self.elapsed(now) - entry.moved < IDLE_MS;
        let awaited = |seat: &Seat| {
            seat.is_running() && !seat.is_overdue(now) && seat.entry.as_ref().is_some_and(active)
        };
        match self.stage {
            Stage::Lobby => Phase::Lobby,
            Stage::Countdown { .. } => Phase::Countdown,
            Stage::Race { .. } if self.seats.iter().any(awaited) => Phase::Racing,
            Stage::Race { .. } => Phase::Over,
        }
    }
}
