//! The ways of playing. A game's mode follows from its record, so the record stays the one truth.

mod daily;
mod drill;
mod free;
mod lesson;
mod race;
mod script;

use flagstone_engine::play::{Input, Origin, Record, Round};

pub use self::daily::{Reason, State as DailyState};

use super::{Command, Session};
use crate::store::Store;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Free,
    Daily,
    Race,
    Lesson,
    Drill,
    /// Played by lines from a pipe.
    Script,
}

impl Mode {
    pub fn of(record: &Record) -> Self {
        match record.origin {
            flagstone_race::ORIGIN => Self::Race,
            crate::session::LESSON => Self::Lesson,
            flagstone_coach::drill::ORIGIN => Self::Drill,
            crate::session::PIPED => Self::Script,
            _ if record.set_for.is_some() => Self::Daily,
            _ => Self::Free,
        }
    }

    pub(super) fn rules(self) -> &'static dyn Rules {
        match self {
            Self::Free => &free::Free,
            Self::Daily => &daily::Daily,
            Self::Race => &race::Race,
            Self::Lesson => &lesson::Lessons,
            Self::Drill => &drill::Drills,
            Self::Script => &script::Script,
        }
    }
}

/// What is stored of a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keeping {
    /// Every move, so it can be shelved or resumed; and then its end, in the history.
    Journal,
    /// Only its end. To leave it is to give it up.
    History,
    Nothing,
}

/// How a mode differs from free play, which is what each default does.
pub(super) trait Rules {
    fn keeping(&self) -> Keeping {
        Keeping::Journal
    }

    /// Whether the game from before waits, however many of these are played, for [`Command::Leave`].
    fn is_interlude(&self) -> bool {
        false
    }

    fn follows_preferences(&self) -> bool {
        true
    }

    /// Whether a hint shows after every move, unasked.
    fn coaches(&self, _: &Session) -> bool {
        false
    }

    /// Asked only of commands that the state of the game allows.
    fn allows(&self, _: &Session, _: &Command) -> bool {
        true
    }

    /// What the board gets in place of an input.
    fn admit(&self, _: &Session, _time: i64, input: Input) -> Input {
        input
    }

    /// A game was loaded, has begun or has ended, and is about to be saved.
    fn changed_state(&self, _: &Session) {}

    /// A move has changed the board.
    fn moved(&self, _: &Session) {}

    /// See [`Command::Recheck`].
    fn recheck(&self, _: &Session) {}

    /// What leaving an unfinished game costs, once Undo can no longer bring it back.
    fn put_away(&self, store: &std::rc::Rc<Store>, round: Round) {
        if self.keeping() != Keeping::Nothing {
            // It is stored at once; only a win has a placing to wait for.
            drop(store.finish(round));
        }
    }
}
