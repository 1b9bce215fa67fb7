//! What the table is teaching just now: a hint, the computer's reason, a loss, or a step of a proof.

use flagstone_coach::hint::Hint;
use flagstone_coach::review::Grade;
use flagstone_engine::rules::{Action, Luck};

use super::message::{Message, Offer};
use super::page::Page;
use super::voice::Voice;
use super::{clicks, gettext, gettext_f, hints, neural, patterns, proof, verdict, wasted};
use crate::session::{Command, MoveReason, Session};

/// So many losses to one pattern are a habit.
const HABIT: usize = 3;

pub fn page(session: &Session) -> Option<Page> {
    if let Some(page) = computer_page(session).or_else(|| step_page(session)) {
        return Some(page);
    }
    if let Some(hint) = hint_page(session) {
        return Some(hint.page);
    }
    // The picture of a loss is drawn where the other mines would be.
    let loss = if session.game().shows_mines() { None } else { loss(session) };
    loss.or_else(|| wasted_page(session))
}

/// A loss is not among these. It speaks through the game's result, unless its proof is being walked.
pub fn message(session: &Session) -> Option<Message> {
    let table = session.table();
    let mut offers = Vec::new();
    let page = if table.computer().watched().is_some() {
        offers = computer_offers(session);
        computer_page(session).unwrap_or_default()
    } else if let Some(page) = step_page(session) {
        // At the last step, Done is the way out.
        if table.walk().step().is_some_and(|step| step + 1 < session.proof_steps()) {
            offers.push(close_offer());
        }
        offers.extend(walk_offers(session));
        page
    } else if let Some(hint) = hint_page(session) {
        offers.push(close_offer());
        if hint.has_more {
            offers.push(Offer::send(gettext("Show Me"), Command::Hint).suggested());
        }
        offers.extend(walk_offers(session));
        hint.page
    } else {
        wasted_page(session)?
    };
    Some(Message::new(page.title, page.detail, offers))
}

pub fn close_offer() -> Offer {
    Offer::send(gettext("Close"), Command::Dismiss).closing()
}

/// The buttons that walk through the reasons for what is on show, if it has any.
pub fn walk_offers(session: &Session) -> Vec<Offer> {
    let next = |label| Offer::send(label, Command::NextStep);
    let back = Offer::send(gettext("Previous"), Command::PreviousStep);
    match (session.table().walk().step(), session.proof_steps()) {
        (_, 0) => Vec::new(),
        (None, _) => vec![Offer::why()],
        (Some(_), 1) => vec![next(gettext("Done")).suggested()],
        (Some(step), steps) if step + 1 == steps => vec![back, next(gettext("Done")).suggested()],
        (Some(0), _) => vec![next(gettext("Next")).suggested()],
        (Some(_), _) => vec![back, next(gettext("Next")).suggested()],
    }
}

/// The first look at a loss: what happened in a line, with next to nothing drawn over the mine.
pub fn loss(session: &Session) -> Option<Page> {
    let remarks = session.table().remarks();
    let loss = remarks.loss().filter(|loss| loss.judged.cause().is_some())?;
    let judged = &loss.judged;
    let voice = Voice::of(session);
    let mut page = verdict::page(judged, &loss.evidence, &session.game().position(), voice);
    if session.game().setup().luck() == Luck::Strict
        && matches!(judged.grade, Grade::NeedlessGuess { .. })
        && judged.action != Action::Chord
    {
        page.detail = gettext("Under Strict, a needless guess is always a mine.");
    } else if let Some(pattern) = judged.pattern
        && remarks.losses_alike() >= HABIT
    {
        page.detail = gettext_f(
            "You could tell by {pattern}, as in {losses} recent losses.",
            &[("pattern", &patterns::mention(pattern, voice)), ("losses", &remarks.losses_alike())],
        );
    }
    Some(page)
}

/// The page of the hint's or the loss's reasons that the player has walked to.
fn step_page(session: &Session) -> Option<Page> {
    let table = session.table();
    let index = table.walk().step()?;
    let position = session.game().position();
    let voice = Voice::of(session);
    if let Some(hint) = table.help().hint() {
        return hints::why(&hint, index, &position, voice);
    }
    let loss = table.remarks().loss()?;
    verdict::why(&loss.judged, &loss.evidence, index, &position, voice)
}

struct HintPage {
    page: Page,
    /// Whether another press would tell more.
    has_more: bool,
}

fn hint_page(session: &Session) -> Option<HintPage> {
    let help = session.table().help();
    let hint = help.hint()?;
    let position = session.game().position();
    if !help.shows_answer()
        && let Some(page) = hints::lead(&hint, &position)
    {
        return Some(HintPage { page, has_more: true });
    }
    Some(HintPage { page: hints::answer(&hint, &position, Voice::of(session)), has_more: false })
}

fn wasted_page(session: &Session) -> Option<Page> {
    wasted::page(session.table().help().wasted()?, &session.game().position())
}

/// The reason for the computer's next move.
fn computer_page(session: &Session) -> Option<Page> {
    let computer = session.table().computer();
    let shown = computer.shown()?;
    // Its words would be of a board that is hidden.
    if session.game().paused() {
        return None;
    }
    let position = session.game().position();
    let voice = Voice::of(session);
    let page = match &shown.reason {
        MoveReason::Hint(Hint::Proof(found)) => proof::first_move(found, &position, voice),
        MoveReason::Hint(hint) => hints::answer(hint, &position, voice),
        MoveReason::Network(decision, mines) => neural::plan(decision, mines, voice),
        MoveReason::Efficient(play) => clicks::play(play),
        MoveReason::Random(cell) => neural::random_guess(*cell),
    };
    Some(if shown.actions.is_empty() { page.undrawn() } else { page })
}

fn computer_offers(session: &Session) -> Vec<Offer> {
    let computer = session.table().computer();
    let is_held = computer.is_held() || session.game().paused();
    let hold_label = if is_held { gettext("Continue") } else { gettext("Pause") };
    vec![
        Offer::send(hold_label, Command::HoldComputer(!is_held)),
        Offer::send(gettext("One Move"), Command::StepComputer),
        Offer::send(format!("{}×", computer.speed()), Command::NextSpeed),
        Offer::send(gettext("Take Over"), Command::Dismiss).suggested(),
    ]
}
