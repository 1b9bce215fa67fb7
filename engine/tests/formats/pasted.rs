//! Typed positions that are easy to misread. Each is read rightly, or refused with its cause.

use flagstone_engine::Position;
use flagstone_engine::formats::{self, FileError, Format};
use flagstone_engine::notation::NotationError;

use crate::support::{shared, shared_lines};

#[track_caller]
fn assert_read(text: &str, expected: &str) {
    let (_, content) = formats::read(text.as_bytes(), "", None).expect(text);
    let clean = String::from_utf8(formats::write(&content, Format::Text).unwrap()).unwrap();
    assert_eq!(clean.trim_end(), expected, "{text}");
}

#[track_caller]
fn refusal(text: &str) -> NotationError {
    match formats::read(text.as_bytes(), "", None) {
        Err(FileError::Notation(error)) => error,
        other => panic!("{text}: {other:?}"),
    }
}

#[test]
#[ignore = "needs ../shared"]
fn no_sample_is_read_as_another_position() {
    for case in shared_lines("pasted/expected.jsonl") {
        let name = case["file"].as_str().unwrap();
        let bytes = std::fs::read(shared("pasted").join(name)).unwrap();
        if let Ok((_, content)) = formats::read(&bytes, name, None) {
            assert_eq!(content.position().unwrap().0.to_text(), case["position"], "{name}");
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
    assert_eq!(refusal("⬛1🟦\n⬛1🟦"), NotationError::Either { symbol: '⬛' });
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
    assert_eq!(
        refusal("2 3\n2\n*..\n..."),
        NotationError::StatedMines { line: 2, stated: 2, mines: 1 }
    );
    assert!(refusal(&format!("5 4\n2\n{rows}")).to_string().starts_with("line 1"));
}

#[test]
fn blanks_that_cannot_be_zeros_are_refused() {
    let boxes = "+---+---+---+\n|   |   | 1 |\n+---+---+---+\n| 1 | 2 |   |\n+---+---+---+";
    assert_eq!(refusal(boxes), NotationError::Blank { line: 2 });
    for text in [
        " 1.\n11.\n...",
        "|   |   | 1 |\n| 1 | 1 | 1 |\n| 0 | 0 | 0 |",
        ",1,\n1,,2\n,1,",
        " 1 \n12 \n  1",
    ] {
        assert_eq!(refusal(text), NotationError::Blank { line: 1 }, "{text}");
    }
}

#[test]
fn a_row_of_boxes_is_not_taken_for_labels() {
    let border = "+---+---+---+";
    let rows = ["| # | # | # |", "| 1 | 2 | 3 |", "| # | # | # |"].join(&format!("\n{border}\n"));
    assert_read(&format!("{border}\n{rows}\n{border}"), "###\n123\n###");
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
    let unbarred = refusal("  1 2 3\n=========\n1 # 1 # 1\n2 # 2 # 2");
    assert!(matches!(unbarred, NotationError::StatedSize { line: 1, .. }), "{unbarred}");
}

#[test]
fn a_link_of_an_unknown_kind_is_refused_as_a_link() {
    let link = b"https://example.org/analyzer/?w=2&h=1&mines=1&board=x1";
    assert!(matches!(formats::read(link, "", None), Err(FileError::UnknownLink { line: 1 })));
}

#[test]
fn a_link_never_begins_with_a_flag_which_jsminesweeper_would_drop() {
    let position = Position::parse("FF2\n#F2", Some(3)).unwrap();
    let link = String::from_utf8(formats::write(&position.into(), Format::Link).unwrap()).unwrap();
    // After the size and the count come one covered cell and then one flag.
    assert!(link.contains("analysis=adacaaadS9"), "{link}");
    assert_read(&link, "Mines: 3\n#F2\n#F2");
}
