//! What the analysis board says of its position.

use flagstone_coach::analysis::RankedGuess;
use flagstone_engine::rules::{Cell, Position, Tile};
use flagstone_engine::solver::{Analysis, Conflict};

use super::page::{Mark, Page};
use super::status::Offer;
use super::{Values, coaching, gettext, gettext_f, hints, names, ngettext_f, proof};
use crate::analyst::{Analyst, Verdict};
use crate::session::Command;

pub fn no_count(density: f64) -> String {
    gettext_f(
        "With no mine count, the odds assume {density} mines. The numbers alone prove the rest.",
        &[("density", &names::percent(density))],
    )
}

/// “9×9, 10 mines”
pub fn board(position: &Position) -> String {
    let size: Values = &[("size", &names::size(position.grid()))];
    match position.mines() {
        Some(mines) => ngettext_f("{size}, {n} mine", "{size}, {n} mines", mines, size),
        None => gettext_f("{size}, mines unknown", size),
    }
}

/// A line on the whole position.
pub fn summary(analyst: &Analyst) -> String {
    let (position, Some(Verdict::Possible { odds, .. })) =
        (analyst.position(), &*analyst.verdict())
    else {
        return String::new();
    };
    let Analysis { safe, mines, counted: exact, .. } = &odds.analysis;
    let proven = gettext_f(
        "Safe cells: {safe} · Mines: {mines}",
        &[("safe", &safe.len()), ("mines", &mines.len())],
    );
    let note = match (position.mines(), exact) {
        (None, _) => Some(gettext_f(
            "Odds assume {density} mines",
            &[("density", &names::percent(position.usual_density()))],
        )),
        (_, false) => Some(gettext("Odds are estimates")),
        (_, true) => None,
    };
    Vec::from_iter([proven].into_iter().chain(note)).join(" · ")
}

/// The words and the picture, and what to offer beside them. [`Command::Resume`] is to play from here.
pub fn page(analyst: &Analyst) -> (Page, Vec<Offer>) {
    let (position, verdict) = (&*analyst.position(), analyst.verdict());
    let (analysis, found, guesses) = match &*verdict {
        None => return (Page::new(gettext("Working it out…"), String::new()), Vec::new()),
        Some(Verdict::Impossible(conflict)) => {
            return (impossible(position, conflict.as_ref()), Vec::new());
        }
        Some(Verdict::Possible { odds, proof, guesses }) => (&odds.analysis, proof, guesses),
    };
    let (walk, is_exact) = (analyst.walk(), analysis.counted && position.mines().is_some());
    let mut page = match (found, analyst.asked().or(analysis.safe.first().copied())) {
        (Some(found), _) => walk.step().map_or_else(
            || proof::answer(found, position),
            |step| proof::step(found, step, position),
        ),
        (_, Some(cell)) if [0.0, 1.0].contains(&analysis.probabilities[cell]) => {
            hints::deep(cell, analysis.probabilities[cell] == 1.0)
        }
        (_, Some(cell)) => risk(cell, analysis.probabilities[cell], is_exact),
        _ if !position.is_begun() => Page::new(
            gettext("Set up a position"),
            gettext(
                "Choose a number above and click cells, or type them. Ctrl+V pastes a position or a link.",
            ),
        ),
        _ => guess(position, guesses.as_deref(), is_exact, analysis.counted),
    };
    page.mark(
        analysis.safe.iter().copied().filter(|&cell| position[cell] == Tile::Flag),
        Mark::Wrong,
    );
    // The odds of the other cells stay readable until one proof is asked for.
    page.dims &= analyst.asked().is_some() || walk.step().is_some();
    let mut offers =
        found.as_ref().map(|found| coaching::walk_offers(walk, found)).unwrap_or_default();
    if walk.step().is_none() && position.is_begun() {
        offers.push(Offer::send(gettext("Play from Here"), Command::Resume).suggested());
    }
    (page, offers)
}

fn risk(cell: Cell, risk: f64, is_exact: bool) -> Page {
    let detail =
        gettext_f("Its chance of a mine is {risk}.", &[("risk", &hints::odds(risk, is_exact))]);
    Page::new(gettext("Nothing proves this cell"), detail).with(cell, Mark::Played)
}

fn guess(
    position: &Position,
    guesses: Option<&[RankedGuess]>,
    is_exact: bool,
    is_counted: bool,
) -> Page {
    let line = |guess: &RankedGuess| {
        let wins = names::percent(guess.wins.unwrap_or_default());
        let values: Values = &[
            ("cell", &names::place(position.grid(), guess.cell)),
            ("safety", &hints::odds(1.0 - guess.risk, is_exact)),
            ("wins", &wins),
        ];
        match guess.wins {
            Some(_) => gettext_f("Guess {cell}: {safety} safe, and wins {wins}", values),
            None => gettext_f("Guess {cell}: {safety} safe", values),
        }
    };
    let title = match guesses {
        Some([]) => gettext("The board is cleared"),
        _ if is_counted => gettext("No cell is certainly safe"),
        _ => gettext("No safe cell was found"),
    };
    let guesses = guesses.unwrap_or_default();
    let [best, others @ ..] = guesses else { return Page::new(title, String::new()) };
    let mut page = Page::new(title, line(best)).with(best.cell, Mark::Guess);
    if let Some(reason) = best.reason {
        page.detail = hints::with_reason(page.clone(), reason, "\n").detail;
    }
    // The reason takes the line of the last.
    let others = &others[..others.len().min(if best.reason.is_some() { 1 } else { 2 })];
    others.iter().for_each(|guess| page.detail += &format!("\n{}", line(guess)));
    page
}

fn impossible(position: &Position, conflict: Option<&Conflict>) -> Page {
    let mut page = Page::new(gettext("This position is impossible"), String::new());
    let Some(Conflict { numbers, with_count }) = conflict else { return page };
    let (n, mines): (_, Values) = (numbers.len(), &[("mines", &position.assumed_mines())]);
    page.detail = match with_count {
        true if n == 0 => gettext("There are more mines than covered cells."),
        true => ngettext_f(
            "The marked number does not fit a mine count of {mines}.",
            "The {n} marked numbers do not fit a mine count of {mines}.",
            n,
            mines,
        ),
        false => ngettext_f(
            "The marked number has too few covered neighbours.",
            "The {n} marked numbers cannot all be right.",
            n,
            &[],
        ),
    };
    let around = numbers.iter().flat_map(|&number| position.grid().neighbours(number));
    page.mark(numbers.iter().copied(), Mark::Number(None));
    page.mark(around.filter(|&cell| !position[cell].is_open()), Mark::Lit);
    Page { dims: n > 0, ..page }
}
