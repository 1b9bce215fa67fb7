//! What is said in a daily challenge: what it counts for, and the streak after it.

use crate::activity::daily::{BecamePractice, Daily};
use crate::present::activity::daily;
use crate::present::game::{self, GameWords, Suggestion};
use crate::present::message::{Destination, Heading, Offer};
use crate::present::result::{WinNotes, share_offer};
use crate::present::{gettext, gettext_f};
use crate::session::{Notice, Session};
use crate::store::daily::AttemptState;

impl GameWords for Daily {
    fn heading(&self, _: &Session) -> Heading {
        daily::heading(self.date())
    }

    fn stakes(&self, session: &Session) -> Option<String> {
        Some(if !self.is_first_attempt(session) {
            daily::practice_note()
        } else if session.game().practice() {
            self.cost_of_help(session)
        } else {
            gettext("This is the try that counts today.")
        })
    }

    fn cost_of_help(&self, _: &Session) -> String {
        gettext("With help, a win won’t keep your streak.")
    }

    fn suggestion(&self, session: &Session) -> Option<Suggestion> {
        game::lesson_suggestion(session)
    }

    fn win_notes(&self, session: &Session) -> WinNotes {
        let mut notes = WinNotes {
            is_new_best: false,
            rank: None,
            standing: self.stakes(session),
            outlook: None,
            offer: None,
            results: Offer::show(gettext("Calendar"), Destination::Calendar),
        };
        if !self.is_first_attempt(session) {
            return notes;
        }
        let calendar = self.calendar();
        if calendar.get(self.date()).is_some_and(|first| first.outcome == AttemptState::Won) {
            notes.standing = Some(daily::streak(calendar.run_to(self.date())));
        }
        if let Ok(tomorrow) = self.date().tomorrow() {
            notes.outlook =
                Some(gettext_f("Tomorrow: {kind}", &[("kind", &daily::kind(tomorrow))]));
        }
        notes.offer = Some(share_offer());
        notes
    }

    fn loss_offer(&self, session: &Session) -> Option<Offer> {
        self.is_first_attempt(session).then(share_offer)
    }

    fn shareable(&self, session: &Session) -> Option<String> {
        if self.is_first_attempt(session) && session.game().state().is_over() {
            daily::result(&self.calendar(), self.date())
        } else {
            None
        }
    }
}

pub fn notice(notice: &Notice) -> Option<String> {
    Some(match notice.get()? {
        BecamePractice::NewDate => gettext("A new day has begun, so this is now practice."),
        BecamePractice::BegunElsewhere => {
            gettext("You began this one elsewhere, so it is now practice.")
        }
    })
}
