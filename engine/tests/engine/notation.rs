//! Text as people type it gives the same grid as clean text, or a message that names the line.

use flagstone_engine::rules::{Layout, NotationError, Position, Shape};

fn clean(text: &str, shape: Option<Shape>) -> Result<String, NotationError> {
    Position::from_text(text, shape, 1).map(|position| position.to_text())
}

#[test]
fn every_spelling_of_a_position_is_the_same_position() {
    for text in [
        "01#\n12#\n###",
        "\u{feff}01#\r\n12#\r\n###\r\n",
        "01#\r12#\r###\r",
        "\n\n 0 1 F\n 1 2 ?\n # f #\n\n",
        "Tuesday's game\n\n0,1,#\n1,2,#\n,,\n#,#,#,\n",
        "Map;;\n0;1;\"#\"\n1;2;\"#\"\n\"#\";\"#\";\"#\"",
        "# saved on 2026-12-25\nsecond title\n0\t1\t#\n1\t2\t#\n#\t#\t#",
        "2026\n\n01#\n\n12#\n\n###",
    ] {
        assert_eq!(clean(text, None).as_deref(), Ok("01#\n12#\n###"), "{text:?}");
    }
}

#[test]
fn a_cube_has_layers_and_letters_for_numbers() {
    for text in [
        "#f1\n###\n\n?a#\n###",
        "Game\n#F1\n###\n\n\n#A#\n###",
        "Big\n#f1\n###\n\n#a#\n###",
        "# 15 1\n# # #\n\n# 10 #\n# # #",
    ] {
        assert_eq!(
            clean(text, Some(Shape::Cube)).as_deref(),
            Ok("#f1\n###\n\n#a#\n###"),
            "{text:?}"
        );
    }
}

#[test]
fn a_slip_is_never_taken_for_a_title() {
    assert_eq!(clean("0x#\n12#\n###", None), Err(NotationError::Cell { line: 1, found: 'x' }));
    assert_eq!(
        clean("01\n12#\n###", None),
        Err(NotationError::Row { line: 1, found: 2, expected: 3 })
    );
    assert_eq!(
        clean("##\n##\n\n##", Some(Shape::Cube)),
        Err(NotationError::Layer { line: 4, found: 1, expected: 2 })
    );
    assert_eq!(clean("##\n##\n\n##\n##", None), Err(NotationError::Ambiguous { line: 3 }));
    assert_eq!(clean(" \n", None), Err(NotationError::Empty));
}

#[test]
fn a_board_is_stars_and_dots() {
    let layout = Layout::from_text("Board 1\r\n* . .\r\n . . *\r\n", Some(Shape::Hex)).unwrap();
    assert_eq!(
        (layout.grid().to_string(), layout.to_text()),
        ("hex-3x2".into(), "*..\n..*".into())
    );
}
