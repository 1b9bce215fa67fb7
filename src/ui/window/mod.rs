//! The one window: it draws the session where the player plays, and leads to every other page.

mod actions;
mod attention;
mod destinations;
mod files;
mod growth;
mod history;
mod home;
mod menu;
mod pages;
mod preferences;
mod race;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::notation::Reading;
use gtk::{gio, glib};

use super::analysis::AnalysisPage;
use super::board::{BoardView, Stage, note_presses_beside_boards, route_clicks};
use super::counters::Panel;
use super::footer::Footer;
use super::navigation::Navigator;
use super::strip::Strip;
use super::{chooser, narrow, view, widgets};
use crate::activity::free::NewBestTime;
use crate::activity::race::{Race, RaceError, RivalReplay};
use crate::activity::replay::Opening;
use crate::present::{self, counters, gettext, status};
use crate::session::away::AwayWatch;
use crate::session::{Command, GameState, Notice, Session};
use crate::store::{Store, StoreErrors};

/// Most searches for a board are over before a message about them could be read.
const SEARCH_MESSAGE_DELAY: Duration = Duration::from_millis(150);

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/flagstone/Flagstone/ui/window.ui")]
    pub struct Window {
        #[template_child]
        pub navigator: TemplateChild<Navigator>,
        #[template_child]
        pub header: TemplateChild<adw::HeaderBar>,
        #[template_child]
        pub board_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub menu_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub board_label: TemplateChild<gtk::Label>,
        #[template_child]
        pub pause_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub strip: TemplateChild<Strip>,
        #[template_child]
        pub variant_label: TemplateChild<gtk::Label>,
        #[template_child]
        pub help_section: TemplateChild<gio::Menu>,
        #[template_child]
        pub computer_menu: TemplateChild<gio::Menu>,
        #[template_child]
        pub stage: TemplateChild<Stage>,
        #[template_child]
        pub pause_page: TemplateChild<gtk::Widget>,
        #[template_child]
        pub footer: TemplateChild<Footer>,
        pub session: OnceCell<Rc<Session>>,
        pub away_watch: OnceCell<AwayWatch>,
        pub race: race::RaceWidgets,
        pub growth: growth::WindowGrowth,
        pub counters: Panel,
        /// It is kept once it has been used, with the position on it.
        pub analysis: OnceCell<AnalysisPage>,
        /// What to say of other Minesweepers' scores, until that has been offered.
        pub found_scores: RefCell<Option<String>>,
        /// Whether the actions and the words have yet to follow a change.
        pub is_update_queued: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Window {
        const NAME: &'static str = "FlagstoneWindow";
        type Type = super::Window;
        type ParentType = adw::ApplicationWindow;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Window {}

    impl WidgetImpl for Window {}

    impl WindowImpl for Window {
        fn close_request(&self) -> glib::Propagation {
            let window = self.obj();
            if window.has_company() {
                window.confirm_leaving(GtkWindowExt::close);
                return glib::Propagation::Stop;
            }
            window.close_dialogs();
            window.session().close();
            self.parent_close_request()
        }
    }

    impl ApplicationWindowImpl for Window {}
    impl AdwApplicationWindowImpl for Window {}
}

glib::wrapper! {
    pub struct Window(ObjectSubclass<imp::Window>)
        @extends adw::ApplicationWindow, gtk::ApplicationWindow, gtk::Window, gtk::Widget,
        @implements gio::ActionGroup, gio::ActionMap, gtk::Accessible, gtk::Buildable,
            gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

impl Window {
    /// It shows as soon as the session has its first game.
    pub fn open(app: &adw::Application, session: Rc<Session>, errors: StoreErrors) -> Self {
        let window: Self = glib::Object::builder().property("application", app).build();
        let imp = window.imp();
        let session = imp.session.get_or_init(|| session);
        imp.strip.follow(session.game(), window.board());
        imp.stage.play(session);
        imp.header.pack_end(&window.board().pencil_button());
        let flag_switch = imp.strip.flag_switch();
        flag_switch.bind_property("active", window.board(), "flag-mode").bidirectional().build();
        imp.board_button.set_popover(Some(&gtk::Popover::new()));
        imp.board_button.set_create_popup_func(glib::clone!(
            #[weak]
            window,
            move |_| window.fill_chooser()
        ));
        route_clicks(window.upcast_ref());
        note_presses_beside_boards(window.upcast_ref());
        narrow::follow(window.upcast_ref());
        imp.footer.belong_to(window.board());
        imp.footer.connect_chosen(glib::clone!(
            #[weak]
            window,
            move |choice| window.choose(choice)
        ));
        window.add_actions();
        window.update_actions_before_keys();
        window.follow_settings();
        window.board().teach_keys();
        window.board().make_main();
        window.follow_attention();
        window.follow_pages();
        window.set_up_main_menu();
        window.follow_board_size();
        window.accept_files();
        window.offer_import_later();
        window.show_store_errors(errors);
        session.connect(glib::clone!(
            #[weak]
            window,
            move |notice| window.on_notice(notice)
        ));
        window.show_heading();
        window.show_pause();
        window.update();
        if !session.is_loading() {
            window.on_loaded();
        }
        window
    }

    fn app(&self) -> gtk::Application {
        self.application().expect("set by the constructor")
    }

    fn session(&self) -> &Rc<Session> {
        self.imp().session.get().expect("set by the constructor")
    }

    fn send(&self, command: Command) {
        self.session().send(command);
    }

    fn board(&self) -> &BoardView {
        self.imp().stage.board()
    }

    fn navigator(&self) -> &Navigator {
        &self.imp().navigator
    }

    fn store(&self) -> &Rc<Store> {
        self.session().store()
    }

    fn settings(&self) -> &gio::Settings {
        &self.store().settings
    }

    /// Says something in the footer, or in a toast over a page. If the board comes back before the
    /// toast is over, the footer says it again.
    fn show_in_passing(&self, text: &str) {
        if self.navigator().current().is_none() {
            self.imp().footer.show_in_passing(text, None);
            return;
        }
        let text = text.to_owned();
        self.navigator().show_toast(&text).connect_dismissed(glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |_| {
                if window.navigator().current().is_none() {
                    window.show_in_passing(&text);
                }
            }
        ));
    }

    fn fill_chooser(&self) {
        let Some(popover) = self.imp().board_button.popover() else { return };
        let content =
            chooser::content(self.session().usual(), self.latest_custom_board(), self.settings());
        popover.set_child(Some(&content));
    }

    fn on_notice(&self, notice: &Notice) {
        match notice {
            Notice::Changed => self.update(),
            Notice::Counted => self.show_counters(),
            Notice::Loaded => self.on_loaded(),
            Notice::Position(position) => self.analyse(position.clone(), Reading::default()),
            Notice::Code { code, .. } => {
                self.clipboard().set_text(code);
                self.show_notice(notice);
            }
            Notice::NoPencil => self.show_notice(notice),
            Notice::Activity(_) => self.on_activity_notice(notice),
        }
    }

    fn on_activity_notice(&self, notice: &Notice) {
        if let Some(NewBestTime) = notice.get() {
            self.board().celebrate();
        } else if let Some(RivalReplay(record)) = notice.get() {
            self.show_replay(record.clone(), Opening::Play);
        } else if let Some(error) = notice.get::<RaceError>() {
            self.show_race_error(&present::activity::race::error(error));
        } else {
            self.show_notice(notice);
        }
    }

    fn show_notice(&self, notice: &Notice) {
        if let Some(text) = status::notice(notice) {
            self.show_in_passing(&text);
        }
    }

    fn on_loaded(&self) {
        self.show_counters();
        self.remember_board();
        self.grow_for_new_grid();
        let is_choosing = self.imp().board_button.popover().is_some_and(|menu| menu.is_visible());
        if !is_choosing && self.navigator().current().is_none() {
            self.board().grab_focus();
        }
        if self.session().activity::<Race>().is_some() {
            self.turn_to_race();
        } else if !self.is_visible() {
            self.present();
        }
    }

    /// New words and dimmed buttons mean a new layout of the window, so they follow once the board
    /// is painted.
    fn update(&self) {
        view::show_page(self.session(), self.board());
        if !self.imp().is_update_queued.replace(true) {
            glib::idle_add_local_once(glib::clone!(
                #[weak(rename_to = window)]
                self,
                move || window.finish_update()
            ));
        }
    }

    fn finish_update(&self) {
        self.imp().is_update_queued.set(false);
        self.update_actions();
        if self.session().game().waiting() {
            let update = glib::clone!(
                #[weak(rename_to = window)]
                self,
                move || window.update_text()
            );
            glib::timeout_add_local_once(SEARCH_MESSAGE_DELAY, update);
        } else {
            self.update_text();
        }
    }

    /// On two lines, the heading fits a phone.
    fn show_heading(&self) {
        let imp = self.imp();
        let heading = status::heading(self.session());
        if imp.board_label.text() != heading.title || imp.variant_label.text() != heading.subtitle {
            let name = format!("{}: {} {}", gettext("Difficulty"), heading.title, heading.subtitle);
            widgets::name_button(&*imp.board_button, name.trim_end());
        }
        let lines = [(&imp.board_label, heading.title), (&imp.variant_label, heading.subtitle)];
        for (label, text) in lines {
            if label.text() != text {
                label.set_text(&text);
            }
            label.set_visible(!text.is_empty());
        }
    }

    fn show_pause(&self) {
        let imp = self.imp();
        let game = self.session().game();
        widgets::set_shown_in_place(&*imp.pause_button, game.state() == GameState::Playing);
        let (icon, name) = if game.paused() {
            ("media-playback-start-symbolic", gettext("Resume"))
        } else {
            ("media-playback-pause-symbolic", gettext("Pause"))
        };
        if imp.pause_button.tooltip_text().as_deref() != Some(&name) {
            imp.pause_button.set_icon_name(icon);
            imp.pause_button.set_tooltip_text(Some(&name));
            imp.pause_button.update_property(&[gtk::accessible::Property::Label(&name)]);
        }
        imp.pause_page.set_margin_end(imp.stage.side_panel_width());
        imp.pause_page.set_visible(game.paused());
    }

    fn show_counters(&self) {
        let live = self.session().table().counters();
        self.imp().counters.show(|counter| {
            live.read(counter, |counts, appraisal| counters::value(counter, counts, appraisal))
        });
    }

    fn update_text(&self) {
        let imp = self.imp();
        self.show_heading();
        self.show_pause();
        let how_to_begin = if self.settings().boolean("no-flags") {
            gettext("Click any cell to begin. Flags are off.")
        } else if self.board().touchable() {
            gettext("Tap any cell to begin. Hold a cell to flag it.")
        } else {
            gettext("Click any cell to begin. Right-click to flag a mine.")
        };
        let message = status::message(self.session(), &how_to_begin);
        imp.footer.show(self.with_import_offer(message));
        self.update_race();
    }

    fn show_store_errors(&self, mut errors: StoreErrors) {
        let window = self.downgrade();
        glib::spawn_future_local(async move {
            while let Ok(error) = errors.recv().await {
                if let Some(window) = window.upgrade() {
                    window.show_in_passing(&error.to_string());
                }
            }
        });
    }

    /// Runs a method once the next frame has been laid out and painted.
    fn after_next_frame(&self, method: fn(&Self)) {
        self.add_tick_callback(move |window, _| {
            glib::idle_add_local_once(glib::clone!(
                #[weak]
                window,
                move || method(&window)
            ));
            glib::ControlFlow::Break
        });
    }

    fn close_dialogs(&self) {
        for toplevel in gtk::Window::list_toplevels() {
            if let Ok(other) = toplevel.downcast::<gtk::Window>()
                && other != *self
                && other.is_visible()
            {
                other.close();
            }
        }
    }
}
