//! The installed settings schema is used if it fits this release, and the embedded one if not.

use std::fs;
use std::process::Command;

use flagstone::store::settings::{self, speed_play};
use gtk::gio::{self, prelude::*};

const SCHEMA: &str = include_str!("../../data/org.flagstone.Flagstone.gschema.xml");

/// Opens the settings where a distribution has installed this schema, and has turned sound on.
fn open_with_installed(schema: &str) -> gio::Settings {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("flagstone.gschema.xml"), schema).unwrap();
    let overrides = "[org.flagstone.Flagstone]\nsound=true\n";
    fs::write(folder.path().join("distribution.gschema.override"), overrides).unwrap();
    let compiled = Command::new("glib-compile-schemas").arg("--strict").arg(folder.path()).status();
    assert!(compiled.unwrap().success());
    let installed = gio::SettingsSchemaSource::from_directory(folder.path(), None, true).unwrap();
    settings::open_from(Some(&installed), Some(&gio::memory_settings_backend_new())).unwrap()
}

#[test]
fn a_distributions_override_holds() {
    assert!(open_with_installed(SCHEMA).boolean("sound"));
}

#[test]
fn a_later_releases_schema_with_a_key_more_is_used() {
    let more = r#"<key name="later" type="b"><default>true</default></key></schema>"#;
    assert!(open_with_installed(&SCHEMA.replace("</schema>", more)).boolean("sound"));
}

#[test]
fn a_schema_that_lacks_a_key_or_has_it_otherwise_gives_way_to_the_embedded_one() {
    for (ours, theirs) in [
        (r#"name="first-click""#, r#"name="first-move""#),
        (r#"type="a{s(uu)}""#, r#"type="a{s(ii)}""#),
        (r#"max="128""#, r#"max="64""#),
        (r#"<choice value="dark"/>"#, ""),
        (r#" path="/org/flagstone/Flagstone/""#, ""),
    ] {
        assert!(SCHEMA.contains(ours));
        let settings = open_with_installed(&SCHEMA.replace(ours, theirs));
        assert!(!settings.boolean("sound"), "{ours}");
        assert_eq!(settings.string("first-click"), "opening");
        settings::set(&settings, "color-scheme", "dark");
        settings::set(&settings, "cell-size", 128);
        assert_eq!(settings.string("color-scheme"), "dark");
        assert_eq!(settings.int("cell-size"), 128);
    }
}

#[test]
fn speed_play_starts_on_for_whoever_has_set_a_speed_preference() {
    let open = || settings::open(Some(&gio::memory_settings_backend_new())).unwrap();
    let newcomer = open();
    settings::set(&newcomer, "sound", true);
    assert!(!speed_play::is_on(&newcomer));

    let expert = open();
    settings::set(&expert, "first-click", "classic");
    assert!(speed_play::is_on(&expert) && !settings::wants_motion(&expert));
    speed_play::set(&expert, false);
    assert!(!speed_play::is_on(&expert) && settings::wants_motion(&expert));
    assert_eq!(expert.string("first-click"), "classic");

    speed_play::settle(&newcomer);
    settings::set(&newcomer, "small-beginner", true);
    assert!(!speed_play::is_on(&newcomer));
    speed_play::set(&newcomer, true);
    assert!(speed_play::is_on(&newcomer) && newcomer.boolean("counters"));
}
