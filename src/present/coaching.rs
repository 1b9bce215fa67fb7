//! What the table is teaching just now: a hint, the computer's reason, a loss, or a step of a proof.

use flagstone_coach::hint::Hint;
use flagstone_coach::review::Grade;
use flagstone_engine::proof::Proof;
use flagstone_engine::rules::Luck;

use super::message::{Message, Offer};
use super::page::Page;
use super::{gettext, gettext_f, hints, history, names, neural, proof, review, wasted};
use crate::session::{Command, MoveReason, ProofWalk, Session};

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
    let close = Offer::send(gettext("Close"), Command::Dismiss).closing();
    let mut offers = Vec::new();
    let page = if table.computer().watched().is_some() {
        offers = computer_offers(session);
        computer_page(session).unwrap_or_default()
    } else if let Some(page) = step_page(session) {
        offers.push(close);
        offers.extend(walk_offers(table.walk(), &*table.proof()?));
        page
    } else if let Some(hint) = hint_page(session) {
        offers.push(close);
        if hint.has_more {
            offers.push(Offer::send(gettext("Tell Me More"), Command::Hint).suggested());
        }
        if let Some(proof) = table.proof() {
            offers.extend(walk_offers(ProofWalk::default(), &proof));
        }
        hint.page
    } else {
        wasted_page(session)?
    };
    Some(Message::new(page.title, page.detail, offers))
}

/// The buttons that walk through a proof.
pub fn walk_offers(walk: ProofWalk, proof: &Proof) -> Vec<Offer> {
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
    match session.table().remarks().loss().and_then(|loss| loss.judged.cause()) {
        Some(cause) => gettext_f(
            "You lost after {time}: {cause}",
            &[("time", &time), ("cause", &history::cause(cause))],
        ),
        None => gettext_f("You lost after {time}", &[("time", &time)]),
    }
}

/// Why the game was lost.
pub fn loss(session: &Session) -> Option<Page> {
    let remarks = session.table().remarks();
    let loss = remarks.loss().filter(|loss| loss.judged.cause().is_some())?;
    let is_strict = session.game().setup().luck() == Luck::Strict;
    let title = if let Some(pattern) = loss.judged.pattern
        && remarks.losses_alike() >= HABIT
    {
        gettext_f(
            // Translators: {pattern} is such as “a 1-2-1” or “the mine count”.
            "You missed {pattern} again: {losses} losses to it lately",
            &[("pattern", &proof::mention(pattern)), ("losses", &remarks.losses_alike())],
        )
    } else if is_strict && matches!(loss.judged.grade, Grade::NeedlessGuess { .. }) {
        gettext("Under Strict, a needless guess is a mine")
    } else {
        you_lost(session)
    };
    Some(Page { title, ..review::page(&loss.judged, &loss.evidence, &session.game().position()) })
}

/// The step of the hint's or the loss's proof that the player has walked to.
fn step_page(session: &Session) -> Option<Page> {
    let table = session.table();
    let position = session.game().position();
    let page = proof::step(&*table.proof()?, table.walk().step()?, &position);
    Some(match table.remarks().loss() {
        Some(loss) => review::with_move(page, &loss.judged, &position),
        None => page,
    })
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
    Some(HintPage { page: hints::answer(&hint, &position), has_more: false })
}

fn wasted_page(session: &Session) -> Option<Page> {
    wasted::page(session.table().help().wasted()?, &session.game().position())
}

/// The reason for the computer's next move.
fn computer_page(session: &Session) -> Option<Page> {
    let computer = session.table().computer();
    let shown = computer.shown()?;
    let position = session.game().position();
    let page = match &shown.reason {
        MoveReason::Hint(Hint::Proof(found)) => proof::summary(found.first_move(), &position),
        MoveReason::Hint(hint) => hints::answer(hint, &position),
        MoveReason::Network(decision, mines) => neural::plan(decision, mines),
        MoveReason::Random(cell) => neural::random_guess(*cell),
    };
    if shown.actions.is_empty() {
        return Some(page.undrawn());
    }
    // A board that faded at every move would flicker.
    Some(Page { dims: page.dims && computer.is_held(), ..page })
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
