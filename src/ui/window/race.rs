//! What the window shows of a race: its page, the bars, and the countdown.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::formats::Content;
use gtk::glib;

use super::Window;
use crate::activity::race::{Race, RaceCommand, Rival, best_score};
use crate::files::GameFileError;
use crate::present::activity::race;
use crate::present::voice::Voice;
use crate::present::{gettext, gettext_f};
use crate::session::{Command, LeavingCost};
use crate::store::settings;
use crate::ui::ask;
use crate::ui::ask::Files;
use crate::ui::navigation::PlaceExt;
use crate::ui::race::{RaceBars, RacePage, RaceRequest};

/// They are built for the first race.
#[derive(Default)]
pub struct RaceWidgets {
    bars: OnceCell<RaceBars>,
    countdown: OnceCell<gtk::Label>,
    /// It is there only while a ghost's pointer shows.
    ghost_tick: RefCell<Option<gtk::TickCallbackId>>,
}

impl Window {
    fn race_page(&self) -> Option<RacePage> {
        self.navigator().find()
    }

    pub(super) fn is_racing(&self) -> bool {
        self.session().leaving_cost() >= LeavingCost::TheContest
    }

    /// The room that the player is waiting in, before its first race.
    pub(super) fn lobby(&self) -> Option<Rc<Race>> {
        self.session().pending::<Race>().filter(|race| !race.is_against_ghost())
    }

    /// Whether other players would lose something if this one left.
    pub(super) fn has_company(&self) -> bool {
        self.session().leaving_cost() == LeavingCost::OtherPlayers
            || self.lobby().is_some_and(|race| race.has_others_in_room())
    }

    pub(super) fn show_race_page(&self) {
        let session = self.session();
        let page = self.race_page().unwrap_or_else(|| self.new_race_page());
        if let Some(race) = Race::find(session) {
            page.show_room(&race);
        }
        self.navigator().show(&page);

        let best = best_score(session);
        let page = page.downgrade();
        glib::spawn_future_local(async move {
            if let Some(best) = best.await
                && let Some(page) = page.upgrade()
            {
                page.offer_best(best.ms);
            }
        });
    }

    fn new_race_page(&self) -> RacePage {
        let on_request = glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |request| match request {
                RaceRequest::Send(command) => window.send(command),
                RaceRequest::ChooseReplay => window.choose_replay_to_race(),
                RaceRequest::Leave => window.leave_race_page(),
            }
        );
        RacePage::new(self.settings(), self.session().usual(), on_request)
    }

    /// To go back from a lobby is to leave it. The results can be opened again.
    fn leave_race_page(&self) {
        if self.lobby().is_some() && self.has_company() {
            self.confirm_leaving(Self::go_back);
        } else {
            self.send(RaceCommand::Cancel.into());
            self.go_back();
        }
    }

    fn choose_replay_to_race(&self) {
        self.choose_file(&gettext("Race a Replay"), Files::One, |window, path| {
            window.read_file(path, Self::race_content);
        });
    }

    fn race_content(&self, content: Content) {
        match content {
            Content::Replay(record) => {
                self.send(race::against(self.settings(), Rival::Replay(Box::new(record))));
            }
            other => self.show_race_error(&gettext_f(
                "There can be no race: {cause}",
                &[("cause", &GameFileError::no_replay(&other))],
            )),
        }
    }

    pub(super) fn show_race_error(&self, error: &str) {
        match self.race_page() {
            Some(page) if page.is_on_top() => page.show_error(error),
            _ => self.show_in_passing(error),
        }
    }

    /// Goes to the board for a game that was asked for elsewhere. A race ends only if the player
    /// agrees.
    pub(super) fn interrupt(&self, command: Command) {
        let play = move |window: &Self| {
            window.navigator().show_board();
            window.send(command.clone());
        };
        if self.is_racing() || self.lobby().is_some() {
            self.confirm_leaving(play);
        } else {
            play(self);
        }
    }

    /// Asks whether to leave the race. If the player agrees, it does, and then runs `then`.
    pub(super) fn confirm_leaving(&self, then: impl Fn(&Self) + 'static) {
        let leave = move |window: &Self| {
            window.send(RaceCommand::Cancel.into());
            window.send(Command::Leave);
            then(window);
        };
        let dialog = ask::confirm(self, &gettext("Leave the Race?"), &gettext("_Leave"), leave);
        if let Some(race) = Race::find(self.session())
            && !race.is_against_ghost()
        {
            dialog.set_body(&race::cost_of_leaving(&race));
        }
        dialog.set_response_appearance("confirm", adw::ResponseAppearance::Destructive);
        dialog.present();
    }

    /// Nobody should lose time to another page, or to looking for the opening on a board that scrolls.
    pub(super) fn turn_to_race(&self) {
        self.close_dialogs();
        self.navigator().show_board();
        self.present();
        if let Some(cell) = self.session().game().opening() {
            self.board().centre_on(cell);
        }
    }

    pub(super) fn toggle_ghost_pointer(&self) {
        settings::set(self.settings(), "ghost-pointer", !self.settings().boolean("ghost-pointer"));
        self.update_text();
    }

    pub(super) fn update_race(&self) {
        if let Some(page) = self.race_page()
            && let Some(race) = Race::find(self.session())
        {
            page.show_room(&race);
        }

        let bars = &self.imp().race.bars;
        let Some(race) = self.session().activity::<Race>() else {
            if let Some(bars) = bars.get() {
                bars.root.set_visible(false);
            }
            self.hide_ghost_pointer();
            self.hide_countdown();
            return;
        };
        let bars = bars.get_or_init(|| self.build_bars());
        bars.show(&race.view(), race.lead(), Voice::of(self.session()));
        bars.root.set_visible(true);

        let is_ghost_running = race.is_against_ghost() && !race.is_decided();
        if is_ghost_running && self.settings().boolean("ghost-pointer") {
            self.show_ghost_pointer();
        } else {
            self.hide_ghost_pointer();
        }
        match race.countdown() {
            Some(seconds) => self.show_countdown(seconds),
            None => self.hide_countdown(),
        }
    }

    fn build_bars(&self) -> RaceBars {
        let bars = RaceBars::default();
        let strip = &*self.imp().strip;
        bars.root.insert_before(&strip.parent().expect("the strip is in a box"), Some(strip));
        bars
    }

    /// Moves a ghost's pointer with each frame from now on.
    fn show_ghost_pointer(&self) {
        self.imp().race.ghost_tick.borrow_mut().get_or_insert_with(|| {
            self.add_tick_callback(|window, _| {
                let trail = window.session().activity::<Race>().map(|race| race.ghost_pointer());
                window.board().show_rivals_trail(trail.unwrap_or_default());
                glib::ControlFlow::Continue
            })
        });
    }

    fn hide_ghost_pointer(&self) {
        if let Some(tick) = self.imp().race.ghost_tick.take() {
            tick.remove();
            self.board().show_rivals_trail(Vec::new());
        }
    }

    /// The countdown lies over the board, which takes no click until the start.
    fn show_countdown(&self, seconds: u32) {
        let label = self.imp().race.countdown.get_or_init(|| self.build_countdown());
        let text = seconds.to_string();
        if label.text() != text {
            if label.get_visible() {
                self.board().speak(&text);
            } else {
                self.board()
                    .speak(&gettext_f("The race starts in {seconds}", &[("seconds", &text)]));
            }
            label.set_text(&text);
        }
        label.set_margin_end(self.imp().stage.side_panel_width());
        label.set_visible(true);
    }

    fn hide_countdown(&self) {
        if let Some(label) = self.imp().race.countdown.get()
            && label.get_visible()
        {
            label.set_visible(false);
            label.set_text("");
            if self.is_racing() {
                self.board().speak_with_cursor(&gettext("Go!"));
            }
        }
    }

    fn build_countdown(&self) -> gtk::Label {
        let label = gtk::Label::builder()
            .visible(false)
            .can_target(false)
            .halign(gtk::Align::Center)
            .valign(gtk::Align::Center)
            .css_classes(["countdown"])
            .build();
        let overlay = self.imp().stage.parent().and_downcast::<gtk::Overlay>();
        overlay.expect("the stage is in an overlay").add_overlay(&label);
        label
    }
}
