//! The daily challenge and share codes.

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::play::{Aid, Round};
use flagstone_engine::share::Puzzle;
use gtk::glib;
use jiff::civil::Date;

use super::Window;
use crate::live::game::GameState;
use crate::store::Deal;
use crate::store::daily::{Outcome, dealt_as_first, today, waiting};
use crate::text::{daily, gettext};
use crate::ui::calendar::CalendarDialog;
use crate::ui::code::CodeDialog;
use crate::ui::footer::{Button, Message};
use crate::ui::toast::confirmation;
use crate::ui::weak::Weakly;

impl Window {
    pub(super) fn set_up_daily(&self) {
        self.command("daily", |window| window.with_calendar(Self::show_calendar));
        self.command("copy-result", |window| window.with_calendar(Self::copy_result));
        self.command("copy-code", Self::copy_code);
        self.command("play-code", |window| {
            CodeDialog::new(window, window.weakly_with(Self::change_to)).present();
        });
        self.watch(&["state"], |window| {
            // By then the library has been told of the change.
            glib::idle_add_local_once(window.weakly(Self::check_attempt));
        });
        self.watch(&["state"], Self::watch_for_midnight);
        // Another copy may have been played in the meantime.
        self.connect_is_active_notify(Self::check_attempt);
    }

    /// Reads the calendar afresh, and then calls a method.
    fn with_calendar(&self, then: fn(&Self)) {
        self.after(self.library().calendar(), move |window, calendar| {
            if let Ok(calendar) = calendar {
                window.imp().calendar.replace(calendar);
                then(window);
            }
        });
    }

    fn show_calendar(&self) {
        let chosen = self.weakly_with(Self::play_daily);
        CalendarDialog::new(self, self.imp().calendar.borrow().clone(), chosen).present();
    }

    /// Goes back to a date's first attempt if it is unfinished, and otherwise deals its board.
    fn play_daily(&self, date: Date) {
        let is_it = |round: &Round| dealt_as_first(round) == Some(date) && !round.state().is_over();
        if is_it(&self.game().round()) {
            return self.game().set_paused(false);
        }
        if self.imp().shelved.borrow().as_ref().is_some_and(|(round, _)| is_it(round)) {
            return self.take_back_shelved();
        }
        self.after(self.library().deal(Deal::Daily(date)), |window, dealt| {
            if let Ok(round) = dealt {
                window.switch_to(round);
                window.game().set_paused(false);
            }
        });
    }

    fn check_attempt(&self) {
        if dealt_as_first(&self.game().round()).is_none() {
            return;
        }
        self.with_calendar(|window| {
            let date = waiting(&window.game().round());
            if date.is_some_and(|date| window.imp().calendar.borrow().get(date).is_some()) {
                window.turn_practice(&gettext("Begun elsewhere: now practice"));
            }
            window.update_footer();
        });
    }

    /// Looks at the date every second, because a timer set for midnight would miss sleep, a new
    /// time zone and a clock that is set.
    fn watch_for_midnight(&self) {
        let (round, window) = (self.game().round(), self.downgrade());
        let (Some(date), id) = (waiting(&round), round.record().id) else { return };
        let still_waits = move |window: &Self| {
            let round = window.game().round();
            round.record().id == id && waiting(&round).is_some()
        };
        glib::timeout_add_seconds_local(1, move || {
            let Some(window) = window.upgrade().filter(still_waits) else {
                return glib::ControlFlow::Break;
            };
            if date != today() {
                window.turn_practice(&gettext("New date: now practice"));
            }
            glib::ControlFlow::Continue
        });
    }

    fn turn_practice(&self, why: &str) {
        let record = Box::new(self.game().round().record().clone());
        self.replace(Deal::Retry(record));
        self.toast(why);
    }

    fn copy_result(&self) {
        let date = self.game().round().record().daily;
        if let Some(result) =
            date.and_then(|date| daily::result(&self.imp().calendar.borrow(), date))
        {
            self.clipboard().set_text(&result);
            confirmation(&self.imp().toasts, &gettext("Result copied"));
        }
    }

    fn copy_code(&self) {
        let round = self.game().round();
        let Some(layout) = round.record().layout.clone() else { return };
        self.clipboard().set_text(&Puzzle { layout, start: round.record().start }.code());
        let spoilt = !round.state().is_over() && !round.is_practice();
        drop(round);
        let told = if spoilt {
            self.assist(Aid::Code);
            gettext("Code copied: now practice")
        } else {
            gettext("Code copied")
        };
        confirmation(&self.imp().toasts, &told);
    }

    /// What the footer says of a daily challenge, given what it would say of any other game.
    pub(super) fn daily_message(&self, mut message: Message) -> Message {
        let (round, calendar) = (self.game().round(), self.imp().calendar.borrow());
        let Some(date) = round.record().daily else { return message };
        let first = calendar.get(date);
        let counts = dealt_as_first(&round).is_some()
            && first.is_none_or(|first| first.game == round.record().id);
        let note = match (counts, round.is_practice()) {
            (true, false) => gettext("This attempt counts in the calendar"),
            (true, true) => gettext("A win with help does not keep the streak"),
            (false, _) => gettext("Practice: only a first attempt on the day counts"),
        };
        let copy = Button::new(gettext("Copy Result"), "win.copy-result");

        match self.game().state() {
            GameState::Ready | GameState::Playing => {
                // A practice game's last line is about the high scores, which no challenge enters.
                let mut lines: Vec<&str> = message.detail.lines().collect();
                lines.truncate(lines.len().saturating_sub(round.is_practice().into()));
                lines.push(&note);
                message.detail = lines.join("\n");
            }
            GameState::Won if counts => {
                let won = first.is_some_and(|first| first.outcome == Outcome::Won);
                message.detail = if won { daily::streak(calendar.run_to(date)) } else { note };
                message.buttons = vec![
                    Button::new(gettext("Calendar"), "win.daily")
                        .or_icon("x-office-calendar-symbolic"),
                    Button::new(gettext("Review"), "win.review"),
                    Button::new(gettext("New Game"), "win.new-game"),
                    copy.or_icon("edit-copy-symbolic").suggested(),
                ];
            }
            GameState::Won => message.detail = note,
            GameState::Lost if counts => message.buttons.insert(0, copy.icon("edit-copy-symbolic")),
            GameState::Lost => {}
        }
        message
    }
}
