//! What the computer players that prove little or nothing say of their moves.

use flagstone_engine::rules::Cell;
use flagstone_neural::Decision;

use super::page::{Mark, Page};
use super::{gettext, gettext_f, names, ngettext_f};

/// `mines` are those that the network has newly marked.
pub fn plan(plan: &Decision, mines: &[Cell]) -> Page {
    let mut page = match *plan {
        Decision::Sure(ref cells) => Page {
            title: gettext("The network is confident"),
            detail: ngettext_f(
                "It believes that {n} cell is safe, but has no proof.",
                "It believes that {n} cells are safe, but has no proof.",
                cells.len(),
                &[],
            ),
            marks: cells.iter().map(|&cell| (cell, Mark::Safe)).collect(),
            ..Page::default()
        },
        Decision::Guess { cell, risk } => Page {
            title: gettext("The network guesses"),
            detail: gettext_f(
                "It likes this cell best, and puts the chance of a mine at {risk}.",
                &[("risk", &names::percent(risk.into()))],
            ),
            marks: vec![(cell, Mark::Guess)],
            ..Page::default()
        },
    };
    page.marks.extend(mines.iter().map(|&cell| (cell, Mark::Mine)));
    page
}

pub fn random_guess(cell: Cell) -> Page {
    Page {
        title: gettext("A random guess"),
        detail: gettext("No single number shows a safe cell, and the basic player knows no more."),
        marks: vec![(cell, Mark::Guess)],
        ..Page::default()
    }
}

pub fn overlay_key() -> String {
    gettext("The network’s beliefs. A ring marks those more than 5 points off the solver’s odds.")
}
