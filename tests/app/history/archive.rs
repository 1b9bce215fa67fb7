//! A player's folders of replays: in, counted as theirs, and out again.

use super::*;
use crate::cli::assert_refused;
use crate::desktop::Desktop;
use crate::screen_reader::ScreenReader;

/// Three wins under two names, and what else collects in such a folder.
fn archive(home: &Home) {
    for (n, name, place) in [
        (1, "Ann", "2020/a.flagstone"),
        (2, "ann <b>", "2020/may/B.FLAGSTONE"),
        (3, "Ann", "c.json"),
    ] {
        let path = home.path("archive").join(place);
        let mut record = game(n, WIN, 1000 * n);
        record.origin = Origin::IMPORTED;
        record.player = Some(name.into());
        record.program = Some("Minesweeper Arbiter".into());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, record.to_json()).unwrap();
    }
    for stray in ["notes.txt", "2020/._a.avf", "Thumbs.db"] {
        fs::write(home.path("archive").join(stray), "nothing").unwrap();
    }
    std::os::unix::fs::symlink("..", home.path("archive/2020/up")).unwrap();
}

#[test]
fn own_games_count_in_times_and_records_but_not_in_rates_or_scores() {
    let home = Home::new();
    archive(&home);
    play(&home, &[game(7, MISTAKE, 100), game(8, WIN, 5000)]);
    let skipped = warned(&home, "import archive");
    assert!(skipped.lines().count() == 3 && skipped.contains("notes.txt"), "{skipped}");
    assert!(said(&home, "stats").contains("3 imported replays are not counted"));

    assert!(said(&home, "import --mine archive").starts_with("3 games now count as yours"));
    assert!(
        said(&home, "import --mine archive").starts_with("Nothing new to import\n3 games were in")
    );
    assert_eq!(
        fields(&home, "stats --only imported", "started practice ranked client rule"),
        [1, 2, 3].map(|day| format!("2020-01-0{day}T00:00:00Z false false arbiter classic"))
    );
    let stats = said(&home, "stats").split_whitespace().collect::<Vec<_>>().join(" ");
    for figure in [
        "Games Played Here 2 Win Rate 50.0%",
        "Longest Streak 1",
        "Best Time 3.000 s",
        "Time, with flags 3.000 s 1 Jan 2020",
    ] {
        assert!(stats.contains(figure), "{figure} in {stats}");
    }
    assert_eq!(fields(&home, "scores", "seconds"), ["15.0"]);
    for (filter, games) in
        [("--client Arbiter", 3), ("--rule opening", 2), ("--flags no", 1), ("--luck strict", 0)]
    {
        assert_eq!(home.json(&format!("stats --json {filter}")).len(), games, "{filter}");
    }

    let other = Home::new();
    said(&home, "stats --backup all.sqlite");
    said(&other, &format!("import {}", home.path("all.sqlite").display()));
    assert_eq!(
        fields(&other, "stats", "practice client"),
        fields(&home, "stats", "practice client")
    );
}

#[test]
fn a_damaged_replay_is_named_and_stops_no_other() {
    let home = Home::new();
    archive(&home);
    fs::write(home.path("archive/2020/bad.avf"), [0; 9]).unwrap();
    let output = home.run("import archive");
    assert!(
        !output.status.success()
            && String::from_utf8_lossy(&output.stderr).contains("bad.avf: it is")
    );
    assert_eq!(home.json("stats --json").len(), 3);
}

#[test]
fn a_quick_restart_is_counted_apart_and_keeps_its_fields() {
    let home = Home::new();
    play(&home, &[game(1, WIN, 100), game(2, MISTAKE, 100), game(3, MISTAKE, 3000)]);
    sql(&home, "UPDATE games SET outcome = 'abandoned', cause = NULL WHERE outcome = 'lost'");
    assert_eq!(
        fields(&home, "stats", "outcome won practice restart"),
        ["won true false false", "abandoned false false true", "abandoned false false false"]
    );
    let stats = said(&home, "stats");
    assert!(stats.contains("50.0%") && stats.contains("1 quick restart is not counted"), "{stats}");
}

#[test]
fn games_are_exported_by_id_under_useful_names() {
    let home = Home::new();
    let [mut first, second] = [1, 2].map(|n| game(n, WIN, 1000));
    first.id = GameId(0xabcd << 112);
    first.origin = Origin::IMPORTED;
    first.player = Some("../Zoë O'Neil".into());
    said(&home, &format!("import {}", replay(&home, &first)));
    play(&home, &[second]);
    sql(&home, "UPDATE games SET name = 'Bo' WHERE origin = 'fresh'");
    assert!(said(&home, "stats").contains("abcd0000"));

    let name = format!("out/{CATEGORY}_3.000s_3bv3_Zoë-O-Neil_2020-01-01_abcd0000.evf");
    assert_eq!(said(&home, "export ABC --format evf -o out"), name);
    assert_eq!(fields(&home, &format!("inspect {name}"), "player won"), ["../Zoë O'Neil true"]);
    said(&home, "export 0000 -o own.rawvf");
    assert_eq!(fields(&home, "inspect own.rawvf", "player"), ["Bo"]);
    assert_eq!(said(&home, "export --all -o all").lines().count(), 2);
    assert!(said(&home, "import all out").starts_with("Nothing new to import"));
    assert_refused(&home, "export abc f00", "no game has the id “f00”");
    assert_refused(&home, "export abc 000 -o both.evf", "name a folder");
}

#[test]
fn a_folder_is_imported_in_the_window_and_its_names_are_claimed_there() {
    let desktop = Desktop::new();
    archive(&desktop.home);
    let app = desktop.launch_to("Import", "archive");
    let practice = || fields(&desktop.home, "stats", "practice");
    until("the games", || practice().len() == 3);
    until("they are claimed", || {
        app.keys("alt+a");
        practice() == ["false"; 3]
    });
    until("the names are kept", || desktop.setting("own-names") == "['Ann', 'ann <b>']");
    app.keys("alt+s");
    app.expect_focus("Scores");
}

#[test]
fn a_review_offers_to_add_a_game_only_while_the_history_lacks_it() {
    let mut desktop = Desktop::new();
    let reader = ScreenReader::new(&mut desktop);
    archive(&desktop.home);
    desktop.set("board", &format!("'{CATEGORY}'"));
    let app = desktop.launch_to("Review", "archive/c.json");
    let offers_to_add = || {
        reader.widgets.click(&app, "Menu");
        reader.widgets.expect(&app, "Save As");
        reader.widgets.has("Add to History")
    };
    assert!(offers_to_add());
    reader.widgets.click(&app, "Add to History");
    reader.hear("Added to the history");
    assert!(!offers_to_add());

    app.keys("Escape");
    until("the menu closes", || app.windows().len() == 1);
    app.keys("alt+Left");
    app.expect_focus("Flagstone");
    app.keys("F6");
    app.expect_focus("Scores");
    app.keys("alt+g");
    reader.widgets.click(&app, "Won in");
    app.keys("Return");
    app.expect_focus("Review");
    assert!(!offers_to_add());
}
