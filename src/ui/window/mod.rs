//! The main window: it puts the game, its views and the library together.

mod actions;
mod coach;
mod daily;
mod demo;
mod files;
mod history;
mod messages;
mod race;
mod rounds;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::play::{GameId, Input, Round};
use gtk::{gdk, gio, glib};

pub use self::actions::SHORTCUTS;
use super::board::{Board, Stage};
use super::footer::Footer;
use super::strip::Strip;
use crate::live::clock;
use crate::live::game::Game;
use crate::live::lane::Lane;
use crate::store::{Library, Placing, Troubles, settings};
use crate::text::{gettext, names};
use crate::ui::weak::Weakly;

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
        pub toasts: TemplateChild<adw::ToastOverlay>,
        #[template_child]
        pub stage: TemplateChild<Stage>,
        #[template_child]
        pub pause_page: TemplateChild<gtk::Widget>,
        #[template_child]
        pub footer: TemplateChild<Footer>,
        pub game: Game,
        pub coach: coach::State,
        pub demo: demo::State,
        pub file_lane: Lane,
        pub race: race::State,
        /// Whether this is the first start, and no game has begun.
        pub newcomer: Cell<bool>,
        pub calendar: RefCell<crate::store::daily::Calendar>,
        pub library: OnceCell<Rc<Library>>,
        /// A game left for another level, while its toast still offers the way back.
        pub shelved: RefCell<Option<(Round, adw::Toast)>>,
        /// The latest win, and its place in the high scores.
        pub placing: Cell<Option<(GameId, Placing)>>,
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

    impl WidgetImpl for Window {
        fn realize(&self) {
            self.parent_realize();
            if let Some(toplevel) = self.obj().surface().and_downcast::<gdk::Toplevel>() {
                let game = self.game.clone();
                toplevel.connect_state_notify(move |toplevel| {
                    if toplevel.state().contains(gdk::ToplevelState::MINIMIZED) {
                        game.set_paused(true);
                    }
                });
            }
        }
    }

    impl WindowImpl for Window {
        fn close_request(&self) -> glib::Propagation {
            self.obj().close_race();
            self.obj().close_others();
            self.obj().give_up_shelved();
            self.game.set_paused(true);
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
    pub fn new(app: &adw::Application, library: Rc<Library>, troubles: Troubles) -> Self {
        let window: Self = glib::Object::builder().property("application", app).build();
        let imp = window.imp();
        imp.library.get_or_init(|| library);
        imp.strip.follow(&imp.game);
        imp.stage.follow(&imp.game, &window.library().settings);
        imp.strip.flag_switch().bind_property("active", window.board(), "tap-flags").build();
        window
            .board()
            .bind_property("touchable", imp.strip.flag_switch(), "visible")
            .sync_create()
            .build();
        window.add_actions();
        window.follow_settings();
        window.follow_game();
        window.follow_focus();
        window.keep_rounds();
        window.set_up_coach();
        window.set_up_demo();
        window.set_up_daily();
        window.set_up_history();
        window.set_up_files();
        window.set_up_race();
        window.greet();
        window.report(troubles);
        window
    }

    fn game(&self) -> &Game {
        &self.imp().game
    }

    fn board(&self) -> &Board {
        self.imp().stage.board()
    }

    fn library(&self) -> &Rc<Library> {
        self.imp().library.get().expect("set by the constructor")
    }

    /// Calls a method whenever one of these properties of the game changes.
    fn watch(&self, properties: &[&str], method: fn(&Self)) {
        for property in properties {
            let call = self.weakly(method);
            self.game().connect_notify_local(Some(property), move |_, _| call());
        }
    }

    fn toast(&self, text: &str) -> adw::Toast {
        super::toast(&self.imp().toasts, text)
    }

    fn follow_settings(&self) {
        let (settings, board) = (&self.library().settings, self.board());
        settings.bind("window-width", self, "default-width").no_sensitivity().build();
        settings.bind("window-height", self, "default-height").no_sensitivity().build();
        settings.bind("window-maximized", self, "maximized").no_sensitivity().build();
        settings.bind("cell-size", board, "cell-size").no_sensitivity().build();

        for key in settings::OPTION_KEYS {
            let apply = self.weakly(Self::apply_options);
            settings.connect_changed(Some(key), move |_, _| apply());
        }
    }

    /// How to Play is offered once, beside the first board.
    fn greet(&self) {
        let settings = &self.library().settings;
        self.imp().newcomer.set(!settings.boolean("tutorial-offered"));
        settings::set(settings, "tutorial-offered", true);
        self.watch(&["moves"], |window| {
            window.imp().newcomer.set(window.imp().newcomer.get() && window.game().moves() == 0)
        });
    }

    fn apply_options(&self) {
        self.game()
            .submit(clock::now(), Input::Options(settings::options(&self.library().settings)));
    }

    fn follow_game(&self) {
        self.watch(&["state", "paused"], Self::update_header);
        self.watch(&["state", "paused", "practice"], Self::queue_footer);
        // Most waits are over before a message about them could be read.
        self.watch(&["waiting"], |window| {
            glib::timeout_add_local_once(
                Duration::from_millis(150),
                window.weakly(Self::update_footer),
            );
        });
    }

    /// The footer follows once the board is painted: new text means a new layout of the window,
    /// and a click should not wait for that.
    fn queue_footer(&self) {
        glib::idle_add_local_once(self.weakly(Self::update_footer));
    }

    fn update_header(&self) {
        let (imp, paused) = (self.imp(), self.game().paused());
        let daily = self.game().round().record().daily;
        let label =
            daily.map_or_else(|| names::category(self.game().setup()), crate::text::daily::title);
        if imp.board_label.text() != label {
            imp.board_label.set_text(&label);
        }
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
        self.update_actions();
    }

    fn follow_focus(&self) {
        // A menu would leave the keys with its button or, from a submenu, with nothing at all.
        let imp = self.imp();
        for menu in [&imp.board_button, &imp.menu_button].iter().filter_map(|it| it.popover()) {
            // Later, since the button takes the focus after this signal.
            let back = self.weakly(|window| {
                glib::idle_add_local_once(window.weakly(|window| _ = window.board().grab_focus()));
            });
            menu.connect_closed(move |_| back());
        }

        // A release that goes to another window never arrives.
        self.connect_is_active_notify(|window| {
            if !window.is_active() && window.game().tense() {
                window.game().submit(clock::now(), Input::Cancel);
            }
        });
        // Wayland does not tell of minimising, but from GTK 4.12 it tells when a window is hidden.
        self.connect_notify_local(Some("suspended"), |window, _| {
            if window.property("suspended") {
                window.game().set_paused(true);
            }
        });
    }

    fn report(&self, mut troubles: Troubles) {
        let tell = self.weakly_with(|window, text: String| drop(window.toast(&text)));
        glib::spawn_future_local(async move {
            while let Ok(trouble) = troubles.recv().await {
                tell(trouble.to_string());
            }
        });
    }
}
