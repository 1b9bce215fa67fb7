//! Multicast DNS, in a network namespace.

use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex};

use flagstone_race::{
    FoundRoom, Host, HostOptions, Invitation, LinkState, Name, RaceClient, RoomBrowser,
};

use crate::namespace;
use crate::support::{Scripted, course, eventually, wait_until};

#[test]
#[ignore = "needs a network namespace"]
fn in_a_namespace_a_room_is_listed_while_it_is_open_unless_it_is_on_loopback() {
    if !namespace::enter() {
        return;
    }
    let private =
        HostOptions { bind: Ipv4Addr::LOCALHOST.into(), ..HostOptions::new(Name::new("Private")) };
    let _private = Host::open(private, course().setup()).unwrap();
    let host = Host::open(HostOptions::new(Name::new("Tom & <Jo>")), course().setup()).unwrap();
    let list = Arc::new(Mutex::new(Vec::<FoundRoom>::new()));
    let shared = list.clone();
    let _browser = RoomBrowser::new(move |found| *shared.lock().unwrap() = found).unwrap();
    let find = |setup| list.lock().unwrap().iter().find(|room| room.setup == Some(setup)).cloned();

    let found = eventually(|| {
        find(course().setup()).filter(|room| room.addresses[0] == host.addresses()[0])
    });
    assert_eq!(found.name.as_str(), "Tom & <Jo>");
    let guest =
        RaceClient::join(Invitation::new(found.addresses, host.code().clone(), Name::new("Guest")));
    guest.unwrap().until(|view| view.link == LinkState::Up);

    let hex = "hex-9x9-12-no-guess".parse().unwrap();
    host.choose(hex);
    eventually(|| find(hex));
    assert_eq!(list.lock().unwrap().len(), 1);
    drop(host);
    wait_until(|| list.lock().unwrap().is_empty());
}
