//! Playing a [`Lesson`]. Nothing is stored but that it was done.

use flagstone_engine::rules::Cell;
use gtk::prelude::*;

use super::{Keeping, Mode, Rules};
use crate::session::{Command, GameState, Lesson, Session};
use crate::store::settings;

pub struct Lessons;

impl Rules for Lessons {
    fn keeping(&self) -> Keeping {
        Keeping::Nothing
    }

    fn is_interlude(&self) -> bool {
        true
    }

    /// They teach the usual controls.
    fn follows_preferences(&self) -> bool {
        false
    }

    fn coaches(&self, session: &Session) -> bool {
        session.lesson().is_some_and(Lesson::has_coach)
    }

    fn allows(&self, session: &Session, command: &Command) -> bool {
        match command {
            Command::Hint | Command::NextStep => self.coaches(session),
            Command::Undo => session.game.state() == GameState::Lost,
            Command::Retry | Command::Pause | Command::TogglePause | Command::ToggleMines => false,
            _ => !command.gives_help(),
        }
    }

    fn moved(&self, session: &Session) {
        let Some(lesson) = session.lesson() else { return };
        if !session.has_done(lesson) && session.has_solved_lesson() {
            let mut done: Vec<String> = session.store.settings.get("lessons-done");
            done.push(lesson.id().to_owned());
            settings::set(&session.store.settings, "lessons-done", done);
        }
    }
}

impl Session {
    pub fn lesson(&self) -> Option<Lesson> {
        let number = self.game.round().record().seed as usize;
        (self.mode() == Mode::Lesson).then(|| Lesson::all().nth(number))?
    }

    /// Whether the lesson on the board has been done as it asks, with no guess on the way.
    pub fn has_solved_lesson(&self) -> bool {
        self.lesson().is_some_and(|lesson| lesson.is_reached(&self.game))
            && self.guess_in_lesson().is_none()
            && self.guessed_flags_in_lesson().is_empty()
    }

    /// The first cell of this lesson that was opened without a reason.
    pub fn guess_in_lesson(&self) -> Option<Cell> {
        self.lesson()?.first_guess(&self.game.round())
    }

    /// The flags of this lesson that nothing proves.
    pub fn guessed_flags_in_lesson(&self) -> Vec<Cell> {
        self.lesson().map(|lesson| lesson.guessed_flags(&self.game.round())).unwrap_or_default()
    }

    pub fn has_done(&self, lesson: Lesson) -> bool {
        self.store.settings.strv("lessons-done").contains(lesson.id())
    }

    /// The course's first lesson that is left, until its last has been done.
    pub fn next_in_course(&self) -> Option<Lesson> {
        let mut course = Lesson::all().filter(|lesson| lesson.is_in_course());
        let is_over = course.clone().last().is_some_and(|last| self.has_done(last));
        course.find(|&lesson| !is_over && !self.has_done(lesson))
    }
}
