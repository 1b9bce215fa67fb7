//! What each lesson of How to Play is called, and what it asks for.

use super::page::Page;
use super::{gettext, proof};
use crate::session::{Game, GameState, Lesson};

/// The picture of what a lesson asks for, and its whole proof once that is done or has gone wrong.
pub fn page(lesson: Lesson, game: &Game) -> Page {
    let Some((found, start)) = lesson.proof() else { return Page::default() };
    let position = game.position();
    if game.state() != GameState::Lost && !lesson.is_done(&position) {
        return Page {
            title: title(lesson),
            detail: text(lesson),
            ..proof::exercise(&found, &position)
        };
    }
    let page = Page { dims: false, ..proof::answer(&found, &start) };
    match game.state() {
        GameState::Lost => page,
        // What the player has done shows as it is.
        _ => Page { title: page.title, detail: page.detail, ..proof::exercise(&found, &position) },
    }
}

pub fn title(lesson: Lesson) -> String {
    match lesson {
        Lesson::Reveal => gettext("Reveal"),
        Lesson::Flag => gettext("Flag"),
        Lesson::Chord => gettext("Chord"),
        Lesson::OneOne => gettext("The 1-1 Pattern"),
        Lesson::OneTwo => gettext("The 1-2 Pattern"),
        Lesson::OneTwoOne => gettext("The 1-2-1 Pattern"),
        Lesson::Counting => gettext("Counting Mines"),
        Lesson::Hexagons => gettext("Hexagons"),
        Lesson::Cube => gettext("The Cube"),
    }
}

/// “2 of 9”
pub fn place(lesson: Lesson) -> String {
    let count = <Lesson as strum::VariantArray>::VARIANTS.len();
    super::gettext_f(
        "{number} of {count}",
        &[("number", &(lesson as usize + 1)), ("count", &count)],
    )
}

pub fn text(lesson: Lesson) -> String {
    match lesson {
        Lesson::Reveal => gettext(
            "Mines hide under some cells, and you win by revealing all the others. A revealed cell shows how many mines touch it. Click the marked cell.",
        ),
        Lesson::Flag => gettext(
            "The marked 1 touches only one covered cell, so that is its mine. Flag it: right-click it, or press F on it. On a touchscreen, hold it.",
        ),
        Lesson::Chord => gettext(
            "The marked 1 has its flag, so its other neighbours are safe. Click the 1 itself to reveal them all at once.",
        ),
        Lesson::OneOne => gettext(
            "The 1 (A) has its mine in one of the two A cells. The 1 (B) touches both, so its third cell is safe. Reveal that cell.",
        ),
        Lesson::OneTwo => gettext(
            "The 1 (A) allows at most one mine in the A cells. The 2 (B) needs two, so its third cell is a mine. Flag it.",
        ),
        Lesson::OneTwoOne => gettext(
            "This is 1-2 from both sides. Flag the cell above each marked 1, and reveal the one above the 2.",
        ),
        Lesson::Counting => gettext(
            "No number touches the corner. But this board has only three mines, and all three are flagged. Reveal the last cell.",
        ),
        Lesson::Hexagons => gettext(
            "A hexagon touches only six cells, and the rules are the same. The marked 1 has its flag: reveal its other neighbour.",
        ),
        Lesson::Cube => gettext(
            "In a cube a cell also touches the layers above and below. Point at the marked 1 to light its neighbours, then reveal the safe one.",
        ),
    }
}
