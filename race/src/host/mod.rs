//! Hosting a room: the one thing in Flagstone that listens on a network.

mod allowance;
mod connections;
mod entry;
mod room;
mod seat;

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::time::{Duration, Instant};

use flagstone_engine::rules::Setup;
use if_addrs::Interface;
use tokio::sync::mpsc;
use tokio::time::{MissedTickBehavior, interval, timeout};

use self::connections::News;
use self::room::Room;
use crate::address::DEFAULT_PORT;
use crate::discovery::Announcement;
use crate::protocol::{BEAT, COUNTDOWN, PlayerId};
use crate::worker::{Orders, Worker};
use crate::{Address, Course, Invitation, Name, RoomCode};

/// How long a closing room goes on sending results to slow readers.
const FAREWELL: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub struct Hosting {
    pub bind: IpAddr,
    /// With none, the usual one, or else any that is free.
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
    worker: Worker<Order>,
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
        let worker = Worker::spawn(|orders| async move {
            let public = !bound.ip().to_canonical().is_loopback();
            let announcement = public.then(|| Announcement::new(bound, hosting.name)).flatten();
            let announce = |setup| announcement.iter().for_each(|entry| entry.publish(setup));
            announce(setup);
            if let Ok(listener) = tokio::net::TcpListener::from_std(listener) {
                serve(room, listener, orders, announce).await;
            }
        })?;
        Ok(Self { worker, bound, invitation })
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
        // A link-local IPv6 address is of no use without the name of the guest's own interface.
        let reaches =
            |it: &Interface| it.ip().is_ipv4() || self.bound.is_ipv6() && !it.is_link_local();
        let mut ips: Vec<IpAddr> = (interfaces.into_iter().flatten())
            .filter(|it| it.is_oper_up() && !it.is_loopback() && reaches(it))
            .map(|interface| interface.ip())
            .collect();
        if ips.is_empty() {
            return self.invitation.addresses.clone();
        }
        ips.sort_by_key(IpAddr::is_ipv6);
        ips.into_iter().map(|ip| SocketAddr::new(ip, self.bound.port()).into()).collect()
    }

    /// Changes the kind of board. The next race waits for a course of that kind.
    pub fn choose(&self, setup: Setup) {
        self.worker.order(Order::Choose(setup));
    }

    /// Gives the next race its board, which stays here until the start.
    pub fn provide(&self, course: Course) {
        self.worker.order(Order::Provide(course));
    }

    pub fn remove(&self, player: PlayerId) {
        self.worker.order(Order::Remove(player));
    }

    /// Starts with everyone who is here, ready or not.
    pub fn start_now(&self) {
        self.worker.order(Order::StartNow);
    }
}

async fn serve(
    mut room: Room,
    listener: tokio::net::TcpListener,
    mut orders: Orders<Order>,
    announce: impl Fn(Setup),
) {
    let (sender, mut news) = mpsc::channel(64);
    let listening = tokio::spawn(connections::accept(listener, sender));
    let mut beat = interval(BEAT);
    beat.set_missed_tick_behavior(MissedTickBehavior::Skip);
    loop {
        tokio::select! {
            _ = beat.tick() => room.tick(Instant::now()),
            Some(news) = news.recv() => match news {
                News::Hello(hello, peer, reply) => {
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
    listening.abort();
    room.close(Instant::now());
    // The channel closes with the last connection.
    let _ = timeout(FAREWELL, async { while news.recv().await.is_some() {} }).await;
}
