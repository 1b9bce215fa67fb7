//! What the footer says and offers in each state of the game.

use flagstone_engine::rules::{Cell, State};

use super::bars::Button;
use super::keys::{Choice, Command};
use crate::live::cursor::Intent;
use crate::terminal::message::{self, Message};
use crate::terminal::session::Session;
use crate::text::{gettext, names, ngettext_f};

pub fn button(key: &'static str, label: String, command: Command) -> Button {
    Button { key, label, command }
}

/// `focus` is the cell that the player is attending to.
pub fn contents(session: &Session, focus: Option<Cell>) -> (Message, Vec<Button>) {
    let (message, mut buttons) = search(session)
        .or_else(|| hint(session))
        .unwrap_or_else(|| (status(session, focus), next_steps(session)));
    buttons.push(button("Q", gettext("Quit"), Command::Quit));
    buttons.push(button("?", gettext("Help"), Command::Help));
    (message, buttons)
}

/// The search for a board that needs no guess, while it runs and if it fails.
fn search(session: &Session) -> Option<(Message, Vec<Button>)> {
    if session.game.waiting() && session.round().state() == State::Ready {
        let title = gettext("Looking for a board that needs no guess…");
        let cancel = button("Esc", gettext("Cancel"), Command::Dismiss);
        return Some((Message { title, detail: String::new() }, vec![cancel]));
    }
    let offer = ngettext_f("Use {n} Mine", "Use {n} Mines", session.game.fewer_mines()?, &[]);
    let message = Message {
        title: gettext("Too many mines"),
        detail: gettext("No board this dense was found that needs no guess."),
    };
    Some((message, vec![button("Y", offer, Command::FewerMines)]))
}

/// A hint, or the reason for the computer's move.
fn hint(session: &Session) -> Option<(Message, Vec<Button>)> {
    let page = session.coach.page()?;
    let buttons = if let Some(demo) = &session.coach.demo {
        let pause = if session.game.paused() { gettext("Resume") } else { gettext("Pause") };
        vec![
            button("Esc", gettext("Take Over"), Command::Dismiss),
            button("W", format!("{} {}×", gettext("Speed"), demo.speed()), Command::Watch),
            button("P", pause, Command::Pause),
        ]
    } else {
        let more = button("H", gettext("Tell Me More"), Command::Hint);
        let more = session.coach.has_more_pages().then_some(more);
        more.into_iter().chain([button("Esc", gettext("Close"), Command::Dismiss)]).collect()
    };
    Some((Message { title: page.title.clone(), detail: page.detail.clone() }, buttons))
}

fn status(session: &Session, focus: Option<Cell>) -> Message {
    message::result(session).unwrap_or_else(|| {
        let round = session.round();
        let tip = match round.state() {
            _ if session.has_shelved() => Some(gettext("Game in progress abandoned")),
            State::Ready if round.marked_start().is_some() => {
                Some(gettext("Begin with the marked cell."))
            }
            State::Ready => {
                Some(gettext("Click any cell, or use the arrows and Space. F flags a mine."))
            }
            _ => message::estimates(session).or_else(|| session.coach.remark()),
        };
        let place = focus.filter(|_| !round.is_paused());
        let place = place.map(|cell| names::place(round.setup().grid(), cell));
        let lines: Vec<String> =
            [place, tip, message::stakes(&round)].into_iter().flatten().collect();
        Message { title: String::new(), detail: lines.join("\n") }
    })
}

fn next_steps(session: &Session) -> Vec<Button> {
    let round = session.round();
    let new = button("N", gettext("New Game"), Command::New);
    let retry = button("R", gettext("Retry"), Command::Retry);
    let choices = [
        button("1-3", gettext("Level"), Command::Preset(Choice::NextLevel)),
        button("G", gettext("Grid"), Command::Preset(Choice::NextGrid)),
        button("L", gettext("Luck"), Command::NextLuck),
        button("D", gettext("Daily"), Command::Daily),
        button("S", gettext("Scores"), Command::Scores),
    ];
    match round.state() {
        _ if round.is_paused() => vec![button("P", gettext("Resume"), Command::Pause), new],
        State::Ready => {
            let undo = session.has_shelved().then(|| button("U", gettext("Undo"), Command::Undo));
            undo.into_iter().chain(choices).collect()
        }
        State::Playing => vec![
            button("F", gettext("Flag"), Command::Act(Intent::Mark)),
            button("H", gettext("Hint"), Command::Hint),
            button("O", gettext("Probabilities"), Command::Odds),
            button("P", gettext("Pause"), Command::Pause),
            new,
        ],
        State::Won => [new].into_iter().chain(choices).collect(),
        State::Lost => vec![new, retry, button("U", gettext("Undo and Continue"), Command::Undo)],
    }
}
