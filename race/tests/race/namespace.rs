//! A network of the test's own, so that nothing is announced or looked for on a real one.

use std::process::Command;
use std::{env, thread};

/// This variable is set for the run of a test within its namespace.
const INSIDE: &str = "FLAGSTONE_TEST_NAMESPACE";

/// Makes one interface that can multicast, and then runs its arguments. X servers get a new folder
/// for their sockets: in a new network they take every display number for free, and would replace
/// the sockets of the servers outside.
const SET_UP: &str = "ip link set lo up && ip link add lan0 type veth peer name lan1 \
    && ip address add 192.0.2.1/24 dev lan0 && ip link set lan0 up && ip link set lan1 up \
    && mkdir -p /tmp/.X11-unix && mount -t tmpfs tmpfs /tmp/.X11-unix && exec \"$@\"";

/// Tells whether the calling test is within its namespace, and so should go on. If it is not, this
/// runs the test again within one, checks that it passed, and returns false.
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
    let stdout = String::from_utf8_lossy(&output.stdout);
    print!("{stdout}{}", String::from_utf8_lossy(&output.stderr));
    assert!(stdout.contains("ok. 1 passed"));
    false
}
