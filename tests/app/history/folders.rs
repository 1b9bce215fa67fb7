//! Importing a folder that holds far more than replays.

use std::os::unix::fs::symlink;

use super::*;
use crate::cli::assert_refused;
use crate::desktop::Desktop;

/// A file of a terabyte, which takes no room, and which no test could read to its end.
fn make_huge(path: &Path) {
    let file = fs::File::options().create(true).append(true).open(path).unwrap();
    file.set_len(1 << 40).unwrap();
}

/// A home whose `folder` has one replay.
fn with_folder() -> Home {
    let home = Home::new();
    fs::create_dir_all(home.path("folder/inner")).unwrap();
    fs::write(home.path("folder/a.flagstone"), game(50, WIN, 100).to_json()).unwrap();
    home
}

/// What a command says on stderr, and whether it succeeds. It must end.
fn run_briefly(home: &Home, arguments: &str) -> (String, bool) {
    let mut command = home.command("timeout");
    let output = command.args(["60", BINARY]).args(arguments.split(' ')).output().unwrap();
    assert_ne!(output.status.code(), Some(124), "{arguments} did not end");
    (String::from_utf8(output.stderr).unwrap(), output.status.success())
}

#[test]
fn a_backup_in_a_folder_is_named_and_skipped() {
    let (home, stranger) = (with_folder(), with_anns_wins(3));
    for name in ["folder/inner/backup.sqlite", "folder/damaged"] {
        fs::copy(stranger.path("backup"), home.path(name)).unwrap();
    }
    ruin(&home.path("folder/damaged"), "games");
    let told = warned(&home, "import --mine folder");
    assert!(told.contains("backup.sqlite: it is a backup") && told.contains("damaged: it is a"));
    assert_eq!((home.json("stats --json").len(), home.json("scores --json").len()), (1, 0));
    assert!(said(&home, "import folder folder/inner/backup.sqlite").contains("Imported 3 games"));
}

#[test]
#[ignore = "reads ../shared"]
fn a_strangers_real_backup_in_a_folder_gives_no_scores() {
    let home = with_folder();
    place_fault("foreign-backup.sqlite", &home.path("folder/inner/foreign-backup.sqlite"));
    assert!(warned(&home, "import folder").contains("foreign-backup.sqlite: it is a backup"));
    assert!(home.json("scores --json").is_empty());
}

#[test]
fn links_out_of_a_folder_are_named_and_not_followed() {
    let home = with_folder();
    fs::create_dir(home.path("outside")).unwrap();
    fs::write(home.path("outside/b.flagstone"), game(51, WIN, 100).to_json()).unwrap();
    symlink("../../outside", home.path("folder/inner/z:")).unwrap();
    symlink("../outside/b.flagstone", home.path("folder/c.flagstone")).unwrap();
    symlink("folder", home.path("named")).unwrap();
    let told = warned(&home, "import named");
    assert_eq!(told.matches("it is a link that leads out of the folder").count(), 2, "{told}");
    assert_eq!(home.json("stats --json").len(), 1);
}

#[test]
fn folders_that_link_to_each_other_are_walked_once() {
    let home = with_folder();
    for level in 0..6 {
        fs::create_dir(home.path(&format!("folder/{level}"))).unwrap();
        for link in ["left", "right"] {
            let next = if level < 5 { format!("../{}", level + 1) } else { "../inner".into() };
            symlink(next, home.path(&format!("folder/{level}/{link}"))).unwrap();
        }
    }
    fs::write(home.path("folder/inner/b.flagstone"), game(51, WIN, 100).to_json()).unwrap();
    assert_eq!(said(&home, "import folder"), "Imported 2 games");
}

#[test]
fn a_disc_image_is_not_read_to_its_end() {
    let home = with_folder();
    make_huge(&home.path("folder/disc.iso"));
    let (told, is_success) = run_briefly(&home, "import folder");
    assert!(is_success && told.contains("disc.iso: it is not a replay"), "{told}");
    let (told, is_success) = run_briefly(&home, "import folder/disc.iso");
    assert!(!is_success && told.contains("disc.iso: larger than"), "{told}");
    assert_eq!(home.json("stats --json").len(), 1);
}

#[test]
fn a_fault_of_the_history_fails_the_import_and_is_not_taken_for_a_stray_file() {
    let home = with_games(1);
    fs::create_dir(home.path("scores")).unwrap();
    fs::write(home.path("scores/8-8-10"), "12 1700000000 Ada\n").unwrap();
    sql(&home, "PRAGMA user_version = 99");
    assert_refused(&home, "import scores", "The history is not available");
}

#[test]
fn in_the_window_cancel_and_quit_stop_an_import_in_the_middle_of_a_file() {
    let mut desktop = Desktop::new();
    // A damaged backup is read to its end.
    let endless = desktop.home.path("endless");
    fs::copy(with_anns_wins(3).path("backup"), &endless).unwrap();
    ruin(&endless, "games");
    make_huge(&endless);
    play(&desktop.home, &[game(9, WIN, 100)]);
    crate::portal::serve(&mut desktop, Some(endless.clone()));
    let mut app = desktop.launch("");
    let (bus_name, open_files) = (desktop.bus_name(), format!("/proc/{}/fd", app.process.0.id()));
    let is_reading = || {
        let mut files = fs::read_dir(&open_files).unwrap().flatten();
        files.any(|file| fs::read_link(file.path()).is_ok_and(|path| path == endless))
    };
    let start = || {
        app.expect_focus("Scores");
        app.input("key F10 sleep 0.5 key i");
        app.expect_focus("Import");
        until("it reads the file", is_reading);
    };
    app.keys("F6");
    start();
    until("it lets go of the file", || {
        app.keys("alt+c");
        !is_reading()
    });
    app.keys("Escape");
    start();
    desktop.activate_at(&bus_name, "", "quit");
    until("the game quits", || app.process.0.try_wait().unwrap().is_some());
    assert_eq!(desktop.home.json("stats --json").len(), 1);
}
