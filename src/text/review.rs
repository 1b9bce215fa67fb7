//! A review in plain words: the summary, and a page for each move.

use flagstone_engine::coach::{Guess, Hint};
use flagstone_engine::logic;
use flagstone_engine::review::{Cause, Grade, Judged, Review};
use flagstone_engine::rules::{Action, Position, State};

use super::hints::{self, Mark, Page};
use super::{Values, gettext, gettext_f, names, ngettext_f};

/// How many of the longest thoughts are pointed out.
pub const HESITATIONS: usize = 3;

/// What decided the game, how the moves were, and where the time went.
pub fn summary(review: &Review, state: State, ms: u32) -> [String; 3] {
    let count = |test: fn(Grade) -> bool| review.moves.iter().filter(|m| test(m.grade)).count();
    let needless = count(|grade| matches!(grade, Grade::NeedlessGuess { .. }));
    let tally = gettext_f(
        "Proven moves: {proven} · Forced guesses: {forced} · Needless guesses: {needless} · Wrong flags: {flags} · Wasted clicks: {wasted}",
        &[
            ("proven", &count(|grade| grade == Grade::Proven)),
            ("forced", &(review.guesses() - needless)),
            ("needless", &needless),
            ("flags", &count(|grade| grade == Grade::WrongFlag)),
            ("wasted", &count(|grade| grade == Grade::Wasted)),
        ],
    );
    let tally = if review.complete {
        tally
    } else {
        gettext("The game is too large for every move to be graded.")
    };
    [decider(review, state), tally, time_spent(review, ms)]
}

fn decider(review: &Review, state: State) -> String {
    let (Some(cause), Some(culprit)) = (review.cause(), review.culprit()) else {
        return match (state, review.guesses()) {
            (State::Won, 0) if review.complete => gettext("Won by logic alone."),
            (State::Won, 0) => gettext("Won."),
            (State::Won, guesses) => ngettext_f(
                "Won with the help of {n} guess.",
                "Won with the help of {n} guesses.",
                guesses,
                &[],
            ),
            _ => gettext("Left unfinished."),
        };
    };
    let values: Values = &[("number", &(culprit + 1))];
    match cause {
        _ if review.moves[culprit].grade == Grade::WrongFlag => {
            gettext_f("Lost to the wrong flag of move {number}, which misled a chord.", values)
        }
        Cause::Mistake => gettext_f("Lost to a mistake at move {number}.", values),
        Cause::NeedlessGuess => {
            gettext_f("Lost to a needless guess at move {number}: there was a safe move.", values)
        }
        Cause::PoorGuess => {
            gettext_f("Lost to a poor guess at move {number}: a much safer one was there.", values)
        }
        Cause::BadLuck => {
            gettext_f("Lost to bad luck at move {number}: a guess was forced.", values)
        }
    }
}

fn time_spent(review: &Review, ms: u32) -> String {
    let longest = review.hesitations(HESITATIONS);
    let Some(&first) = longest.first() else {
        return gettext("No time passed between the moves.");
    };
    let thought: u32 = longest.iter().map(|&at| review.moves[at].thought).sum();
    ngettext_f(
        "The one pause, before move {number}, took {share} of the time.",
        "The {n} longest pauses took {share} of the time; the longest, {time}, came before move {number}.",
        longest.len(),
        &[
            ("share", &names::percent(f64::from(thought) / f64::from(ms.max(thought)))),
            ("time", &names::time(review.moves[first].thought)),
            ("number", &(first + 1)),
        ],
    )
}

/// “Move 12: needless guess”
pub fn title(index: usize, judged: &Judged) -> String {
    let grade = match judged.grade {
        Grade::Opening => gettext("opening"),
        Grade::Proven => gettext("proven"),
        Grade::ForcedGuess(Guess { poor: true, .. }) => gettext("poor guess"),
        Grade::ForcedGuess(_) => gettext("forced guess"),
        Grade::NeedlessGuess { .. } => gettext("needless guess"),
        Grade::Blunder => gettext("blunder"),
        Grade::WrongFlag => gettext("wrong flag"),
        Grade::Mark if judged.action == Action::Flag => gettext("flag"),
        Grade::Mark => gettext("change of mark"),
        Grade::Wasted => gettext("wasted click"),
    };
    let values: Values =
        &[("number", &(index + 1)), ("grade", &grade), ("time", &names::time(judged.thought))];
    match judged.thought {
        1000.. => gettext_f("Move {number}: {grade}, after {time}", values),
        _ => gettext_f("Move {number}: {grade}", values),
    }
}

/// A move's grade, in the position before it. It may search for a deduction, so it can be slow.
pub fn page(index: usize, judged: &Judged, before: &Position) -> Page {
    let mut marks = Vec::new();
    let (detail, mark) = match judged.grade {
        Grade::Opening => (gettext("The first cell of the game."), Mark::Safe),
        Grade::Proven => (gettext("The numbers proved that this was safe."), Mark::Safe),
        Grade::ForcedGuess(Guess { risk: 0.0, .. }) => {
            (gettext("A guess was needed, and the Forgiving rule made it safe."), Mark::Guess)
        }
        Grade::ForcedGuess(Guess { risk, lowest, exact, undecidable, .. }) => {
            let values: Values =
                &[("risk", &hints::odds(risk, exact)), ("lowest", &hints::odds(lowest, exact))];
            let detail = match undecidable {
                true => gettext_f(
                    "Nothing could ever have decided these cells. This risk was {risk}, and their lowest {lowest}.",
                    values,
                ),
                false => gettext_f(
                    "A guess was needed. Its risk was {risk}, and the best on offer {lowest}.",
                    values,
                ),
            };
            (detail, Mark::Guess)
        }
        Grade::NeedlessGuess { risk, safe } => {
            let easy = logic::next_steps(before).and_then(|mut steps| steps.pop());
            let hint = match easy {
                Some(step) => Hint::Steps(vec![step]),
                None if before.is_begun() => Hint::Deep(safe),
                None => Hint::Opening(safe),
            };
            let answer = hints::answer(&hint, before);
            marks = answer.marks;
            let values: Values = &[("risk", &names::percent(risk)), ("reason", &answer.detail)];
            (
                gettext_f("A risk of {risk}, while the ticked cell was safe. {reason}", values),
                Mark::Guess,
            )
        }
        Grade::Blunder => (gettext("The numbers proved that this would open a mine."), Mark::Mine),
        Grade::WrongFlag => (gettext("There is no mine under this flag."), Mark::Wrong),
        Grade::Mark => (String::new(), Mark::Clue),
        Grade::Wasted => (gettext("This click changed nothing."), Mark::Clue),
    };
    marks.insert(0, (judged.cell, if judged.action == Action::Chord { Mark::Clue } else { mark }));
    Page { title: title(index, judged), detail, marks }
}

/// What [`page`] says of a move, for where there is no board to tick a cell on.
pub fn line(judged: &Judged, before: &Position) -> String {
    let Grade::NeedlessGuess { risk, safe } = judged.grade else {
        return page(0, judged, before).detail;
    };
    gettext_f(
        "A risk of {risk}, while {place} was safe.",
        &[("risk", &names::percent(risk)), ("place", &names::place(before.grid(), safe))],
    )
}
