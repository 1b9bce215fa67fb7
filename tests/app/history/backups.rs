//! What a backup may hold, and when it may be replaced.

use std::io::Write;
use std::process::Stdio;

use super::*;
use crate::cli::assert_refused;
use crate::desktop::Desktop;
use crate::home::Process;

/// A home with two wins, and its backup as some statements have left it.
fn with_backup(statements: &str) -> Home {
    let home = Home::new();
    play(&home, &[game(1, WIN, 100), game(2, WIN, 200)]);
    said(&home, "stats --backup backup");
    Connection::open(home.path("backup")).unwrap().execute_batch(statements).unwrap();
    fs::remove_file(database(&home)).unwrap();
    home
}

#[test]
fn a_backup_is_not_replaced_unasked_by_one_that_holds_less() {
    let home = with_backup("");
    let before = fs::read(home.path("backup")).unwrap();
    assert_refused(&home, "stats --backup backup", "--force");
    assert_eq!(fs::read(home.path("backup")).unwrap(), before);
    fs::copy(home.path("backup"), home.path("copy")).unwrap();
    said(&home, "stats --backup copy --force");
    assert_eq!(said(&home, "import copy"), "Nothing new to import");
    said(&home, "import backup");
    play(&home, &[game(3, WIN, 300)]);
    said(&home, "stats --backup backup");
}

#[test]
fn scores_without_their_games_are_kept_with_no_d_bus() {
    let score =
        format!("INSERT INTO high_scores VALUES ('{CATEGORY}', '{:032x}', 1234, 1, 'Ann', 0)", 9);
    let home = with_backup(&score);
    assert_eq!(said(&home, "import backup"), "Imported 2 games and 1 score");
    assert_eq!(fields(&home, "scores", "seconds name"), ["0.3 ", "0.6 ", "1.234 Ann"]);
    said(&home, "stats --backup again");
    let other = Home::new();
    said(&other, &format!("import {}", home.path("again").display()));
    assert_eq!(other.json("scores --json"), home.json("scores --json"));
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
        assert_refused(&home, "import backup", "not a backup");
        assert!(home.json("stats --json").is_empty());
    }
}

#[test]
fn a_backups_replays_and_names_have_the_limits_of_any_other() {
    let home = with_backup("UPDATE games SET name = 'A' || char(27) || hex(zeroblob(100000))");
    let json = String::from_utf8(game(1, WIN, 100).to_json()).unwrap();
    let events = format!("\"events\":[{}", "[0,\"pause\"],".repeat(2_000_001));
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(json.replace("\"events\":[", &events).as_bytes()).unwrap();
    let backup = Connection::open(home.path("backup")).unwrap();
    backup
        .execute("UPDATE records SET record = ? WHERE rowid = 1", [packed.finish().unwrap()])
        .unwrap();
    assert!(warned(&home, "import backup").contains("1 replay is damaged or over the limits"));
    home.expect_history("length(name), (SELECT count(*) FROM records)", &["100 1", "100 1"]);
}

#[test]
fn a_backup_that_is_killed_leaves_nothing_behind() {
    let home = with_games(1);
    sql(&home, "UPDATE records SET record = zeroblob(60000000)");
    let folder = home.path("backups");
    fs::create_dir(&folder).unwrap();
    let mut command = home.command(BINARY);
    command.args(["stats", "--backup", "backups/copy"]).stdout(Stdio::null());
    let mut backup = Process(command.spawn().unwrap());
    let is_half_written = |file: fs::DirEntry| {
        fs::read_link(file.path()).is_ok_and(|target| target.starts_with(&folder))
            && fs::metadata(file.path()).is_ok_and(|data| data.len() > 1 << 20)
    };
    while !fs::read_dir(format!("/proc/{}/fd", backup.0.id()))
        .unwrap()
        .flatten()
        .any(is_half_written)
    {
        assert!(backup.0.try_wait().unwrap().is_none(), "it ended before it could be killed");
    }
    backup.0.kill().unwrap();
    backup.0.wait().unwrap();
    assert!(fs::read_dir(folder).unwrap().all(|file| file.unwrap().file_name() == "copy"));
}

#[test]
fn a_damaged_old_backup_is_blamed_and_the_history_is_left_alone() {
    let home = with_anns_wins(3);
    let sound = fs::read(home.path("backup")).unwrap();
    for name in ["sqlite_autoindex_games_1", "games", "sqlite_autoindex_records_1", "drills"] {
        let page = root_page(&home.path("backup"), name);
        let (mut ruined, mut flipped) = (sound.clone(), sound.clone());
        ruined[page.clone()].fill(0xff);
        // In an index, this makes the first id longer than its cell.
        let cell = usize::from(u16::from_be_bytes([sound[page.start + 8], sound[page.start + 9]]));
        flipped[page.start + cell + 2] ^= 0x20;
        let kinds = if name.contains("index") { vec![flipped, ruined] } else { vec![ruined] };
        for damaged in kinds {
            fs::write(home.path("old"), &damaged).unwrap();
            assert_refused(&home, "stats --backup old", "old: the old backup is damaged");
            assert_eq!(fs::read(home.path("old")).unwrap(), damaged);
            assert_eq!(home.json("stats --json").len(), 3);
        }
    }
    said(&home, "stats --backup old --force");
    assert_eq!(said(&home, "import old"), "Nothing new to import");
}

#[test]
#[ignore = "reads ../shared"]
fn a_real_backup_with_a_flipped_bit_does_not_cost_the_history() {
    let home = Home::new();
    place_fault("foreign-backup.sqlite", &home.path("good"));
    place_fault("backup-bit-flipped.sqlite", &home.path("old"));
    said(&home, "import good");
    assert_refused(&home, "stats --backup old", "old: the old backup is damaged");
    assert_eq!(home.json("stats --json").len(), 14);
}

#[test]
fn a_damaged_history_is_not_blamed_on_the_backup_and_does_not_replace_it() {
    let home = with_anns_wins(3);
    let before = fs::read(home.path("backup")).unwrap();
    ruin(&database(&home), "records");
    let told = String::from_utf8(home.run("stats --backup backup").stderr).unwrap();
    assert!(told.contains("The history is not available") && !told.contains("backup:"), "{told}");
    assert_refused(&home, "stats --backup backup", "import it first");
    assert_eq!(fs::read(home.path("backup")).unwrap(), before);
}

#[test]
fn damage_that_raises_no_error_does_not_pass_into_a_backup() {
    let home = with_anns_wins(3);
    let mut bytes = fs::read(database(&home)).unwrap();
    // The last bytes of the page are the end of an id.
    bytes[root_page(&database(&home), "sqlite_autoindex_records_1").end - 3] = b'f';
    fs::write(database(&home), bytes).unwrap();
    let output = home.run("stats --backup new");
    assert!(String::from_utf8_lossy(&output.stderr).contains("set aside"), "{output:?}");
    assert!(!output.status.success() && !home.path("new").exists());
    said(&home, "import .local/share/flagstone/history.sqlite.damaged-1");
    assert_eq!(said(&home, "export --all -o all").lines().count(), 3);
}

#[test]
fn a_backup_replaces_no_part_of_the_history_and_no_other_database() {
    let home = with_anns_wins(1);
    fs::hard_link(database(&home), home.path("link")).unwrap();
    for target in ["link", ".local/share/flagstone/history.sqlite-wal"] {
        assert_refused(&home, &format!("stats --force --backup {target}"), "the history itself");
    }
    Connection::open(home.path("other")).unwrap().execute_batch("CREATE TABLE notes (x)").unwrap();
    assert_refused(&home, "stats --backup other", "other: it is not a backup");
}

#[test]
fn the_window_asks_before_it_replaces_a_backup_that_holds_more() {
    let mut desktop = Desktop::new();
    let backup = desktop.home.path("backup");
    fs::copy(with_anns_wins(2).path("backup"), &backup).unwrap();
    let before = fs::read(&backup).unwrap();
    crate::portal::serve(&mut desktop, Some(backup.clone()));
    let app = desktop.launch("");
    app.keys("F6");
    for (answer, is_replaced) in [("Return", false), ("alt+r", true)] {
        app.expect_focus("Scores");
        app.keys("F10");
        app.input("sleep 0.5 key b");
        until("the question", || desktop.input("getactivewindow getwindowname") != "Scores");
        assert_eq!(fs::read(&backup).unwrap(), before);
        until("the answer is taken", || {
            app.input(&format!("sleep 0.3 key {answer} sleep 0.3"));
            desktop.input("getactivewindow getwindowname") == "Scores"
        });
        until("its outcome", || (fs::read(&backup).unwrap() != before) == is_replaced);
    }
    app.keys("Escape");
    app.quit();
}
