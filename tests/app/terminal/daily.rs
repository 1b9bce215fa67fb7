//! The daily challenge at a terminal.

use flagstone_engine::rules::Layout;

use super::plain::{assert_ends_with, winning_lines};
use super::screen::sweep;
use super::tmux::Tmux;
use crate::home::Home;

/// A time zone in which it is about noon, so that midnight never falls within a test.
fn noon() -> String {
    format!("TZ=NOON{}", jiff::Timestamp::now().as_second() / 3600 % 24 - 12)
}

/// A date's mines, as `generate` gives them, and a line that opens the start cell.
fn challenge(home: &Home, date: &str) -> (Layout, String) {
    let line = &home.json(&format!("generate --daily {date} --json"))[0];
    let shape = line["grid"].as_str().unwrap().parse().unwrap();
    let layout = Layout::from_text(line["board"].as_str().unwrap(), Some(shape)).unwrap();
    let start = line["start"].as_u64().unwrap() as usize;
    let others = (0..layout.grid().cells()).filter(|&cell| cell != start);
    let first = winning_lines(&Layout::new(layout.grid(), others));
    (layout, first)
}

#[test]
fn only_the_first_attempt_at_a_terminal_counts() {
    let home = Home::new();
    let today = jiff::Timestamp::now().to_zoned(jiff::tz::TimeZone::UTC).date().to_string();
    let (layout, first) = challenge(&home, &today);
    let piped = home.pipe(&format!("play --daily {today}"), &(first + &winning_lines(&layout)));
    assert_ends_with(&piped, "You won");

    let tmux = Tmux::new(&home);
    tmux.start(&noon(), "");
    tmux.expect("? Help");
    tmux.keys("d");
    tmux.expect("This attempt counts in the calendar");
    // Leaving it by a slip, and asking for it again, goes back to the same attempt.
    tmux.keys("Space n");
    tmux.expect("Beginner");
    tmux.keys("d");
    tmux.expect("Moves 1");
    assert_eq!(home.mines(), layout);
    sweep(&tmux, &layout);
    tmux.expect("Streak: 1 day");
    tmux.keys("q");
    tmux.expect(&format!("Flagstone Daily {today}"));
    tmux.start(&noon(), "--daily");
    tmux.expect("Practice: only a first attempt");
    home.expect_history("origin, outcome", &["piped won", "daily won"]);
    assert!(home.json("scores --json").is_empty());
}

#[test]
fn a_challenge_that_was_begun_elsewhere_meanwhile_is_practice() {
    let home = Home::new();
    let tmux = Tmux::new(&home);
    tmux.start(&noon(), "--daily");
    tmux.expect("This attempt counts");
    tmux.run(&["new-window", "sh"]);
    tmux.start(&noon(), "--daily");
    tmux.expect("This attempt counts");
    tmux.keys("Space");
    home.expect_saved("daily");
    tmux.run(&["last-window"]);
    tmux.keys("Space");
    tmux.expect("Practice: only a first attempt");
    tmux.expect("Moves 1");
}

#[test]
fn a_challenge_opens_only_at_its_start() {
    let home = Home::new();
    let (layout, first) = challenge(&home, "2026-03-14");
    let elsewhere =
        winning_lines(&layout).lines().find(|line| *line != first.trim()).unwrap().to_owned();
    let output = home.pipe("play --daily 2026-03-14", &elsewhere);
    assert!(output.contains(&format!("Begin with the marked cell: {first}")), "{output}");
    assert!(!output.contains("Moves: 1"), "{output}");
}
