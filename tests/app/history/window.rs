//! The statistics window, and the history behind the game's own.

use super::*;
use crate::desktop::Desktop;
use crate::home::until;

#[test]
fn deleting_a_game_takes_its_replay_and_its_score() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    play(home, &[game(1, WIN, 1000), game(2, MISTAKE, 500), game(3, WIN, 500)]);
    let app = desktop.launch("--size 6x1 --mines 2");
    app.keys("F6");
    app.expect_focus("Scores");
    until("the scores are merged in", || desktop.setting("scores").contains("1500"));
    app.keys("Escape");
    app.expect_focus("Flagstone");

    app.keys("shift+F6");
    app.expect_focus("Scores");
    // The first row is the newest game. Until the list is filled, these do nothing.
    until("the question shows", || {
        app.input("key alt+g sleep 0.2 getactivewindow mousemove --window %1 300 135");
        app.input("click 1 key Delete sleep 0.3");
        desktop.input("getactivewindow getwindowname") != "Scores"
    });
    app.keys("alt+d");
    until("the score is gone", || !desktop.setting("scores").contains("1500"));
    assert!(desktop.setting("scores").contains("3000"));
    home.expect_history(
        "count(*), max(started), (SELECT count(*) FROM records)",
        &["2 1577923200000 2"],
    );
    app.expect_focus("Scores");
    app.keys("Escape");
    app.quit();
}

#[test]
fn a_high_score_and_a_listed_game_open_their_replays() {
    let desktop = Desktop::new();
    play(&desktop.home, &[game(1, WIN, 1000)]);
    let app = desktop.launch("--size 6x1 --mines 2");
    app.keys("F6");
    for (place, open) in [
        ("getactivewindow mousemove --window %1 200 188", "click 1 sleep 1"),
        (
            "key alt+g sleep 0.2 getactivewindow mousemove --window %1 300 135",
            "click 1 key Return sleep 1",
        ),
    ] {
        app.expect_focus("Scores");
        until("the replay shows", || {
            app.input(place);
            app.input(open);
            desktop.input("getactivewindow getwindowname") != "Scores"
        });
        app.expect_focus("Review");
        app.keys("Escape");
        app.expect_focus("Scores");
    }
    app.keys("Escape");
    app.quit();
}

#[test]
fn other_games_scores_are_offered_once() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    // One win in the old folder and in the new, and others in a Flatpak's and a Snap's.
    for (path, text) in [
        (".local/share/gnome-mines/scores/8-8-10", "12 1700000000 Ada\n"),
        (".local/share/org.gnome.Mines/scores/8-8-10", "12 1700000000 Ada\n"),
        (".var/app/org.kde.kmines/config/kminesrc", "[KHighscore_Easy]\n1_Name=<b\n1_Score=7\n"),
        ("snap/kmines/current/.config/kminesrc", "[KHighscore_Easy]\n1_Name=Bo\n1_Score=8\n"),
    ] {
        fs::create_dir_all(home.path(path).parent().unwrap()).unwrap();
        fs::write(home.path(path), text).unwrap();
    }
    let app = desktop.launch("");
    until("the offer is made", || desktop.setting("import-offered") == "true");
    assert!(home.json("scores --json").is_empty());
    desktop.activate("import-others");
    until("the scores are in", || {
        fields(home, "scores", "seconds name") == ["12 Ada", "7 <b", "8 Bo"]
    });
    app.keys("F6");
    app.expect_focus("Scores");
    app.keys("Escape");
    app.quit();
}

#[test]
fn a_game_that_could_not_be_stored_survives_a_kill() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    said(home, "stats --backup backup");
    sql(home, "PRAGMA user_version = 99");
    let mut app = desktop.launch("--size 8x8 --mines 20");
    app.expect_board("square-8x8");
    app.input("@0 click 1");
    app.clear(&home.mines());
    until("the win is in the high scores", || desktop.setting("scores").contains("8x8"));
    app.keys("shift+F6");
    app.expect_focus("Scores");
    app.process.0.kill().unwrap();
    drop(app);

    sql(home, "PRAGMA user_version = 3");
    let app = desktop.launch("");
    home.expect_history("outcome, ranked", &["won 1"]);
    app.quit();
    assert!(home.saves().is_empty());
}
