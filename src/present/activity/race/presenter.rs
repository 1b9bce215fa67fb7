//! What is said under the board in a race.

use gtk::prelude::SettingsExt;

use crate::activity::race::{Race, RaceCommand, RoomAction};
use crate::present::activity::Presenter;
use crate::present::activity::race;
use crate::present::message::{Destination, Heading, Message, Offer};
use crate::present::page::Page;
use crate::present::voice::Voice;
use crate::present::{game, gettext};
use crate::session::{Command, Notice, Session};

impl Presenter for Race {
    fn heading(&self, session: &Session) -> Heading {
        game::board_heading(session)
    }

    fn page(&self, session: &Session) -> Option<Page> {
        game::frozen_page(session)
    }

    fn message(&self, session: &Session, _: &str) -> Message {
        let voice = Voice::of(session);
        let title = match self.countdown() {
            Some(_) => Some(gettext("Get ready…")),
            None => race::outcome(&self.view(), voice),
        };
        let title = game::frozen_title(session).or(title).unwrap_or_default();
        let mut detail = race::news(self);
        let has_room_for_rival =
            detail.is_empty() || (self.is_against_ghost() && self.is_decided());
        if has_room_for_rival && let Some(rival) = race::rival(&self.view(), voice) {
            detail = format!("{rival}\n{detail}").trim_end().to_owned();
        }
        Message::new(title, detail, offers(self, session))
    }

    fn stakes(&self, session: &Session) -> Option<String> {
        game::practice_note(session)
    }
}

fn offers(race: &Race, session: &Session) -> Vec<Offer> {
    let mut offers = vec![Offer::send(gettext("Leave"), Command::Leave)];
    if session.game().state().is_over() {
        offers.push(Offer::show(gettext("Results"), Destination::RaceResults));
    } else if race.is_against_ghost() {
        let is_shown = session.store().settings.boolean("ghost-pointer");
        let label =
            if is_shown { gettext("Hide Its Pointer") } else { gettext("Show Its Pointer") };
        offers.push(Offer::show(label, Destination::GhostPointer));
    }
    if let Some(action) = race.next_action() {
        let offer = Offer::send(race::action(action), RaceCommand::Proceed);
        offers.push(if action == RoomAction::Rematch { offer.suggested() } else { offer });
    }
    offers
}

pub fn notice(notice: &Notice) -> Option<String> {
    notice.get().map(race::error)
}
