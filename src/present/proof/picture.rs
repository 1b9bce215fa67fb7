//! What a step marks on the board.

use std::collections::HashSet;

use flagstone_engine::proof::{Conclusion, Inference, Premise, Step};
use flagstone_engine::rules::{Cell, Position, Tile};

use super::letter;
use crate::present::page::{Mark, Page, Shade};

/// Its numbers and their groups, what they take as known, and what they decide.
pub(super) fn whole(step: &Step, position: &Position) -> Page {
    let mut page = Page { dims: true, ..Page::default() };
    page.mark(step.safe.iter().copied(), Mark::Safe);
    page.mark(step.mines.iter().copied(), Mark::Mine);
    // A group of an earlier step has nothing left to say once each of its cells is shown.
    let is_decided = |cell: &Cell| {
        let mut closers =
            step.earlier.iter().chain(&step.inferences).filter(|it| it.group().is_none());
        closers.any(|it| it.rest.contains(cell))
    };
    for reading in step.earlier.iter().chain(&step.inferences) {
        let letter = letter(step, reading.source);
        page.mark(reading.source.cell(), Mark::Number(letter));
        page.mark(reading.rest.iter().copied(), letter.map_or(Mark::Lit, Mark::Beside));
        page.mark(reading.cleared.iter().copied(), Mark::Cleared);
        mined(&mut page, reading, &reading.mined, position);
        if let Some((letter, group)) =
            letter.zip(reading.group().filter(|it| !it.cells.iter().all(is_decided)))
        {
            page.shade(Shade {
                letter,
                cells: group.cells.clone(),
                count: Some((group.bound, group.mines)),
            });
        }
    }
    for reading in &step.earlier {
        let rest = reading.rest.iter().copied();
        match reading.conclusion {
            Conclusion::Mines => known(&mut page, &reading.rest, position),
            Conclusion::Safe => page.mark(rest, Mark::Cleared),
            Conclusion::Group(_) => {}
        }
    }
    without_repeats(page)
}

/// Only its numbers, and the known mines that those do not show by themselves.
pub(super) fn numbers(step: &Step, position: &Position) -> Page {
    let mut page = Page::default();
    let is_shown = |cell: &Cell| step.earlier.iter().any(|it| it.rest.contains(cell));
    let readings: Vec<&Inference> = step.inferences.iter().chain(&step.earlier).collect();
    for reading in &readings {
        page.mark(reading.source.cell(), Mark::Number(letter(step, reading.source)));
    }
    for reading in readings {
        mined(
            &mut page,
            reading,
            &Vec::from_iter(reading.mined.iter().copied().filter(|it| !is_shown(it))),
            position,
        );
    }
    without_repeats(page)
}

fn mined(page: &mut Page, reading: &Inference, mines: &[Cell], position: &Position) {
    match reading.source {
        Premise::Number(_) => known(page, mines, position),
        Premise::Total => {
            page.mark(mines.iter().copied().filter(|&it| position[it] != Tile::Flag), Mark::Counted)
        }
    }
}

/// A flag says it already.
pub(super) fn known(page: &mut Page, mines: &[Cell], position: &Position) {
    let mark =
        |&cell: &Cell| (cell, if position[cell] == Tile::Flag { Mark::Lit } else { Mark::Known });
    page.marks.extend(mines.iter().map(mark));
}

fn without_repeats(mut page: Page) -> Page {
    let mut seen = HashSet::new();
    page.marks.retain(|&mark| seen.insert(mark));
    page
}
