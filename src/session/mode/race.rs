//! A race against others or a ghost. [`session::race`](crate::session::race) runs it.

use super::{Keeping, Rules};
use crate::session::{Command, Session};

pub struct Race;

impl Rules for Race {
    fn keeping(&self) -> Keeping {
        Keeping::History
    }

    fn is_interlude(&self) -> bool {
        true
    }

    fn allows(&self, session: &Session, command: &Command) -> bool {
        // In a room the only way to another game is to leave, since a slip would let the others down.
        let in_room = session.race().is_some_and(|race| !race.is_ghostly());
        let barred = matches!(command, Command::Pause | Command::TogglePause | Command::Undo);
        !(barred || command.gives_help() || (in_room && command.starts_a_game()))
    }

    fn moved(&self, session: &Session) {
        session.refresh_race();
    }
}
