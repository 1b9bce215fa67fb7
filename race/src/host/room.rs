//! A room's rules: who gets in, when a race starts, and who is told what. Time is an argument.

use std::time::Instant;

use flagstone_engine::rules::Setup;

use super::HostOptions;
use super::connections::{Hello, Peer, PeerId};
use super::member::Member;
use super::rate_limit::WrongCodeLimit;
use super::run::RefereedRun;
use crate::protocol::{
    HOST, MAX_PLAYERS, Phase, PlayerId, Presence, Refusal, Room, ToHost, ToPlayer, VERSION,
};
use crate::wire::{EncodedMessage, encode, millis};
use crate::{Course, Name, RoomCode, Runner};

/// How long the results wait for a player who is connected but makes no move.
const IDLE_MS: u32 = 60_000;

/// How many parts of replays go out in one tick, which is about 10 Mbit/s. Sent all at once, they
/// would hold up everyone's progress.
const REPLAY_LINES_PER_TICK: usize = 2;

/// A race needs this many players, even when the host starts it at once.
const MIN_PLAYERS: usize = 2;

enum Stage {
    Lobby,
    Countdown { course: Course, until: Instant },
    Race { id: u32, course: Course, began: Instant },
}

/// The host's side of a room.
pub struct RoomServer {
    hosting: HostOptions,
    /// The kind of board of the next race.
    setup: Setup,
    /// The board of the next race, once the host has provided it.
    next: Option<Course>,
    /// How many players the next race waits for.
    quorum: usize,
    /// Whether the next race starts without waiting for anybody to be ready.
    hurried: bool,
    stage: Stage,
    /// The players, of whom the first is the host.
    members: Vec<Member>,
    last_id: PlayerId,
    wrong_codes: WrongCodeLimit,
    /// The room as everyone was last told it.
    published: Option<Room>,
}

impl RoomServer {
    pub fn new(hosting: HostOptions, setup: Setup, now: Instant) -> Self {
        // A room of a fixed size starts by itself, so its host is ready from the first.
        let host = Member {
            ready: hosting.players.is_some(),
            ..Member::new(HOST, hosting.name.clone(), now)
        };
        Self {
            setup,
            next: None,
            quorum: hosting.players.unwrap_or(MIN_PLAYERS),
            hurried: false,
            stage: Stage::Lobby,
            members: vec![host],
            last_id: HOST,
            wrong_codes: WrongCodeLimit::new(now),
            published: None,
            hosting,
        }
    }

    /// The token of the player who hosts.
    pub fn own_token(&self) -> String {
        self.members[0].token.clone()
    }

    pub fn choose(&mut self, setup: Setup) {
        self.setup = setup;
        self.next = None;
    }

    pub fn provide(&mut self, course: Course) {
        self.setup = course.setup();
        self.next = Some(course);
    }

    pub fn remove(&mut self, player: PlayerId) {
        if player != HOST
            && let Some(member) = self.members.iter_mut().find(|member| member.id == player)
        {
            member.dismiss(Refusal::Removed);
        }
    }

    pub fn start_now(&mut self) {
        self.hurried = !matches!(self.stage, Stage::Countdown { .. });
    }

    /// Lets a connection in, and sends it what it has missed of a countdown or a race.
    pub fn admit(&mut self, hello: Hello, peer: Peer, now: Instant) -> Result<(), Refusal> {
        let index = self.find_or_add_member(hello, now)?;
        let elapsed = self.elapsed(now);
        self.published = None;
        let member = &mut self.members[index];
        member.hang_up(Refusal::Replaced);
        member.peer = Some(peer);
        let player = member.id;
        let token = member.token.clone();
        let mut lines = vec![encode(&ToPlayer::Welcome { version: VERSION, player, token })];
        match (&self.stage, &mut member.run) {
            (Stage::Countdown { until, .. }, _) => {
                lines.push(encode(&ToPlayer::Countdown { ms: millis(*until - now) }));
            }
            (&Stage::Race { id, ref course, .. }, Some(run)) => {
                run.queued_replays.clear();
                run.replay_queue.clear();
                lines.extend(run.lines(id, player));
                lines.push(encode(&ToPlayer::Start { race: id, course: course.clone(), elapsed }));
            }
            _ => {}
        }
        for line in &lines {
            member.send(line);
        }
        Ok(())
    }

    /// The index of the member who says hello. A newcomer is added first.
    fn find_or_add_member(&mut self, hello: Hello, now: Instant) -> Result<usize, Refusal> {
        let has_token = |member: &Member| Some(&member.token) == hello.token.as_ref();
        if let Some(index) = self.members.iter().position(has_token) {
            return match self.members[index].left {
                Some(reason) => Err(reason),
                None => Ok(index),
            };
        }
        if self.wrong_codes.is_spent(hello.from, now) {
            return Err(Refusal::TooManyTries);
        }
        if RoomCode::parse(&hello.room).as_ref() != Some(&self.hosting.code) {
            self.wrong_codes.spend(hello.from, now);
            return Err(Refusal::WrongCode);
        }
        // A program that was started again has lost its token, but not its player's name.
        let is_returning = |member: &Member| {
            member.presence() == Presence::Away && member.name.is_like(&hello.name)
        };
        if let Some(index) = self.members.iter().skip(1).position(is_returning) {
            return Ok(index + 1);
        }
        let taken = self.members.iter().filter(|member| member.left.is_none()).count();
        if taken >= self.hosting.players.unwrap_or(MAX_PLAYERS) {
            return Err(Refusal::Full);
        }
        if matches!(self.phase(now), Phase::Countdown | Phase::Racing) {
            return Err(Refusal::Started);
        }
        self.last_id += 1;
        let name = self.unused_name(hello.name);
        self.members.push(Member { ready: true, ..Member::new(self.last_id, name, now) });
        Ok(self.members.len() - 1)
    }

    /// The name itself, or with the first number that tells it from those of the members.
    fn unused_name(&self, name: Name) -> Name {
        let mut candidate = name.clone();
        let mut number = 1;
        while self.members.iter().any(|member| member.name.is_like(&candidate)) {
            number += 1;
            candidate = name.numbered(number);
        }
        candidate
    }

    fn member_on(&mut self, peer: PeerId) -> Option<&mut Member> {
        self.members
            .iter_mut()
            .find(|member| member.peer.as_ref().is_some_and(|own| own.id == peer))
    }

    pub fn handle_message(&mut self, peer: PeerId, message: ToHost, now: Instant) {
        let elapsed = self.elapsed(now);
        let current = if let Stage::Race { id, .. } = self.stage { Some(id) } else { None };
        let Some(member) = self.member_on(peer) else { return };
        // Messages about an earlier race may still have been on their way.
        let run = member.run.as_mut().filter(|run| !run.is_done());
        match (message, run) {
            (ToHost::Moves { race, events }, Some(run)) if Some(race) == current => {
                run.play(&events, elapsed);
            }
            (ToHost::Finish { race, ms }, Some(run)) if Some(race) == current => {
                run.finish(ms, elapsed);
            }
            (ToHost::GiveUp { race }, Some(run)) if Some(race) == current => run.stop(),
            (ToHost::Ready { ready }, None) => member.ready = ready,
            (ToHost::Leave, _) => member.dismiss(Refusal::Closed),
            (ToHost::Hello { .. }, _) => member.hang_up(Refusal::Malformed),
            _ => {}
        }
    }

    pub fn disconnect(&mut self, peer: PeerId, reason: Refusal, now: Instant) {
        let Some(member) = self.member_on(peer) else { return };
        member.last_seen = now;
        match reason {
            Refusal::Closed | Refusal::Silent => member.peer = None,
            _ => member.hang_up(reason),
        }
    }

    /// Moves the room on, and tells everyone what has changed.
    pub fn tick(&mut self, now: Instant) {
        for member in self.members.iter_mut().filter(|member| member.is_here()) {
            member.last_seen = now;
        }
        self.members
            .retain(|member| member.id == HOST || member.run.is_some() || !member.is_overdue(now));
        match &self.stage {
            Stage::Countdown { course, until } if now >= *until => self.start(course.clone(), now),
            Stage::Countdown { .. } => {}
            Stage::Lobby | Stage::Race { .. } => self.count_down_if_ready(now),
        }
        self.publish(now);
        self.share_replays(REPLAY_LINES_PER_TICK);
    }

    /// Sends the last standings and replays, and ends every connection.
    pub fn close(mut self, now: Instant) {
        self.publish(now);
        self.share_replays(usize::MAX);
        for member in &mut self.members {
            member.hang_up(Refusal::Closed);
        }
    }

    fn count_down_if_ready(&mut self, now: Instant) {
        let present = self.members.iter().filter(|member| member.is_here()).count();
        if present < MIN_PLAYERS {
            self.hurried = false;
        }
        let all_ready = self.members[0].ready
            && self.members.iter().all(|member| member.ready || !member.is_here());
        let may_start = self.hurried || (all_ready && present >= self.quorum);
        if !may_start {
            return;
        }
        let Some(course) = self.next.take() else { return };
        self.quorum = MIN_PLAYERS;
        self.hurried = false;
        self.members.retain(|member| member.id == HOST || !member.is_overdue(now));
        for member in &mut self.members {
            member.run = None;
        }
        self.stage = Stage::Countdown { course, until: now + self.hosting.countdown };
        self.broadcast(&encode(&ToPlayer::Countdown { ms: millis(self.hosting.countdown) }));
    }

    fn start(&mut self, course: Course, now: Instant) {
        let race = rand::random();
        let runner = Runner::new(course.opened());
        for member in self.members.iter_mut().filter(|member| member.left.is_none()) {
            member.ready = false;
            member.run = Some(RefereedRun::new(runner.clone()));
        }
        self.broadcast(&encode(&ToPlayer::Start { race, course: course.clone(), elapsed: 0 }));
        self.stage = Stage::Race { id: race, course, began: now };
    }

    /// Describes the room to everyone, if it has changed.
    fn publish(&mut self, now: Instant) {
        let players = self.members.iter().map(|member| member.player(self.elapsed(now))).collect();
        let setup = match &self.stage {
            Stage::Countdown { course, .. } => course.setup(),
            _ => self.setup,
        };
        let room = Room { setup, phase: self.phase(now), players };
        if self.published.as_ref() != Some(&room) {
            self.broadcast(&encode(&ToPlayer::Room(room.clone())));
            self.published = Some(room);
        }
    }

    /// Sends up to `max_lines` parts of replays. Moves show safe cells, so they go only to those
    /// whose own race is done.
    fn share_replays(&mut self, max_lines: usize) {
        let Stage::Race { id: race, .. } = self.stage else { return };
        self.queue_replays(race);
        let mut sent = 0;
        for member in self.members.iter_mut().filter(|member| member.is_here()) {
            while sent < max_lines
                && let Some(run) = &mut member.run
                && let Some(line) = run.replay_queue.pop_front()
            {
                member.send(&line);
                sent += 1;
            }
        }
    }

    /// Queues the replay of each player who is done for each such player who lacks it.
    fn queue_replays(&mut self, race: u32) {
        for index in 0..self.members.len() {
            let player = self.members[index].id;
            let replay = match &mut self.members[index].run {
                Some(run) if run.is_done() => run.replay(race, player),
                _ => continue,
            };
            for run in self.members.iter_mut().filter_map(|member| member.run.as_mut()) {
                if run.is_done() && !run.queued_replays.contains(&player) {
                    run.queued_replays.push(player);
                    run.replay_queue.extend(replay.iter().cloned());
                }
            }
        }
    }

    fn broadcast(&mut self, line: &EncodedMessage) {
        for member in &mut self.members {
            member.send(line);
        }
    }

    /// The milliseconds since the race began, or 0 if there is none.
    fn elapsed(&self, now: Instant) -> u32 {
        if let Stage::Race { began, .. } = self.stage { millis(now - began) } else { 0 }
    }

    fn phase(&self, now: Instant) -> Phase {
        let active = |run: &RefereedRun| self.elapsed(now) - run.last_move_ms < IDLE_MS;
        let awaited = |member: &Member| {
            member.is_running()
                && !member.is_overdue(now)
                && member.run.as_ref().is_some_and(active)
        };
        match self.stage {
            Stage::Lobby => Phase::Lobby,
            Stage::Countdown { .. } => Phase::Countdown,
            Stage::Race { .. } if self.members.iter().any(awaited) => Phase::Racing,
            Stage::Race { .. } => Phase::Over,
        }
    }
}
