//! After a crash the latest games are in the `-wal` file beside the database, and are never left out.

use std::fs;
use std::process::Command;

use flagstone::store::{OnDataLoss, Ownership, WouldLose};

use crate::home::{DATABASE, Home, PAGE, SET_ASIDE, WIN, game, new_games};

/// Leaves a history under `name` as a crash would: five wins in the file, and five in its log.
fn crash_into(home: &Home, name: &str) {
    let source = Home::with_anns_wins(5);
    // While it is open, no other connection empties the log.
    let reader = source.connect(DATABASE);
    reader.execute_batch("BEGIN; SELECT count(*) FROM games").unwrap();
    let later: Vec<_> = (6..=10).map(|day| game(day, WIN, 100 + day)).collect();
    source.play(&later);
    fs::create_dir_all(home.path(name).parent().unwrap()).unwrap();
    // Another process copies them, since this one would drop its locks on closing them.
    for suffix in ["", "-wal"] {
        let from = source.path(format!("{DATABASE}{suffix}"));
        let to = home.path(format!("{name}{suffix}"));
        assert!(Command::new("cp").args([from, to]).status().unwrap().success());
    }
}

#[test]
fn a_salvage_includes_the_games_in_the_log() {
    let home = Home::new();
    crash_into(&home, "old");
    home.ruin("old", "other_scores");
    assert_eq!(home.salvage("old").recovered, 10);
    assert_eq!(home.replays().len(), 10);
}

#[test]
fn a_history_is_imported_with_its_log_through_a_link_and_is_not_touched() {
    let home = Home::new();
    crash_into(&home, "old/history");
    std::os::unix::fs::symlink("old/history", home.path("link")).unwrap();
    let read = || ["old/history", "old/history-wal"].map(|name| home.read(name));
    let before = read();
    assert_eq!(home.import("link"), new_games(10));
    assert!(read() == before && fs::read_dir(home.path("old")).unwrap().count() == 2);
}

#[test]
fn a_history_that_is_set_aside_keeps_its_log() {
    let damages: [fn(&mut Vec<u8>); 2] = [|bytes| bytes[..100].fill(0xff), Vec::clear];
    for damage in damages {
        let home = Home::new();
        crash_into(&home, DATABASE);
        let mut bytes = home.read(DATABASE);
        damage(&mut bytes);
        home.write(DATABASE, bytes);
        home.meet_damage();
        home.import_as(SET_ASIDE, Ownership::ByName);
        assert_eq!(home.games().len(), 10);
    }
}

#[test]
fn damage_in_the_log_is_told_and_what_follows_it_is_recovered() {
    let home = Home::new();
    crash_into(&home, "old");
    let mut log = home.read("old-wal");
    log[1000] ^= 1;
    home.write("old-wal", log);
    assert!(home.salvage_with_losses("old").has_damaged_log);
    assert_eq!(home.replays().len(), 10);
}

#[test]
fn a_log_that_ends_in_half_a_write_is_no_damage() {
    let home = Home::new();
    crash_into(&home, "old");
    let mut log = home.read("old-wal");
    log.extend_from_within(32..32 + PAGE + 2000);
    home.write("old-wal", log);
    assert_eq!(home.import("old"), new_games(10));
    assert_eq!(home.replays().len(), 10);
}

#[test]
fn an_old_copys_log_counts_against_replacing_it_and_goes_with_it() {
    let home = Home::with_anns_wins(5);
    crash_into(&home, "old");
    home.assert_kept("old", WouldLose::More);
    home.back_up_with("old", OnDataLoss::Replace).unwrap();
    assert_eq!(Home::new().import(home.path("old")), new_games(5));
}
