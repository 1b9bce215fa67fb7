//! Importing a folder that holds far more than replays.

use std::fs;
use std::os::unix::fs::symlink;

use flagstone::import::{ImportError, ImportReport};
use flagstone::store::{DatabaseError, Ownership, TransferError};

use crate::home::{Home, WIN, game, new_games};

/// A home whose `folder` has one replay.
fn with_folder() -> Home {
    let home = Home::new();
    fs::create_dir_all(home.path("folder/inner")).unwrap();
    home.write("folder/a.flagstone", game(50, WIN, 100).to_json());
    home
}

/// The names of the files that were skipped for a reason. No file may have failed.
#[track_caller]
fn skipped(report: &ImportReport, is_reason: impl Fn(&ImportError) -> bool) -> Vec<&str> {
    assert!(report.errors.is_empty(), "{report:?}");
    let strays = report.strays.iter().filter(|stray| is_reason(&stray.cause));
    strays.map(|stray| stray.path.file_name().unwrap().to_str().unwrap()).collect()
}

fn is_backup(error: &ImportError) -> bool {
    matches!(error, ImportError::Transfer(TransferError::BackupInFolder))
}

#[test]
fn a_backup_in_a_folder_is_named_and_skipped() {
    let home = with_folder();
    let strangers = Home::with_anns_wins(3).read("backup");
    home.write("folder/inner/backup.sqlite", &strangers);
    home.write("folder/damaged", &strangers);
    home.ruin("folder/damaged", "games");
    let report = home.import_as("folder", Ownership::Mine);
    assert_eq!(skipped(&report, is_backup), ["damaged", "backup.sqlite"]);
    assert_eq!((home.games().len(), home.scores().len()), (1, 0));

    let paths = [home.path("folder"), home.path("folder/inner/backup.sqlite")];
    let report = home.with_store(async |store| {
        flagstone::import::import_all(store, &paths, Ownership::ByName, |_| true).await
    });
    assert_eq!((report.added.games, report.errors.len()), (3, 0));
}

#[test]
#[ignore = "reads ../shared"]
fn a_strangers_real_backup_in_a_folder_gives_no_scores() {
    let home = with_folder();
    home.place_fault("foreign-backup.sqlite", "folder/inner/foreign-backup.sqlite");
    let report = home.import_as("folder", Ownership::ByName);
    assert_eq!(skipped(&report, is_backup), ["foreign-backup.sqlite"]);
    assert_eq!(home.scores(), []);
}

#[test]
fn links_out_of_a_folder_are_named_and_not_followed() {
    let home = with_folder();
    home.write("outside/b.flagstone", game(51, WIN, 100).to_json());
    symlink("../../outside", home.path("folder/inner/z:")).unwrap();
    symlink("../outside/b.flagstone", home.path("folder/c.flagstone")).unwrap();
    symlink("folder", home.path("named")).unwrap();
    let report = home.import_as("named", Ownership::ByName);
    let links = skipped(&report, |error| matches!(error, ImportError::LinkOutOfFolder));
    assert_eq!(links, ["c.flagstone", "z:"]);
    assert_eq!(home.games().len(), 1);
}

#[test]
fn folders_that_link_to_each_other_are_walked_once() {
    let home = with_folder();
    for level in 0..6 {
        fs::create_dir(home.path(format!("folder/{level}"))).unwrap();
        for link in ["left", "right"] {
            let next = if level < 5 { format!("../{}", level + 1) } else { "../inner".into() };
            symlink(next, home.path(format!("folder/{level}/{link}"))).unwrap();
        }
    }
    home.write("folder/inner/b.flagstone", game(51, WIN, 100).to_json());
    let report = home.import_as("folder", Ownership::ByName);
    assert!(skipped(&report, |_| true).is_empty());
    assert_eq!(report.added, new_games(2));
}

#[test]
fn a_fault_of_the_history_fails_the_import_and_is_not_taken_for_a_stray_file() {
    let home = Home::with_imported_wins(1);
    home.write("scores/8-8-10", "12 1700000000 Ada\n");
    home.sql("PRAGMA user_version = 99");
    assert!(matches!(home.import_error("scores"), TransferError::History(DatabaseError::Newer)));
}
