//! The command line, with no display and no D-Bus.

use crate::home::Home;

#[track_caller]
pub fn assert_refused(home: &Home, arguments: &str, cause: &str) {
    let output = home.run(arguments);
    let error = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{arguments}: {error}");
    assert!(error.lines().count() == 1 && error.contains(cause), "{arguments}: {error}");
}

#[test]
fn bad_options_get_one_line_that_names_the_cause() {
    let home = Home::new();
    for (arguments, cause) in [
        ("--level hard", "beginner, intermediate, expert or evil"),
        ("--level expert --mines 5", "cannot be used with"),
        ("--size 9 --mines 5", "such as 30x16"),
        ("--size 9x9", "--mines"),
        ("--size 9X9 --mines 81", "at most 80 mines"),
        ("--size 1001x9 --mines 1", "from 1 to 1000"),
        ("--seed -1", "--seed"),
        ("--level EXPERT", "cannot open a display"),
    ] {
        assert_refused(&home, arguments, cause);
    }
}

#[test]
fn a_new_user_has_no_scores() {
    let home = Home::new();
    assert!(home.json("scores --json").is_empty());
    assert!(String::from_utf8_lossy(&home.run("scores").stdout).contains("No scores yet"));
}

#[test]
fn marks_of_direction_in_a_file_name_never_reach_the_terminal() {
    let home = Home::new();
    for mark in ['\u{202e}', '\u{2067}', '\u{200f}', '\u{61c}', '\u{9b}', '\u{1b}'] {
        let name = format!("a{mark}b.txt");
        home.write(&name, "*..\n...\n");
        for command in ["inspect", "inspect --json", "review", "solve", "import", "--no-such"] {
            let output = home.run(&format!("{command} {name}"));
            let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert!(!printed.is_empty() && !printed.contains(mark), "{command}: {printed:?}");
        }
        // A script still gets the real name.
        assert_eq!(home.json(&format!("inspect --json {name}"))[0]["file"], name);
    }
}
