//! What EVF and RAWVF have no field for, as a line of words that only Flagstone reads.
//!
//! Each format has room for one game mode, and none for a difficulty or a pause. The line is the
//! name of a custom metric in EVF and a line of the header in RAWVF, and other programs skip both.

use super::recording::Recording;
use crate::play::{PROGRAM, Round};

const KNOWN_BOARD: &str = "known-board";
const ASSISTED: &str = "assisted";
const PAUSED: &str = "paused";
const AIDED: &str = "aided";

/// The line for a game, such as `Flagstone: classic strict paused`.
pub(super) fn write(round: &Round) -> String {
    let record = round.record();
    let marks = round.marks();
    let mut words = vec![record.first_click_rule().to_string(), record.setup.luck().to_string()];
    if let Some(logic) = record.setup.logic() {
        words.push(logic.to_string());
    }
    for (word, applies) in [
        (KNOWN_BOARD, record.is_board_known()),
        (ASSISTED, round.is_assisted()),
        (PAUSED, marks.paused),
        (AIDED, marks.aided),
    ] {
        if applies {
            words.push(word.to_owned());
        }
    }
    format!("{PROGRAM}: {}", words.join(" "))
}

/// Adds what a line says to a game, if it is a line of ours. Words from a later release are
/// skipped.
pub(super) fn read(line: &str, game: &mut Recording) {
    let Some((PROGRAM, words)) = line.split_once(':') else { return };
    for word in words.split_whitespace() {
        match word {
            KNOWN_BOARD => game.known_board = true,
            ASSISTED => game.assisted = true,
            PAUSED => game.paused = true,
            AIDED => game.aided = true,
            _ => {
                if let Ok(rule) = word.parse() {
                    game.rule = Some(rule);
                }
                if let Ok(luck) = word.parse() {
                    game.luck = luck;
                }
                if let Ok(logic) = word.parse() {
                    game.logic = Some(logic);
                }
            }
        }
    }
}
