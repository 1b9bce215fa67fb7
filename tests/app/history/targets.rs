//! A file that a command writes takes the place of nothing else that the player needs.

use super::*;
use crate::cli::assert_refused;

/// A home with one win, its backup and its replay, whose name is returned too.
fn with_files() -> (Home, String) {
    let home = Home::new();
    let win = game(1, WIN, 100);
    play(&home, std::slice::from_ref(&win));
    assert!(home.run("stats --backup backup").status.success());
    let name = replay(&home, &win);
    (home, name)
}

#[test]
fn convert_replaces_no_backup_no_history_and_not_its_own_input() {
    let (home, replay) = with_files();
    for (target, cause) in [
        ("backup", "it is a database"),
        (".local/share/flagstone/history.sqlite", "it is a database"),
        (&replay, "the file that is being converted"),
    ] {
        let before = fs::read(home.path(target)).unwrap();
        assert_refused(&home, &format!("convert {replay} {target} --format txt"), cause);
        assert_eq!(fs::read(home.path(target)).unwrap(), before, "{target}");
    }
}

#[test]
fn a_backup_replaces_a_file_of_another_kind_only_by_force() {
    let (home, replay) = with_files();
    let before = fs::read(home.path(&replay)).unwrap();
    assert_refused(&home, &format!("stats --backup {replay}"), "--force");
    assert_eq!(fs::read(home.path(&replay)).unwrap(), before);
    assert!(home.run(&format!("stats --backup {replay} --force")).status.success());

    // A script may have made the file, to reserve its name.
    fs::write(home.path("empty"), "").unwrap();
    assert!(home.run("stats --backup empty").status.success());
}
