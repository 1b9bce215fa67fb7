//! What a backup may hold, and when it may be replaced.

use std::fs;
use std::io::Write;
use std::os::unix::fs::{MetadataExt, symlink};

use flagstone::store::{
    Added, BackupLosses, DatabaseError, ExportError, HighScore, OnDataLoss, Tables, TransferError,
    WouldLose,
};
use flagstone_engine::play::{GameId, Marks};

use crate::home::{
    BAD_LUCK, CATEGORY, DATABASE, Home, MISTAKE, SET_ASIDE, WIN, game, losses, new_games,
};

/// A home with no history, and a backup of two wins as some statements have left it.
fn with_backup(statements: &str) -> Home {
    let home = Home::new();
    home.play(&[game(1, WIN, 100), game(2, WIN, 200)]);
    home.back_up("backup").unwrap();
    home.connect("backup").execute_batch(statements).unwrap();
    fs::remove_file(home.path(DATABASE)).unwrap();
    home
}

fn with_two_wins_and_two_losses() -> Home {
    let home = Home::new();
    home.play(&[
        game(1, WIN, 1000),
        game(2, MISTAKE, 500),
        game(3, WIN, 500),
        game(4, BAD_LUCK, 400),
    ]);
    home
}

#[test]
fn a_backup_restores_games_replays_and_ranks_once() {
    let others = |home: &Home| home.with_store(async |store| store.scores().others().await);
    let old = with_two_wins_and_two_losses();
    old.write("files/8-8-10", "12 1700000000 Ada\n");
    old.write("files/9.flagstone", game(9, WIN, 1).to_json());
    old.import("files");
    let all = (old.games(), old.scores(), others(&old));
    assert!(all.0.iter().all(|game| game.guesses.is_some()));
    old.back_up("backup").unwrap();
    let backup = old.path("backup");

    // The player's own game takes the place of a replay of it.
    let new = Home::new();
    new.write("1.flagstone", game(1, WIN, 1000).to_json());
    new.import("1.flagstone");
    assert_eq!(new.import(&backup), Added { scores: 1, ..new_games(5) });
    assert_eq!(new.import(&backup), Added::default());
    assert_eq!((new.games(), new.scores(), others(&new)), all);

    // Reviews are made from the replays, so these show that the replays came too.
    new.sql("UPDATE games SET ranked = 0, guesses = NULL, cause = NULL");
    assert_eq!(new.import(&backup), Added { ranks: 2, ..Added::default() });
    assert_eq!((new.games(), new.scores(), others(&new)), all);
}

#[test]
fn a_backup_keeps_a_high_score_whose_game_is_gone() {
    let score = HighScore {
        game: GameId(7),
        ms: 1234,
        date: 0,
        name: "Ada".into(),
        marks: Marks::default(),
    };
    let new = Home::new();
    Home::new().with_store(async |store| {
        let mut tables = Tables::default();
        tables.insert(CATEGORY, score.clone());
        tables.write(&store.settings);
        store.transfer().back_up(&new.path("backup"), OnDataLoss::Keep).await.unwrap();
    });
    assert_eq!(new.import("backup"), Added { scores: 1, ..Added::default() });
    assert_eq!(new.import("backup"), Added::default());
    assert_eq!(new.scores(), [score]);
}

#[test]
fn a_backup_that_was_copied_into_place_can_be_backed_up() {
    let home = with_two_wins_and_two_losses();
    home.back_up("first").unwrap();
    home.write(DATABASE, home.read("first"));
    home.back_up("second").unwrap();
    assert_eq!(Home::new().import(home.path("second")), new_games(4));
}

#[test]
fn scores_without_their_games_are_kept_with_no_d_bus() {
    let id = GameId(9);
    let home = with_backup(&format!(
        "INSERT INTO high_scores VALUES ('{CATEGORY}', '{id}', 1234, 1, 'Ann', 0)"
    ));
    assert_eq!(home.import("backup"), Added { scores: 1, ..new_games(2) });
    let scores = home.scores();
    let table: Vec<_> = scores.iter().map(|score| (score.ms, score.name.as_str())).collect();
    assert_eq!(table, [(300, ""), (600, ""), (1234, "Ann")]);
    home.back_up("again").unwrap();
    let other = Home::new();
    other.import(home.path("again"));
    assert_eq!(other.scores(), scores);
}

#[test]
fn a_table_that_is_not_ours_is_refused_unread() {
    let endless = "WITH RECURSIVE n(n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM n)";
    for statements in [
        "ALTER TABLE games DROP name; ALTER TABLE games ADD name AS (hex(zeroblob(50000000)))"
            .to_owned(),
        format!(
            "CREATE TABLE pragma_table_list (type); ALTER TABLE games RENAME TO real;
             CREATE VIEW games AS {endless} SELECT real.* FROM n, real"
        ),
        format!("DROP TABLE high_scores; CREATE VIEW High_Scores AS {endless} SELECT * FROM n"),
    ] {
        let home = with_backup(&statements);
        assert!(matches!(home.import_error("backup"), TransferError::ForeignDatabase));
        assert_eq!(home.games(), []);
    }
}

#[test]
fn a_backups_replays_and_names_have_the_limits_of_any_other() {
    let home = with_backup("UPDATE games SET name = 'A' || char(27) || hex(zeroblob(100000))");
    let json = String::from_utf8(game(1, WIN, 100).to_json()).unwrap();
    let events = format!("\"events\":[{}", "[0,\"pause\"],".repeat(2_000_001));
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(json.replace("\"events\":[", &events).as_bytes()).unwrap();
    let update = "UPDATE records SET record = ? WHERE rowid = 1";
    home.connect("backup").execute(update, [packed.finish().unwrap()]).unwrap();
    assert_eq!(losses(&home.import("backup")), BackupLosses { damage: None, bad_replays: 1 });
    let sql = "SELECT group_concat(length(name)), (SELECT count(*) FROM records) FROM games";
    let stored: (String, usize) =
        home.connect(DATABASE).query_row(sql, [], |row| row.try_into()).unwrap();
    assert_eq!(stored, ("100,100".to_owned(), 1));
}

#[test]
fn a_damaged_old_backup_is_blamed_and_the_history_is_left_alone() {
    let home = Home::with_anns_wins(3);
    let sound = home.read("backup");
    for name in ["sqlite_autoindex_games_1", "games", "sqlite_autoindex_records_1", "drills"] {
        let page = home.root_page("backup", name);
        let mut ruined = sound.clone();
        ruined[page.clone()].fill(0xff);
        // In an index, this makes the first id longer than its cell.
        let cell = usize::from(u16::from_be_bytes([sound[page.start + 8], sound[page.start + 9]]));
        let mut flipped = sound.clone();
        flipped[page.start + cell + 2] ^= 0x20;
        let kinds = if name.contains("index") { vec![flipped, ruined] } else { vec![ruined] };
        for damaged in kinds {
            home.write("old", damaged);
            home.assert_kept("old", WouldLose::Damaged);
            assert_eq!(home.games().len(), 3);
        }
    }
    home.back_up_with("old", OnDataLoss::Replace).unwrap();
    assert_eq!(home.import("old"), Added::default());
}

#[test]
#[ignore = "reads ../shared"]
fn a_real_backup_with_a_flipped_bit_does_not_cost_the_history() {
    let home = Home::new();
    home.place_fault("foreign-backup.sqlite", "good");
    home.place_fault("backup-bit-flipped.sqlite", "old");
    home.import("good");
    home.assert_kept("old", WouldLose::Damaged);
    assert_eq!(home.games().len(), 14);
}

#[test]
fn damage_that_raises_no_error_does_not_pass_into_a_backup() {
    let home = Home::with_anns_wins(3);
    let mut bytes = home.read(DATABASE);
    // The last bytes of the page are the end of an id.
    bytes[home.root_page(DATABASE, "sqlite_autoindex_records_1").end - 3] = b'f';
    home.write(DATABASE, bytes);
    assert!(matches!(home.back_up("new"), Err(ExportError::History(DatabaseError::Damaged))));
    home.assert_set_aside();
    assert!(!home.path("new").exists());
    home.import(SET_ASIDE);
    assert_eq!(home.replays().len(), 3);
}

#[test]
fn a_backup_replaces_no_part_of_the_history_and_no_other_database() {
    let home = Home::with_anns_wins(1);
    fs::hard_link(home.path(DATABASE), home.path("link")).unwrap();
    for target in ["link", "data/history.sqlite-wal"] {
        let error = home.back_up_with(target, OnDataLoss::Replace).unwrap_err();
        assert!(matches!(error, ExportError::File { cause: TransferError::IsHistory, .. }));
    }
    home.connect("other").execute_batch("CREATE TABLE notes (x)").unwrap();
    home.assert_kept("other", WouldLose::Unknown);
}

#[test]
fn a_backup_through_a_link_goes_where_the_link_leads_or_fails() {
    let home = Home::with_anns_wins(1);
    symlink("drive/backup", home.path("link")).unwrap();
    let error = home.back_up("link").unwrap_err();
    assert!(matches!(error, ExportError::File { path, .. } if path == home.path("link")));

    fs::create_dir(home.path("drive")).unwrap();
    home.back_up("link").unwrap();
    let written = fs::metadata(home.path("drive/backup")).unwrap();
    assert!(home.path("link").is_symlink() && written.len() > 0);
    assert_eq!(written.mode(), fs::metadata(home.path("backup")).unwrap().mode());
}
