//! What a session is teaching just now: a hint, the computer's reason, a loss, or a step of any proof.

use flagstone_coach::hint::Hint;
use flagstone_coach::review::Grade;
use flagstone_engine::proof::Proof;
use flagstone_engine::rules::Luck;

use super::page::Page;
use super::status::{Message, Offer};
use super::{gettext, gettext_f, hints, history, names, neural, proof, review, wasted};
use crate::session::{Command, Session, Walk, Why};

/// So many losses to one pattern are a habit.
const HABIT: usize = 3;

pub fn page(session: &Session) -> Option<Page> {
    let loss = || loss(session).filter(|_| !session.game().shows_mines());
    (session.unconfirmed().map(|_| warning(session)))
        .or_else(|| reason(session))
        .or_else(|| step(session))
        .or_else(|| Some(hint(session)?.0))
        .or_else(loss)
        .or_else(|| wasted(session))
}

/// A loss speaks through the game's result, unless its proof is being walked.
pub fn message(session: &Session) -> Option<Message> {
    let close = Offer::send(gettext("Close"), Command::Dismiss);
    let (page, offers) = if let Some(command) = session.unconfirmed() {
        let label = if matches!(command, Command::CopyCode) {
            gettext("Copy the Code")
        } else {
            gettext("Get Help")
        };
        (
            warning(session),
            vec![
                Offer::send(gettext("Keep Playing"), Command::Dismiss),
                Offer::send(label, command).suggested(),
            ],
        )
    } else if session.watching().is_some() {
        (reason(session).unwrap_or_default(), computer_offers(session)?)
    } else if let Some(page) = step(session) {
        (page, [close].into_iter().chain(walk_offers(session.walk(), &*session.proof()?)).collect())
    } else if let Some((page, more)) = hint(session) {
        let more = more.then(|| Offer::send(gettext("Tell Me More"), Command::Hint).suggested());
        let steps =
            session.proof().into_iter().flat_map(|proof| walk_offers(Walk::default(), &proof));
        (page, [close].into_iter().chain(more).chain(steps).collect())
    } else {
        (wasted(session)?, Vec::new())
    };
    let title =
        match session.hint().is_some() && session.game().practice() && session.lesson().is_none() {
            true => gettext_f("{title} · Practice", &[("title", &page.title)]),
            false => page.title,
        };
    Some(Message { title, detail: page.detail, offers, ..Message::default() })
}

/// The buttons that walk a proof.
pub fn walk_offers(walk: Walk, proof: &Proof) -> Vec<Offer> {
    let next = |label| Offer::send(label, Command::NextStep);
    let back = Offer::send(gettext("Back"), Command::PreviousStep);
    match walk.step() {
        None if proof.steps().len() == 1 => Vec::new(),
        None => vec![next(gettext("Step by Step"))],
        Some(step) if step + 1 == proof.steps().len() => {
            vec![back, next(gettext("Done")).suggested()]
        }
        Some(_) => vec![back, next(gettext("Next")).suggested()],
    }
}

/// “You lost after 8.3 s: mistake”, with the cause once that is known.
pub fn you_lost(session: &Session) -> String {
    let time = names::duration(session.game().elapsed());
    match session.loss().and_then(|loss| loss.judged.cause()) {
        Some(cause) => gettext_f(
            "You lost after {time}: {cause}",
            &[("time", &time), ("cause", &history::cause(cause))],
        ),
        None => gettext_f("You lost after {time}", &[("time", &time)]),
    }
}

/// Why the game was lost.
pub fn loss(session: &Session) -> Option<Page> {
    let loss = session.loss().filter(|loss| loss.judged.cause().is_some())?;
    let is_strict = session.game().setup().luck() == Luck::Strict;
    let title = match (loss.judged.pattern, session.losses_alike()) {
        (Some(pattern), losses @ HABIT..) => gettext_f(
            // Translators: {pattern} is such as “a 1-2-1” or “the mine count”.
            "You missed {pattern} again: {losses} losses to it lately",
            &[("pattern", &proof::mention(pattern)), ("losses", &losses)],
        ),
        _ if is_strict && matches!(loss.judged.grade, Grade::NeedlessGuess { .. }) => {
            gettext("Under Strict, a needless guess is a mine")
        }
        _ => you_lost(session),
    };
    Some(Page { title, ..review::page(&loss.judged, &loss.evidence, &session.game().position()) })
}

pub fn step(session: &Session) -> Option<Page> {
    let position = session.game().position();
    let page = proof::step(&*session.proof()?, session.walk().step()?, &position);
    Some(match session.loss() {
        Some(loss) => review::with_move(page, &loss.judged, &position),
        None => page,
    })
}

/// The hint's page, and whether another press would tell more.
fn hint(session: &Session) -> Option<(Page, bool)> {
    let ((hint, answered), position) = (session.hint()?, session.game().position());
    let lead = hints::lead(&hint, &position).filter(|_| !answered);
    Some(lead.map_or_else(|| (hints::answer(&hint, &position), false), |page| (page, true)))
}

fn wasted(session: &Session) -> Option<Page> {
    wasted::page(session.wasted()?, &session.game().position())
}

fn warning(session: &Session) -> Page {
    let detail = match session.is_first_attempt() {
        true => gettext("A win with help does not keep the streak"),
        false => gettext("It stays in your history, but cannot enter the high scores."),
    };
    Page::new(gettext("This will make the game practice"), detail)
}

/// The computer's next move.
fn reason(session: &Session) -> Option<Page> {
    let (watching, position) = (session.watching()?, session.game().position());
    let shown = watching.shown.as_ref()?;
    let page = match &shown.why {
        Why::Hint(Hint::Proof(found)) => proof::summary(found.first_move(), &position),
        Why::Hint(hint) => hints::answer(hint, &position),
        Why::Network(plan, mines) => neural::plan(plan, mines),
        &Why::Random(cell) => neural::random_guess(cell),
    };
    // A board that faded at every move would flicker.
    Some(if shown.actions.is_empty() {
        page.undrawn()
    } else {
        Page { dims: page.dims && watching.held, ..page }
    })
}

fn computer_offers(session: &Session) -> Option<Vec<Offer>> {
    let held = session.watching()?.held || session.game().paused();
    Some(vec![
        Offer::send(
            if held { gettext("Continue") } else { gettext("Pause") },
            Command::HoldComputer(!held),
        ),
        Offer::send(gettext("One Move"), Command::StepComputer),
        Offer::send(format!("{}×", session.speed()), Command::NextSpeed),
        Offer::send(gettext("Take Over"), Command::Dismiss).suggested(),
    ])
}
