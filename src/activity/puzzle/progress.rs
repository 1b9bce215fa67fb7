//! Which lessons the player has done, and which to suggest next.

use flagstone_coach::puzzle::Lesson;
use flagstone_engine::rules::Shape;
use gtk::prelude::*;

use crate::store::{Store, Tables, settings};

const DONE_KEY: &str = "lessons-done";

#[derive(Clone, Copy)]
pub struct LessonProgress<'a> {
    store: &'a Store,
}

impl<'a> LessonProgress<'a> {
    pub fn of(store: &'a Store) -> Self {
        Self { store }
    }

    pub fn has_done(self, lesson: Lesson) -> bool {
        self.store.settings.strv(DONE_KEY).contains(lesson.id())
    }

    /// The course's first lesson that is left, until its last has been done.
    pub fn next_in_course(self) -> Option<Lesson> {
        let mut course = Lesson::all().filter(|lesson| lesson.is_in_course());
        if self.has_done(course.clone().last()?) {
            return None;
        }
        course.find(|&lesson| !self.has_done(lesson))
    }

    /// Where to go on learning: in the course, or at the first other lesson that is left, or else
    /// at the beginning.
    pub fn next(self) -> Lesson {
        let further =
            || Lesson::all().find(|&lesson| !lesson.is_in_course() && !self.has_done(lesson));
        self.next_in_course().or_else(further).unwrap_or_default()
    }

    /// The lesson to suggest before a game on a grid: the course's next, until a first win; or else
    /// that grid's own, if nothing has been won on it.
    pub fn suggestion(self, shape: Shape) -> Option<Lesson> {
        let settings = &self.store.settings;
        if let Some(lesson) = self.next_in_course()
            && !settings.boolean("tutorial-offered")
            && self.store.scores().count() == 0
        {
            return Some(lesson);
        }
        let lesson = Lesson::of_grid(shape)?;
        let has_won = || Tables::read(settings).iter().any(|(won, _)| won.grid().shape() == shape);
        if self.has_done(lesson) || has_won() { None } else { Some(lesson) }
    }

    pub(super) fn mark_done(self, lesson: Lesson) {
        let mut done: Vec<String> = self.store.settings.get(DONE_KEY);
        done.push(lesson.id().to_owned());
        settings::set(&self.store.settings, DONE_KEY, done);
    }
}
