//! After a salvage, what is missing comes back from a backup or a replay, and is never thrown away.

use super::*;
use crate::cli::assert_refused;

/// A home that has salvaged twelve wins after losing a table, and has their good `backup`.
fn salvaged_without(table: &str) -> (Home, Vec<Value>) {
    let (source, home) = (with_anns_wins(12), Home::new());
    let games = source.json("stats --json");
    fs::copy(source.path("backup"), home.path("backup")).unwrap();
    fs::copy(database(&source), home.path("damaged")).unwrap();
    ruin(&home.path("damaged"), table);
    assert!(warned(&home, "import damaged").contains("12 games were recovered"));
    (home, games)
}

fn exported(home: &Home) -> usize {
    String::from_utf8_lossy(&home.run("export --all -o all").stdout).lines().count()
}

#[test]
fn a_backup_is_kept_while_it_alone_has_replays_or_names_and_then_brings_them_back() {
    for (table, mended) in [("records", "Restored 12 replays"), ("games", "Restored 12 names")] {
        let (home, games) = salvaged_without(table);
        let before = fs::read(home.path("backup")).unwrap();
        assert_refused(&home, "stats --backup backup", "--force");
        assert_eq!(fs::read(home.path("backup")).unwrap(), before);

        assert_eq!(said(&home, "import backup"), mended);
        assert_eq!((reviewed(&home), exported(&home)), (games, 12));
        assert_eq!(said(&home, "import backup"), "Nothing new to import");
        said(&home, "stats --backup backup");
    }
}

#[test]
fn a_backup_mends_a_replay_and_a_row_that_sqlite_takes_for_sound() {
    for (damage, mended) in [
        ("UPDATE records SET record = substr(record, 1, 50) WHERE rowid = 1", "Restored 1 replay"),
        ("UPDATE games SET category = 'sq?are' WHERE rowid = 1", "Imported 1 game"),
    ] {
        let home = with_anns_wins(2);
        let games = home.json("stats --json");
        sql(&home, damage);
        assert_refused(&home, "stats --backup backup", "--force");
        assert_eq!(said(&home, "import backup"), mended);
        assert_eq!((home.json("stats --json"), exported(&home)), (games, 2));
    }
}

#[test]
fn a_cleared_table_or_a_new_name_does_not_hold_up_a_backup() {
    let home = with_anns_wins(2);
    sql(&home, "UPDATE games SET ranked = 0, name = 'Bo'");
    fs::copy(home.path("backup"), home.path("old")).unwrap();
    said(&home, "stats --backup backup");
    assert_eq!(said(&home, "import old"), "Imported 2 scores");
    assert_eq!(fields(&home, "stats", "name"), ["Bo"; 2]);
}

#[test]
fn a_backup_with_one_flipped_bit_gives_each_game_once_with_its_replay() {
    let source = with_anns_wins(3);
    let sound = fs::read(source.path("backup")).unwrap();
    let find = |page: Range<usize>, text: &str| {
        let place = sound[page.clone()].windows(text.len()).position(|at| at == text.as_bytes());
        page.start + place.unwrap()
    };
    let page = |name| root_page(&source.path("backup"), name);
    let id = GameId(2).to_string();
    for place in [
        find(page("games"), "square"),
        find(page("games"), &id),
        find(page("records"), &id),
        find(page("sqlite_autoindex_records_1"), &id),
        find(0..PAGE, "left_clicks"),
    ] {
        let (home, mut flipped) = (Home::new(), sound.clone());
        flipped[place] ^= 1;
        fs::write(home.path("backup"), flipped).unwrap();
        assert!(warned(&home, "import backup").contains("3 games were recovered"), "{place}");
        assert_eq!(fields(&home, "stats", "game"), fields(&source, "stats", "game"));
        assert_eq!(exported(&home), 3);
    }
}

#[test]
fn a_salvage_takes_lost_names_from_the_high_scores() {
    let (source, home) = (with_anns_wins(3), Home::new());
    let backup = Connection::open(source.path("backup")).unwrap();
    let scores = "INSERT INTO high_scores SELECT category, id, ms, ended, name, marks FROM games";
    backup.execute_batch(&format!("{scores} LIMIT 2")).unwrap();
    ruin(&source.path("backup"), "games");
    let told = warned(&home, &format!("import {}", source.path("backup").display()));
    assert!(told.contains("1 game has lost the player’s name"), "{told}");
    assert_eq!(fields(&home, "stats", "name").iter().filter(|name| *name == "Ann").count(), 2);
}

#[test]
fn a_salvage_tells_of_lost_answers_and_of_what_it_has_imported() {
    let (source, home) = (with_anns_wins(2), Home::new());
    sql(&source, "INSERT INTO drills VALUES (1600000000000, 'square', 'guess', 0, 5, 0, NULL)");
    sql(&source, "DELETE FROM records WHERE rowid = 1");
    ruin(&database(&source), "drills");
    ruin(&database(&source), "games");
    let output = home.run(&format!("import {}", database(&source).display()));
    let told = String::from_utf8(output.stderr).unwrap();
    assert!(told.contains("1 game was lost") && told.contains("1 answer to a drill was"), "{told}");
    assert_eq!(String::from_utf8(output.stdout).unwrap(), "Imported 1 game\n");
}

#[test]
fn an_exported_replay_mends_its_game_and_is_not_stored_beside_it() {
    for format in ["flagstone", "evf"] {
        let home = with_anns_wins(2);
        let games = home.json("stats --json");
        said(&home, &format!("export --all --format {format} -o files"));
        sql(&home, "DELETE FROM records");
        assert_eq!(said(&home, "import files"), "Restored 2 replays");
        assert_eq!((home.json("stats --json"), exported(&home)), (games, 2));
    }
}

#[test]
fn a_backups_games_take_the_place_of_their_exported_copies() {
    let home = with_anns_wins(2);
    let games = home.json("stats --json");
    said(&home, "export --all --format evf -o files");
    fs::remove_file(database(&home)).unwrap();
    said(&home, "import --mine files");
    assert_eq!(said(&home, "import backup"), "Imported 2 games");
    assert_eq!(home.json("stats --json"), games);
}

#[test]
fn an_export_from_a_damaged_history_writes_every_whole_replay() {
    for name in ["games", "sqlite_autoindex_records_1"] {
        let home = with_anns_wins(3);
        ruin(&database(&home), name);
        let output = home.run("export --all -o all");
        assert!(String::from_utf8_lossy(&output.stderr).contains("set aside"), "{output:?}");
        assert_eq!(fs::read_dir(home.path("all")).map_or(0, Iterator::count), 3, "{output:?}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn real_salvaged_histories_are_mended_by_their_backup() {
    for (damaged, mended) in [
        ("backup-loses-replays.damaged", "Restored 8 replays"),
        ("names-stay-lost.damaged", "Restored 4 names"),
    ] {
        let home = Home::new();
        place_fault(damaged, &home.path("damaged"));
        place_fault("backup-loses-replays.sqlite", &home.path("backup"));
        said(&home, "import damaged");
        assert_refused(&home, "stats --backup backup", "--force");
        assert_eq!(said(&home, "import backup"), mended);
        assert_eq!(fields(&home, "stats", "name"), ["Ann"; 14]);
        assert_eq!(exported(&home), 14);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn a_real_damaged_history_exports_its_whole_replays() {
    let home = Home::new();
    place_fault("backup-loses-replays.damaged", &database(&home));
    assert_eq!(exported(&home), 6);
}
