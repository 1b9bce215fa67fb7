//! Compiles the resources and the settings schema that the binary embeds.

use std::{env, process::Command};

fn main() {
    glib_build_tools::compile_resources(
        &["data"],
        "data/resources.gresource.xml",
        "resources.gresource",
    );

    println!("cargo::rerun-if-changed=data/org.flagstone.Flagstone.gschema.xml");
    let status = Command::new("glib-compile-schemas")
        .args(["--strict", "data", "--targetdir"])
        .arg(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"))
        .status()
        .expect("glib-compile-schemas is installed with GLib's development files");
    assert!(status.success(), "the settings schema is invalid");
}
