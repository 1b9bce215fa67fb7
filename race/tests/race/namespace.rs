//! A network of the test's own, so that nothing is announced or looked for on a real one.

use std::process::Command;
use std::{env, thread};

const INSIDE: &str = "FLAGSTONE_TEST_NAMESPACE";

/// One interface that can multicast. X servers get a folder of their own for their sockets,
/// since they tell which display numbers are free by the network's.
const SET_UP: &str = "ip link set lo up && ip link add lan0 type veth peer name lan1 \
    && ip address add 192.0.2.1/24 dev lan0 && ip link set lan0 up && ip link set lan1 up \
    && mkdir -p /tmp/.X11-unix && mount -t tmpfs tmpfs /tmp/.X11-unix && exec \"$@\"";

/// Whether the calling test should go on. Outside, it runs that test again inside, and says no.
pub fn enter() -> bool {
    if env::var_os(INSIDE).is_some() {
        return true;
    }
    let test = thread::current().name().unwrap().to_owned();
    let output = Command::new("unshare")
        .args(["-rnm", "sh", "-c", SET_UP, "sh"])
        .env(INSIDE, "1")
        .arg(env::current_exe().unwrap())
        .args(["--exact", &test, "--include-ignored", "--nocapture"])
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    print!("{said}");
    assert!(said.contains("ok. 1 passed"));
    false
}
