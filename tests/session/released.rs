//! The unfinished game and the settings that each release left in `../shared/released`.

use std::fs;
use std::path::{Path, PathBuf};

use flagstone::store::{Outcome, Tables, settings};
use flagstone_engine::play::{Event, Record, Round};
use gtk::gio::{self, prelude::*};
use gtk::glib::{KeyFile, KeyFileFlags, Variant};
use serde_json::Value;

use crate::player::{Player, at_home};

/// The folders of the releases 0b6ec54 and 7c74263.
fn releases() -> [PathBuf; 2] {
    let first = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/released");
    let second = first.join("7c74263");
    [first, second]
}

/// Makes a copy that may be changed, though the original is read-only.
fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to.parent().unwrap()).unwrap();
    fs::write(to, fs::read(from).unwrap()).unwrap();
}

fn json_lines(path: &Path) -> Vec<Value> {
    let text = fs::read_to_string(path).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The game in a save, read without the store's help.
fn saved_round(path: &Path) -> Round {
    let lines = json_lines(path);
    let mut record = Record::from_json(lines[0].to_string().as_bytes()).unwrap();
    for line in &lines[1..] {
        let events: Vec<Event> = serde_json::from_value(line["events"].clone()).unwrap();
        record.events.extend(events);
    }
    Round::new(record).unwrap()
}

/// Each key of a release's settings, with its value. Every key must still be in the schema, with a
/// type and a range that admit that value.
fn old_settings(release: &Path, schema: &gio::SettingsSchema) -> Vec<(String, Variant)> {
    let file = KeyFile::new();
    let group = "org/flagstone/Flagstone";
    file.load_from_file(release.join("settings.ini"), KeyFileFlags::NONE).unwrap();
    let mut values = Vec::new();
    for name in &file.keys(group).unwrap() {
        assert!(schema.has_key(name), "{name}");
        let key = schema.key(name);
        let text = file.value(group, name).unwrap();
        let value = Variant::parse(Some(&key.value_type()), &text).unwrap();
        assert!(key.range_check(&value), "{name}");
        values.push((name.to_string(), value));
    }
    values
}

#[test]
#[ignore = "reads ../shared"]
fn the_unfinished_game_resumes_with_its_moves_under_the_same_settings() {
    for release in releases() {
        at_home(|home| {
            let save =
                fs::read_dir(release.join("data/unfinished")).unwrap().next().unwrap().unwrap();
            copy(&save.path(), &home.join("unfinished").join(save.file_name()));
            copy(&release.join("data/history.sqlite"), &home.join("history.sqlite"));
            let settings = settings::open(Some(&gio::memory_settings_backend_new())).unwrap();
            let before = old_settings(&release, &settings.settings_schema().unwrap());
            for (key, value) in &before {
                settings.set_value(key, value).unwrap();
            }
            let scores = Tables::read(&settings);

            // A new game gives up the one that was resumed, which is then stored with all its moves.
            let player = Player::with_settings(home, settings.clone());
            player.run("begin new");
            player.quit();
            assert_eq!(fs::read_dir(home.join("unfinished")).unwrap().count(), 0);

            let player = Player::with_settings(home, settings.clone());
            let store = player.session.store();
            let saved = saved_round(&save.path());
            let id = saved.record().id;
            let stored = Round::new(player.block_on(store.record(id)).unwrap()).unwrap();
            assert_eq!(stored.position(), saved.position());
            assert_eq!(stored.duration(), saved.duration());

            for (key, value) in before {
                assert_eq!(settings.value(&key), value, "{key}");
            }
            assert_eq!(player.block_on(store.scores().merged()), scores);
            let game = player.history().into_iter().find(|game| game.id == id).unwrap();
            assert_eq!(game.outcome, Outcome::Abandoned);
            assert_eq!(json_lines(&release.join("scores.jsonl"))[0]["name"], game.name);
        });
    }
}
