//! Typed positions that are easy to misread. Each is read rightly, or refused with its cause.

use std::fs;

use serde_json::Value;

use crate::cli::assert_refused;
use crate::home::{Home, shared};

#[track_caller]
fn assert_read(text: &str, expected: &str) {
    assert_eq!(Home::new().pipe("convert - -", text).trim_end(), expected, "{text}");
}

#[track_caller]
fn assert_not_read(text: &str, cause: &str) {
    let home = Home::new();
    home.write("pasted", text);
    assert_refused(&home, "convert pasted -", cause);
}

#[test]
#[ignore = "reads ../shared"]
fn no_sample_is_read_as_another_position() {
    let home = Home::new();
    for line in fs::read_to_string(shared("pasted/expected.jsonl")).unwrap().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let file = case["file"].as_str().unwrap();
        fs::copy(shared("pasted").join(file), home.path(file)).unwrap();
        let output = home.run(&format!("convert {file} -"));
        let read = String::from_utf8(output.stdout).unwrap().replace('F', "#");
        if output.status.success() {
            let rows: Vec<&str> = read.lines().filter(|row| !row.starts_with("Mines")).collect();
            assert_eq!(rows.join("\n"), case["position"], "{file}");
        } else {
            assert_eq!(output.status.code(), Some(1), "{file}");
            assert_eq!(read, "", "{file}");
        }
    }
}

#[test]
fn two_symbols_for_zeros_and_covered_cells_stay_apart() {
    for (covered, zero) in [
        ("⬛", "🟦"),
        ("🟦", "⬛"),
        ("⬛", "·"),
        ("⬛", "⬜"),
        ("■", "□"),
        ("#", "░"),
        (":blue_square:", ":black_large_square:"),
    ] {
        let text = "###\n12#\n01#".replace('#', covered).replace('0', zero);
        assert_read(&text, "###\n12#\n01#");
    }
    // Here the mine may be on either side.
    assert_not_read("⬛1🟦\n⬛1🟦", "“⬛” may be a zero or a covered cell");
}

#[test]
fn lines_that_give_the_size_are_no_rows() {
    let rows = "....\n1221\n????";
    for size in ["3 4\n2", "4 3 2", "3\n4\n2", "3,4\r\n\r\n2", "4x3\n2"] {
        assert_read(&format!("{size}\n{rows}"), "Mines: 2\n0000\n1221\n####");
    }
    assert_read(&format!("3 4\n{rows}"), "0000\n1221\n####");
    assert_read("2 3\n*..\n...", "*..\n...");
    assert_read("2 2\n# #\n# #", "22\n##\n##");
    assert_not_read("2 3\n2\n*..\n...", "line 2 gives the mine count as 2");
    assert_not_read(&format!("5 4\n2\n{rows}"), "line 1");
}

#[test]
fn blanks_that_cannot_be_zeros_are_refused() {
    let boxes = "+---+---+---+\n|   |   | 1 |\n+---+---+---+\n| 1 | 2 |   |\n+---+---+---+";
    assert_not_read(boxes, "line 2: empty cells");
    assert_not_read(" 1.\n11.\n...", "line 1: empty cells");
    assert_not_read("|   |   | 1 |\n| 1 | 1 | 1 |\n| 0 | 0 | 0 |", "line 1: empty cells");
    assert_not_read(",1,\n1,,2\n,1,", "line 1: empty cells");
    assert_not_read(" 1 \n12 \n  1", "line 1: empty cells");
}

#[test]
fn a_row_of_boxes_is_not_taken_for_labels() {
    let rule = "+---+---+---+";
    let rows = ["| # | # | # |", "| 1 | 2 | 3 |", "| # | # | # |"];
    assert_read(&format!("{rule}\n{}\n{rule}", rows.join(&format!("\n{rule}\n"))), "###\n123\n###");
}

#[test]
fn labels_on_the_right_and_below_are_no_cells() {
    for text in [
        "1 | # 1 0 | 1\n2 | # 1 0 | 2",
        "    1 2 3\n1 | # 1 0\n2 | # 1 0\n    1 2 3",
        "    1 2 3\n   -------\n1 | # 1 0 | 1\n2 | # 1 0 | 2\n   -------\n    1 2 3",
    ] {
        assert_read(text, "#10\n#10");
    }
    assert_not_read("  1 2 3\n=========\n1 # 1 # 1\n2 # 2 # 2", "line 1 gives another size");
}

#[test]
fn a_link_of_an_unknown_kind_is_refused_as_a_link() {
    assert_not_read("https://example.org/analyzer/?w=2&h=1&mines=1&board=x1", "kind of link");
}
