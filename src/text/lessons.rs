//! What each lesson of How to Play is called, and what it asks for.

use super::gettext;
use crate::session::Lesson;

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
            "The ringed 1 touches only one covered cell, so that is its mine. Flag it: right-click it, or press F on it. On a touchscreen, hold it.",
        ),
        Lesson::Chord => gettext(
            "The ringed 1 has its flag, so its other neighbours are safe. Click the 1 itself to reveal them all at once.",
        ),
        Lesson::OneOne => gettext(
            "The 1 at the wall has its mine in one of two cells. The 1 beside it touches both, so its third cell is safe. Reveal that cell.",
        ),
        Lesson::OneTwo => gettext(
            "The ringed 1 allows only one mine in the cells that it shares with the ringed 2. So the 2’s third cell is a mine. Flag it.",
        ),
        Lesson::OneTwoOne => gettext(
            "This is 1-2 from both sides. Flag the cell above each ringed 1, and reveal the one above the 2.",
        ),
        Lesson::Counting => gettext(
            "No number touches the corner. But this board has only three mines, and all three are flagged. Reveal the last cell.",
        ),
        Lesson::Hexagons => gettext(
            "A hexagon touches only six cells, and the rules are the same. The ringed 1 has its flag: reveal its other neighbour.",
        ),
        Lesson::Cube => gettext(
            "In a cube a cell also touches the layers above and below. Point at the ringed 1 to light its neighbours, then reveal the safe one.",
        ),
    }
}
