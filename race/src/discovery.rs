//! Finding hosts on the local network, by multicast DNS.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::thread;
use std::time::Duration;

use flagstone_engine::rules::Setup;
use mdns_sd::{IfKind, ResolvedService, ScopedIp, ServiceDaemon, ServiceEvent, ServiceInfo};

use crate::{Address, Name};

const SERVICE: &str = "_flagstone._tcp.local.";

/// Anyone on the network can announce, so the list has an end.
const MAX_FOUND: usize = 32;
const MAX_ADDRESSES: usize = 8;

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

    /// If it fails, players can still type the address.
    pub fn publish(&self, setup: Setup) {
        let facts = [("name", self.name.to_string()), ("board", setup.to_string())];
        let (machine, port) = (format!("{}.local.", self.label), self.bound.port());
        let _ = ServiceInfo::new(SERVICE, &self.label, &machine, (), port, &facts[..])
            .and_then(|service| self.daemon.0.register(service.enable_addr_auto()));
    }
}

/// A room that a host has announced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub name: Name,
    pub setup: Option<Setup>,
    /// Never empty. The likeliest is first.
    pub addresses: Vec<Address>,
}

impl Found {
    fn of(service: &ResolvedService) -> Option<Self> {
        let mut ips: Vec<&ScopedIp> = service.addresses.iter().collect();
        ips.sort_by_key(|ip| (ip.is_loopback(), ip.to_ip_addr()));
        ips.truncate(MAX_ADDRESSES);
        // A link-local address is written with the interface that it was heard on.
        let address = |ip: &ScopedIp| Address { host: ip.to_string(), port: service.port };
        (!ips.is_empty()).then_some(Self {
            name: Name::new(service.get_property_val_str("name")?),
            setup: service.get_property_val_str("board").and_then(|board| board.parse().ok()),
            addresses: ips.into_iter().map(address).collect(),
        })
    }
}

/// Looks for rooms for as long as it lives.
pub struct Browser {
    _daemon: Daemon,
}

impl Browser {
    /// `changed` gets each new list, on another thread. `None` if multicast is not to be had.
    pub fn new(changed: impl Fn(Vec<Found>) + Send + 'static) -> Option<Self> {
        let daemon = Daemon(ServiceDaemon::new().ok()?);
        let events = daemon.0.browse(SERVICE).ok()?;
        thread::spawn(move || {
            let mut rooms = BTreeMap::new();
            for event in events {
                match event {
                    ServiceEvent::ServiceResolved(service) => {
                        rooms.remove(&service.fullname);
                        let found = Found::of(&service).filter(|_| rooms.len() < MAX_FOUND);
                        rooms.extend(found.map(|found| (service.fullname, found)));
                    }
                    ServiceEvent::ServiceRemoved(_, name) => drop(rooms.remove(&name)),
                    _ => continue,
                }
                changed(rooms.values().cloned().collect());
            }
        });
        Some(Self { _daemon: daemon })
    }
}
