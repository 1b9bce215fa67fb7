//! Compiles the resources and the settings schema that the binary embeds. It runs GLib's tools
//! itself, since `glib-build-tools` would have all of GIO's bindings compiled a second time.

use std::{env, process::Command};

fn main() {
    let out = env::var("OUT_DIR").expect("cargo sets OUT_DIR");
    let resources = format!("{out}/resources.gresource");
    run(
        "glib-compile-resources",
        &["data/resources.gresource.xml", "--sourcedir=data", "--target", &resources],
    );
    run("glib-compile-schemas", &["--strict", "data", "--targetdir", &out]);
    println!("cargo::rerun-if-changed=data");
    // Unpacked, the relocations are most of a megabyte that each start has to read.
    println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
}

fn run(tool: &str, arguments: &[&str]) {
    let status = Command::new(tool).args(arguments).status();
    assert!(status.expect("it comes with GLib's development files").success(), "{tool} failed");
}
