//! The main window: it draws a session, and opens the dialogs around it.

mod actions;
mod attention;
mod files;
mod growth;
mod history;
mod race;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::Setup;
use gtk::{gio, glib};

use super::board::{BoardView, Stage};
use super::calendar::CalendarDialog;
use super::custom::CustomDialog;
use super::footer::Footer;
use super::learn::{Learn, Visit};
use super::replay::Opening;
use super::strip::Strip;
use super::weak::Weakly;

use crate::present::status::{self, Choice, Destination};
use crate::present::{counters, daily, gettext, result};
use crate::session::{Command, GameState, Mode, NewBoard, Notice, Session};
use crate::store::{Store, StoreErrors, settings};

/// Most searches for a board are over before a message about them could be read.
const UNSEEN_WAIT: Duration = Duration::from_millis(150);

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/flagstone/Flagstone/ui/window.ui")]
    pub struct Window {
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
        pub help_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub stage: TemplateChild<Stage>,
        #[template_child]
        pub pause_page: TemplateChild<gtk::Widget>,
        #[template_child]
        pub footer: TemplateChild<Footer>,
        pub session: OnceCell<Rc<Session>>,
        pub race: race::State,
        pub growth: growth::State,

        pub counters: super::super::counters::Panel,
        /// What to say of other Minesweepers' scores, until that has been offered.
        pub found_scores: RefCell<Option<String>>,
        pub footer_due: Cell<bool>,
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
            if self.obj().session().is_racing_people() {
                self.obj().leave_race(GtkWindowExt::close);
                return glib::Propagation::Stop;
            }
            self.obj().close_others();
            self.obj().session().close();
            self.parent_close_request()
        }
    }

    impl ApplicationWindowImpl for Window {}
    impl AdwApplicationWindowImpl for Window {}
}

glib::wrapper! {
    pub struct Window(ObjectSubclass<imp::Window>)
        @extends adw::ApplicationWindow, gtk::ApplicationWindow, gtk::Window, gtk::Widget,
        @implements gio::ActionGroup, gio::ActionMap, gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget,
            gtk::Native, gtk::Root, gtk::ShortcutManager;
}

impl Window {
    /// It shows as soon as the session has its first game.
    pub fn open(app: &adw::Application, session: Rc<Session>, errors: StoreErrors) -> Self {
        let window: Self = glib::Object::builder().property("application", app).build();
        let imp = window.imp();
        let session = imp.session.get_or_init(|| session);
        imp.strip.follow(session.game());
        imp.stage.play(session);
        imp.strip
            .flag_switch()
            .bind_property("active", window.board(), "flag-mode")
            .bidirectional()
            .build();
        imp.board_button.set_popover(Some(&gtk::Popover::new()));
        let fill = window.weakly(Self::fill_chooser);
        imp.board_button.set_create_popup_func(move |_| fill());
        super::narrow::follow(window.upcast_ref());
        imp.footer.speak_through(window.board());
        imp.footer.connect_chosen(window.weakly_with(Self::choose));
        window.add_actions();
        window.follow_settings();
        window.follow_attention();
        window.follow_board_size();
        session.pause_when_away();
        window.accept_files();
        window.offer_import_later();
        window.report(errors);
        session.connect(glib::clone!(
            #[weak]
            window,
            move |notice| window.take(notice)
        ));
        window.update();
        if !session.is_loading() {
            window.take(&Notice::Loaded);
        }
        window
    }

    fn session(&self) -> &Session {
        self.imp().session.get().expect("set by the constructor")
    }

    fn send(&self, command: Command) {
        self.session().send(command);
    }

    fn board(&self) -> &BoardView {
        self.imp().stage.board()
    }

    fn store(&self) -> &Rc<Store> {
        self.session().store()
    }

    fn tell(&self, text: &str) {
        self.imp().footer.tell(text, None);
    }

    fn fill_chooser(&self) {
        let usual = self.session().usual();
        let custom = Some(usual).filter(|usual| usual.is_custom());
        let custom =
            custom.or_else(|| settings::custom_board(&self.store().settings, usual.grid().shape()));
        self.imp().board_button.popover().inspect(|it| {
            it.set_child(Some(&super::chooser::content(
                usual,
                custom,
                self.store().settings.boolean("small-beginner"),
            )))
        });
    }

    fn take(&self, notice: &Notice) {
        match notice {
            Notice::Changed => self.update(),
            Notice::Loaded => {
                self.show_counters();
                self.remember_board();
                self.grow_for_new_grid();
                if !self.imp().board_button.popover().is_some_and(|menu| menu.is_visible()) {
                    self.board().grab_focus();
                }
                if self.session().mode() == Mode::Race {
                    self.turn_to_race();
                } else if !self.is_visible() {
                    self.present();
                }
            }
            Notice::Counted => self.show_counters(),
            Notice::Left => {}
            Notice::BestTime => self.board().celebrate(),
            &Notice::BecamePractice(reason) => self.tell(&daily::became_practice(reason)),
            Notice::Code { code, spoilt } => {
                self.copy(
                    code,
                    &if *spoilt {
                        gettext("Code copied: now practice")
                    } else {
                        gettext("Code copied")
                    },
                );
            }
            Notice::Position(position) => self.analyse(position, &Vec::new()),
            Notice::RaceFailed(error) => self.race_problem(&crate::present::race::error(error)),
            Notice::Replay(record) => self.show_replay((**record).clone(), Opening::Play),
        }
    }

    fn remember_board(&self) {
        let (settings, session) = (&self.store().settings, self.session());
        settings::set(settings, "board", session.chosen().to_string());
        if session.usual() == Setup::evil() {
            settings::set(settings, "board-before-evil", session.own_rules().to_string());
        }
    }

    fn update(&self) {
        let (imp, session) = (self.imp(), self.session());
        let (title, paused) = (status::title(session), session.game().paused());
        // On two lines, it fits a phone.
        let (name, variant) = title.split_once(" · ").unwrap_or((&title, ""));
        for (label, text) in [(&imp.board_label, name), (&imp.variant_label, variant)] {
            if label.text() != text {
                label.set_text(text);
            }
            label.set_visible(!text.is_empty());
        }
        super::widgets::reveal(&*imp.pause_button, session.game().state() != GameState::Ready);
        let (icon, name) = match paused {
            true => ("media-playback-start-symbolic", gettext("Resume")),
            false => ("media-playback-pause-symbolic", gettext("Pause")),
        };
        if imp.pause_button.tooltip_text().as_deref() != Some(&name) {
            imp.pause_button.set_icon_name(icon);
            imp.pause_button.set_tooltip_text(Some(&name));
            imp.pause_button.update_property(&[gtk::accessible::Property::Label(&name)]);
        }
        imp.pause_page.set_visible(paused);

        self.board().point_out(status::page(session).unwrap_or_default());
        self.board().show_odds(session.overlay().odds());
        self.update_actions();
        // New text means a new layout of the window, so it follows once the board is painted.
        if session.game().waiting() {
            glib::timeout_add_local_once(UNSEEN_WAIT, self.weakly(Self::update_text));
        } else if !imp.footer_due.replace(true) {
            glib::idle_add_local_once(self.weakly(Self::update_text));
        }
    }

    fn show_counters(&self) {
        let session = self.session();
        self.imp().counters.show(|it| {
            session.counter(it, |reading, appraisal| counters::value(it, reading, appraisal))
        });
    }

    fn update_text(&self) {
        let (imp, session) = (self.imp(), self.session());
        imp.footer_due.set(false);
        let tip = match self.board().touchable() {
            _ if self.store().settings.boolean("no-flags") => {
                gettext("Click any cell to begin. Flags are off.")
            }
            true => gettext("Tap any cell to begin. Hold a cell to flag it."),
            false => gettext("Click any cell to begin. Right-click to flag a mine."),
        };
        imp.footer.show(self.with_import_offer(status::message(session, &tip)));
        self.update_race();
    }

    fn choose(&self, choice: Choice) {
        let session = self.session();
        let view = match choice {
            Choice::Send(Command::Leave) if session.is_racing_people() => {
                return self.leave_race(|_| {});
            }
            Choice::Send(Command::Drill(set)) => return self.learn(Visit::Drills(set)),
            Choice::Send(command) => return session.send(command),
            Choice::Show(view) => view,
        };
        let start = self.weakly_with(|window, board| window.send(Command::Start(board)));
        match view {
            Destination::Review | Destination::LostClicks => {
                if let Some(record) = session.game().finished_record() {
                    self.show_replay(
                        record,
                        if view == Destination::Review {
                            Opening::Review
                        } else {
                            Opening::LostClicks
                        },
                    );
                }
            }
            Destination::SavedReplay => {
                if let Some(record) = session.game().finished_record() {
                    super::save::replay(self, &self.store().settings, record, Self::tell);
                }
            }
            Destination::GhostPointer => {
                let settings = &self.store().settings;
                settings::set(settings, "ghost-pointer", !settings.boolean("ghost-pointer"));
                self.update_text();
            }

            Destination::Scores => self.show_scores("scores"),
            Destination::OtherScores => self.import_others(),
            Destination::Calendar => self.after(self.store().calendar(), |window, calendar| {
                CalendarDialog::new(window, calendar.unwrap_or_default(), move |date| {
                    start(NewBoard::Daily(date))
                })
                .present();
            }),
            Destination::SharedResult => self.after(self.store().calendar(), |window, calendar| {
                let result = window
                    .session()
                    .game()
                    .daily()
                    .and_then(|date| daily::result(&calendar.ok()?, date));
                if let Some(result) = result.or_else(|| result::to_share(window.session())) {
                    window.copy(&result, &gettext("Result copied"));
                }
            }),
            Destination::CustomBoard => {
                let (settings, usual) = (self.store().settings.clone(), session.usual());
                let last = settings::custom_board(&settings, usual.grid().shape())
                    .filter(|_| !usual.is_custom());
                let play = move |setup| {
                    settings::remember_custom_board(&settings, setup);
                    start(NewBoard::Fresh(setup));
                };
                let board = last.unwrap_or(usual).with_rules_of(session.own_rules());
                CustomDialog::new(self, board, play).present();
            }
            Destination::RaceResults => self.show_race_dialog(),
            Destination::Learn(lesson) => self.learn(lesson.map_or(Visit::Any, Visit::Lesson)),
        }
    }

    fn learn(&self, visit: Visit) {
        let shape = self.session().usual().grid().shape();
        let learn = Learn::new(self, self.store(), visit, shape, self.weakly_with(Self::interrupt));
        // What is suggested may have been done by then.
        let update = self.weakly(Self::update_text);
        learn.connect_unmap(move |_| update());
        learn.present();
    }

    fn copy(&self, text: &str, told: &str) {
        self.clipboard().set_text(text);
        self.tell(told);
    }

    fn follow_settings(&self) {
        let (settings, board) = (&self.store().settings, self.board());
        settings.bind("window-width", self, "default-width").no_sensitivity().build();
        settings.bind("window-height", self, "default-height").no_sensitivity().build();
        self.follow_maximized();
        settings.bind("cell-size", board, "cell-size").no_sensitivity().build();
        let apply = |window: &Self| {
            window.send(Command::Options(settings::options(&window.store().settings)))
        };
        for key in settings::OPTION_KEYS {
            let apply = self.weakly(apply);
            settings.connect_changed(Some(key), move |_, _| apply());
        }
        for key in ["first-click", "bbbv-ranges"] {
            let redeal = self.weakly(|window| window.send(Command::Redeal));
            settings.connect_changed(Some(key), move |_, _| redeal());
            settings.value(key);
        }
        let flag_switch = self.imp().strip.flag_switch();
        settings
            .bind("no-flags", flag_switch, "sensitive")
            .get()
            .invert_boolean()
            .no_sensitivity()
            .build();
        flag_switch.connect_sensitive_notify(|switch| switch.set_active(false));
        let count = self.weakly_with(|window, wanted| window.send(Command::Counters(wanted)));
        self.imp().counters.follow(&self.imp().stage, settings, count);
        let bind = self.weakly(Self::bind_keys);
        settings.connect_changed(Some("keys"), move |_, _| bind());
        // GSettings tells only of keys that were read after the handler was connected.
        apply(self);
        self.bind_keys();
    }

    /// Weston ends a program whose first frame is not the size that it asked for, as that of an
    /// older GTK's maximised window is not. There the window is maximised after its first frame.
    fn follow_maximized(&self) {
        let bind = |window: &Self| {
            window
                .store()
                .settings
                .bind("window-maximized", window, "maximized")
                .no_sensitivity()
                .build();
        };
        if gtk::minor_version() >= 18 || !WidgetExt::display(self).backend().is_wayland() {
            return bind(self);
        }
        self.add_tick_callback(move |window, _| {
            glib::idle_add_local_once(window.weakly(bind));
            glib::ControlFlow::Break
        });
    }

    fn report(&self, mut errors: StoreErrors) {
        let tell = self.weakly_with(|window, text: String| window.tell(&text));
        glib::spawn_future_local(async move {
            while let Ok(error) = errors.recv().await {
                tell(error.to_string());
            }
        });
    }

    fn close_others(&self) {
        self.close_others_but(|_| false);
    }

    fn close_others_but(&self, stays: impl Fn(&gtk::Window) -> bool) {
        for other in gtk::Window::list_toplevels()
            .into_iter()
            .filter_map(|top| top.downcast::<gtk::Window>().ok())
        {
            if other != *self && other.is_visible() && !stays(&other) {
                other.close();
            }
        }
    }
}
