//! The client's thread: it connects, keeps the host up to date, and connects again.

use std::io::ErrorKind;
use std::sync::Arc;
use std::time::{Duration, Instant};

use flagstone_engine::play::{Event, Input};
use tokio::net::{TcpStream, lookup_host};
use tokio::sync::watch;
use tokio::time::{sleep, sleep_until, timeout};

use super::{Failure, Heat, Invitation, Link, Order, RaceView};
use crate::protocol::{
    BEAT, CHUNK, MAX_EVENTS, MAX_PLAYERS, MAX_TO_PLAYER, PULSE, PlayerId, Refusal, SILENCE, ToHost,
    ToPlayer, VERSION,
};
use crate::wire::{self, Reader, Writer, encode};
use crate::worker::Orders;

const CONNECT_TIME: Duration = Duration::from_secs(4);
const RETRY: Duration = Duration::from_millis(400);

/// How long rejoining goes on. A closed port means that the host's program has ended.
const PATIENCE: Duration = Duration::from_secs(120);
const PATIENCE_IF_REFUSED: Duration = Duration::from_secs(6);

/// The results also list those who have left.
const MAX_LISTED: usize = 2 * MAX_PLAYERS;

/// All that the player has done in a race, kept until the next in case it must be sent again.
struct Log {
    race: u32,
    events: Vec<Event>,
    /// How many of them the host has. Unknown until it says so on this connection.
    sent: Option<usize>,
    ending: Option<ToHost>,
    ending_sent: bool,
}

struct State {
    view: watch::Sender<RaceView>,
    log: Option<Log>,
    /// What is to be sent next, before any moves.
    urgent: Vec<ToHost>,
    /// A replay whose last part is still to come.
    arriving: Vec<Event>,
    /// The player's own moves as the host has them, which come before a start that they rejoin.
    echo: Option<(u32, Vec<Event>)>,
}

pub async fn run(
    mut invitation: Invitation,
    mut orders: Orders<Order>,
    view: watch::Sender<RaceView>,
) {
    let (urgent, arriving) = Default::default();
    let mut state = State { view, log: None, urgent, arriving, echo: None };
    let mut dropped: Option<Instant> = None;
    let failure = loop {
        let attempt = async {
            sleep(dropped.map_or(Duration::ZERO, |_| RETRY)).await;
            enter(&invitation).await
        };
        // The sender is gone when the player leaves. Their orders wait in the channel meanwhile.
        let left = async {
            while !orders.is_closed() {
                sleep(BEAT).await;
            }
        };
        match tokio::select! { attempt = attempt => attempt, () = left => return } {
            Ok((reader, writer, you, token)) => {
                invitation.token = Some(token);
                state.view.send_modify(|view| (view.link, view.you) = (Link::Up, you));
                match state.converse(reader, writer, &mut orders).await {
                    None => return,
                    Some(Failure::Vanished) => dropped = Some(Instant::now()),
                    Some(failure) => break failure,
                }
                state.view.send_modify(|view| view.link = Link::Rejoining);
            }
            Err(failure) => match (failure, dropped.map(|at| at.elapsed())) {
                (_, None) | (Failure::Told(Refusal::Removed), _) => break failure,
                (Failure::Told(_), _) => break Failure::Vanished,
                (Failure::Refused, Some(away)) if away > PATIENCE_IF_REFUSED => {
                    break Failure::Vanished;
                }
                (_, Some(away)) if away > PATIENCE => break Failure::Vanished,
                _ => {}
            },
        }
    };
    state.view.send_modify(|view| (view.link, view.start) = (Link::Ended(failure), None));
}

async fn enter(invitation: &Invitation) -> Result<(Reader, Writer, PlayerId, String), Failure> {
    let (mut reader, mut writer) = wire::split(connect(invitation).await?);
    let Invitation { code, name, token, .. } = invitation.clone();
    let hello = ToHost::Hello { version: VERSION, room: code.to_string(), name, token };
    writer.send(&encode(&hello)).await.map_err(|_| Failure::NotARace)?;
    match reader.next(MAX_TO_PLAYER, SILENCE).await {
        Ok(ToPlayer::Welcome { version: VERSION, player, token }) => {
            Ok((reader, writer, player, token))
        }
        Ok(ToPlayer::Welcome { .. }) => Err(Failure::Told(Refusal::Version)),
        Ok(ToPlayer::Bye { reason }) => Err(Failure::Told(reason)),
        _ => Err(Failure::NotARace),
    }
}

async fn connect(invitation: &Invitation) -> Result<TcpStream, Failure> {
    let mut failure = Failure::UnknownHost;
    for address in &invitation.addresses {
        for place in lookup_host((&*address.host, address.port)).await.into_iter().flatten() {
            failure = match timeout(CONNECT_TIME, TcpStream::connect(place)).await {
                Ok(Ok(stream)) => return Ok(stream),
                Ok(Err(error)) if error.kind() == ErrorKind::ConnectionRefused => Failure::Refused,
                _ => Failure::Unreachable,
            };
        }
    }
    Err(failure)
}

impl State {
    /// Returns why the connection ended, unless it is that the player has left.
    async fn converse(
        &mut self,
        mut reader: Reader,
        mut writer: Writer,
        orders: &mut Orders<Order>,
    ) -> Option<Failure> {
        self.arriving.clear();
        if let Some(log) = &mut self.log {
            (log.sent, log.ending_sent) = (None, false);
        }
        let mut spoke = Instant::now() - BEAT;
        loop {
            let due = spoke + if self.has_news() { BEAT } else { PULSE };
            tokio::select! {
                message = reader.next(MAX_TO_PLAYER, SILENCE) => {
                    let heard = match message {
                        Ok(message) => self.hear(message),
                        Err(Refusal::Closed | Refusal::Silent) => Err(Failure::Vanished),
                        Err(_) => Err(Failure::NotARace),
                    };
                    if let Err(failure) = heard {
                        return Some(failure);
                    }
                }
                order = orders.recv() => match order {
                    Some(order) => self.obey(order),
                    None => break,
                },
                () = sleep_until(due.into()) => {
                    spoke = Instant::now();
                    // If this fails so will reading, once it has had the host's last words.
                    let _ = writer.send(&encode(&self.news().unwrap_or(ToHost::Ping))).await;
                }
            }
        }
        let farewell = async {
            for message in std::iter::from_fn(|| self.news()).chain([ToHost::Leave]) {
                let _ = writer.send(&encode(&message)).await;
            }
            reader.linger().await;
        };
        let _ = timeout(Duration::from_millis(300), farewell).await;
        None
    }

    fn obey(&mut self, order: Order) {
        match (order, &mut self.log) {
            (Order::Ready(ready), _) => {
                self.urgent.retain(|message| !matches!(message, ToHost::Ready { .. }));
                self.urgent.push(ToHost::Ready { ready });
            }
            (Order::Play(race, mut events), Some(log)) if race == log.race => {
                // In a very long race, the room that is left goes to events that matter.
                if log.events.len() > MAX_EVENTS / 2 {
                    events.retain(|event| !matches!(event.1, Input::Move(_)));
                }
                log.events.extend(events);
            }
            (Order::End(race, ms), Some(log)) if race == log.race => {
                let ending = ms.map_or(ToHost::GiveUp { race }, |ms| ToHost::Finish { race, ms });
                log.ending.get_or_insert(ending);
            }
            _ => {}
        }
    }

    fn has_news(&self) -> bool {
        let behind = |log: &Log| {
            let ending_due = log.ending.is_some() && !log.ending_sent;
            log.sent.is_some_and(|sent| sent < log.events.len() || ending_due)
        };
        !self.urgent.is_empty() || self.log.as_ref().is_some_and(behind)
    }

    /// Moves come first: the host takes nobody as ready until their race is done.
    fn news(&mut self) -> Option<ToHost> {
        if let Some(log @ Log { sent: Some(_), .. }) = &mut self.log {
            let unsent = log.events.iter().skip(log.sent?);
            let events: Vec<Event> = unsent.take(CHUNK).copied().collect();
            if !events.is_empty() {
                log.sent = Some(log.sent? + events.len());
                return Some(ToHost::Moves { race: log.race, events });
            }
            if log.ending.is_some() && !std::mem::replace(&mut log.ending_sent, true) {
                return log.ending.clone();
            }
        }
        self.urgent.pop()
    }

    fn hear(&mut self, message: ToPlayer) -> Result<(), Failure> {
        match message {
            ToPlayer::Room(room) if room.players.len() <= MAX_LISTED => {
                self.view.send_modify(|view| view.room = Some(room));
            }
            ToPlayer::Countdown { ms } => {
                let start = Instant::now() + Duration::from_millis(ms.into());
                self.view.send_modify(|view| view.start = Some(start));
            }
            ToPlayer::Start { race, course, elapsed } => {
                let echo = self.echo.take().filter(|echo| echo.0 == race);
                let earlier = echo.map(|echo| echo.1).unwrap_or_default();
                let ago = Instant::now().checked_sub(Duration::from_millis(elapsed.into()));
                let began = ago.unwrap_or_else(Instant::now);
                self.start(Heat { id: race, course, began, earlier, head_start: 0 });
            }
            ToPlayer::Replay { race, player, events, last } => {
                self.arriving.extend(events);
                if self.arriving.len() > MAX_EVENTS || self.view.borrow().replays.len() > MAX_LISTED
                {
                    return Err(Failure::NotARace);
                }
                if last {
                    self.take_replay(race, player);
                }
            }
            ToPlayer::Bye { reason } => return Err(Failure::Told(reason)),
            ToPlayer::Ping => {}
            ToPlayer::Welcome { .. } | ToPlayer::Room(_) => return Err(Failure::NotARace),
        }
        Ok(())
    }

    fn start(&mut self, heat: Heat) {
        // A rematch cuts short the replays of the race before.
        self.arriving.clear();
        let (race, sent) = (heat.id, Some(heat.earlier.len()));
        if let Some(log) = self.log.as_mut().filter(|log| log.race == race) {
            log.sent = sent;
            return;
        }
        let events = heat.earlier.clone();
        self.log = Some(Log { race, events, sent, ending: None, ending_sent: false });
        // The host times this answer, to allow for a slow network.
        self.urgent = vec![ToHost::Moves { race, events: Vec::new() }];
        self.view.send_modify(|view| {
            (view.heat, view.start) = (Some(Arc::new(heat)), None);
            view.replays.clear();
        });
    }

    fn take_replay(&mut self, race: u32, player: PlayerId) {
        let events = std::mem::take(&mut self.arriving);
        if self.log.as_ref().is_some_and(|log| log.race == race && log.sent.is_some()) {
            self.view.send_modify(|view| drop(view.replays.insert(player, events.into())));
        } else {
            self.echo = Some((race, events));
        }
    }
}
