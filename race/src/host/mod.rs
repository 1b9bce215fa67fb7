//! Hosting a room: the one thing in Flagstone that listens on a network.

mod allowance;
mod door;
mod entry;
mod room;
mod seat;

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use flagstone_engine::rules::Setup;
use tokio::sync::mpsc;
use tokio::time::{MissedTickBehavior, interval, timeout};

use self::door::News;
use self::room::Room;
use crate::discovery::Announcement;
use crate::protocol::{BEAT, COUNTDOWN, PlayerId};
use crate::{Address, Course, DEFAULT_PORT, Invitation, Name, RoomCode, wire};

/// How long a closing room goes on sending results to slow readers.
const FAREWELL: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub struct Hosting {
    pub bind: IpAddr,
    /// With none, [`DEFAULT_PORT`] or else any that is free.
    pub port: Option<u16>,
    pub code: RoomCode,
    pub name: Name,
    /// The room's size. Its first race then starts by itself once it is full.
    pub players: Option<usize>,
    pub countdown: Duration,
}

impl Hosting {
    /// On every interface, with a random code.
    pub fn new(name: Name) -> Self {
        let (bind, code) = (Ipv4Addr::UNSPECIFIED.into(), RoomCode::random());
        Self { bind, port: None, code, name, players: None, countdown: COUNTDOWN }
    }
}

enum Order {
    Choose(Setup),
    Provide(Course),
    Remove(PlayerId),
    StartNow,
}

/// An open room. Dropping it tells the players, and closes it.
pub struct Host {
    orders: Option<mpsc::UnboundedSender<Order>>,
    thread: Option<JoinHandle<()>>,
    bound: SocketAddr,
    invitation: Invitation,
}

impl Host {
    /// No race can start until the room has had a course, through [`Self::provide`].
    pub fn open(hosting: Hosting, setup: Setup) -> io::Result<Self> {
        let bind = |port| TcpListener::bind((hosting.bind, port));
        let listener =
            hosting.port.map_or_else(|| bind(DEFAULT_PORT).or_else(|_| bind(0)), bind)?;
        listener.set_nonblocking(true)?;
        let bound = listener.local_addr()?;
        let own = match bound.ip() {
            ip if !ip.is_unspecified() => ip,
            IpAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
        };
        let room = Room::new(hosting.clone(), setup, Instant::now());
        let invitation = Invitation {
            addresses: vec![SocketAddr::new(own, bound.port()).into()],
            code: hosting.code,
            name: hosting.name.clone(),
            token: Some(room.own_token()),
        };
        let (orders, given) = mpsc::unbounded_channel();
        let thread = wire::spawn(async move {
            let public = !bound.ip().to_canonical().is_loopback();
            let announcement = public.then(|| Announcement::new(bound, hosting.name)).flatten();
            let announce = |setup| announcement.iter().for_each(|entry| entry.publish(setup));
            announce(setup);
            if let Ok(listener) = tokio::net::TcpListener::from_std(listener) {
                serve(room, listener, given, announce).await;
            }
        })?;
        Ok(Self { orders: Some(orders), thread: Some(thread), bound, invitation })
    }

    /// For the player who hosts: it leads to the first place in the room.
    pub fn invitation(&self) -> Invitation {
        self.invitation.clone()
    }

    pub fn code(&self) -> &RoomCode {
        &self.invitation.code
    }

    /// What others can type to get here. Never empty.
    pub fn addresses(&self) -> Vec<Address> {
        let everywhere = self.bound.ip().is_unspecified();
        let interfaces = everywhere.then(if_addrs::get_if_addrs).and_then(Result::ok);
        let addresses: Vec<Address> = (interfaces.into_iter().flatten())
            .filter(|it| it.is_oper_up() && !it.is_loopback() && it.ip().is_ipv4())
            .map(|interface| SocketAddr::new(interface.ip(), self.bound.port()).into())
            .collect();
        if addresses.is_empty() { self.invitation.addresses.clone() } else { addresses }
    }

    /// Changes the kind of board. The next race waits for a course of that kind.
    pub fn choose(&self, setup: Setup) {
        self.order(Order::Choose(setup));
    }

    /// Gives the next race its board, which stays here until the start.
    pub fn provide(&self, course: Course) {
        self.order(Order::Provide(course));
    }

    pub fn remove(&self, player: PlayerId) {
        self.order(Order::Remove(player));
    }

    /// Starts with everyone who is here, ready or not.
    pub fn start_now(&self) {
        self.order(Order::StartNow);
    }

    fn order(&self, order: Order) {
        let _ = self.orders.as_ref().map(|orders| orders.send(order));
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.orders = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

async fn serve(
    mut room: Room,
    listener: tokio::net::TcpListener,
    mut orders: mpsc::UnboundedReceiver<Order>,
    announce: impl Fn(Setup),
) {
    let (sender, mut news) = mpsc::channel(64);
    let door = tokio::spawn(door::accept(listener, sender));
    let mut beat = interval(BEAT);
    beat.set_missed_tick_behavior(MissedTickBehavior::Skip);
    loop {
        tokio::select! {
            _ = beat.tick() => room.tick(Instant::now()),
            Some(news) = news.recv() => match news {
                News::Knock(hello, peer, reply) => {
                    let _ = reply.send(room.admit(hello, peer, Instant::now()));
                }
                News::Said(peer, message) => room.hear(peer, message, Instant::now()),
                News::Lost(peer, reason) => room.lose(peer, reason, Instant::now()),
            },
            order = orders.recv() => match order {
                Some(Order::Choose(setup)) => {
                    room.choose(setup);
                    announce(setup);
                }
                Some(Order::Provide(course)) => room.provide(course),
                Some(Order::Remove(player)) => room.remove(player),
                Some(Order::StartNow) => room.start_now(),
                None => break,
            },
        }
    }
    door.abort();
    room.close(Instant::now());
    // The channel closes with the last connection.
    let _ = timeout(FAREWELL, async { while news.recv().await.is_some() {} }).await;
}
