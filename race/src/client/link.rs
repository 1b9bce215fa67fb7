//! The client's thread: it connects, keeps the host up to date, and connects again.

use std::io::ErrorKind;
use std::sync::Arc;
use std::time::{Duration, Instant};

use flagstone_engine::play::{Event, Input};
use tokio::net::{TcpStream, lookup_host};
use tokio::sync::watch;
use tokio::time::{sleep, sleep_until, timeout};

use super::{ClientCommand, Heat, Invitation, LinkError, LinkState, RaceView};
use crate::protocol::{
    EVENTS_PER_LINE, MAX_EVENTS, MAX_PLAYERS, MAX_TO_PLAYER, PING_INTERVAL, PlayerId, Refusal,
    SILENCE_TIMEOUT, TICK, ToHost, ToPlayer, VERSION,
};
use crate::wire::{self, Reader, Writer, encode};
use crate::worker::CommandReceiver;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(4);
/// The wait before each attempt to rejoin.
const RETRY_DELAY: Duration = Duration::from_millis(400);
/// How long the client tries to rejoin.
const REJOIN_TIMEOUT: Duration = Duration::from_secs(120);
/// How long it tries at a closed port, which means that the host's program has ended.
const REJOIN_TIMEOUT_IF_REFUSED: Duration = Duration::from_secs(6);
/// How long a player who leaves waits for their last messages to go out.
const LEAVE_TIMEOUT: Duration = Duration::from_millis(300);

/// How many players a host may list. The results also list those who have left.
const MAX_LISTED: usize = 2 * MAX_PLAYERS;

/// All that the player has done in a race, kept until the next in case it must be sent again.
struct RaceLog {
    race: u32,
    events: Vec<Event>,
    /// How many of the events the host has. It is unknown until the host says so on this
    /// connection.
    sent: Option<usize>,
    /// The message that the player has finished or given up.
    ending: Option<ToHost>,
    ending_sent: bool,
}

impl RaceLog {
    fn has_unsent(&self) -> bool {
        let Some(sent) = self.sent else { return false };
        sent < self.events.len() || (self.ending.is_some() && !self.ending_sent)
    }

    /// The next message that the host lacks, which then counts as sent.
    fn next_unsent(&mut self) -> Option<ToHost> {
        let sent = self.sent?;
        if sent < self.events.len() {
            let end = self.events.len().min(sent + EVENTS_PER_LINE);
            self.sent = Some(end);
            return Some(ToHost::Moves {
                race: self.race,
                events: self.events[sent..end].to_vec(),
            });
        }
        if self.ending.is_some() && !self.ending_sent {
            self.ending_sent = true;
            return self.ending.clone();
        }
        None
    }
}

/// The player's own moves as the host has them. They come before the start of a race that the
/// player rejoins.
struct EarlierMoves {
    race: u32,
    events: Vec<Event>,
}

/// A connection on which the host has let the player in.
struct Admission {
    reader: Reader,
    writer: Writer,
    player: PlayerId,
    token: String,
}

/// What the client keeps from one connection to the next.
struct ClientState {
    view: watch::Sender<RaceView>,
    log: Option<RaceLog>,
    /// The messages that wait to be sent, other than the log's. The last goes first.
    pending: Vec<ToHost>,
    /// A replay whose last part is still to come.
    partial_replay: Vec<Event>,
    earlier: Option<EarlierMoves>,
}

/// Stays in a room until the player leaves, or the connection fails for good.
pub async fn run(
    mut invitation: Invitation,
    mut commands: CommandReceiver<ClientCommand>,
    view: watch::Sender<RaceView>,
) {
    let mut state = ClientState {
        view,
        log: None,
        pending: Vec::new(),
        partial_replay: Vec::new(),
        earlier: None,
    };
    let mut dropped_at: Option<Instant> = None;
    let failure = loop {
        let delay = if dropped_at.is_some() { RETRY_DELAY } else { Duration::ZERO };
        let attempt = tokio::select! {
            attempt = enter_after(delay, &invitation) => attempt,
            () = player_leaves(&commands) => return,
        };
        match attempt {
            Ok(Admission { reader, writer, player, token }) => {
                invitation.token = Some(token);
                state.view.send_modify(|view| {
                    view.link = LinkState::Up;
                    view.you = player;
                });
                match state.exchange(reader, writer, &mut commands).await {
                    Ok(()) => return,
                    Err(LinkError::Vanished) => dropped_at = Some(Instant::now()),
                    Err(failure) => break failure,
                }
                state.view.send_modify(|view| view.link = LinkState::Rejoining);
            }
            Err(failure) => {
                let Some(dropped_at) = dropped_at else { break failure };
                if let Some(failure) = reason_to_stop_rejoining(failure, dropped_at.elapsed()) {
                    break failure;
                }
            }
        }
    };
    state.view.send_modify(|view| {
        view.link = LinkState::Ended(failure);
        view.start = None;
    });
}

/// Waits until the player has left. Any commands stay in the channel meanwhile.
async fn player_leaves(commands: &CommandReceiver<ClientCommand>) {
    while !commands.is_closed() {
        sleep(TICK).await;
    }
}

/// What to tell a player who has been `away` so long, if a failed attempt should be the last.
fn reason_to_stop_rejoining(failure: LinkError, away: Duration) -> Option<LinkError> {
    match failure {
        LinkError::Told(Refusal::Removed) => Some(failure),
        LinkError::Told(_) => Some(LinkError::Vanished),
        LinkError::Refused if away > REJOIN_TIMEOUT_IF_REFUSED => Some(LinkError::Vanished),
        _ if away > REJOIN_TIMEOUT => Some(LinkError::Vanished),
        _ => None,
    }
}

/// Connects and says hello, after a delay.
async fn enter_after(delay: Duration, invitation: &Invitation) -> Result<Admission, LinkError> {
    sleep(delay).await;
    let (mut reader, mut writer) = wire::split(connect(invitation).await?);
    let Invitation { code, name, token, .. } = invitation.clone();
    let hello = ToHost::Hello { version: VERSION, room: code.to_string(), name, token };
    writer.send(&encode(&hello)).await.map_err(|_| LinkError::NotARace)?;
    match reader.next(MAX_TO_PLAYER, SILENCE_TIMEOUT).await {
        Ok(ToPlayer::Welcome { version: VERSION, player, token }) => {
            Ok(Admission { reader, writer, player, token })
        }
        Ok(ToPlayer::Welcome { .. }) => Err(LinkError::Told(Refusal::Version)),
        Ok(ToPlayer::Bye { reason }) => Err(LinkError::Told(reason)),
        _ => Err(LinkError::NotARace),
    }
}

/// Tries each of the host's addresses in turn. If all fail, the error is the last one's.
async fn connect(invitation: &Invitation) -> Result<TcpStream, LinkError> {
    let mut failure = LinkError::UnknownHost;
    for address in &invitation.addresses {
        let Ok(resolved) = lookup_host((&*address.host, address.port)).await else { continue };
        for socket in resolved {
            failure = match timeout(CONNECT_TIMEOUT, TcpStream::connect(socket)).await {
                Ok(Ok(stream)) => return Ok(stream),
                Ok(Err(error)) if error.kind() == ErrorKind::ConnectionRefused => {
                    LinkError::Refused
                }
                _ => LinkError::Unreachable,
            };
        }
    }
    Err(failure)
}

impl ClientState {
    /// Exchanges messages with the host until the player leaves, or the connection fails.
    async fn exchange(
        &mut self,
        mut reader: Reader,
        mut writer: Writer,
        commands: &mut CommandReceiver<ClientCommand>,
    ) -> Result<(), LinkError> {
        self.partial_replay.clear();
        if let Some(log) = &mut self.log {
            log.sent = None;
            log.ending_sent = false;
        }
        let mut last_sent = Instant::now() - TICK;
        loop {
            let due = last_sent + if self.has_unsent() { TICK } else { PING_INTERVAL };
            tokio::select! {
                message = reader.next(MAX_TO_PLAYER, SILENCE_TIMEOUT) => match message {
                    Ok(message) => self.handle_message(message)?,
                    Err(Refusal::Closed | Refusal::Silent) => return Err(LinkError::Vanished),
                    Err(_) => return Err(LinkError::NotARace),
                },
                command = commands.recv() => match command {
                    Some(command) => self.handle_command(command),
                    None => break,
                },
                () = sleep_until(due.into()) => {
                    last_sent = Instant::now();
                    let message = self.next_unsent().unwrap_or(ToHost::Ping);
                    // If this fails so will reading, once it has had the host's last messages.
                    let _ = writer.send(&encode(&message)).await;
                }
            }
        }
        let _ = timeout(LEAVE_TIMEOUT, self.leave(reader, writer)).await;
        Ok(())
    }

    /// Sends all that is left to send, and says goodbye.
    async fn leave(&mut self, mut reader: Reader, mut writer: Writer) {
        while let Some(message) = self.next_unsent() {
            let _ = writer.send(&encode(&message)).await;
        }
        let _ = writer.send(&encode(&ToHost::Leave)).await;
        reader.linger().await;
    }

    /// The log, if it is of this race.
    fn log_of(&mut self, race: u32) -> Option<&mut RaceLog> {
        self.log.as_mut().filter(|log| log.race == race)
    }

    fn handle_command(&mut self, command: ClientCommand) {
        match command {
            ClientCommand::SetReady(ready) => {
                self.pending.retain(|message| !matches!(message, ToHost::Ready { .. }));
                self.pending.push(ToHost::Ready { ready });
            }
            ClientCommand::Play { race, mut events } => {
                let Some(log) = self.log_of(race) else { return };
                // In a very long race, the pointer's path gives way to the events that matter.
                if log.events.len() > MAX_EVENTS / 2 {
                    events.retain(|event| !matches!(event.1, Input::Move(_)));
                }
                log.events.extend(events);
            }
            ClientCommand::Finish { race, ms } => self.end_race(race, ToHost::Finish { race, ms }),
            ClientCommand::GiveUp { race } => self.end_race(race, ToHost::GiveUp { race }),
        }
    }

    /// Only the first ending of a race counts.
    fn end_race(&mut self, race: u32, ending: ToHost) {
        if let Some(log) = self.log_of(race) {
            log.ending.get_or_insert(ending);
        }
    }

    fn has_unsent(&self) -> bool {
        !self.pending.is_empty() || self.log.as_ref().is_some_and(RaceLog::has_unsent)
    }

    /// The next message to send. Moves come first, since the host takes nobody as ready until their
    /// race is done.
    fn next_unsent(&mut self) -> Option<ToHost> {
        self.log.as_mut().and_then(RaceLog::next_unsent).or_else(|| self.pending.pop())
    }

    fn handle_message(&mut self, message: ToPlayer) -> Result<(), LinkError> {
        match message {
            ToPlayer::Room(room) if room.players.len() <= MAX_LISTED => {
                self.view.send_modify(|view| view.room = Some(room));
            }
            ToPlayer::Countdown { ms } => {
                let start = Instant::now() + Duration::from_millis(ms.into());
                self.view.send_modify(|view| view.start = Some(start));
            }
            ToPlayer::Start { race, course, elapsed } => {
                let earlier = match self.earlier.take() {
                    Some(earlier) if earlier.race == race => earlier.events,
                    _ => Vec::new(),
                };
                let now = Instant::now();
                let began = now.checked_sub(Duration::from_millis(elapsed.into())).unwrap_or(now);
                self.start(Heat { id: race, course, began, earlier, head_start: 0 });
            }
            ToPlayer::Replay { race, player, events, last } => {
                self.partial_replay.extend(events);
                let replays = self.view.borrow().replays.len();
                if self.partial_replay.len() > MAX_EVENTS || replays > MAX_LISTED {
                    return Err(LinkError::NotARace);
                }
                if last {
                    self.complete_replay(race, player);
                }
            }
            ToPlayer::Bye { reason } => return Err(LinkError::Told(reason)),
            ToPlayer::Ping => {}
            ToPlayer::Welcome { .. } | ToPlayer::Room(_) => return Err(LinkError::NotARace),
        }
        Ok(())
    }

    /// Begins a race, or goes on with the one that the player has rejoined.
    fn start(&mut self, heat: Heat) {
        // A rematch cuts short the replays of the race before.
        self.partial_replay.clear();
        let race = heat.id;
        let sent = Some(heat.earlier.len());
        if let Some(log) = self.log_of(race) {
            log.sent = sent;
            return;
        }
        let events = heat.earlier.clone();
        self.log = Some(RaceLog { race, events, sent, ending: None, ending_sent: false });
        // The host times this answer, to allow for a slow network.
        self.pending = vec![ToHost::Moves { race, events: Vec::new() }];
        self.view.send_modify(|view| {
            view.heat = Some(Arc::new(heat));
            view.start = None;
            view.replays.clear();
        });
    }

    /// Takes a replay whose last part has come. One that comes before its race's start holds the
    /// player's own earlier moves.
    fn complete_replay(&mut self, race: u32, player: PlayerId) {
        let events = std::mem::take(&mut self.partial_replay);
        if self.log_of(race).is_some_and(|log| log.sent.is_some()) {
            self.view.send_modify(|view| {
                view.replays.insert(player, events.into());
            });
        } else {
            self.earlier = Some(EarlierMoves { race, events });
        }
    }
}
