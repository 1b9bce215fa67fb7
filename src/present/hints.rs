//! A hint as two pages: where to look, and then the move with its reason.

use flagstone_coach::hint::Hint;
use flagstone_engine::rules::{Cell, Grid, Position, Tile};
use flagstone_engine::solver::{Advantage, GuessReason};

use super::page::{Letter, Mark, Page};
use super::{Values, gettext, gettext_f, names, proof};

/// The page that narrows the search and gives nothing away, for a hint that has one.
pub fn lead(hint: &Hint, position: &Position) -> Option<Page> {
    let wrong = || gettext("One of your flags is wrong");
    Some(match hint {
        Hint::Proof(found) => proof::question(found, position),
        Hint::WrongFlag(_, Some(found)) => {
            Page { title: wrong(), ..proof::question(found, position) }
        }
        &Hint::WrongFlag(cell, None) => Page::new(wrong(), region(position.grid(), cell)),
        &Hint::Deep(cell) => Page::new(
            gettext("There is a safe move, but it is hard to see"),
            region(position.grid(), cell),
        ),
        _ => return None,
    })
}

/// The page that gives a hint's move away, with its reason.
pub fn answer(hint: &Hint, position: &Position) -> Page {
    match *hint {
        Hint::Proof(ref found) => proof::answer(found, position),
        Hint::WrongFlag(cell, ref found) => {
            let page = match found {
                Some(found) => proof::answer(found, position),
                None => deep(cell, false),
            };
            Page { title: gettext("A wrong flag"), ..page }.with(cell, Mark::Wrong)
        }
        Hint::Opening(cell) => {
            Page::new(gettext("The first move"), gettext("This cell is a safe place to begin."))
                .with(cell, Mark::Safe)
        }
        Hint::TooManyFlags(cell) => too_many_flags(position, cell),
        Hint::Deep(cell) => deep(cell, false),
        Hint::CoinFlip(cell, ref flip) => {
            let page = proof::coin_flip(flip, position, false);
            let advice = gettext("Guess now: what it shows may help elsewhere.");
            let detail = format!("{} {advice}", page.detail);
            Page { detail, risks: vec![(cell, 0.5)], ..page }
        }
        Hint::Guess { cell, risk, exact, reason } => {
            let title = if exact {
                gettext("No cell is certainly safe")
            } else {
                gettext("No safe cell was found")
            };
            let detail = gettext_f(
                "This is the best guess, with a risk of {risk}.",
                &[("risk", &odds(risk, exact))],
            );
            let page = Page { risks: vec![(cell, risk)], ..Page::new(title, detail) }
                .with(cell, Mark::Guess);
            match reason {
                Some(reason) => with_reason(page, reason, " "),
                None => page,
            }
        }
    }
}

/// Adds why the best guess beats the safest, after a `separator`, and shows where the safest is.
pub fn with_reason(mut page: Page, reason: GuessReason, separator: &str) -> Page {
    let GuessReason { safest, min_risk: lowest, advantage: edge } = reason;
    let (own, other) = match edge {
        Advantage::Wins(own, other) | Advantage::Progress(own, other) => (own, other),
        _ => (0.0, 0.0),
    };
    let [lowest_text, own, other] = [lowest, own, other].map(names::percent);
    let values: Values = &[("lowest", &lowest_text), ("own", &own), ("other", &other)];
    let line = match edge {
        Advantage::Wins(..) => gettext_f(
            "It wins {own} of games, and the safest cell ({lowest} risk) only {other}.",
            values,
        ),
        Advantage::Due => gettext_f(
            "A cell is safer ({lowest} risk), but this guess is due anyway, and what it shows may help.",
            values,
        ),
        Advantage::News => {
            gettext_f("The safest cell ({lowest} risk) would show nothing new.", values)
        }
        Advantage::Progress(..) => gettext_f(
            "It leads to a safe move {own} of the time, and the safest cell ({lowest} risk) only {other}.",
            values,
        ),
        Advantage::Relief => gettext_f(
            "Unlike the safest cell ({lowest} risk), it heads off a possible 50/50.",
            values,
        ),
        Advantage::Prospects => {
            gettext_f("The safest cell ({lowest} risk) tends to leave a harder position.", values)
        }
    };
    page.detail = [page.detail, line].join(separator);
    if page.risks.iter().all(|&(cell, _)| cell != safest) {
        page.mark([safest], Mark::Risk(names::unproven_percent(lowest)));
    }
    page
}

/// The page for a cell that is certain, but for no reason that a person could follow.
pub fn deep(cell: Cell, is_mine: bool) -> Page {
    let detail = if is_mine {
        gettext(
            "Every way to place the mines that fits all the numbers has one here. It takes too many numbers to draw.",
        )
    } else {
        gettext(
            "No way to place the mines that fits all the numbers has one here. It takes too many numbers to draw.",
        )
    };
    let mark = if is_mine { Mark::Mine } else { Mark::Safe };
    Page::new(gettext("The whole board"), detail).with(cell, mark)
}

/// The page for a number that has more flags around it than it allows.
pub fn too_many_flags(position: &Position, cell: Cell) -> Page {
    let values: Values = &[
        ("number", &position[cell].number().unwrap_or_default()),
        ("flags", &position.flags_around(cell)),
    ];
    let mut page = Page::new(
        gettext("Too many flags"),
        gettext_f("This {number} touches {flags} flags, so at least one is wrong.", values),
    );
    let flags =
        position.grid().neighbours(cell).into_iter().filter(|&near| position[near] == Tile::Flag);
    page.mark(flags, Mark::Beside(Letter(0)));
    page.with(cell, Mark::Number(None))
}

/// A risk as a percentage, with “about” unless it is exact.
pub fn odds(risk: f64, exact: bool) -> String {
    let percent = names::percent(risk);
    if exact { percent } else { gettext_f("about {percent}", &[("percent", &percent)]) }
}

/// Says roughly where a cell is: in which layer, or in which ninth of a flat board.
fn region(grid: Grid, cell: Cell) -> String {
    let (column, row, layer) = grid.coordinates(cell);
    if grid.is_layered() {
        return gettext_f("Look around layer {layer}.", &[("layer", &(layer + 1))]);
    }
    let third = |index: usize, side: usize| (2 * index + 1) * 3 / (2 * side);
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
