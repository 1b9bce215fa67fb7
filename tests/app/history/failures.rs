//! Nothing that is stored is lost, play goes on, and the player is told.

use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use super::*;
use crate::cli::assert_refused;
use crate::home::Process;

/// Wins a game through a pipe, by way of `command`, and returns what was said on stderr.
#[track_caller]
fn win(home: &Home, mut command: Command) -> String {
    fs::write(home.path("board"), "..*.*.\n").unwrap();
    fs::write(home.path("moves"), "1 1\n1 4\n1 6\n").unwrap();
    command.args(["play", "--board", "board"]).stdin(fs::File::open(home.path("moves")).unwrap());
    let output = command.output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("You won"), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// How many games there are, all of them whole.
#[track_caller]
fn sound_games(home: &Home) -> usize {
    let db = Connection::open(database(home)).unwrap();
    let check: String = db.query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
    let sql = "SELECT count(*), count(record) FROM games LEFT JOIN records ON game = id";
    let (games, records): (usize, usize) = db.query_row(sql, [], |row| row.try_into()).unwrap();
    assert_eq!((check.as_str(), records), ("ok", games));
    games
}

#[test]
fn a_kill_in_the_middle_of_a_write_loses_nothing() {
    // On a busy machine an import can end before the kill comes, and that shows nothing.
    until("a kill meets a transaction", || kill_imports() > 0);
}

/// Kills an import again and again, checks the history each time, and tells how often the kill
/// met a transaction.
fn kill_imports() -> u64 {
    let home = with_games(1);
    let files = replays(&home, 120);
    let journal = database(&home).with_extension("sqlite-wal");
    let mut before = 1;
    let mut torn = 0;
    while torn < 5 && before < 120 {
        let mut command = home.command(BINARY);
        command.arg("import").args(files.split_whitespace()).stdout(Stdio::null());
        let mut import = Process(command.spawn().unwrap());
        // SQLite's log exists only during a job.
        let size = || journal.metadata().map_or(0, |data| data.len());
        while size() < 1 + 4096 * torn && import.0.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        import.0.kill().unwrap();
        import.0.wait().unwrap();
        torn += u64::from(journal.exists());
        let after = home.json("stats --json").len();
        assert!(after >= before && sound_games(&home) == after);
        before = after;
    }
    said(&home, &format!("import {files}"));
    assert_eq!(sound_games(&home), 120);
    torn
}

#[test]
fn copies_that_start_together_all_store_their_games() {
    let home = Home::new();
    let files = replays(&home, 40);
    let files: Vec<_> = files.split_whitespace().collect();
    let start = |some: &[&str]| {
        let mut command = home.command(BINARY);
        command
            .arg("import")
            .args(some)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    // Each shares half of its files with the next.
    let copies: Vec<_> = files.windows(16).step_by(8).map(start).collect();
    assert_eq!(win(&home, home.command(BINARY)), "");
    for copy in copies {
        let output = copy.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
    assert_eq!(sound_games(&home), 41);
}

#[test]
#[ignore = "needs a mount namespace"]
fn in_a_namespace_a_full_disk_is_told_and_harms_nothing() {
    let home = with_games(3);
    let told = win(&home, on_full_disk(&home, BINARY));
    assert!(told.contains("could not be added to the history: the disk is full"), "{told}");
    let listed = on_full_disk(&home, BINARY).args(["stats", "--json"]).output().unwrap();
    assert_eq!(
        (String::from_utf8_lossy(&listed.stdout).lines().count(), sound_games(&home)),
        (3, 3)
    );
    assert_eq!(win(&home, home.command(BINARY)), "");
    assert_eq!(sound_games(&home), 4);
}

#[test]
#[ignore = "needs a mount namespace"]
fn in_a_namespace_on_a_full_disk_the_terminal_does_not_say_that_the_game_is_saved() {
    let home = with_games(1);
    fs::write(home.path("board"), "..*.*.\n").unwrap();
    fs::write(home.path("moves"), "1 1\nquit\n").unwrap();
    let mut command = on_full_disk(&home, "script");
    command.args(["-qec", &format!("{BINARY} play --plain --board board"), "/dev/null"]);
    let output = command.stdin(fs::File::open(home.path("moves")).unwrap()).output().unwrap();
    let told = String::from_utf8_lossy(&output.stdout);
    assert!(told.contains("could not be saved") && !told.contains("is saved"), "{told}");
    assert!(!output.status.success());
}

/// The folder is moved to a small disk that only this command sees, and back afterwards.
fn on_full_disk(home: &Home, program: &str) -> Command {
    let script = r#"d=.local/share/flagstone; mkdir -p kept; cp $d/history.sqlite kept
        mount -t tmpfs -o size=256k none $d && cp kept/history.sqlite $d || exit 9
        cat /dev/zero >$d/filler 2>/dev/null
        "$@"; status=$?; cp $d/history.sqlite kept; umount $d; cp kept/history.sqlite $d; exit $status"#;
    let mut command = home.command("unshare");
    command.args(["-rm", "sh", "-c", script, "sh", program]);
    command
}

#[test]
fn a_win_that_the_history_could_not_take_gets_there_at_any_later_start() {
    for start in ["stats", "play --level expert"] {
        let home = with_games(1);
        sql(
            &home,
            "CREATE TRIGGER full BEFORE INSERT ON games BEGIN SELECT raise(ABORT, 'full'); END",
        );
        assert!(win(&home, home.command(BINARY)).contains("could not be added"));
        sql(&home, "DROP TRIGGER full");
        said(&home, start);
        assert_eq!((sound_games(&home), home.saves().len()), (2, 0), "{start}");
    }
}

#[test]
fn a_long_read_holds_up_no_save() {
    let home = with_games(2);
    let reader = Connection::open(database(&home)).unwrap();
    reader.execute_batch("BEGIN; SELECT count(*) FROM games").unwrap();
    assert_eq!(win(&home, home.command(BINARY)), "");
    assert_eq!(home.json("stats --json").len(), 3);
}

#[test]
fn locks_are_taken_as_nfs_demands() {
    let home = with_games(1);
    let shim = "#include <errno.h>\n#include <fcntl.h>\n#include <sys/file.h>\n\
        int flock(int fd, int how) { errno = EBADF;\n\
        return (how & LOCK_EX) && (fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDONLY ? -1 : 0; }";
    fs::write(home.path("nfs.c"), shim).unwrap();
    assert!(
        home.command("cc")
            .args(["-shared", "-fPIC", "-o", "nfs.so", "nfs.c"])
            .status()
            .unwrap()
            .success()
    );
    fs::create_dir_all(home.saves_folder()).unwrap();
    fs::write(home.saves_folder().join("won.jsonl"), game(7, WIN, 100).to_json()).unwrap();
    fs::write(database(&home), [7; 5000]).unwrap();
    let mut command = home.command(BINARY);
    command.env("LD_PRELOAD", home.path("nfs.so"));
    assert!(win(&home, command).contains("set aside"));
    assert_eq!(sound_games(&home), 2);
}

#[test]
fn a_read_only_folder_is_told_and_can_still_be_read() {
    let home = with_games(3);
    let folder = database(&home).parent().unwrap().to_owned();
    let allow = |mode| fs::set_permissions(&folder, fs::Permissions::from_mode(mode)).unwrap();
    allow(0o555);
    let told = win(&home, as_user(&home));
    let listed = as_user(&home).args(["stats", "--json"]).output().unwrap();
    allow(0o755);
    assert!(told.contains("could not be added to the history: it is read-only"), "{told}");
    assert_eq!(
        (String::from_utf8_lossy(&listed.stdout).lines().count(), sound_games(&home)),
        (3, 3),
        "{listed:?}"
    );
}

#[test]
fn a_newer_database_is_left_as_it_is() {
    let home = with_games(3);
    sql(&home, "PRAGMA user_version = 99");
    let before = fs::read(database(&home)).unwrap();
    assert!(win(&home, home.command(BINARY)).contains("newer release"));
    fs::remove_dir_all(home.saves_folder()).unwrap();
    for arguments in ["stats", "stats --backup copy", "import 1.flagstone"] {
        assert_refused(&home, arguments, "newer release");
    }
    assert_eq!(fs::read(database(&home)).unwrap(), before);
    assert_refused(&Home::new(), &format!("import {}", database(&home).display()), "newer release");
}

#[test]
fn each_damaged_database_is_set_aside_and_the_game_is_stored() {
    let home = with_games(1);
    let mut cut = fs::read(database(&home)).unwrap();
    cut.truncate(6000);
    let damaged = [b"not a database, though long enough to be taken for one".repeat(9), cut];
    for (n, bytes) in (1..).zip(&damaged) {
        fs::write(database(&home), bytes).unwrap();
        let told = win(&home, home.command(BINARY));
        assert!(
            told.lines().count() == 1 && told.contains(&format!("sqlite.damaged-{n}")),
            "{told}"
        );
        assert_eq!(sound_games(&home), 1);
    }
    for (n, bytes) in (1..).zip(&damaged) {
        let aside = database(&home).with_extension(format!("sqlite.damaged-{n}"));
        assert_eq!(&fs::read(aside).unwrap(), bytes);
    }
}
