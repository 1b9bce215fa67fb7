//! Scores from GNOME Mines and KMines.

use super::*;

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
