//! Multicast DNS, in a network namespace.

use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex};

use flagstone_race::{Browser, Found, Host, Hosting, Invitation, Link, Name, RaceClient};

use crate::namespace;
use crate::support::{Scripted, course, eventually, wait_until};

#[test]
#[ignore = "needs a network namespace"]
fn in_a_namespace_a_room_is_listed_while_it_is_open_unless_it_is_on_loopback() {
    if !namespace::enter() {
        return;
    }
    let private =
        Hosting { bind: Ipv4Addr::LOCALHOST.into(), ..Hosting::new(Name::new("Private")) };
    let _private = Host::open(private, course().setup()).unwrap();
    let host = Host::open(Hosting::new(Name::new("Tom & <Jo>")), course().setup()).unwrap();
    let list = Arc::new(Mutex::new(Vec::<Found>::new()));
    let shared = list.clone();
    let _browser = Browser::new(move |found| *shared.lock().unwrap() = found).unwrap();
    let find = |setup| list.lock().unwrap().iter().find(|room| room.setup == Some(setup)).cloned();

    let found = eventually(|| {
        find(course().setup()).filter(|room| room.addresses[0] == host.addresses()[0])
    });
    assert_eq!(found.name.as_str(), "Tom & <Jo>");
    let guest =
        RaceClient::join(Invitation::new(found.addresses, host.code().clone(), Name::new("Guest")));
    guest.unwrap().until(|view| view.link == Link::Up);

    let hex = "hex-9x9-12-no-guess".parse().unwrap();
    host.choose(hex);
    eventually(|| find(hex));
    assert_eq!(list.lock().unwrap().len(), 1);
    drop(host);
    wait_until(|| list.lock().unwrap().is_empty());
}
