//! Compiles the resources and the settings schema that the binary embeds. It runs GLib's tools
//! itself, since `glib-build-tools` would have all of GIO's bindings compiled a second time.

use std::{env, process::Command};

fn main() {
    let out_dir = env::var("OUT_DIR").expect("cargo sets OUT_DIR");
    let resources = format!("{out_dir}/resources.gresource");
    run(
        "glib-compile-resources",
        &["data/resources.gresource.xml", "--sourcedir=data", "--target", &resources],
    );
    run("glib-compile-schemas", &["--strict", "data", "--targetdir", &out_dir]);
    println!("cargo::rerun-if-changed=data");
    // If they were not packed, the relocations would be most of a megabyte to read at each start.
    println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
}

fn run(tool: &str, arguments: &[&str]) {
    match Command::new(tool).args(arguments).status() {
        Ok(status) => assert!(status.success(), "{tool} failed"),
        Err(error) => {
            panic!("cannot run {tool}, which comes with GLib's development files: {error}")
        }
    }
}
