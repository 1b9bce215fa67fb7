//! The host's sockets. Each connection has a task of its own, so none can hold up another.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::Value;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{sleep, timeout};

use super::allowance::Allowance;
use crate::Name;
use crate::protocol::{MAX_HELLO, MAX_TO_HOST, PULSE, Refusal, SILENCE, ToHost, ToPlayer, VERSION};
use crate::wire::{self, Line, Reader, Writer, encode};

/// The most connections that have not been let in. One more ends the oldest.
const MAX_STRANGERS: usize = 32;
const HELLO_TIME: Duration = Duration::from_secs(5);

/// Twice a player's own rate. The burst holds all that a stalled network can have kept back.
const MESSAGE_EVERY: Duration = Duration::from_millis(10);
const MESSAGE_BURST: u32 = 600;

/// The most lines that wait for a slow reader: room for everyone's longest replay.
const MAX_BACKLOG: usize = 20_000;

pub type PeerId = u64;

/// The way to a connection. Dropping it ends the connection, once what it holds is sent.
pub struct Peer {
    pub id: PeerId,
    pub lines: mpsc::Sender<Line>,
}

pub struct Hello {
    pub from: IpAddr,
    pub room: String,
    pub name: Name,
    pub token: Option<String>,
}

pub enum News {
    Hello(Hello, Peer, oneshot::Sender<Result<(), Refusal>>),
    Said(PeerId, ToHost),
    Lost(PeerId, Refusal),
}

pub async fn accept(listener: TcpListener, news: mpsc::Sender<News>) {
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
        tokio::spawn(serve(stream, id, from.ip(), news.clone(), evicted));
        // A friend's hello gets its turn even in a crowd.
        sleep(Duration::from_millis(1)).await;
    }
}

async fn serve(
    stream: TcpStream,
    id: PeerId,
    from: IpAddr,
    news: mpsc::Sender<News>,
    evicted: oneshot::Receiver<()>,
) {
    let (mut reader, mut writer) = wire::split(stream);
    let (lines, outbox) = mpsc::channel(MAX_BACKLOG);
    let entry = async {
        let Err(reason) = greet(&mut reader, from, Peer { id, lines }, &news).await else {
            return true;
        };
        let _ = writer.send(&encode(&ToPlayer::Bye { reason })).await;
        reader.linger().await;
        false
    };
    if !tokio::select! { biased; let_in = entry => let_in, _ = evicted => false } {
        return;
    }
    let listening = async {
        let reason = listen(&mut reader, id, &news).await;
        let _ = news.send(News::Lost(id, reason)).await;
        // Time for the room's last word, and no more.
        sleep(PULSE).await;
    };
    tokio::select! { () = listening => {}, () = speak(writer, outbox) => {} }
    let _ = news.send(News::Lost(id, Refusal::Closed)).await;
    reader.linger().await;
}

async fn greet(
    reader: &mut Reader,
    from: IpAddr,
    peer: Peer,
    news: &mpsc::Sender<News>,
) -> Result<(), Refusal> {
    // Another version's hello may have other fields, so the version is read first.
    let hello: Value = reader.next(MAX_HELLO, HELLO_TIME).await?;
    if *hello.get("version").ok_or(Refusal::Malformed)? != VERSION {
        return Err(Refusal::Version);
    }
    let Ok(ToHost::Hello { room, name, token, .. }) = ToHost::deserialize(hello) else {
        return Err(Refusal::Malformed);
    };
    let (reply, answer) = oneshot::channel();
    let _ = news.send(News::Hello(Hello { from, room, name, token }, peer, reply)).await;
    answer.await.unwrap_or(Err(Refusal::Closed))
}

async fn listen(reader: &mut Reader, id: PeerId, news: &mpsc::Sender<News>) -> Refusal {
    let mut allowance = Allowance::new(MESSAGE_BURST, MESSAGE_EVERY, Instant::now());
    loop {
        match reader.next(MAX_TO_HOST, SILENCE).await {
            Err(reason) => return reason,
            Ok(_) if allowance.is_spent(Instant::now()) => return Refusal::Flooding,
            Ok(message) => drop(news.send(News::Said(id, message)).await),
        }
        allowance.spend(Instant::now());
    }
}

async fn speak(mut writer: Writer, mut outbox: mpsc::Receiver<Line>) {
    let ping = encode(&ToPlayer::Ping);
    while let Some(line) = timeout(PULSE, outbox.recv()).await.unwrap_or(Some(ping.clone())) {
        if writer.send(&line).await.is_err() {
            return;
        }
    }
}
