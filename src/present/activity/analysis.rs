//! What the analysis board says of its position.

use std::sync::Arc;

use flagstone_coach::analysis::RankedGuess;
use flagstone_engine::rules::{Cell, Position, Tile};
use flagstone_engine::solver::{Analysis, Conflict};

use super::Presenter;
use crate::activity::analysis::{AnalysisCommand, Analyst, Assessment, NothingToPlay};
use crate::present::message::{Heading, Message, Offer};
use crate::present::page::{Mark, Page};
use crate::present::{
    Values, coaching, files, gettext, gettext_f, hints, names, ngettext_f, proof,
};
use crate::session::{Notice, Odds, Session};

pub fn no_count(density: f64) -> String {
    gettext_f(
        "With no mine count, the odds assume {density} mines. The numbers alone prove the rest.",
        &[("density", &names::percent(density))],
    )
}

/// A line on the whole position: how it was read, what is proven, and how good the odds are.
pub fn summary(analyst: &Analyst) -> String {
    let mut parts: Vec<String> = analyst.assumed().iter().map(files::assumed).collect();
    if let Some(Assessment::Possible { odds, .. }) = analyst.assessment().as_deref() {
        let Analysis { safe, mines, counted, .. } = &odds.analysis;
        let position = analyst.position();
        parts.push(gettext_f(
            "Safe cells: {safe} · Mines: {mines}",
            &[("safe", &safe.len()), ("mines", &mines.len())],
        ));
        if position.mines().is_none() {
            let density = names::percent(position.usual_density());
            parts.push(gettext_f("Odds assume {density} mines", &[("density", &density)]));
        } else if !counted {
            parts.push(gettext("Odds are estimates"));
        }
    }
    parts.join(" · ")
}

impl Presenter for Analyst {
    /// “9×9, 10 mines”
    fn heading(&self, _: &Session) -> Heading {
        let position = self.position();
        let size: Values = &[("size", &names::size(position.grid()))];
        let title = match position.mines() {
            Some(mines) => ngettext_f("{size}, {n} mine", "{size}, {n} mines", mines, size),
            None => gettext_f("{size}, mines unknown", size),
        };
        Heading { title, subtitle: String::new() }
    }

    fn page(&self, session: &Session) -> Option<Page> {
        let mut page = match self.assessment().as_deref() {
            None => Page::new(gettext("Working it out…"), String::new()),
            Some(Assessment::Impossible(conflict)) => {
                impossible(&self.position(), conflict.as_ref())
            }
            Some(Assessment::Possible { odds, proof: found, guesses }) => {
                let position = self.position();
                let step = session.table().walk().step();
                let mut page = match (found, step) {
                    (Some(found), Some(step)) => proof::step(found, step, &position),
                    (Some(found), None) => proof::answer(found, &position),
                    (None, _) => unproven(self, &odds.analysis, guesses.as_deref()),
                };
                let safe = odds.analysis.safe.iter().copied();
                page.mark(safe.filter(|&cell| position[cell] == Tile::Flag), Mark::Wrong);
                // The odds of the other cells stay readable until one proof is asked for.
                page.dims &= self.asked().is_some() || step.is_some();
                page
            }
        };
        // Whoever is filling in cells needs to see them all.
        page.dims &= self.tool().is_none();
        Some(page)
    }

    fn message(&self, session: &Session, _: &str) -> Message {
        let page = self.page(session).unwrap_or_default();
        let walk = session.table().walk();
        let mut offers = Vec::new();
        if let Some(Assessment::Possible { proof: found, .. }) = self.assessment().as_deref() {
            if let Some(found) = found {
                offers = coaching::walk_offers(walk, found);
            }
            if walk.step().is_none() && self.position().is_begun() {
                let play = Offer::send(gettext("Play from Here"), AnalysisCommand::PlayFromHere);
                offers.push(play.suggested());
            }
        }
        Message::new(page.title, page.detail, offers)
    }

    fn odds(&self, _: &Session) -> Option<Arc<Odds>> {
        match &*self.assessment()? {
            Assessment::Possible { odds, .. } if self.position().is_begun() => Some(odds.clone()),
            _ => None,
        }
    }
}

pub(super) fn notice(notice: &Notice) -> Option<String> {
    let NothingToPlay = notice.get()?;
    Some(gettext("Nothing is left to play, or the position is too tangled to lay mines under."))
}

/// What there is to say where there is no proof that a person could follow.
fn unproven(analyst: &Analyst, analysis: &Analysis, guesses: Option<&[RankedGuess]>) -> Page {
    let position = analyst.position();
    if let Some(cell) = analyst.asked().or(analysis.safe.first().copied()) {
        return match analysis.probabilities[cell] {
            0.0 => hints::deep(cell, false),
            1.0 => hints::deep(cell, true),
            _ => risk(cell, analysis),
        };
    }
    if position.is_begun() {
        return best_guesses(&position, analysis, guesses);
    }
    Page::new(
        gettext("Set up a position"),
        gettext(
            "Choose a number above and click cells, or type them. Ctrl+V pastes a position or a link.",
        ),
    )
}

fn risk(cell: Cell, analysis: &Analysis) -> Page {
    let risk = hints::odds(analysis.probabilities[cell], analysis.exact);
    let detail = gettext_f("Its chance of a mine is {risk}.", &[("risk", &risk)]);
    Page::new(gettext("Nothing proves this cell"), detail).with(cell, Mark::Played)
}

/// `guesses` is `None` while they are being worked out.
fn best_guesses(position: &Position, analysis: &Analysis, guesses: Option<&[RankedGuess]>) -> Page {
    let line = |guess: &RankedGuess| {
        let values: Values = &[
            ("cell", &names::place(position.grid(), guess.cell)),
            ("safety", &hints::odds(1.0 - guess.risk, analysis.exact)),
            ("wins", &names::percent(guess.wins.unwrap_or_default())),
        ];
        match guess.wins {
            Some(_) => gettext_f("Guess {cell}: {safety} safe, and wins {wins}", values),
            None => gettext_f("Guess {cell}: {safety} safe", values),
        }
    };
    let title = match guesses {
        Some([]) => gettext("The board is cleared"),
        _ if analysis.counted => gettext("No cell is certainly safe"),
        _ => gettext("No safe cell was found"),
    };
    let Some([best, others @ ..]) = guesses else { return Page::new(title, String::new()) };
    let mut page = Page::new(title, line(best)).with(best.cell, Mark::Guess);
    // There is room for three lines, and the reason takes one.
    let mut lines_left = 2;
    if let Some(reason) = best.reason {
        page.detail = hints::with_reason(page.clone(), reason, "\n").detail;
        lines_left -= 1;
    }
    for guess in others.iter().take(lines_left) {
        page.detail = format!("{}\n{}", page.detail, line(guess));
    }
    page
}

fn impossible(position: &Position, conflict: Option<&Conflict>) -> Page {
    let mut page = Page::new(gettext("This position is impossible"), String::new());
    let Some(Conflict { numbers, with_count }) = conflict else { return page };
    page.detail = if !with_count {
        ngettext_f(
            "The marked number has too few covered neighbours.",
            "The {n} marked numbers cannot all be right.",
            numbers.len(),
            &[],
        )
    } else if numbers.is_empty() {
        gettext("There are more mines than covered cells.")
    } else {
        ngettext_f(
            "The marked number does not fit a mine count of {mines}.",
            "The {n} marked numbers do not fit a mine count of {mines}.",
            numbers.len(),
            &[("mines", &position.assumed_mines())],
        )
    };
    let around = numbers.iter().flat_map(|&number| position.grid().neighbours(number));
    page.mark(numbers.iter().copied(), Mark::Number(None));
    page.mark(around.filter(|&cell| !position[cell].is_open()), Mark::Lit);
    page.dims = !numbers.is_empty();
    page
}
