//! Hints in plain words, as pages that each tell one step more.

use flagstone_engine::coach::{Guess, Hint, Verdict};
use flagstone_engine::logic::{Step, Technique};

use flagstone_engine::rules::{Cell, Grid, Position, Tile};

use super::{gettext, gettext_f, names, ngettext_f};

/// Why a cell is pointed out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// Roughly where to look.
    Area,
    /// A number that the reason rests on.
    Clue,
    /// A mine that the reason relies on, which the player has not flagged.
    Known,
    Safe,
    Mine,
    Guess,
    Wrong,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    pub title: String,
    pub detail: String,
    /// The first is the one to bring into view.
    pub marks: Vec<(Cell, Mark)>,
}

pub fn pages(hint: &Hint, position: &Position) -> Vec<Page> {
    let grid = position.grid();
    let roughly =
        |title: String, cell| Page { title, detail: region(grid, cell), marks: area(grid, cell) };
    let lead = match hint {
        Hint::Opening(_) => vec![],
        Hint::WrongFlag(cell) | Hint::TooManyFlags(cell) => {
            vec![roughly(gettext("One of your flags is wrong"), *cell)]
        }
        Hint::Deep(cell) => {
            vec![roughly(gettext("There is a safe move, but it is hard to see"), *cell)]
        }
        Hint::Guess { exact: true, .. } => vec![Page {
            title: gettext("No cell is certainly safe"),
            detail: gettext("You have to guess. The next hint shows the best try."),
            marks: Vec::new(),
        }],
        Hint::Guess { .. } => vec![Page {
            title: gettext("No safe cell was found"),
            detail: gettext(
                "This position is too tangled to work out in full. The next hint shows a good try.",
            ),
            marks: Vec::new(),
        }],
        Hint::Steps(steps) => {
            let first = steps[0].numbers.first().unwrap_or(&steps[0].cells[0]);
            let each =
                steps.iter().flat_map(|step| [clues(step, position), reason(step, position)]);
            return [roughly(gettext("There is a safe move"), *first)]
                .into_iter()
                .chain(each)
                .collect();
        }
    };
    lead.into_iter().chain([answer(hint, position)]).collect()
}

/// The page that gives a hint's first move away, with its reason.
pub fn answer(hint: &Hint, position: &Position) -> Page {
    let (title, detail, mark) = match *hint {
        Hint::Steps(ref steps) => return reason(&steps[0], position),
        Hint::Opening(cell) => (
            gettext("The first move"),
            gettext("This cell is a safe place to begin."),
            (cell, Mark::Safe),
        ),
        Hint::WrongFlag(cell) => (
            gettext("A wrong flag"),
            gettext("The numbers prove that this cell is safe."),
            (cell, Mark::Wrong),
        ),
        Hint::TooManyFlags(cell) => (
            gettext("A wrong flag"),
            gettext_f(
                "This {number} touches too many flags.",
                &[("number", &shown(position, cell))],
            ),
            (cell, Mark::Clue),
        ),
        Hint::Deep(cell) => (
            gettext("The whole board"),
            gettext("No way to place all the mines that fits every number puts one in this cell."),
            (cell, Mark::Safe),
        ),
        Hint::Guess { cell, risk, exact } => (
            gettext("The best guess"),
            gettext_f(
                "The chance of a mine here is {risk}. This cell weighs safety best against what it may reveal.",
                &[("risk", &odds(risk, exact))],
            ),
            (cell, Mark::Guess),
        ),
    };
    Page { title, detail, marks: vec![mark] }
}

pub fn technique(technique: Technique) -> String {
    match technique {
        Technique::OneNumber => gettext("One number"),
        Technique::TwoNumbers => gettext("Two overlapping numbers"),
        Technique::Chain => gettext("A chain of numbers"),
        Technique::MineCount => gettext("The mine count"),
    }
}

/// Whether a loss was avoidable.
pub fn verdict(verdict: Verdict, grid: Grid) -> String {
    match verdict {
        Verdict::ProvenMine => gettext("Avoidable: the numbers proved that this was a mine."),
        Verdict::Needless { safe, hard } => {
            let place = names::place(grid, safe);
            match hard {
                false => {
                    gettext_f("Avoidable: there was a safe move at {place}.", &[("place", &place)])
                }
                true => gettext_f(
                    "Avoidable, but hard to see: there was a safe move at {place}.",
                    &[("place", &place)],
                ),
            }
        }
        Verdict::Forced(Guess { risk, lowest, exact, undecidable, poor }) => {
            let values: super::Values =
                &[("risk", &odds(risk, exact)), ("lowest", &odds(lowest, exact))];
            match (risk - lowest < 0.005, undecidable) {
                _ if poor => gettext_f(
                    "A poor guess: this risk was {risk}, and another only {lowest}.",
                    values,
                ),
                (true, true) => {
                    gettext_f("Bad luck: nothing could ever have decided this {risk} risk.", values)
                }
                (true, false) => gettext_f(
                    "Bad luck: you had to guess, and no cell was safer than this {risk} risk.",
                    values,
                ),
                (false, true) => gettext_f(
                    "Nothing could ever have decided these cells. This risk was {risk}, and their lowest {lowest}.",
                    values,
                ),
                (false, false) => gettext_f(
                    "You had to guess. This risk was {risk}, and the lowest {lowest}.",
                    values,
                ),
            }
        }
    }
}

pub fn odds(risk: f64, exact: bool) -> String {
    match exact {
        true => names::percent(risk),
        false => gettext_f("about {percent}", &[("percent", &names::percent(risk))]),
    }
}

fn shown(position: &Position, cell: Cell) -> u8 {
    position[cell].number().unwrap_or_default()
}

fn clues(step: &Step, position: &Position) -> Page {
    let detail = match (step.technique, step.numbers.len()) {
        (Technique::MineCount, 0) => {
            gettext("Compare the mines that are left with the covered cells.")
        }
        (Technique::MineCount, _) => {
            gettext("Compare the mines that are left with what the marked numbers need.")
        }
        (_, count) => ngettext_f(
            "What does the marked number tell you?",
            "What do the {n} marked numbers tell you together?",
            count,
            &[],
        ),
    };
    let known = step.known.iter().filter(|&&cell| position[cell] != Tile::Flag);
    let marks = step
        .numbers
        .iter()
        .map(|&cell| (cell, Mark::Clue))
        .chain(known.map(|&cell| (cell, Mark::Known)));
    Page { title: technique(step.technique), detail, marks: marks.collect() }
}

fn reason(step: &Step, position: &Position) -> Page {
    let mut page = clues(step, position);
    let mark = if step.mines { Mark::Mine } else { Mark::Safe };
    page.marks.splice(..0, step.cells.iter().map(|&cell| (cell, mark)));

    let number = |index: usize| shown(position, step.numbers[index]);
    page.detail = match (step.technique, step.mines) {
        (Technique::OneNumber, false) if number(0) == 0 => {
            gettext("This empty cell touches no mine, so its neighbours are safe.")
        }
        (Technique::OneNumber, false) => ngettext_f(
            "This {n} already touches a mine, so its other neighbours are safe.",
            "This {n} already touches {n} mines, so its other neighbours are safe.",
            number(0).into(),
            &[],
        ),
        (Technique::OneNumber, true) => ngettext_f(
            "This {n} has only one neighbour that can hold its mine.",
            "This {n} has only {n} neighbours that can hold its mines, so they all do.",
            number(0).into(),
            &[],
        ),
        (Technique::TwoNumbers, mines) => overlap(number(0), number(1), step.count, mines),
        (Technique::Chain, false) => {
            gettext("Every way to satisfy these numbers together leaves the ticked cells empty.")
        }
        (Technique::Chain, true) => {
            gettext("Every way to satisfy these numbers together puts mines in the marked cells.")
        }
        (Technique::MineCount, false) if step.count == 0 => {
            gettext("Every mine is accounted for, so all other cells are safe.")
        }
        (Technique::MineCount, false) => ngettext_f(
            "With {n} mine left, every way to satisfy these numbers leaves the ticked cells empty.",
            "With {n} mines left, every way to satisfy these numbers leaves the ticked cells empty.",
            step.count,
            &[],
        ),
        (Technique::MineCount, true) => ngettext_f(
            "{n} mine is left, and it fits only in the marked cell.",
            "{n} mines are left, and they all fit only if the marked cells hold mines.",
            step.count,
            &[],
        ),
    };
    page
}

fn overlap(other: u8, own: u8, count: usize, mines: bool) -> String {
    let own = match own == other {
        true => gettext_f("the other {number}", &[("number", &own)]),
        false => gettext_f("the {number}", &[("number", &own)]),
    };
    let values: super::Values = &[("first", &other), ("second", &own)];
    match mines {
        // Translators: {second} is “the 2” or “the other 1”.
        false => ngettext_f(
            "The {first} must put {n} mine in the cells that both touch. That completes {second}, so its other neighbours are safe.",
            "The {first} must put {n} mines in the cells that both touch. That completes {second}, so its other neighbours are safe.",
            count,
            values,
        ),
        true => ngettext_f(
            "The {first} allows only {n} more mine in the cells that both touch, so {second} needs mines in all its other neighbours.",
            "The {first} allows only {n} more mines in the cells that both touch, so {second} needs mines in all its other neighbours.",
            count,
            values,
        ),
    }
}

/// A cell and those within two steps of it; in a cube, within one.
fn area(grid: Grid, cell: Cell) -> Vec<(Cell, Mark)> {
    let mut cells = grid.neighbours(cell).to_vec();
    if !grid.is_layered() {
        cells.extend(grid.neighbours(cell).into_iter().flat_map(|near| grid.neighbours(near)));
    }
    cells.retain(|&other| other != cell);
    cells.sort_unstable();
    cells.dedup();
    [cell].into_iter().chain(cells).map(|cell| (cell, Mark::Area)).collect()
}

fn region(grid: Grid, cell: Cell) -> String {
    let (column, row, layer) = grid.coordinates(cell);
    if grid.is_layered() {
        return gettext_f("Look around layer {layer}.", &[("layer", &(layer + 1))]);
    }
    let third = |at: usize, side: usize| (2 * at + 1) * 3 / (2 * side);
    match (third(row, grid.height()), third(column, grid.width())) {
        (0, 0) => gettext("Look at the top left."),
        (0, 1) => gettext("Look at the top."),
        (0, _) => gettext("Look at the top right."),
        (1, 0) => gettext("Look on the left."),
        (1, 1) => gettext("Look in the middle."),
        (1, _) => gettext("Look on the right."),
        (_, 0) => gettext("Look at the bottom left."),
        (_, 1) => gettext("Look at the bottom."),
        _ => gettext("Look at the bottom right."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_page_tells_one_step_more() {
        let position = Position::from_text("11##\n####", None, 2).unwrap();
        let pages = pages(
            &flagstone_engine::coach::hint(&position, flagstone_engine::rules::Start::Anywhere)
                .unwrap(),
            &position,
        );
        let marked = |page: &Page, mark| {
            page.marks.iter().filter(|m| m.1 == mark).map(|m| m.0).collect::<Vec<_>>()
        };
        assert_eq!((pages.len(), &pages[0].title[..]), (3, "There is a safe move"));
        assert_eq!(
            (marked(&pages[1], Mark::Clue), marked(&pages[1], Mark::Safe)),
            (vec![0, 1], vec![])
        );
        assert_eq!(marked(&pages[2], Mark::Safe), [2, 6]);
        assert_eq!(
            pages[2].detail,
            "The 1 must put 1 mine in the cells that both touch. That completes the other 1, so its other neighbours are safe."
        );
    }
}
