//! After a crash the latest games are in the `-wal` file beside the database, and are never left out.

use std::os::unix::fs::PermissionsExt;

use super::*;
use crate::cli::assert_refused;

fn log_of(database: &Path) -> PathBuf {
    format!("{}-wal", database.display()).into()
}

/// Leaves a history at `target` as a crash would: five wins in the file, and five in its log.
fn crash_into(target: &Path) {
    let source = with_anns_wins(5);
    // While it is open, no other connection empties the log.
    let reader = Connection::open(database(&source)).unwrap();
    reader.execute_batch("BEGIN; SELECT count(*) FROM games").unwrap();
    let later: Vec<_> = (6..=10).map(|n| game(n, WIN, 100 + n)).collect();
    play(&source, &later);
    fs::create_dir_all(target.parent().unwrap()).unwrap();
    // Another process copies them, since this one would drop its locks on closing them.
    for (from, to) in
        [(database(&source), target.into()), (log_of(&database(&source)), log_of(target))]
    {
        assert!(source.command("cp").args([from, to]).status().unwrap().success());
    }
}

fn whole_games(home: &Home) -> usize {
    said(home, "export --all -o all").lines().count()
}

#[test]
fn a_salvage_includes_the_games_in_the_log() {
    let home = Home::new();
    crash_into(&home.path("old"));
    ruin(&home.path("old"), "other_scores");
    assert!(warned(&home, "import old").contains("10 games were recovered"));
    assert_eq!(whole_games(&home), 10);
}

#[test]
fn a_history_is_imported_with_its_log_through_a_link_and_is_not_touched() {
    let home = Home::new();
    crash_into(&home.path("old/history"));
    std::os::unix::fs::symlink("old/history", home.path("link")).unwrap();
    let read = || ["old/history", "old/history-wal"].map(|name| fs::read(home.path(name)).unwrap());
    let before = read();
    assert_eq!(said(&home, "import link"), "Imported 10 games");
    assert!(read() == before && fs::read_dir(home.path("old")).unwrap().count() == 2);
}

#[test]
fn in_a_read_only_folder_the_log_is_listed_backed_up_and_imported() {
    let (home, other, third) = (Home::new(), Home::new(), Home::new());
    crash_into(&database(&home));
    let folder = database(&home).parent().unwrap().to_owned();
    let allow = |mode| fs::set_permissions(&folder, fs::Permissions::from_mode(mode)).unwrap();
    allow(0o555);
    let listed = as_user(&home).args(["stats", "--json"]).output().unwrap();
    let backed_up = as_user(&home).args(["stats", "--backup"]).arg(other.path("backup")).output();
    let imported = as_user(&third).arg("import").arg(database(&home)).output().unwrap();
    allow(0o755);
    assert_eq!(String::from_utf8_lossy(&listed.stdout).lines().count(), 10, "{listed:?}");
    assert_eq!(said(&other, "import backup"), "Imported 10 games", "{backed_up:?}");
    assert!(
        imported.stdout == b"Imported 10 games\n" && imported.stderr.is_empty(),
        "{imported:?}"
    );
}

#[test]
fn a_history_that_is_set_aside_keeps_its_log() {
    let ruin_header = |path: &Path| {
        let mut bytes = fs::read(path).unwrap();
        bytes[..100].fill(0xff);
        fs::write(path, bytes).unwrap();
    };
    let empty = |path: &Path| fs::write(path, "").unwrap();
    for damage in [&ruin_header as &dyn Fn(&Path), &empty] {
        let home = Home::new();
        crash_into(&database(&home));
        damage(&database(&home));
        assert!(String::from_utf8_lossy(&home.run("stats").stderr).contains("set aside"));
        home.run("import .local/share/flagstone/history.sqlite.damaged-1");
        assert_eq!(home.json("stats --json").len(), 10);
    }
}

#[test]
fn damage_in_the_log_is_told_and_what_follows_it_is_recovered() {
    let home = Home::new();
    crash_into(&home.path("old"));
    let mut log = fs::read(home.path("old-wal")).unwrap();
    log[1000] ^= 1;
    fs::write(home.path("old-wal"), log).unwrap();
    assert_refused(&home, "import old", "the -wal file beside it is damaged");
    assert_eq!(whole_games(&home), 10);
}

#[test]
fn a_log_that_ends_in_half_a_write_is_no_damage() {
    let home = Home::new();
    crash_into(&home.path("old"));
    let mut log = fs::read(home.path("old-wal")).unwrap();
    log.extend_from_within(32..32 + PAGE + 2000);
    fs::write(home.path("old-wal"), log).unwrap();
    assert_eq!(warned(&home, "import old"), "");
    assert_eq!(whole_games(&home), 10);
}

#[test]
fn an_old_copys_log_counts_against_replacing_it_and_goes_with_it() {
    let (home, other) = (with_anns_wins(5), Home::new());
    crash_into(&home.path("old"));
    assert_refused(&home, "stats --backup old", "--force");
    said(&home, "stats --backup old --force");
    assert_eq!(said(&other, &format!("import {}", home.path("old").display())), "Imported 5 games");
}
