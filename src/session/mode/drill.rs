//! Playing drills, which [`session::drills`](crate::session::drills) deals. None is stored as a game.

use flagstone_engine::play::Input;

use super::{Keeping, Rules};
use crate::session::{Command, Session};

pub struct Drills;

impl Rules for Drills {
    fn keeping(&self) -> Keeping {
        Keeping::Nothing
    }

    fn is_interlude(&self) -> bool {
        true
    }

    fn allows(&self, _: &Session, command: &Command) -> bool {
        let barred = matches!(
            command,
            Command::Retry | Command::Undo | Command::Pause | Command::TogglePause
        );
        !barred && !command.gives_help()
    }

    fn admit(&self, session: &Session, time: i64, input: Input) -> Input {
        session.judge_drill(time, input)
    }
}
