//! Finding hosts on the local network, by multicast DNS.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::thread;
use std::time::Duration;

use flagstone_engine::rules::Setup;
use mdns_sd::{IfKind, ResolvedService, ScopedIp, ServiceDaemon, ServiceEvent, ServiceInfo};

use crate::{Address, Name};

const SERVICE: &str = "_flagstone._tcp.local.";

/// How many rooms are listed. There is a limit because anyone on the network can announce one.
const MAX_FOUND: usize = 32;
/// How many addresses are kept for one room.
const MAX_ADDRESSES: usize = 8;

/// The thread that speaks multicast DNS, which ends when this is dropped.
struct Daemon(ServiceDaemon);

impl Drop for Daemon {
    fn drop(&mut self) {
        // On its way out it withdraws what it has announced.
        if let Ok(done) = self.0.shutdown() {
            let _ = done.recv_timeout(Duration::from_millis(200));
        }
    }
}

/// A room's entry in other players' lists, for as long as this lives. It never holds the code.
pub(crate) struct Announcement {
    daemon: Daemon,
    /// The random name of the service, and of the machine that it claims to be on.
    label: String,
    bound: SocketAddr,
    name: Name,
}

impl Announcement {
    pub fn new(bound: SocketAddr, name: Name) -> Option<Self> {
        let daemon = Daemon(ServiceDaemon::new().ok()?);
        daemon.0.disable_interface(IfKind::All).ok()?;
        let interfaces = match bound.ip() {
            ip if !ip.is_unspecified() => IfKind::Addr(ip),
            IpAddr::V4(_) => IfKind::IPv4,
            IpAddr::V6(_) => IfKind::All,
        };
        daemon.0.enable_interface(interfaces).ok()?;
        Some(Self {
            daemon,
            label: format!("flagstone-{:08x}", rand::random::<u32>()),
            bound,
            name,
        })
    }

    /// Announces the room with its kind of board. If that fails, players can still type the
    /// address.
    pub fn publish(&self, setup: Setup) {
        let properties = [("name", self.name.to_string()), ("board", setup.to_string())];
        let machine = format!("{}.local.", self.label);
        let port = self.bound.port();
        if let Ok(service) =
            ServiceInfo::new(SERVICE, &self.label, &machine, (), port, &properties[..])
        {
            let _ = self.daemon.0.register(service.enable_addr_auto());
        }
    }
}

/// A room that a host has announced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundRoom {
    /// The name of the player who hosts.
    pub name: Name,
    /// The kind of board, if this release can read it.
    pub setup: Option<Setup>,
    /// The host's addresses, the likeliest first. There is at least one.
    pub addresses: Vec<Address>,
}

impl FoundRoom {
    fn of(service: &ResolvedService) -> Option<Self> {
        let mut ips: Vec<&ScopedIp> = service.addresses.iter().collect();
        if ips.is_empty() {
            return None;
        }
        ips.sort_by_key(|ip| (ip.is_loopback(), ip.to_ip_addr()));
        ips.truncate(MAX_ADDRESSES);
        // A link-local address is written with the interface that it was heard on.
        let address = |ip: &ScopedIp| Address { host: ip.to_string(), port: service.port };
        Some(Self {
            name: Name::new(service.get_property_val_str("name")?),
            setup: service.get_property_val_str("board").and_then(|board| board.parse().ok()),
            addresses: ips.into_iter().map(address).collect(),
        })
    }
}

/// Looks for rooms for as long as it lives.
pub struct RoomBrowser {
    _daemon: Daemon,
}

impl RoomBrowser {
    /// Calls `changed` with each new list, on another thread. Returns `None` if multicast is not
    /// available.
    pub fn new(changed: impl Fn(Vec<FoundRoom>) + Send + 'static) -> Option<Self> {
        let daemon = Daemon(ServiceDaemon::new().ok()?);
        let events = daemon.0.browse(SERVICE).ok()?;
        thread::spawn(move || {
            let mut rooms = BTreeMap::new();
            for event in events {
                match event {
                    ServiceEvent::ServiceResolved(service) => {
                        rooms.remove(&service.fullname);
                        if rooms.len() < MAX_FOUND
                            && let Some(room) = FoundRoom::of(&service)
                        {
                            rooms.insert(service.fullname, room);
                        }
                    }
                    ServiceEvent::ServiceRemoved(_, name) => {
                        rooms.remove(&name);
                    }
                    _ => continue,
                }
                changed(rooms.values().cloned().collect());
            }
        });
        Some(Self { _daemon: daemon })
    }
}
