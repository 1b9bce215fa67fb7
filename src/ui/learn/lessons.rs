//! The Learn window's list of lessons.

use adw::prelude::*;

use super::{Learn, Visit};
use crate::present::{gettext, lessons};
use crate::session::Lesson;
use crate::ui::weak::Weakly;
use crate::ui::widgets;

impl Learn {
    /// The course and the further lessons, and the row of the course's next.
    pub(super) fn lesson_groups(&self) -> ([adw::PreferencesGroup; 2], Option<adw::ActionRow>) {
        let course = widgets::group(
            &gettext("How to Play"),
            &gettext("From the first click to a first win"),
        );
        let further = widgets::group(
            &gettext("Further Lessons"),
            &gettext("What good players see at a glance"),
        );
        let mut next = None;
        for lesson in Lesson::all() {
            let (row, done) =
                (widgets::row(&lessons::words(lesson).0, ""), self.session().has_done(lesson));
            let tick =
                gtk::Image::builder().icon_name("object-select-symbolic").css_classes(["success"]);
            row.add_prefix(&tick.opacity(f64::from(u8::from(done))).build());
            if done {
                row.update_property(&[gtk::accessible::Property::Description(&gettext("Done"))]);
            }
            widgets::lead_on(&row, self.weakly(move |window| window.visit(Visit::Lesson(lesson))));
            if lesson.is_in_course() { &course } else { &further }.add(&row);
            next = next.or((self.session().next_in_course() == Some(lesson)).then_some(row));
        }
        ([course, further], next)
    }
}
