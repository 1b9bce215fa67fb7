//! What was stored under a wrong clock holds nothing up once the clock is right.

use super::*;
use crate::desktop::Desktop;

const YEAR_MS: i64 = 365 * 86_400_000;

fn next_year() -> i64 {
    jiff::Timestamp::now().as_millisecond() + YEAR_MS
}

fn miss_a_guess(home: &Home, answered: i64) {
    sql(home, &format!("INSERT INTO drills VALUES ({answered}, 'square', 'guess', 0, 5, 0, NULL)"));
}

/// Answers a drill on a terminal, since answers from a pipe are not stored.
#[track_caller]
fn assert_comes_back_tomorrow(home: &Home) {
    fs::write(home.path("moves"), "1 1\n").unwrap();
    let drill = format!("{BINARY} drill --plain --seed 1 --count 1 --pattern guess");
    let mut command = home.command("script");
    command.args(["-qec", &drill, "/dev/null"]).stdin(fs::File::open(home.path("moves")).unwrap());
    let told = String::from_utf8(command.output().unwrap().stdout).unwrap();
    assert!(told.contains("comes back tomorrow"), "{told}");
}

#[test]
fn a_drill_that_was_answered_next_year_comes_back_tomorrow() {
    let home = with_games(1);
    miss_a_guess(&home, next_year());
    assert_comes_back_tomorrow(&home);
}

#[test]
fn a_miss_under_a_clock_that_was_reset_is_not_cancelled_by_earlier_successes() {
    let home = with_games(1);
    let yesterday = jiff::Timestamp::now().as_millisecond() - 86_400_000;
    let solved = "'square', 'guess', 1, 5, 0, NULL";
    sql(&home, &format!("INSERT INTO drills VALUES ({yesterday}, {solved})"));
    miss_a_guess(&home, 0);
    assert_comes_back_tomorrow(&home);
}

#[test]
#[ignore = "reads ../shared"]
fn a_real_answer_from_the_future_comes_back_tomorrow() {
    let home = Home::new();
    said(&home, &format!("import {}", shared("faults/7c74263/future-drill.sqlite").display()));
    assert_comes_back_tomorrow(&home);
}

#[test]
fn a_reminder_that_was_set_for_next_year_is_due_after_the_next_game() {
    let desktop = Desktop::new();
    play(&desktop.home, &[game(1, WIN, 100)]);
    miss_a_guess(&desktop.home, next_year());
    let mut write = desktop.command("dconf write /org/flagstone/Flagstone/drills-due '9000-01-01'");
    assert!(write.status().unwrap().success());
    let mut app = desktop.launch("--size 8x8 --mines 20");
    app.expect_board("square-8x8");
    app.input("@0 click 1");
    app.clear(&desktop.home.mines());
    until("it is due", || desktop.setting("drills-due").starts_with("'2"));
    app.quit();
}
