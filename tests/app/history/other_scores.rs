//! Scores from GNOME Mines and KMines.

use super::*;
use crate::cli::assert_refused;

const KMINES: &str = "[$Version]\nupdate_info=x\n\n[KHighscore_Hard]\n0_LastPlayer=Bo\n\
    10_Name=-\n10_Score=-\n1_Name=\\sBo = \\\\s\n1_Score=99\n1_Time=01:39\n\
    2_Name=Al\n2_Score=120\n3_Name=Al\n3_Score=120\n\n\
    [MainWindow][Toolbar mainToolBar]\n1_Score=1\n\n[KHighscore_Custom]\n1_Name=Al\n1_Score=5\n";

fn imported(files: &[(&str, &str)]) -> Vec<String> {
    let home = Home::new();
    for (name, text) in files {
        fs::write(home.path(name), text).unwrap();
        said(&home, &format!("import {name}"));
        assert_eq!(said(&home, &format!("import {name}")), "Nothing new to import");
    }
    assert!(home.json("stats --json").is_empty());
    fields(&home, "scores", "category rank seconds date name")
}

#[test]
fn kmines_keeps_equal_scores_apart() {
    let expected = [
        "kmines:custom 1 5 null Al",
        "kmines:square-30x16-99-random 1 99 null Bo = \\s",
        "kmines:square-30x16-99-random 2 120 null Al",
        "kmines:square-30x16-99-random 3 120 null Al",
    ];
    assert_eq!(imported(&[("kminesrc", KMINES)]), expected);
    assert_eq!(imported(&[("kminesrc", &KMINES.replace('\n', "\r"))]), expected);
    assert_eq!(
        imported(&[("copy.txt", &format!("\u{feff}{}", KMINES.replace('\n', "\r\n")))]),
        expected
    );
}

#[test]
fn a_win_in_both_of_gnome_mines_formats_is_one_score() {
    let history = ("history", "2013-04-02T19:41:07+0200 8 8 10 23\n");
    let scores = ("8-8-10", "\u{feff}23 1364924467 Ada  L\r\n\r\n0#QUJD\t1700000000\r\n");
    let expected = [
        "gnome-mines:square-8x8-10-random 1 0 2023-11-14T22:13:20Z ",
        "gnome-mines:square-8x8-10-random 2 23 2013-04-02T17:41:07Z Ada L",
    ];
    assert_eq!(imported(&[history, scores]), expected);
    assert_eq!(imported(&[("8-8-10(1).txt", scores.1), ("old", history.1)]), expected);
}

#[test]
fn a_bad_line_is_named_and_the_other_scores_are_kept() {
    for (name, text) in [
        ("8-8-10", "12 1700000000 Ada\n\nsoon 1700000001\n14 0 Bo\n"),
        ("KMinesrc", "[khighscore_EASY]\n1_SCORE=12\n2_score=x\n3_score[$i]=14\n3_NAME=Bo\n"),
    ] {
        let home = Home::new();
        fs::write(home.path(name), text).unwrap();
        assert!(warned(&home, &format!("import {name}")).contains("line 3 is not a score"));
        assert_eq!(fields(&home, "scores", "seconds"), ["12", "14"]);
        assert_eq!(fields(&home, "scores", "date name")[1], "null Bo");
    }
}

#[test]
fn names_in_scores_are_cleaned_like_any_other() {
    let name = format!("A\u{1b}\u{202e}{}", "n".repeat(5000));
    let files = [
        ("8-8-10", format!("1 1700000000 {name}")),
        ("kminesrc", format!("[KHighscore_Easy]\n1_Score=1\n1_Name={name}")),
    ];
    for (file, text) in files {
        assert!(imported(&[(file, &text)])[0].ends_with(&format!(" A{}", "n".repeat(99))));
    }
}

#[test]
fn a_file_with_no_good_score_names_its_line_and_adds_nothing() {
    let home = Home::new();
    for (name, text, cause) in [
        ("history", "2013-04-02T19:41:07+0200 8 8 64 23\n", "history: line 1"),
        ("kminesrc", "[KHighscore_Easy]\n1_Score=-4\n", "kminesrc: line 2"),
        ("scores.txt", "12 1700000000 Ada\n", "named for its board"),
        ("9-9-10", &"12 1700000000 Ada\n".repeat(1 << 20), "16 MiB"),
    ] {
        fs::write(home.path(name), text).unwrap();
        assert_refused(&home, &format!("import {name}"), cause);
    }
    assert!(home.json("scores --json").is_empty());
}

#[test]
#[ignore = "needs ../shared"]
fn files_that_the_real_games_wrote_are_read() {
    let [gnome, kmines] = ["gnome-mines/scores/6-5-1", "kmines/kminesrc"]
        .map(|name| fs::read_to_string(shared("scores").join(name)).unwrap());
    assert_eq!(
        imported(&[("6-5-1", &gnome), ("kminesrc", &kmines)]),
        [
            "gnome-mines:square-6x5-1-random 1 0 2026-12-25T10:39:31Z Zoë",
            "gnome-mines:square-6x5-1-random 2 0 2026-12-25T10:39:41Z ",
            "gnome-mines:square-6x5-1-random 3 12 2026-12-25T10:35:32Z Ada Lovelace",
            "kmines:custom 1 18 null Ada Lovelace",
            "kmines:square-9x9-10-random 1 7 null Zoë",
        ]
    );
}
