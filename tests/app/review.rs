//! Reviewing a game with no window: on the full screen, and by its id.

use std::fs;

use crate::home::{Home, until};
use crate::terminal::tmux::{LEFT, Tmux};

/// Once the far side is open, the numbers prove the mine beside the corner.
const BOARD: &str = ".*...\n.....\n.....\n";

/// Opens the far side of [`BOARD`], flags the safe corner, and hits the mine.
const LOSING_KEYS: &str = "End Down Space Home Up Up f Right Space";
const LOSING_LINES: &str = "3 5\n1 1 flag\n1 2\n";

fn lose_on_screen(home: &Home, tmux: &Tmux) {
    fs::write(home.path("board"), BOARD).unwrap();
    tmux.play("--board board");
    tmux.keys(LOSING_KEYS);
    tmux.expect("Undo and Continue");
    tmux.expect("That had to be a mine");
}

/// Stores a lost game, and returns its whole id.
fn lose_in_pipe(home: &Home) -> String {
    fs::write(home.path("board"), BOARD).unwrap();
    let printed = home.pipe("play --board board", LOSING_LINES);
    assert!(printed.lines().last().unwrap().starts_with("You lost"), "{printed}");
    assert!(!printed.contains("flagstone review"), "{printed}");
    let games = home.json("stats --json");
    games.last().unwrap()["game"].as_str().unwrap().to_owned()
}

/// The one line that a command fails with.
#[track_caller]
fn failure(home: &Home, arguments: &str) -> String {
    let output = home.run(arguments);
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    assert!(output.stdout.is_empty(), "{output:?}");
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(message.lines().count(), 1, "{message}");
    message
}

#[test]
fn a_review_goes_through_the_moves_and_leaves_the_result_as_it_was() {
    let home = Home::new();
    let tmux = Tmux::new(&home);
    lose_on_screen(&home, &tmux);
    tmux.expect("K Review");
    let result = tmux.text();

    tmux.keys("k");
    tmux.expect("Lost at move 3, to a mistake.");
    tmux.expect("Move 3: hit a mine");
    tmux.expect("That had to be a mine.");
    tmux.keys("Up");
    tmux.expect("Move 2: a wrong flag");
    tmux.keys("Left");
    tmux.expect("Move 1: ");
    tmux.expect_count('■', 15);
    tmux.keys("Right");
    tmux.expect("Move 2: a wrong flag");
    tmux.keys("Home Space");
    tmux.expect("A mine was hit");

    // The keys of a game do nothing here, and Q leaves only the help, and then only the review.
    tmux.keys("n 3 ?");
    tmux.expect("Back to the result");
    tmux.keys("q");
    tmux.expect("A mine was hit");
    tmux.keys("q");
    until("the result as it was", || tmux.text() == result);
    tmux.keys("F5");
    tmux.expect("Move 3: hit a mine");
    tmux.keys("Escape");
    until("the result as it was", || tmux.text() == result);

    tmux.keys("k C-c");
    tmux.expect_status(0);
    tmux.expect_restored();
    tmux.expect("To review this game, run: flagstone review ");
    assert_eq!(home.json("stats --json").len(), 1);
}

#[test]
fn play_goes_on_from_a_move_of_the_review() {
    let home = Home::new();
    let tmux = Tmux::new(&home);
    lose_on_screen(&home, &tmux);
    tmux.click(LEFT, tmux.expect("K Review"));
    tmux.expect("Move 3: hit a mine");
    tmux.keys("Left");
    tmux.expect("Move 2: a wrong flag");
    tmux.keys("p");
    tmux.expect("F Flag");
    tmux.expect_count('■', 2);
    // The cursor stands where the review's did.
    tmux.keys("Space");
    tmux.expect("You won with help");
    tmux.expect("K Review");
}

#[test]
fn escape_closes_a_proof_before_the_review_and_play_goes_on_from_one() {
    let home = Home::new();
    let tmux = Tmux::new(&home);
    tmux.play("--level beginner --grid square --seed 3");
    tmux.keys("Space Up Up Right Space");
    tmux.expect("K Review");
    tmux.keys("k");
    tmux.expect("P Play from Here");
    tmux.keys("e");
    tmux.expect("Esc Close");
    tmux.keys("Escape");
    tmux.expect("P Play from Here");
    tmux.keys("e");
    tmux.expect("Esc Close");
    tmux.keys("p");
    tmux.expect("F Flag");
}

#[test]
fn a_game_that_is_not_over_has_no_review() {
    let home = Home::new();
    let tmux = Tmux::new(&home);
    fs::write(home.path("board"), BOARD).unwrap();
    tmux.play("--board board");
    tmux.keys("End Down Space k F5 Home Up Up f");
    tmux.expect("Mines 0");
    assert!(!tmux.text().contains("Review"));
}

#[test]
fn a_whole_expert_board_is_reviewed_in_80_by_24() {
    let home = Home::new();
    let tmux = Tmux::new(&home);
    tmux.play("--level expert --seed 1");
    tmux.keys(&format!("Space PPage Home {}", "Space Right ".repeat(29)));
    tmux.expect("Undo and Continue");
    tmux.keys("k");
    tmux.expect("Lost at move");
    tmux.keys("Home");
    tmux.expect("Move 1: the first click");
    // Every cell is covered, and the first that was opened is marked as safe.
    tmux.expect_count('■', 30 * 16 - 1);
    tmux.expect("Space Watch");
    tmux.keys("s");
    tmux.expect_count('■', 0);
    tmux.keys("Escape");
    tmux.expect_count('■', 30 * 16 - 1);
}

#[test]
fn plain_mode_tells_a_person_how_to_review_the_game() {
    let home = Home::new();
    let tmux = Tmux::new(&home);
    fs::write(home.path("board"), BOARD).unwrap();
    tmux.start("", "--board board --plain");
    tmux.expect("Mines left");
    for line in LOSING_LINES.lines() {
        tmux.type_line(line);
    }
    tmux.expect_status(0);
    let text = tmux.text();
    let (_, rest) = text.split_once("To review this game, run: flagstone ").unwrap();
    let command = rest.lines().next().unwrap();
    assert!(home.pipe(command, "").contains("Lost at move 3, to a mistake."));
}

#[test]
fn a_stored_game_is_reviewed_by_any_start_of_its_id() {
    let home = Home::new();
    let id = lose_in_pipe(&home);
    assert!(home.pipe("stats", "").contains(&id[..8]));
    home.pipe(&format!("export {id} --output game.flagstone"), "");
    for option in ["", "--json"] {
        let of_file = home.pipe(&format!("review game.flagstone {option}"), "");
        for name in [&id, &id[..8], &id[..1], &id.to_uppercase()] {
            assert_eq!(home.pipe(&format!("review {name} {option}"), ""), of_file, "{name}");
        }
    }
}

#[test]
fn a_file_wins_over_an_id() {
    let home = Home::new();
    let id = lose_in_pipe(&home);
    fs::write(home.path(&id[..8]), BOARD).unwrap();
    assert!(failure(&home, &format!("review {}", &id[..8])).contains("board"));
}

#[test]
fn an_unknown_or_ambiguous_id_is_an_error() {
    let home = Home::new();
    assert!(failure(&home, "review 0123abcd").contains("no game has the id “0123abcd”"));
    assert!(failure(&home, "review 0123abcO").contains("flagstone stats"));
    assert!(failure(&home, "review missing.evf").contains("missing.evf"));

    // Of any seventeen ids, two begin with the same digit.
    let mut first_digits = Vec::new();
    let repeated = loop {
        let digit = lose_in_pipe(&home).remove(0);
        if first_digits.contains(&digit) {
            break digit;
        }
        first_digits.push(digit);
    };
    let message = failure(&home, &format!("review {repeated}"));
    assert!(message.contains(&format!("begin with “{repeated}”, such as {repeated}")), "{message}");
}

#[test]
fn with_no_argument_the_last_game_is_reviewed() {
    let home = Home::new();
    assert!(failure(&home, "review").contains("no game has been played"));
    lose_in_pipe(&home);
    home.pipe("play --board board", "3 5\n1 1\n");
    let printed = home.pipe("review", "");
    assert!(printed.starts_with("5×3, 1 mine"), "{printed}");
    assert!(printed.contains("(row 1, column 1)") && printed.contains("Won"), "{printed}");
}

#[test]
fn words_that_are_no_replay_are_called_so() {
    let home = Home::new();
    fs::write(home.path("notes"), "Things to buy\n\nkale\n").unwrap();
    assert!(failure(&home, "review notes").contains("not a replay"));
}

#[test]
fn the_review_of_a_file_leaves_the_history_alone() {
    let home = Home::new();
    let id = lose_in_pipe(&home);
    home.pipe(&format!("export {id} --output game.flagstone"), "");

    let other = Home::new();
    fs::copy(home.path("game.flagstone"), other.path("abc")).unwrap();
    let printed = String::from_utf8(other.run("review abc").stdout).unwrap();
    assert!(printed.contains("Lost at move 3"));
    // Opening the store would have left dconf's folder beside the file.
    assert_eq!(fs::read_dir(other.path("")).unwrap().count(), 1);
}
