//! A proof as pages. Hints, losses, reviews, the computer and lessons all show these.

mod picture;
mod sentences;

use flagstone_engine::logic::Technique;
use flagstone_engine::proof::{CoinFlip, Inference, Pattern, Premise, Proof, Step};
use flagstone_engine::rules::{Position, Tile};

use super::page::{Letter, Mark, Page, Shade};
use super::{Values, gettext, gettext_f, ngettext_f};

/// A pattern as a title.
pub fn title(pattern: Pattern) -> String {
    let name: &str = pattern.into();
    match pattern {
        Pattern::B1 => gettext("No other place for its mines (B1)"),
        Pattern::B2 => gettext("All its mines are found (B2)"),
        Pattern::TwoNumbers | Pattern::Chain => technique(pattern.technique()),
        Pattern::MineCounting => gettext("Counting the mines"),
        Pattern::Combinations => gettext("Combinations"),
        Pattern::CoinPair | Pattern::CoinBox | Pattern::CoinChain => {
            gettext("An unavoidable 50/50")
        }
        Pattern::H1 | Pattern::H2 | Pattern::H3 => gettext_f("A hole ({name})", &[("name", &name)]),
        Pattern::T1 | Pattern::T2 | Pattern::T3 | Pattern::T4 | Pattern::T5 => {
            gettext_f("A triangle ({name})", &[("name", &name)])
        }
        Pattern::OneOneReduced | Pattern::OneTwoReduced | Pattern::OneTwoOneReduced => gettext_f(
            "{plain} once known mines are taken off ({name})",
            &[("plain", &name.trim_end_matches('R')), ("name", &name)],
        ),
        Pattern::OneThreeOneCorner | Pattern::TwoTwoTwoCorner => {
            gettext_f("The {name} corner", &[("name", &name.trim_end_matches(" corner"))])
        }
        _ => gettext_f("The {name} pattern", &[("name", &name.trim_end_matches("-pattern"))]),
    }
}

/// A pattern within a sentence: “a 1-2-1”.
pub fn mention(pattern: Pattern) -> String {
    let name: &str = pattern.into();
    match pattern {
        Pattern::B1 | Pattern::B2 => gettext("a single number"),
        Pattern::TwoNumbers => gettext("two overlapping numbers"),
        Pattern::Chain => gettext("a chain of numbers"),
        Pattern::MineCounting | Pattern::Combinations => gettext("the mine count"),
        Pattern::CoinPair | Pattern::CoinBox | Pattern::CoinChain => gettext("a 50/50"),
        Pattern::H1 | Pattern::H2 | Pattern::H3 => gettext_f("a hole, {name}", &[("name", &name)]),
        Pattern::T1 | Pattern::T2 | Pattern::T3 | Pattern::T4 | Pattern::T5 => {
            gettext_f("a triangle, {name}", &[("name", &name)])
        }
        Pattern::OneThreeOneCorner | Pattern::TwoTwoTwoCorner => {
            gettext_f("a {name} corner", &[("name", &name.trim_end_matches(" corner"))])
        }
        Pattern::TPattern => gettext("a T-pattern"),
        // Translators: {name} is a pattern, such as 1-2-1.
        _ => gettext_f("a {name}", &[("name", &name)]),
    }
}

/// A technique as a title.
pub fn technique(technique: Technique) -> String {
    match technique {
        Technique::OneNumber => gettext("One number"),
        Technique::TwoNumbers => gettext("Two overlapping numbers"),
        Technique::Chain => gettext("A chain of numbers"),
        Technique::MineCount => gettext("The mine count"),
    }
}

/// One step of a walk through a proof.
pub fn step(proof: &Proof, index: usize, position: &Position) -> Page {
    let step = &proof.steps()[index];
    let count = proof.steps().len();
    let values: Values =
        &[("number", &(index + 1)), ("count", &count), ("title", &title(step.kind))];
    let title = if count > 1 {
        gettext_f("Step {number} of {count}: {title}", values)
    } else {
        title(step.kind)
    };
    Page { title, detail: sentences::of_step(step, position), ..picture::whole(step, position) }
}

/// A step that stands alone, with a word on the earlier ones that its picture shows.
pub fn summary(step: &Step, position: &Position) -> Page {
    Page {
        title: title(step.kind),
        detail: sentences::with_earlier(step, position),
        ..picture::whole(step, position)
    }
}

/// A whole proof on one page.
pub fn answer(proof: &Proof, position: &Position) -> Page {
    Page { title: title(proof.pattern()), ..summary(proof.last(), position) }
}

/// Where to look, and no more.
pub fn question(proof: &Proof, position: &Position) -> Page {
    let step = proof.last();
    let page = picture::numbers(step, position);
    let numbers = page.marked(|mark| matches!(mark, Mark::Number(_))).len();
    let counted = inferences(step).find(|inference| inference.source == Premise::Total);
    let detail = match (counted, numbers) {
        (Some(_), 0) => gettext("Count the mines that are found."),
        (Some(total), _) => ngettext_f(
            "{n} mine is left to find. How many do the marked numbers need?",
            "{n} mines are left to find. How many do the marked numbers need?",
            total.need,
            &[],
        ),
        (None, _) => ngettext_f(
            "What does the marked number tell you?",
            "What do the {n} marked numbers tell you together?",
            numbers,
            &[],
        ),
    };
    Page { title: gettext("There is a safe move"), detail, ..page }
}

/// A proof's picture, with its groups, for the player to draw the conclusion.
pub fn exercise(proof: &Proof, position: &Position) -> Page {
    let mut page = Page { dims: false, ..picture::whole(proof.last(), position) };
    let is_flagged = |cell| position[cell] == Tile::Flag;
    // A count is no longer of what is drawn once one of its cells has been opened.
    page.shades.retain(|shade| !shade.cells.iter().any(|&cell| position[cell].is_open()));
    let shaded: Vec<Letter> = page.shades.iter().map(|shade| shade.letter).collect();
    page.marks.retain(|&(cell, mark)| match mark {
        Mark::Number(_) => true,
        Mark::Grouped(letter, _) => shaded.contains(&letter) && !is_flagged(cell),
        Mark::Beside(_) => !shaded.is_empty() && !position[cell].is_open() && !is_flagged(cell),
        _ => false,
    });
    page
}

/// Why nothing can ever decide a 50/50, or could have if it has been `taken`.
pub fn coin_flip(flip: &CoinFlip, position: &Position, taken: bool) -> Page {
    let end = if taken {
        gettext("So nothing could ever have decided it.")
    } else {
        gettext("So nothing can ever decide it.")
    };
    let detail = match flip.pattern {
        Pattern::CoinPair => gettext(
            "Either A or B is a mine. Every cell that could ever show a number touches both or neither.",
        ),
        _ => gettext(
            "Either the A cells or the B cells are mines. Every cell that could ever show a number touches as many of one as of the other.",
        ),
    };
    let mut page = Page { dims: true, ..Page::new(title(flip.pattern), format!("{detail} {end}")) };
    for (letter, cells) in (0..).map(Letter).zip(flip.sides.clone()) {
        page.shade(Shade { letter, cells, count: None });
    }
    let cells = flip.sides.concat();
    let around = cells.iter().flat_map(|&cell| position.grid().neighbours(cell));
    page.mark(around.filter(|cell| !cells.contains(cell)), Mark::Lit);
    picture::mark_known(&mut page, &flip.walls, position);
    page
}

/// All the inferences that a step's picture shows: the earlier ones, and then its own.
fn inferences(step: &Step) -> impl Iterator<Item = &Inference> {
    step.earlier.iter().chain(&step.inferences)
}

/// The letter that a step gives to a number, or to the mine count.
fn letter(step: &Step, source: Premise) -> Option<Letter> {
    let index = step.letters.iter().position(|&other| other == source)?;
    Some(Letter(index as u8))
}
