//! Scores from GNOME Mines and KMines.

use std::fs;

use flagstone::store::{Added, BadLines, DiskError, TransferError};

use crate::home::{Home, shared};

const KMINES: &str = "[$Version]\nupdate_info=x\n\n[KHighscore_Hard]\n0_LastPlayer=Bo\n\
    10_Name=-\n10_Score=-\n1_Name=\\sBo = \\\\s\n1_Score=99\n1_Time=01:39\n\
    2_Name=Al\n2_Score=120\n3_Name=Al\n3_Score=120\n\n\
    [MainWindow][Toolbar mainToolBar]\n1_Score=1\n\n[KHighscore_Custom]\n1_Name=Al\n1_Score=5\n";

/// Imports each file twice. Returns a line for each score: its table, rank, time, date and name.
fn imported(files: &[(&str, &str)]) -> Vec<String> {
    let home = Home::new();
    for (name, text) in files {
        home.write(name, text);
        home.import(name);
        assert_eq!(home.import(name), Added::default());
    }
    assert_eq!((home.games(), home.scores()), (vec![], vec![]));
    let mut lines = Vec::new();
    for (table, scores) in home.with_store(async |store| store.scores().others().await) {
        let table = format!("{}:{}", table.program, table.category());
        for (rank, score) in (1..).zip(scores) {
            let date = match score.date {
                Some(date) => jiff::Timestamp::from_millisecond(date).unwrap().to_string(),
                None => "undated".to_owned(),
            };
            lines.push(format!("{table} {rank} {} {date} {}", score.seconds, score.name));
        }
    }
    lines
}

#[test]
fn kmines_keeps_equal_scores_apart() {
    let expected = [
        "kmines:custom 1 5 undated Al",
        "kmines:square-30x16-99-random 1 99 undated Bo = \\s",
        "kmines:square-30x16-99-random 2 120 undated Al",
        "kmines:square-30x16-99-random 3 120 undated Al",
    ];
    assert_eq!(imported(&[("kminesrc", KMINES)]), expected);
    assert_eq!(imported(&[("kminesrc", &KMINES.replace('\n', "\r"))]), expected);
    let from_windows = format!("\u{feff}{}", KMINES.replace('\n', "\r\n"));
    assert_eq!(imported(&[("copy.txt", &from_windows)]), expected);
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
    let refusal = |name: &str, text: &str| {
        home.write(name, text);
        home.import_error(name)
    };
    let error = refusal("history", "2013-04-02T19:41:07+0200 8 8 64 23\n");
    assert!(matches!(error, TransferError::NoScores(BadLines { first: 1, others: 0 })));
    let error = refusal("kminesrc", "[KHighscore_Easy]\n1_Score=-4\n");
    assert!(matches!(error, TransferError::NoScores(BadLines { first: 2, others: 0 })));
    let error = refusal("scores.txt", "12 1700000000 Ada\n");
    assert!(matches!(error, TransferError::ScoresWithoutBoard));
    let error = refusal("9-9-10", &"12 1700000000 Ada\n".repeat(1 << 20));
    assert!(
        matches!(error, TransferError::Disk(DiskError::TooLarge { limit }) if limit == 16 << 20)
    );
    assert!(home.with_store(async |store| store.scores().others().await).is_empty());
}

#[test]
#[ignore = "reads ../shared"]
fn files_that_the_real_games_wrote_are_read() {
    let [gnome, kmines] = ["gnome-mines/scores/6-5-1", "kmines/kminesrc"]
        .map(|name| fs::read_to_string(shared("scores").join(name)).unwrap());
    assert_eq!(
        imported(&[("6-5-1", &gnome), ("kminesrc", &kmines)]),
        [
            "gnome-mines:square-6x5-1-random 1 0 2026-12-25T10:39:31Z Zoë",
            "gnome-mines:square-6x5-1-random 2 0 2026-12-25T10:39:41Z ",
            "gnome-mines:square-6x5-1-random 3 12 2026-12-25T10:35:32Z Ada Lovelace",
            "kmines:custom 1 18 undated Ada Lovelace",
            "kmines:square-9x9-10-random 1 7 undated Zoë",
        ]
    );
}
