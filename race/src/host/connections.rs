//! The host's sockets. Each connection has a task of its own, so none can hold up another.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::Value;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{sleep, timeout};

use super::rate_limit::RateLimit;
use crate::Name;
use crate::protocol::{
    MAX_HELLO, MAX_TO_HOST, PING_INTERVAL, Refusal, SILENCE_TIMEOUT, ToHost, ToPlayer, VERSION,
};
use crate::wire::{self, EncodedMessage, Reader, Writer, encode};

/// The most connections that have not been let in. One more ends the oldest.
const MAX_STRANGERS: usize = 32;
const HELLO_TIMEOUT: Duration = Duration::from_secs(5);

/// A player may keep up one message in this time, which is twice the rate that a client sends at.
const MESSAGE_INTERVAL: Duration = Duration::from_millis(10);
/// How many messages may come at once: all that a stalled network can have kept back.
const MESSAGE_BURST: u32 = 600;

/// The most lines that wait for a slow reader: room for everyone's longest replay.
const MAX_BACKLOG: usize = 20_000;

/// The number of a connection.
pub type PeerId = u64;

/// The way to a connection. Dropping it ends the connection, once what it holds is sent.
pub struct Peer {
    pub id: PeerId,
    pub lines: mpsc::Sender<EncodedMessage>,
}

/// What a new connection says of itself.
pub struct Hello {
    pub from: IpAddr,
    pub room: String,
    pub name: Name,
    pub token: Option<String>,
}

/// What a connection reports to the room.
pub enum PeerEvent {
    /// It asks to be let in, and waits for the answer on `reply`.
    Hello {
        hello: Hello,
        peer: Peer,
        reply: oneshot::Sender<Result<(), Refusal>>,
    },
    Message(PeerId, ToHost),
    Disconnected(PeerId, Refusal),
}

/// Accepts connections until it is aborted.
pub async fn accept(listener: TcpListener, events: mpsc::Sender<PeerEvent>) {
    let mut strangers: VecDeque<oneshot::Sender<()>> = VecDeque::new();
    for id in 0.. {
        let Ok((stream, from)) = listener.accept().await else {
            // Most likely there are no file descriptors left for now.
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        strangers.retain(|stranger| !stranger.is_closed());
        if strangers.len() >= MAX_STRANGERS {
            strangers.pop_front();
        }
        let (stranger, evicted) = oneshot::channel();
        strangers.push_back(stranger);
        tokio::spawn(serve(stream, id, from.ip(), events.clone(), evicted));
        // A friend's hello gets its turn even in a crowd.
        sleep(Duration::from_millis(1)).await;
    }
}

/// Runs one connection. Until it is let in, `evicted` ends it.
async fn serve(
    stream: TcpStream,
    id: PeerId,
    from: IpAddr,
    events: mpsc::Sender<PeerEvent>,
    evicted: oneshot::Receiver<()>,
) {
    let (mut reader, mut writer) = wire::split(stream);
    let (lines, outbox) = mpsc::channel(MAX_BACKLOG);
    let admission = async {
        let Err(reason) = greet(&mut reader, from, Peer { id, lines }, &events).await else {
            return true;
        };
        let _ = writer.send(&encode(&ToPlayer::Bye { reason })).await;
        reader.linger().await;
        false
    };
    let admitted = tokio::select! {
        biased;
        admitted = admission => admitted,
        _ = evicted => false,
    };
    if !admitted {
        return;
    }
    let listening = async {
        let reason = read_messages(&mut reader, id, &events).await;
        let _ = events.send(PeerEvent::Disconnected(id, reason)).await;
        // This leaves time to send the room's last message, and no more.
        sleep(PING_INTERVAL).await;
    };
    tokio::select! {
        () = listening => {}
        () = write_lines(writer, outbox) => {}
    }
    let _ = events.send(PeerEvent::Disconnected(id, Refusal::Closed)).await;
    reader.linger().await;
}

/// Reads a connection's hello, and asks the room to let it in.
async fn greet(
    reader: &mut Reader,
    from: IpAddr,
    peer: Peer,
    events: &mpsc::Sender<PeerEvent>,
) -> Result<(), Refusal> {
    // Another version's hello may have other fields, so the version is read first.
    let hello: Value = reader.next(MAX_HELLO, HELLO_TIMEOUT).await?;
    if *hello.get("version").ok_or(Refusal::Malformed)? != VERSION {
        return Err(Refusal::Version);
    }
    let Ok(ToHost::Hello { room, name, token, .. }) = ToHost::deserialize(hello) else {
        return Err(Refusal::Malformed);
    };
    let (reply, answer) = oneshot::channel();
    let hello = Hello { from, room, name, token };
    let _ = events.send(PeerEvent::Hello { hello, peer, reply }).await;
    answer.await.unwrap_or(Err(Refusal::Closed))
}

/// Passes a player's messages on to the room, and returns why they ended.
async fn read_messages(
    reader: &mut Reader,
    id: PeerId,
    events: &mpsc::Sender<PeerEvent>,
) -> Refusal {
    let mut limit = RateLimit::new(MESSAGE_BURST, MESSAGE_INTERVAL, Instant::now());
    loop {
        match reader.next(MAX_TO_HOST, SILENCE_TIMEOUT).await {
            Err(reason) => return reason,
            Ok(_) if limit.is_spent(Instant::now()) => return Refusal::Flooding,
            Ok(message) => {
                let _ = events.send(PeerEvent::Message(id, message)).await;
            }
        }
        limit.spend(Instant::now());
    }
}

/// Sends the room's lines, and a ping whenever there are none for a while.
async fn write_lines(mut writer: Writer, mut outbox: mpsc::Receiver<EncodedMessage>) {
    let ping = encode(&ToPlayer::Ping);
    loop {
        let line = match timeout(PING_INTERVAL, outbox.recv()).await {
            Ok(Some(line)) => line,
            Ok(None) => return,
            Err(_elapsed) => ping.clone(),
        };
        if writer.send(&line).await.is_err() {
            return;
        }
    }
}
