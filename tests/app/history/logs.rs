//! After a crash the latest games are in the `-wal` file beside the database, and are never left out.

use std::os::unix::fs::PermissionsExt;

use super::*;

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

#[test]
fn in_a_read_only_folder_the_log_is_listed_backed_up_and_imported() {
    let home = Home::new();
    let other = Home::new();
    let third = Home::new();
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
