//! Cancelling unwinds, so a build that cannot unwind must not compile.

use std::process::{Command, Output};

/// Has the compiler check the module that cancels, which needs no other.
fn check_with_panic(strategy: &str) -> Output {
    Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/src/work.rs"))
        .args(["--edition=2024", "--crate-type=lib", "--emit=metadata"])
        .args(["--out-dir", env!("CARGO_TARGET_TMPDIR")])
        .arg(format!("-Cpanic={strategy}"))
        .output()
        .unwrap()
}

#[test]
fn a_build_that_aborts_on_panic_is_refused() {
    let unwinding = check_with_panic("unwind");
    assert!(unwinding.status.success(), "{unwinding:?}");
    let aborting = check_with_panic("abort");
    let message = String::from_utf8_lossy(&aborting.stderr);
    assert!(!aborting.status.success() && message.contains("by unwinding"), "{message}");
}
