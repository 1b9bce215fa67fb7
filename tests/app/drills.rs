//! Drills and difficulties, on the command line and in the window.

use std::io::Write;
use std::process::{Command, Stdio};

use flagstone_engine::rules::Position;

use crate::desktop::Desktop;
use crate::home::{Home, shared, until};

/// How many lines of a command's output the independent solver agrees with. It stops at any other.
fn checked(home: &Home, arguments: &str, logic: &str) -> String {
    let mut python = Command::new("python3");
    python
        .args(["-B", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/exact_check.py")])
        .arg(shared(""))
        .arg(logic);
    let mut python = python.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    python.stdin.take().unwrap().write_all(&home.run(arguments).stdout).unwrap();
    String::from_utf8(python.wait_with_output().unwrap().stdout).unwrap().trim().to_owned()
}

#[test]
#[ignore = "reads ../shared"]
fn drills_and_graded_boards_pass_an_independent_solver() {
    let home = Home::new();
    for grid in ["square", "hex", "cube"] {
        assert_eq!(
            checked(&home, &format!("drill --json --seed 1 --count 54 --grid {grid}"), ""),
            "54"
        );
        assert_eq!(
            checked(
                &home,
                &format!("drill --json --seed 1 --count 9 --grid {grid} --pattern guess"),
                ""
            ),
            "9"
        );
        for logic in ["easy", "medium", "hard", "evil"] {
            let boards = format!(
                "generate --json --seed 1 --count 3 --level intermediate --grid {grid} --logic {logic}"
            );
            assert_eq!(checked(&home, &boards, logic), "3", "{boards}");
        }
    }
    assert_eq!(checked(&home, "generate --json --seed 1 --count 2 --level evil", "evil"), "2");
}

#[test]
fn a_script_plays_the_drills_that_a_seed_prints_and_leaves_no_trace() {
    let (home, set) = (Home::new(), "drill --pattern 1-2-1 --seed 5 --count 3");
    let mut moves = String::from("nonsense\n");
    for (turn, line) in home.json(&format!("{set} --json")).iter().enumerate() {
        assert_eq!((&line["grid"], &line["pattern"]), (&"square".into(), &"1-2-1".into()));
        let position = Position::from_text(line["position"].as_str().unwrap(), None, 0).unwrap();
        let (column, row, _) =
            position.grid().coordinates(line["answer"][0].as_u64().unwrap() as usize);
        moves += &format!("{} {} {}\n", row + 1, column + 1, if turn == 1 { "flag" } else { "" });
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
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}

#[test]
fn the_learn_window_leads_by_keys_to_a_drill_whose_miss_shows_its_proof() {
    let desktop = Desktop::new();
    assert!(
        desktop
            .command("dconf write /org/flagstone/Flagstone/tutorial-offered true")
            .status()
            .unwrap()
            .success()
    );
    let app = desktop.launch("");
    app.keys("F1");
    app.expect_focus("Learn");
    // The first row is the mixed set. Its boards are random, so the cursor circles each unfinished
    // number in turn, and soon a cell under it is a wrong answer.
    let mut steps =
        ["j Left", "Up", "Right", "Right", "Down", "Down", "Left", "Left"].into_iter().cycle();
    until("a proof shows", || {
        app.input("key Return sleep 0.3");
        let is_shown = desktop.screen().shows_proof();
        app.keys(steps.next().unwrap());
        is_shown
    });
    until("it is due again", || desktop.setting("drills-due").starts_with("'20"));
    app.keys("Escape");
    app.quit();
    assert!(desktop.home.json("stats --json").is_empty());
}
