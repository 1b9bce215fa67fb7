//! What a backup may hold, and when it may be replaced.

use std::process::Stdio;

use super::*;
use crate::accessibility::Widgets;
use crate::cli::assert_refused;
use crate::desktop::Desktop;
use crate::home::Process;

/// A home that has lost its history, and has a backup of two wins.
fn with_backup() -> Home {
    let home = Home::new();
    play(&home, &[game(1, WIN, 100), game(2, WIN, 200)]);
    said(&home, "stats --backup backup");
    fs::remove_file(database(&home)).unwrap();
    home
}

#[test]
fn a_backup_is_not_replaced_unasked_by_one_that_holds_less() {
    let home = with_backup();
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
fn the_window_asks_before_it_replaces_a_backup_that_holds_more() {
    let mut desktop = Desktop::new();
    let widgets = Widgets::new(&mut desktop);
    let backup = desktop.home.path("backup");
    fs::copy(with_anns_wins(2).path("backup"), &backup).unwrap();
    let before = fs::read(&backup).unwrap();
    crate::portal::serve(&mut desktop, Some(backup.clone()));
    // F10 would find the board's menu while that page is still sliding away.
    desktop.set("animations", "false");
    let app = desktop.launch("");
    app.keys("F6");
    for (answer, is_replaced) in [("Return", false), ("alt+r", true)] {
        app.expect_focus("Scores");
        app.keys("F10");
        widgets.expect_main_menu(&app);
        app.keys("b");
        app.expect_question_over("Scores");
        widgets.expect(&app, "Replace");
        assert_eq!(fs::read(&backup).unwrap(), before);
        app.keys(answer);
        app.expect_focus("Scores");
        until("its outcome", || (fs::read(&backup).unwrap() != before) == is_replaced);
    }
    app.keys("Escape");
    app.quit();
}
