//! After a salvage, what is missing comes back from a backup or a replay, and is never thrown away.

use std::fs;
use std::ops::Range;

use flagstone::store::{Added, Ownership, WouldLose};
use flagstone_engine::formats::{self, Content, Format};
use flagstone_engine::play::GameId;

use crate::home::{DATABASE, Home, PAGE, new_games};

fn restored_replays(replays: usize) -> Added {
    Added { replays, ..Added::default() }
}

fn restored_names(names: usize) -> Added {
    Added { names, ..Added::default() }
}

fn names(home: &Home) -> Vec<String> {
    home.games().into_iter().map(|game| game.name).collect()
}

fn ids(home: &Home) -> Vec<GameId> {
    home.games().into_iter().map(|game| game.id).collect()
}

/// Writes every replay into the folder `files`.
fn export(home: &Home, format: Format) {
    for record in home.replays() {
        let name = format!("files/{}.{}", record.id, format.extensions()[0]);
        home.write(&name, formats::write(&Content::Replay(record), format).unwrap());
    }
}

#[test]
fn a_backup_is_kept_while_it_alone_has_replays_or_names_and_then_brings_them_back() {
    for (table, mended) in [("records", restored_replays(12)), ("games", restored_names(12))] {
        let source = Home::with_anns_wins(12);
        let home = Home::new();
        home.write("backup", source.read("backup"));
        home.write("damaged", source.read(DATABASE));
        home.ruin("damaged", table);
        assert_eq!(home.salvage("damaged").recovered, 12);
        home.assert_kept("backup", WouldLose::More);

        assert_eq!(home.import("backup"), mended);
        assert_eq!((home.games(), home.replays().len()), (source.games(), 12));
        assert_eq!(home.import("backup"), Added::default());
        home.back_up("backup").unwrap();
    }
}

#[test]
fn a_backup_mends_a_replay_and_a_row_that_sqlite_takes_for_sound() {
    for (damage, mended) in [
        ("UPDATE records SET record = substr(record, 1, 50) WHERE rowid = 1", restored_replays(1)),
        ("UPDATE games SET category = 'sq?are' WHERE rowid = 1", new_games(1)),
    ] {
        let home = Home::with_anns_wins(2);
        let games = home.games();
        home.sql(damage);
        home.assert_kept("backup", WouldLose::More);
        assert_eq!(home.import("backup"), mended);
        assert_eq!((home.games(), home.replays().len()), (games, 2));
    }
}

#[test]
fn a_cleared_table_or_a_new_name_does_not_hold_up_a_backup() {
    let home = Home::with_anns_wins(2);
    home.sql("UPDATE games SET ranked = 0, name = 'Bo'");
    home.write("old", home.read("backup"));
    home.back_up("backup").unwrap();
    assert_eq!(home.import("old"), Added { ranks: 2, ..Added::default() });
    assert_eq!(names(&home), ["Bo"; 2]);
}

#[test]
fn a_backup_with_one_flipped_bit_gives_each_game_once_with_its_replay() {
    let source = Home::with_anns_wins(3);
    let sound = source.read("backup");
    let find = |page: Range<usize>, text: &str| {
        let mut windows = sound[page.clone()].windows(text.len());
        page.start + windows.position(|bytes| bytes == text.as_bytes()).unwrap()
    };
    let page = |name| source.root_page("backup", name);
    let id = GameId(2).to_string();
    for offset in [
        find(page("games"), "square"),
        find(page("games"), &id),
        find(page("records"), &id),
        find(page("sqlite_autoindex_records_1"), &id),
        find(0..PAGE, "left_clicks"),
    ] {
        let mut flipped = sound.clone();
        flipped[offset] ^= 1;
        let home = Home::new();
        home.write("backup", flipped);
        assert_eq!(home.salvage("backup").recovered, 3, "{offset}");
        assert_eq!(ids(&home), ids(&source));
        assert_eq!(home.replays().len(), 3);
    }
}

#[test]
fn a_salvage_takes_lost_names_from_the_high_scores() {
    let source = Home::with_anns_wins(3);
    let scores = "INSERT INTO high_scores SELECT category, id, ms, ended, name, marks FROM games";
    source.connect("backup").execute_batch(&format!("{scores} LIMIT 2")).unwrap();
    source.ruin("backup", "games");
    let home = Home::new();
    assert_eq!(home.salvage(source.path("backup")).lost_names, 1);
    assert_eq!(names(&home).iter().filter(|name| *name == "Ann").count(), 2);
}

#[test]
fn an_exported_replay_mends_its_game_and_is_not_stored_beside_it() {
    for format in [Format::Json, Format::Evf] {
        let home = Home::with_anns_wins(2);
        let games = home.games();
        export(&home, format);
        home.sql("DELETE FROM records");
        assert_eq!(home.import("files"), restored_replays(2));
        assert_eq!((home.games(), home.replays().len()), (games, 2));
    }
}

#[test]
fn a_backups_games_take_the_place_of_their_exported_copies() {
    let home = Home::with_anns_wins(2);
    let games = home.games();
    export(&home, Format::Evf);
    fs::remove_file(home.path(DATABASE)).unwrap();
    assert_eq!(home.import_as("files", Ownership::Mine).added, new_games(2));
    assert_eq!(home.import("backup"), new_games(2));
    assert_eq!(home.games(), games);
}

#[test]
#[ignore = "reads ../shared"]
fn real_salvaged_histories_are_mended_by_their_backup() {
    for (damaged, mended) in [
        ("backup-loses-replays.damaged", restored_replays(8)),
        ("names-stay-lost.damaged", restored_names(4)),
    ] {
        let home = Home::new();
        home.place_fault(damaged, "damaged");
        home.place_fault("backup-loses-replays.sqlite", "backup");
        home.import("damaged");
        home.assert_kept("backup", WouldLose::More);
        assert_eq!(home.import("backup"), mended);
        assert_eq!(names(&home), ["Ann"; 14]);
        assert_eq!(home.replays().len(), 14);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn a_real_damaged_history_exports_its_whole_replays() {
    let home = Home::new();
    home.place_fault("backup-loses-replays.damaged", DATABASE);
    assert_eq!(home.replays().len(), 6);
}
