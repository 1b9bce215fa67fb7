//! Races between two hosts: network namespaces at the ends of one virtual cable.

use std::io::Read;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};

use flagstone_race::{FoundRoom, RoomBrowser};

use super::{BOARD, Racer, namespace, seeded};
use crate::home::{Process, eventually, until};

/// The other host. It takes `lan1`, the far end of the test's `lan0`.
struct Neighbour {
    /// This process keeps the namespace alive.
    holder: Process,
}

impl Neighbour {
    /// Makes the host, with an address that is written as `ip address add` takes it.
    fn at(address: &str) -> Self {
        let mut holder = Command::new("unshare");
        holder.args(["-n", "sh", "-c", "echo; exec cat"]);
        let mut holder = holder.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        // It speaks once its namespace is there.
        holder.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        let neighbour = Self { holder: Process(holder) };
        let id = neighbour.holder.0.id();
        let enter = neighbour.enter();
        shell(&format!("ip link set lan1 netns {id} && {enter} ip link set lo up"));
        shell(&format!("{enter} ip address add {address} dev lan1"));
        neighbour.set_link("up");
        neighbour
    }

    /// The words that run a command there.
    fn enter(&self) -> String {
        format!("nsenter -n -t {}", self.holder.0.id())
    }

    fn set_link(&self, state: &str) {
        shell(&format!("{} ip link set lan1 {state}", self.enter()));
    }

    /// Opens a room there, and waits until it is in the list here. It returns the room's host, its
    /// entry and the list.
    fn host(&self, options: &str) -> (Racer, FoundRoom, Rooms) {
        // Interfaces are running only a moment after their cable is plugged in.
        for (enter, end) in [(String::new(), "lan0"), (self.enter(), "lan1")] {
            until(end, || shell(&format!("{enter} ip link show {end}")).contains("state UP"));
        }
        let arguments = format!("host --room KQ7X --name Ann {BOARD} {options}");
        let host = Racer::start_with(&self.enter(), &arguments);
        let rooms = Rooms::watch();
        let found = eventually("a room in the list", || rooms.first());
        (host, found, rooms)
    }
}

/// The rooms that a browser on this side of the cable has found.
struct Rooms {
    list: Arc<Mutex<Vec<FoundRoom>>>,
    _browser: RoomBrowser,
}

impl Rooms {
    fn watch() -> Self {
        let list: Arc<Mutex<Vec<FoundRoom>>> = Arc::default();
        let shared = list.clone();
        let browser = RoomBrowser::new(move |found| *shared.lock().unwrap() = found);
        Self { list, _browser: browser.unwrap() }
    }

    fn first(&self) -> Option<FoundRoom> {
        self.list.lock().unwrap().first().cloned()
    }
}

#[track_caller]
fn shell(line: &str) -> String {
    let output = Command::new("sh").args(["-c", line]).stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "{line}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs a network namespace"]
fn in_a_namespace_a_room_on_another_host_is_found_and_its_race_outlasts_a_pulled_cable() {
    if !namespace::enter() {
        return;
    }
    let neighbour = Neighbour::at("192.0.2.2/24");
    let (mut host, found, rooms) = neighbour.host("");
    let addresses: Vec<String> = found.addresses.iter().map(ToString::to_string).collect();
    assert_eq!(addresses, ["192.0.2.2:24680"]);
    assert_eq!(found.name.as_str(), "Ann");
    assert_eq!(host.expect("Address: "), addresses[0]);

    let mut guest = Racer::join(&addresses[0], "Bob");
    let board = seeded(BOARD);
    guest.expect("Go!");
    neighbour.set_link("down");
    guest.clear(&board);
    host.clear(&board);
    host.expect("Still racing: Bob");
    neighbour.set_link("up");
    let results = guest.results();
    assert!(results.len() == 2 && results.iter().all(|line| line.contains("3BV/s")), "{results:?}");
    assert_eq!(host.results(), results);
    until("the room has left the list", || rooms.first().is_none());
}

#[test]
#[ignore = "needs a network namespace with IPv6"]
fn in_a_namespace_hosts_with_only_link_local_addresses_find_and_reach_each_other() {
    if !namespace::enter() {
        return;
    }
    shell("ip address flush dev lan0 && ip address add fe80::1/64 dev lan0 nodad");
    let neighbour = Neighbour::at("fe80::2/64 nodad");
    let (_host, found, _rooms) = neighbour.host("--bind ::");
    Racer::join(&found.addresses[0].to_string(), "Bob").expect("Go!");
}
