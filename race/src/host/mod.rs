//! Hosting a room: the one thing in Flagstone that listens on a network.

mod connections;
mod member;
mod rate_limit;
mod room;
mod run;

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::time::{Duration, Instant};

use flagstone_engine::rules::Setup;
use tokio::sync::mpsc;
use tokio::time::{MissedTickBehavior, interval, timeout};

use self::connections::PeerEvent;
use self::room::RoomServer;
use crate::address::DEFAULT_PORT;
use crate::discovery::Announcement;
use crate::protocol::{COUNTDOWN, PlayerId, TICK};
use crate::worker::{CommandReceiver, NetworkThread};
use crate::{Address, Course, Invitation, Name, RoomCode};

/// How long a closing room goes on sending results to slow readers.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

/// How to open a room.
#[derive(Clone, Debug)]
pub struct HostOptions {
    /// The address to listen on.
    pub bind: IpAddr,
    /// The port to listen on. `None` takes the usual one, or else any that is free.
    pub port: Option<u16>,
    pub code: RoomCode,
    /// The name of the player who hosts.
    pub name: Name,
    /// The room's size. If it is given, the first race starts by itself once the room is full.
    pub players: Option<usize>,
    pub countdown: Duration,
}

impl HostOptions {
    /// A room on every interface, with a random code.
    pub fn new(name: Name) -> Self {
        Self {
            bind: Ipv4Addr::UNSPECIFIED.into(),
            port: None,
            code: RoomCode::random(),
            name,
            players: None,
            countdown: COUNTDOWN,
        }
    }
}

/// What a [`Host`] asks of its thread.
enum HostCommand {
    Choose(Setup),
    Provide(Course),
    Remove(PlayerId),
    StartNow,
}

/// An open room. Dropping it tells the players, and closes it.
pub struct Host {
    worker: NetworkThread<HostCommand>,
    bound: SocketAddr,
    invitation: Invitation,
}

impl Host {
    /// No race can start until the room has had a course, through [`Self::provide`].
    pub fn open(hosting: HostOptions, setup: Setup) -> io::Result<Self> {
        let bind = |port| TcpListener::bind((hosting.bind, port));
        let listener = match hosting.port {
            Some(port) => bind(port)?,
            None => bind(DEFAULT_PORT).or_else(|_| bind(0))?,
        };
        listener.set_nonblocking(true)?;
        let bound = listener.local_addr()?;
        let own = match bound.ip() {
            ip if !ip.is_unspecified() => ip,
            IpAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
        };
        let room = RoomServer::new(hosting.clone(), setup, Instant::now());
        let invitation = Invitation {
            addresses: vec![SocketAddr::new(own, bound.port()).into()],
            code: hosting.code,
            name: hosting.name.clone(),
            token: Some(room.own_token()),
        };
        let worker = NetworkThread::spawn(|commands| async move {
            let is_private = bound.ip().to_canonical().is_loopback();
            let announcement =
                if is_private { None } else { Announcement::new(bound, hosting.name) };
            let announce = |setup| {
                if let Some(announcement) = &announcement {
                    announcement.publish(setup);
                }
            };
            announce(setup);
            if let Ok(listener) = tokio::net::TcpListener::from_std(listener) {
                serve(room, listener, commands, announce).await;
            }
        })?;
        Ok(Self { worker, bound, invitation })
    }

    /// The invitation for the player who hosts. It leads to the first place in the room.
    pub fn invitation(&self) -> Invitation {
        self.invitation.clone()
    }

    pub fn code(&self) -> &RoomCode {
        &self.invitation.code
    }

    /// What others can type to get here. Never empty.
    pub fn addresses(&self) -> Vec<Address> {
        let mut ips = self.interface_ips();
        if ips.is_empty() {
            return self.invitation.addresses.clone();
        }
        ips.sort_by_key(IpAddr::is_ipv6);
        ips.into_iter().map(|ip| SocketAddr::new(ip, self.bound.port()).into()).collect()
    }

    /// The addresses of the machine's interfaces, if the room listens on all of them.
    fn interface_ips(&self) -> Vec<IpAddr> {
        if !self.bound.ip().is_unspecified() {
            return Vec::new();
        }
        let mut ips = Vec::new();
        for interface in if_addrs::get_if_addrs().unwrap_or_default() {
            // A link-local IPv6 address is of no use without the name of the guest's own interface.
            let is_usable =
                interface.ip().is_ipv4() || (self.bound.is_ipv6() && !interface.is_link_local());
            if is_usable && interface.is_oper_up() && !interface.is_loopback() {
                ips.push(interface.ip());
            }
        }
        ips
    }

    /// Changes the kind of board. The next race waits for a course of that kind.
    pub fn choose(&self, setup: Setup) {
        self.worker.send(HostCommand::Choose(setup));
    }

    /// Gives the next race its board, which stays here until the start.
    pub fn provide(&self, course: Course) {
        self.worker.send(HostCommand::Provide(course));
    }

    pub fn remove(&self, player: PlayerId) {
        self.worker.send(HostCommand::Remove(player));
    }

    /// Starts with everyone who is here, ready or not.
    pub fn start_now(&self) {
        self.worker.send(HostCommand::StartNow);
    }
}

/// Runs a room until its [`Host`] is dropped.
async fn serve(
    mut room: RoomServer,
    listener: tokio::net::TcpListener,
    mut commands: CommandReceiver<HostCommand>,
    announce: impl Fn(Setup),
) {
    let (sender, mut events) = mpsc::channel(64);
    let listening = tokio::spawn(connections::accept(listener, sender));
    let mut ticks = interval(TICK);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
    loop {
        tokio::select! {
            _ = ticks.tick() => room.tick(Instant::now()),
            Some(event) = events.recv() => match event {
                PeerEvent::Hello { hello, peer, reply } => {
                    let _ = reply.send(room.admit(hello, peer, Instant::now()));
                }
                PeerEvent::Message(peer, message) => {
                    room.handle_message(peer, message, Instant::now());
                }
                PeerEvent::Disconnected(peer, reason) => {
                    room.disconnect(peer, reason, Instant::now());
                }
            },
            command = commands.recv() => match command {
                Some(HostCommand::Choose(setup)) => {
                    room.choose(setup);
                    announce(setup);
                }
                Some(HostCommand::Provide(course)) => room.provide(course),
                Some(HostCommand::Remove(player)) => room.remove(player),
                Some(HostCommand::StartNow) => room.start_now(),
                None => break,
            },
        }
    }
    listening.abort();
    room.close(Instant::now());
    // The channel closes with the last connection.
    let _ = timeout(CLOSE_TIMEOUT, async { while events.recv().await.is_some() {} }).await;
}
