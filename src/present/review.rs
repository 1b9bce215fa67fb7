//! A review in plain words: the summary, and a page for each move.

use flagstone_coach::{Evidence, Grade, GradedMove, Guess, Review};
use flagstone_engine::logic::Technique;
use flagstone_engine::play::GameId;
use flagstone_engine::rules::{Action, Position, State, Tile};

use super::page::{Mark, Page};
use super::{Values, gettext, gettext_f, hints, history, names, ngettext_f, proof};

/// The command that reviews a stored game, for a player who has just finished it in a terminal.
pub fn how_to_review(game: GameId) -> String {
    let command = format!("flagstone review {}", game.short());
    gettext_f("To review this game, run: {command}", &[("command", &command)])
}

/// What decided the game, how the moves were, and where the time went.
pub fn summary(review: &Review, state: State) -> [String; 3] {
    let count =
        |test: fn(Grade) -> bool| review.moves.iter().filter(|judged| test(judged.grade)).count();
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
    [outcome(review, state), tally, time_spent(review)]
}

/// The sentence on what won or lost the game.
fn outcome(review: &Review, state: State) -> String {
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
    let culprit = review.moves[culprit];
    let last = review.moves.last().map_or(0, |last| last.number);
    let values: Values =
        &[("number", &last), ("cause", &history::cause(cause)), ("flag", &culprit.number)];
    if culprit.fatal {
        gettext_f("Lost at move {number}: {cause}.", values)
    } else {
        gettext_f(
            "Lost at move {number}: {cause}. The wrong flag of move {flag} misled a chord.",
            values,
        )
    }
}

/// The sentence on the longest pauses.
fn time_spent(review: &Review) -> String {
    let mut pauses = Vec::new();
    for index in review.longest_pauses() {
        let judged = review.moves[index];
        let values: Values = &[
            ("time", &pause(judged)),
            ("sight", &thought_about(judged)),
            ("number", &judged.number),
        ];
        pauses.push(gettext_f("{time} on {sight} (move {number})", values));
    }
    if pauses.is_empty() {
        return gettext("There were no pauses.");
    }
    gettext_f("Longest pauses: {pauses}", &[("pauses", &pauses.join(" · "))])
}

/// What the pause before a move was spent on, within a sentence.
fn thought_about(judged: GradedMove) -> String {
    match (judged.grade, judged.pattern) {
        (Grade::NeedlessGuess { .. }, Some(pattern)) => {
            gettext_f("a guess, missing {pattern}", &[("pattern", &proof::mention(pattern))])
        }
        (_, Some(pattern)) => proof::mention(pattern),
        (Grade::NeedlessGuess { .. } | Grade::ForcedGuess(_), None) => gettext("a guess"),
        (Grade::Proven | Grade::Blunder, None) => gettext("the whole board"),
        (_, None) => gettext("a mark"),
    }
}

/// The time before a move: “1.8 s”, or “0.45 s”.
fn pause(judged: GradedMove) -> String {
    let decimals = if judged.thought < 995 { 2 } else { 1 };
    let seconds = names::decimal(f64::from(judged.thought) / 1000.0, decimals);
    gettext_f("{seconds} s", &[("seconds", &seconds)])
}

/// “Move 12: needless guess”, with the pause before it if that was long, or `among_longest`.
pub fn title(judged: GradedMove, among_longest: bool) -> String {
    let grade = match judged.grade {
        _ if judged.fatal => judged.cause().map(history::cause).unwrap_or_default(),
        Grade::Opening => gettext("opening"),
        Grade::Proven => gettext("proven"),
        Grade::ForcedGuess(_) => gettext("forced guess"),
        Grade::NeedlessGuess { .. } => gettext("needless guess"),
        Grade::Blunder => gettext("blunder"),
        Grade::WrongFlag => gettext("wrong flag"),
        Grade::Mark if judged.action == Action::Flag => gettext("flag"),
        Grade::Mark => gettext("change of mark"),
        Grade::Wasted => gettext("wasted click"),
    };
    let values: Values = &[("number", &judged.number), ("grade", &grade), ("time", &pause(judged))];

    match judged.grade {
        Grade::Wasted => gettext_f("After move {number}: {grade}", values),
        _ if among_longest || judged.thought >= 1000 => {
            gettext_f("Move {number}: {grade}, after {time}", values)
        }
        _ => gettext_f("Move {number}: {grade}", values),
    }
}

/// Why a move has its grade, drawn on the position before it. For the move that lost the game,
/// that is the loss's scene. The caller gives it a title.
pub fn page(judged: &GradedMove, evidence: &Evidence, before: &Position) -> Page {
    let target = judged.target;
    let untitled = |detail| Page::new(String::new(), detail);
    let mut page = match (evidence, judged.grade) {
        (Evidence::Proof(found), _) => proof::answer(found, before),
        (_, Grade::ForcedGuess(guess)) => forced(judged, guess, evidence, before),
        (_, Grade::NeedlessGuess { safe, .. }) if before.is_begun() => hints::deep(safe, false),
        (_, Grade::NeedlessGuess { safe, .. }) => {
            untitled(gettext("The marked cell was a safe place to begin.")).with(safe, Mark::Safe)
        }
        (_, Grade::Proven) => hints::deep(target, false),
        (_, Grade::Blunder) => hints::deep(target, true),
        (_, Grade::Opening) => untitled(gettext("The first cell of the game.")),
        (_, Grade::WrongFlag) => untitled(gettext("There is no mine under this flag.")),
        (_, Grade::Wasted) => untitled(gettext("This click changed nothing.")),
        (_, Grade::Mark) => Page::default(),
    };
    if let Some(lead) = lead(judged, evidence) {
        page.detail = format!("{lead} {}", page.detail);
    }
    with_move(page, judged, before)
}

/// The sentence that comes before the explanation of a move, if it needs one.
fn lead(judged: &GradedMove, evidence: &Evidence) -> Option<String> {
    if judged.fatal && judged.action == Action::Chord {
        return Some(gettext("This chord trusted a wrong flag."));
    }
    // A single number is too plain to name.
    let pattern = match evidence.proof() {
        Some(found) if found.technique() > Technique::OneNumber => {
            Some(proof::mention(found.pattern()))
        }
        _ => None,
    };
    match (judged.grade, pattern) {
        (Grade::NeedlessGuess { risk, .. }, None) => Some(gettext_f(
            "The risk was {risk}, while a cell was safe.",
            &[("risk", &names::percent(risk))],
        )),
        (Grade::NeedlessGuess { risk, .. }, Some(pattern)) => Some(gettext_f(
            "The risk was {risk}, while {pattern} showed a safe cell.",
            &[("risk", &names::percent(risk)), ("pattern", &pattern)],
        )),
        (Grade::Blunder, None) => Some(gettext("This had to be a mine.")),
        (_, Some(pattern)) => Some(gettext_f("Proven by {pattern}.", &[("pattern", &pattern)])),
        (_, None) => None,
    }
}

/// Adds what a move did to a picture.
pub fn with_move(mut page: Page, judged: &GradedMove, before: &Position) -> Page {
    if judged.fatal {
        for cell in before.grid().neighbours(judged.cell).into_iter().chain([judged.cell]) {
            match before[cell] {
                Tile::Exploded => page.mark([cell], Mark::Fatal),
                Tile::WrongFlag => page.mark([cell], Mark::Wrong),
                _ => {}
            }
        }
    }
    if judged.grade == Grade::WrongFlag {
        page.mark([judged.cell], Mark::Wrong);
    }
    // A mine that was hit speaks for itself.
    if before[judged.cell] != Tile::Exploded {
        page.mark([judged.cell], Mark::Played);
    }
    page
}

/// The page for a forced guess.
fn forced(judged: &GradedMove, guess: Guess, evidence: &Evidence, before: &Position) -> Page {
    let Guess { risk, lowest, exact, undecidable, .. } = guess;
    if let Evidence::CoinFlip(flip) = evidence {
        return proof::coin_flip(flip, before, true);
    }
    if risk == 0.0 {
        return Page::new(
            String::new(),
            gettext("A guess was needed, and the luck rule made it safe."),
        );
    }
    let values: Values =
        &[("risk", &hints::odds(risk, exact)), ("lowest", &hints::odds(lowest, exact))];
    let detail = match (guess.is_safest(), undecidable) {
        (true, true) => gettext_f("Nothing could ever have decided this {risk} risk.", values),
        (true, false) => gettext_f(
            "No cell was certainly safe, and none was safer than this {risk} risk.",
            values,
        ),
        (false, true) => gettext_f(
            "Nothing could ever have decided these cells. This risk was {risk}, and their lowest {lowest}.",
            values,
        ),
        (false, false) => gettext_f(
            "No cell was certainly safe. This risk was {risk}, and the lowest {lowest}.",
            values,
        ),
    };
    let mut page = Page::new(String::new(), detail);
    page.risks.push((judged.target, risk));
    match *evidence {
        Evidence::Safer(cell) => {
            page.risks.push((cell, lowest));
            page.mark([cell], Mark::Guess);
        }
        Evidence::Best(cell, _, reason) if cell == judged.target => {
            page.detail = gettext_f("This was the best guess, with a risk of {risk}.", values);
            return hints::with_reason(page, reason, " ");
        }
        Evidence::Best(cell, best, reason) => {
            page.detail = gettext_f(
                "This risk was {risk}. The best guess is marked, with a risk of {best}.",
                &[("risk", &names::percent(risk)), ("best", &names::percent(best))],
            );
            page.risks.push((cell, best));
            page.mark([cell], Mark::Guess);
            return hints::with_reason(page, reason, " ");
        }
        _ => {}
    }
    page
}
