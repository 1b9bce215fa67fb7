//! The program finds the settings schema that is installed, and outlives one that is too old.

use super::*;

const SCHEMA: &str = include_str!("../../../data/org.flagstone.Flagstone.gschema.xml");

/// What `scores` prints where this schema and these overrides are installed.
fn scores_with_installed(schema: &str, overrides: &str) -> String {
    let home = Home::new();
    let folder = home.path(".local/share/glib-2.0/schemas");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("flagstone.gschema.xml"), schema).unwrap();
    fs::write(folder.join("distribution.gschema.override"), overrides).unwrap();
    assert!(home.command("glib-compile-schemas").arg(folder).status().unwrap().success());
    said(&home, "scores")
}

#[test]
fn an_override_in_the_installed_schema_holds() {
    let table = format!("{{'{CATEGORY}': [('{}', 1234, 0, 'Ada', 0)]}}", GameId(7));
    let overrides = format!("[org.flagstone.Flagstone]\nscores={table}\n");
    assert!(scores_with_installed(SCHEMA, &overrides).contains("1.234 s"));
}

#[test]
fn an_older_installed_schema_does_not_abort_the_program() {
    let older = SCHEMA.replace(r#"name="scores""#, r#"name="best-times""#);
    assert_ne!(older, SCHEMA);
    assert!(scores_with_installed(&older, "").starts_with("No scores yet"));
}
