//! What the computer players that prove little or nothing say of their moves.

use flagstone_engine::rules::Cell;
use flagstone_neural::Decision;

use super::page::{Mark, Page};
use super::{gettext, gettext_f, names, ngettext_f};

/// The page for the network's next move. `mines` are those that it has newly marked.
pub fn plan(decision: &Decision, mines: &[Cell]) -> Page {
    let mut page = match *decision {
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
    page.mark(mines.iter().copied(), Mark::Mine);
    page
}

/// The page for a guess of the basic player.
pub fn random_guess(cell: Cell) -> Page {
    Page {
        title: gettext("A random guess"),
        detail: gettext("No single number shows a safe cell, and the basic player knows no more."),
        marks: vec![(cell, Mark::Guess)],
        ..Page::default()
    }
}

/// Explains the network's beliefs where they are drawn on the board.
pub fn overlay_key() -> String {
    gettext("The network’s beliefs. A ring marks those more than 5 points off the solver’s odds.")
}
