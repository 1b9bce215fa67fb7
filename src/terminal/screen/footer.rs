//! The footer: the session's message, and a key for each thing on offer.

use flagstone_race::Pace;
use strum::VariantArray;

use super::Screen;
use super::bars::Button;
use super::keys::Request;
use crate::present::status::{self, Choice, Destination, Message, Offer};
use crate::present::{gettext, names, race};
use crate::session::cursor::Intent;
use crate::session::{Command, Computer, GameState, NewBoard, OddsSource, Rival};
use crate::store::daily::today;

pub fn button(key: &'static str, label: String, request: Request) -> Button {
    Button { key, label, request }
}

fn send(key: &'static str, label: String, command: Command) -> Button {
    button(key, label, Request::Send(command))
}

impl Screen<'_> {
    pub(super) fn footer(&self) -> (Message, Vec<Button>) {
        if self.page.is_some() {
            let scroll = button("↑↓", gettext("Scroll"), Request::Move(0, 1));
            return (
                Message::default(),
                vec![scroll, send("Esc", gettext("Close"), Command::Dismiss)],
            );
        }
        if self.offers_ghosts {
            return self.ghosts();
        }
        if let Some(race) = self.session.race() {
            return self.race_footer(&race);
        }
        let tip = gettext("Click any cell, or use the arrows and Space. F flags a mine.");
        let mut message = status::message(self.session, &tip);
        let last = message.offers.len().saturating_sub(1);
        let offers = std::mem::take(&mut message.offers).into_iter().enumerate();
        let mut buttons: Vec<_> =
            offers.filter_map(|(place, offer)| keyed(offer, place == last)).collect();
        if let Some(watching) = self.session.watching() {
            buttons.push(button("A", computer(watching.computer), Request::NextComputer));
        } else if !message.instructions.is_empty() {
            if message.title.is_empty() && self.session.drills().is_some() {
                message.detail = format!("{}\n{}", message.instructions, message.detail);
            } else if message.detail.is_empty() {
                message.detail = message.instructions.clone();
            }
            buttons.push(send("Esc", gettext("Leave"), Command::Leave));
        } else if message.title.is_empty()
            || buttons.is_empty()
            || self.session.game().state() == GameState::Won
        {
            let game = self.session.game();
            let place = self.view.focus().filter(|_| message.title.is_empty() && !game.paused());
            if let Some(cell) = place {
                message.detail =
                    format!("{}\n{}", names::place(game.setup().grid(), cell), message.detail);
            }
            buttons.retain(|offered| offered.key != "S");
            buttons.extend(self.next_steps());
        }
        buttons.push(button("Q", gettext("Quit"), Request::Quit));
        buttons.push(button("?", gettext("Help"), Request::Help));
        (message, buttons)
    }

    /// What the window has in its header bar and menus.
    fn next_steps(&self) -> Vec<Button> {
        let new = send("N", gettext("New Game"), Command::NewGame);
        match self.session.game().state() {
            _ if self.session.game().paused() => {
                vec![send("P", gettext("Resume"), Command::Resume), new]
            }
            GameState::Playing => vec![
                button("F", gettext("Flag"), Request::Act(Intent::Mark)),
                send("H", gettext("Hint"), Command::Hint),
                send("O", gettext("Probabilities"), Command::ToggleOdds(OddsSource::Solver)),
                send("P", gettext("Pause"), Command::Pause),
                new,
            ],
            _ => vec![
                button("1-3", gettext("Level"), Request::NextLevel),
                button("G", gettext("Grid"), Request::NextGrid),
                button("L", gettext("Luck"), Request::NextLuck),
                send("D", gettext("Daily"), Command::Start(NewBoard::Daily(today()))),
                button("S", gettext("Scores"), Request::Scores),
                button("V", gettext("Race"), Request::Versus),
            ],
        }
    }

    fn ghosts(&self) -> (Message, Vec<Button>) {
        let rival = self.context.computer.get();
        let paced =
            ["1", "2", "3", "4", "5", "6"].into_iter().zip(Pace::VARIANTS).map(|(key, &pace)| {
                send(
                    key,
                    names::decimal(pace.bbbv_per_second(), 1),
                    race::against(Rival::Computer(rival, pace)),
                )
            });
        let others = [
            button("A", computer(rival), Request::NextComputer),
            send("B", gettext("Your Best"), race::against(Rival::Best)),
            send("Esc", gettext("Close"), Command::Dismiss),
        ];
        let message = Message {
            title: gettext("Race the computer at a pace, or your best game"),
            detail: gettext("Paces are in 3BV/s, from relaxed to a champion’s."),
            ..Message::default()
        };
        (message, paced.chain(others).collect())
    }
}

/// `None` for an offer of something that only the window can show.
fn keyed(Offer { label, choice, .. }: Offer, last: bool) -> Option<Button> {
    let command = match choice {
        Choice::Send(command) => command,
        Choice::Show(Destination::Scores) => return Some(button("S", label, Request::Scores)),
        Choice::Show(Destination::Learn(Some(lesson))) => {
            return Some(send("T", label, Command::Start(NewBoard::Lesson(lesson))));
        }
        Choice::Show(_) => return None,
    };
    let key = match command {
        Command::NextSpeed => {
            return Some(send("W", format!("{} {label}", gettext("Speed")), command));
        }
        Command::NewGame => "N",
        Command::Retry => "R",
        Command::Undo => "U",
        Command::Hint => "H",
        Command::ToggleOdds(_) => "O",
        Command::Watch(_) => "W",
        Command::NextStep => "E",
        Command::PreviousStep => "B",
        Command::ToggleMines => "A",
        Command::Dismiss => "Esc",
        Command::Drill(_) => "I",
        Command::NearestBoard | Command::Luck(_) => "Y",
        Command::Start(NewBoard::Fresh(_)) if !last => "Y",
        Command::HoldComputer(_) => "P",
        Command::StepComputer => ".",
        _ if last => "Tab",
        _ => "B",
    };
    Some(send(key, label, command))
}

fn computer(computer: Computer) -> String {
    match computer {
        Computer::Solver => gettext("Solver"),
        Computer::Neural => gettext("Network"),
        Computer::Basic => gettext("Basic"),
    }
}
