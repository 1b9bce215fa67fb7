//! Drills and difficulties, on the command line and in the window.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use flagstone_coach::path::PathPuzzle;
use flagstone_engine::rules::Position;

use crate::desktop::{App, Desktop};
use crate::home::{Home, shared, until, within};
use crate::screen_reader::ScreenReader;

/// Checks that a command prints so many lines, and that the independent solver agrees with each.
/// Boards must have the difficulty `logic`, which drills and puzzles do not have.
#[track_caller]
fn assert_checked(home: &Home, arguments: &str, logic: Option<&str>, lines: usize) {
    let mut command = Command::new("python3");
    command.args(["-B", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/exact_check.py")]);
    command.arg(shared("")).args(logic);
    let mut python = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    python.stdin.take().unwrap().write_all(&home.run(arguments).stdout).unwrap();
    let passed = String::from_utf8(python.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(passed.trim(), lines.to_string(), "{arguments}");
}

#[test]
#[ignore = "reads ../shared"]
fn drills_puzzles_and_graded_boards_pass_an_independent_solver() {
    let home = Home::new();
    assert_checked(&home, "puzzles --json", None, PathPuzzle::all().count());
    for grid in ["square", "hex", "cube"] {
        let drill = format!("drill --json --seed 1 --grid {grid}");
        assert_checked(&home, &format!("{drill} --count 54"), None, 54);
        assert_checked(&home, &format!("{drill} --count 9 --pattern guess"), None, 9);
        let generate = format!("generate --json --seed 1 --level intermediate --grid {grid}");
        for logic in ["easy", "medium", "hard", "evil"] {
            assert_checked(&home, &format!("{generate} --count 3 --logic {logic}"), Some(logic), 3);
        }
    }
    assert_checked(&home, "generate --json --seed 1 --count 2 --level evil", Some("evil"), 2);
}

#[test]
fn a_script_plays_the_drills_that_a_seed_prints_and_leaves_no_trace() {
    let home = Home::new();
    let set = "drill --pattern 1-2-1 --seed 5 --count 3";
    let mut moves = String::from("nonsense\n");
    for (turn, line) in home.json(&format!("{set} --json")).iter().enumerate() {
        assert_eq!(line["grid"], "square");
        assert_eq!(line["pattern"], "1-2-1");
        let position = Position::from_text(line["position"].as_str().unwrap(), None, 0).unwrap();
        let answer = line["answer"][0].as_u64().unwrap() as usize;
        let (column, row, _) = position.grid().coordinates(answer);
        // The second answer is wrong, since it flags a safe cell.
        let action = if turn == 1 { "flag" } else { "" };
        moves += &format!("{} {} {action}\n", row + 1, column + 1);
    }
    let said = home.pipe(set, &moves);
    assert!(said.contains("That cell is safe") && said.ends_with("2 of 3 right\n"), "{said}");
    assert!(!home.path(".local/share/flagstone/history.sqlite").exists());
}

#[test]
fn what_cannot_be_had_is_refused_with_its_cause() {
    let home = Home::new();
    for (arguments, cause) in [
        ("drill --json --pattern 1-2-1 --grid hex", "these have: B1, B2, two numbers"),
        ("drill --json --pattern 9-9", "“9-9” has no drills"),
        ("generate --level evil --grid hex", "the evil level is on squares"),
        ("generate --level evil --logic easy", "the evil level is on squares"),
        ("generate --logic hard --strict", "cannot be used with"),
        ("generate --size 4x4 --mines 1 --logic evil", "no evil board was found"),
        ("race host --strict", "cannot be forgiving or strict"),
    ] {
        let output = home.run(arguments);
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && error.contains(cause), "{output:?}");
    }
}

/// Goes from the board to the Two-Minute Drill by keys.
pub fn begin_timed_drill(reader: &ScreenReader, app: &App) {
    app.keys("F1");
    app.expect_focus("The Path");
    reader.hear("You are here");
    app.keys("alt+p");
    reader.widgets.expect(app, "Two-Minute Drill");
    reader.walk_to(app, "Tab", "Two-Minute Drill");
    app.keys("Return");
}

#[test]
fn the_practice_page_leads_by_keys_to_a_drill_whose_miss_shows_its_proof() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::new(&mut desktop);
    desktop.set("tutorial-offered", "true");
    let app = desktop.launch("");
    reader.hear("Click any cell");
    begin_timed_drill(&reader, &app);
    reader.hear(" left.");
    // Its boards are random, so the cursor circles each unfinished number in turn, and soon a cell
    // under it is a wrong answer.
    let mut steps =
        ["j Left", "Up", "Right", "Right", "Down", "Down", "Left", "Left"].into_iter().cycle();
    until("a miss shows its proof", || {
        reader.forget();
        app.keys(&format!("{} Return", steps.next().unwrap()));
        // The counters are read out only after the answer has been judged. The next drill's words
        // may cut in, so they are asked for until they are heard.
        reader.walk_past(&app, "m", "Mines left");
        if !reader.widgets.has("Next Drill") {
            return false;
        }
        // A drill on guessing has no proof, and Return then goes on to the next.
        within(Duration::from_secs(2), || desktop.screen().shows_proof().then_some(())).is_some()
    });
    until("it is due again", || desktop.setting("drills-due").starts_with("'20"));
    app.keys("Escape");
    app.expect_focus("The Path");
    app.keys("Escape");
    app.quit();
    assert!(desktop.home.json("stats --json").is_empty());
}
