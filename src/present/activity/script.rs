//! What is said of a script's game, which may be on a daily board but is always practice.

use crate::activity::script::ScriptedGame;
use crate::present::activity::daily;
use crate::present::game::{self, GameWords};
use crate::present::message::Heading;
use crate::present::result::WinNotes;
use crate::session::Session;
use crate::store::Placing;

impl GameWords for ScriptedGame {
    fn heading(&self, session: &Session) -> Heading {
        match session.game().set_for() {
            Some(date) => daily::heading(date),
            None => game::board_heading(session),
        }
    }

    fn stakes(&self, session: &Session) -> Option<String> {
        match session.game().set_for() {
            Some(_) => Some(daily::practice_note()),
            None => game::practice_note(session),
        }
    }

    fn win_notes(&self, session: &Session) -> WinNotes {
        let mut notes = WinNotes::ranked(session, Placing::Unranked);
        if session.game().set_for().is_some() {
            notes.standing = self.stakes(session);
        }
        notes
    }
}
