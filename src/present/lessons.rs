//! What each lesson is called, what it asks for, and what is said as it goes.

use flagstone_engine::proof::Pattern;
use flagstone_engine::rules::{Level, Luck, Setup, Shape, Tile};

use super::page::{Mark, Page};
use super::status::{Message, Offer};
use super::{coaching, gettext, gettext_f, proof};
use crate::session::{Command, GameState, Lesson, NewBoard, Session};

/// A lesson's title, and its instructions.
pub fn words(lesson: Lesson) -> (String, String) {
    match lesson.id() {
        "reveal" => (
            gettext("Reveal"),
            gettext(
                "Mines hide under some cells, and you win by revealing all the others. Click the marked cell.",
            ),
        ),
        "numbers" => (
            gettext("Numbers"),
            gettext(
                "A number counts the mines in the eight cells around it, diagonals included. This board has just one mine, so it is in the shaded cells. Reveal any other cell.",
            ),
        ),
        "flags" => (
            gettext("Flags"),
            gettext(
                "Of the cells around the marked 1, only one is covered, so that is its mine. Flag it: right-click it, or go to it with the arrow keys and press F. On a touchscreen, hold it.",
            ),
        ),
        "chords" => (
            gettext("Chords"),
            gettext(
                "The marked 1 has its flag, so its other neighbours are safe. Click the 1 itself to reveal them all at once. This is called a chord.",
            ),
        ),
        "first-board" => (
            gettext("Your First Board"),
            gettext(
                "Now clear a whole board. It needs no guess, and the coach below always shows where to look.",
            ),
        ),
        "1-1" => (
            proof::title(Pattern::OneOne),
            gettext(
                "The 1 (A) has its mine in one of the two A cells. The 1 (B) touches both, so its third cell is safe. Reveal that cell.",
            ),
        ),
        "1-2" => (
            proof::title(Pattern::OneTwo),
            gettext(
                "The 1 (A) allows at most one mine in the A cells. The 2 (B) needs two, so its third cell is a mine. Flag it.",
            ),
        ),
        "1-2-1" => (
            proof::title(Pattern::OneTwoOne),
            gettext(
                "This is 1-2 from both sides. Flag the cell above each marked 1, and reveal the one above the 2.",
            ),
        ),
        "1-2-2-1" => (
            proof::title(Pattern::OneTwoTwoOne),
            gettext(
                "This is 1-2 from each end, so the mines face the 2s. Reveal a cell that faces a 1.",
            ),
        ),
        "reduction" => (
            gettext("Taking Off Flags"),
            gettext(
                "Take each flag off the numbers that it touches, and a pattern that you know is left. Reveal the safe cell.",
            ),
        ),
        "hole" => (
            gettext("Holes"),
            gettext(
                "The 1 (A) has its mine in one of the A cells. The 1 (B) in the hole touches both. Reveal a cell behind it.",
            ),
        ),
        "triangle" => (
            gettext("Triangles"),
            gettext(
                "The 1 (A) has its mine in one of the three A cells. The 1 (B) touches them all. Reveal its other neighbour.",
            ),
        ),
        "corner" => (
            proof::title(Pattern::OneThreeOneCorner),
            gettext(
                "The 3 gets at most one mine from the A cells, so the B cells must hold one. That satisfies the 1 (C). Reveal its other neighbour.",
            ),
        ),
        "chain" => (
            gettext("Chains"),
            gettext(
                "Each number passes what it knows on to the next. Follow the letters from A, and reveal the cell that the last makes safe.",
            ),
        ),
        "counting" => (
            gettext("Counting Mines"),
            gettext(
                "This board has three mines, and the shaded cells hold all three. Reveal any other cell.",
            ),
        ),
        "guessing" => (
            gettext("Guessing"),
            gettext(
                "Sometimes no cell is certain, but the risks still differ. The 2 probably shares a mine with the 1. Reveal a cell with the lowest risk.",
            ),
        ),
        "hexagons" => (
            gettext("Hexagons"),
            gettext(
                "A hexagon touches only six cells, and the rules are the same. The marked 1 has its flag: reveal its other neighbour.",
            ),
        ),
        _ => (
            gettext("The Cube"),
            gettext(
                "In a cube a cell also touches the layers above and below: the marked 1 counts all the shaded cells. It has its flag, so reveal the safe one.",
            ),
        ),
    }
}

/// “2 of 5”
pub fn place(lesson: Lesson) -> String {
    let number = 1 + lesson.fellows().take_while(|&other| other != lesson).count();
    gettext_f("{number} of {count}", &[("number", &number), ("count", &lesson.fellows().count())])
}

/// What a lesson says and draws just now.
pub fn page(session: &Session, lesson: Lesson) -> Page {
    if session.game().state() == GameState::Lost {
        return mine_page(session, lesson);
    }
    guess_page(session, lesson).unwrap_or_else(|| task_page(session, lesson))
}

/// The picture of what a lesson asks for, and the words of its proof once that is done.
fn task_page(session: &Session, lesson: Lesson) -> Page {
    let (position, start) = (session.game().position(), lesson.position());
    let (title, detail) = words(lesson);
    let Some(found) = lesson.proof() else {
        let mut page = coaching::page(session).unwrap_or_else(|| Page::new(title, detail));
        if lesson.teaches_guessing() && *position == start {
            let odds = flagstone_engine::solver::analyse(&start)
                .map(|analysis| analysis.probabilities)
                .unwrap_or_default();
            let covered = (0..odds.len()).filter(|&cell| !start[cell].is_open());
            page.marks.extend(
                covered.map(|cell| (cell, Mark::Risk(super::names::unproven_percent(odds[cell])))),
            );
        }
        return page;
    };
    let mut page = proof::exercise(&found, &position);
    if matches!(found.pattern(), Pattern::B1 | Pattern::B2) {
        page.mark(
            found.last().numbers().flat_map(|number| start.grid().neighbours(number)),
            Mark::Around,
        );
    }
    if session.has_solved_lesson() {
        let answer = proof::answer(&found, &start);
        // The proof's words speak of its shaded cells, and a shade goes once one of them is open.
        let is_drawn = page.shades.len() == answer.shades.len();
        let detail = if is_drawn { answer.detail } else { gettext("That cell had to be safe.") };
        return Page { title: answer.title, detail, ..page };
    }
    Page { title, detail, ..page }
}

/// The mine that was hit, with the lesson's own proof unless the board has moved on from that.
fn mine_page(session: &Session, lesson: Lesson) -> Page {
    let (position, start) = (session.game().position(), lesson.position());
    let cells = 0..position.grid().cells();
    let is_at_start = cells.clone().all(|cell| position[cell].is_open() == start[cell].is_open());
    let mut page = match lesson.proof() {
        Some(found) if is_at_start => Page { dims: false, ..proof::answer(&found, &start) },
        _ => coaching::page(session).unwrap_or_default(),
    };
    // A proof's marks would otherwise be drawn over these cells.
    for cell in cells {
        match position[cell] {
            Tile::Exploded => page = page.with(cell, Mark::Fatal),
            Tile::WrongFlag => page = page.with(cell, Mark::Wrong),
            _ => {}
        }
    }
    page
}

/// What is wrong with a move that nothing proved, if the player has made one.
fn guess_page(session: &Session, lesson: Lesson) -> Option<Page> {
    if let Some(cell) = session.guess_in_lesson() {
        let detail = if lesson.teaches_guessing() {
            gettext("Another cell had a lower risk.")
        } else {
            gettext("That cell could have been a mine.")
        };
        return Some(Page::new(gettext("That was a lucky guess"), detail).with(cell, Mark::Played));
    }
    let flags = session.guessed_flags_in_lesson();
    if flags.is_empty() {
        return None;
    }
    let mut page = Page {
        title: gettext("Nothing proves that flag"),
        detail: gettext("Flag only a cell that must be a mine. Take this flag off, or try again."),
        ..task_page(session, lesson)
    };
    page.mark(flags, Mark::Played);
    Some(page)
}

pub fn message(session: &Session, lesson: Lesson) -> Message {
    let go = |label, lesson| Offer::send(label, Command::Start(NewBoard::Lesson(lesson)));
    // The lesson on a grid is a way into a game on it.
    let next = lesson.step(1).filter(|_| lesson.shape() == Shape::Square);
    let onward = |label| {
        next.map_or_else(|| Offer::send(gettext("Done"), Command::Leave), |next| go(label, next))
    };
    let back = || lesson.step(-1).map(|earlier| go(gettext("Back"), earlier)).into_iter();
    // Whoever has done the lesson already, and only played on, need not do it again.
    let again = || {
        let retry = go(gettext("Try Again"), lesson);
        if session.has_done(lesson) {
            vec![retry, onward(gettext("Next")).suggested()]
        } else {
            vec![retry.suggested()]
        }
    };
    let (game, Page { title: verdict, detail: told, .. }) = (session.game(), page(session, lesson));
    let (title, detail, offers) = match game.state() {
        GameState::Lost if lesson.has_coach() => (
            gettext("That was a mine"),
            told,
            vec![Offer::send(gettext("Take It Back"), Command::Undo).suggested()],
        ),
        GameState::Lost => (gettext("That was a mine"), told, again()),
        _ if guess_page(session, lesson).is_some() => (verdict, told, again()),
        GameState::Won if lesson.has_coach() => {
            let first =
                NewBoard::Fresh(Setup::preset(Shape::Square, Level::Beginner, Luck::NoGuess));
            (
                gettext("You cleared the whole board!"),
                gettext(
                    "That ends the course. Choose Play On for another board that needs no guess, and ask for a hint if you are stuck.",
                ),
                vec![
                    Offer::send(gettext("More Lessons"), Command::Leave),
                    Offer::send(gettext("Play On"), Command::Start(first)).suggested(),
                ],
            )
        }
        _ if session.has_solved_lesson() => {
            let detail = match lesson.id() {
                "reveal" => gettext(
                    "A cell that touches no mine is empty, and opens its neighbours by itself.",
                ),
                "guessing" => gettext(
                    "In a game, Show Probabilities beside the light bulb gives these risks.",
                ),
                _ => told,
            };
            (
                gettext("Well done!"),
                detail,
                back().chain([onward(gettext("Next")).suggested()]).collect(),
            )
        }
        _ => match coaching::message(session) {
            Some(coach) if lesson.has_coach() => {
                let kept = coach
                    .offers
                    .into_iter()
                    .filter(|it| !it.sends(|command| matches!(command, Command::Dismiss)));
                (coach.title, coach.detail, kept.collect())
            }
            _ if lesson.has_coach() && game.state() == GameState::Playing => {
                (String::new(), String::new(), vec![Offer::send(gettext("Hint"), Command::Hint)])
            }
            _ if lesson.has_coach() => {
                (String::new(), gettext("Begin with the marked cell."), back().collect())
            }
            wasted => (
                String::new(),
                wasted.map(|it| it.detail).unwrap_or_default(),
                back().chain([onward(gettext("Skip"))]).collect(),
            ),
        },
    };
    Message { title, detail, instructions: words(lesson).1, offers, ..Message::default() }
}
