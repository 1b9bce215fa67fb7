//! The window that plays a replay and shows its review.

mod counters;
mod notes;
mod save;
mod timeline;
mod transport;

use std::cell::OnceCell;
use std::rc::Rc;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::play::{Origin, Record, Round};
use flagstone_engine::playback::Playback;
use flagstone_engine::review::review;
use gtk::{gio, glib};

use self::counters::Counters;
use self::timeline::Timeline;
use super::board::Stage;
use super::footer::Footer;
use super::weak::Weakly;
use crate::live::game::Game;
use crate::store::Library;
use crate::text::{gettext, names};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    /// Plays from the start.
    Play,
    /// Stands at the move that decided the game.
    Review,
}

/// What the player asks of the main window.
pub enum Wish {
    /// To go on from this moment.
    PlayOn(Box<Round>),
    Race(Box<Record>),
}

type Wished = Box<dyn Fn(Wish)>;
type Command = fn(&ReplayWindow);

/// Each action, and its keys beyond those that it shares by name with the main window.
const COMMANDS: [(&str, &str, Command); 14] = [
    ("pause", "space", |window| window.set_playing(!window.is_playing())),
    ("speed", "s", ReplayWindow::change_speed),
    ("previous-move", "Left", |window| window.step(false)),
    ("next-move", "Right", |window| window.step(true)),
    ("previous-mark", "Page_Up", |window| window.skip(false)),
    ("next-mark", "Page_Down", |window| window.skip(true)),
    ("play-on", "<Control>Return", |window| {
        let round = window.imp().game.round().clone();
        window.wish(Wish::PlayOn(Box::new(round)));
    }),
    ("race-replay", "never", |window| window.wish(Wish::Race(Box::new(window.record().clone())))),
    ("save", "<Control>s", ReplayWindow::save_as),
    ("import", "never", ReplayWindow::import),
    ("dismiss", "Escape", |window| window.close()),
    ("zoom-in", "never", |window| window.imp().stage.board().zoom_step(1.0)),
    ("zoom-out", "never", |window| window.imp().stage.board().zoom_step(-1.0)),
    ("zoom-fit", "never", |window| window.imp().stage.board().set_cell_size(0)),
];

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/flagstone/Flagstone/ui/replay.ui")]
    pub struct ReplayWindow {
        #[template_child]
        pub heading: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub summary: TemplateChild<gtk::Label>,
        #[template_child]
        pub toasts: TemplateChild<adw::ToastOverlay>,
        #[template_child]
        pub stage: TemplateChild<Stage>,
        #[template_child]
        pub footer: TemplateChild<Footer>,
        #[template_child]
        pub timeline: TemplateChild<Timeline>,
        #[template_child]
        pub play_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub speed_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub counter_row: TemplateChild<gtk::Box>,
        pub counters: OnceCell<Counters>,
        pub game: Game,
        pub record: OnceCell<Record>,
        pub library: OnceCell<Rc<Library>>,
        pub wished: OnceCell<Wished>,
        pub transport: transport::State,
        pub notes: notes::State,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ReplayWindow {
        const NAME: &'static str = "FlagstoneReplayWindow";
        type Type = super::ReplayWindow;
        type ParentType = adw::ApplicationWindow;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for ReplayWindow {}
    impl WidgetImpl for ReplayWindow {}
    impl WindowImpl for ReplayWindow {}
    impl ApplicationWindowImpl for ReplayWindow {}
    impl AdwApplicationWindowImpl for ReplayWindow {}
}

glib::wrapper! {
    pub struct ReplayWindow(ObjectSubclass<imp::ReplayWindow>)
        @extends adw::ApplicationWindow, gtk::ApplicationWindow, gtk::Window, gtk::Widget,
        @implements gio::ActionGroup, gio::ActionMap, gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget,
            gtk::Native, gtk::Root, gtk::ShortcutManager;
}

impl ReplayWindow {
    pub fn open(
        app: &gtk::Application,
        library: &Rc<Library>,
        record: Record,
        opening: Opening,
        wished: impl Fn(Wish) + 'static,
    ) {
        let window: Self = glib::Object::builder().property("application", app).build();
        let imp = window.imp();
        imp.library.get_or_init(|| library.clone());
        imp.wished.get_or_init(|| Box::new(wished));
        // Apart from the main window's group, where a modal list of games may be open.
        gtk::WindowGroup::new().add_window(&window);
        imp.notes.review_lane.run(
            move |_| Some((Playback::new(record.clone()).ok()?, Round::new(record).ok()?)),
            window.weakly_with(move |window, loaded| match loaded {
                Some(((playback, start), whole)) => window.show(playback, start, &whole, opening),
                None => window.destroy(),
            }),
        );
    }

    fn show(&self, playback: Playback, start: Round, whole: &Round, opening: Opening) {
        let (imp, record) = (self.imp(), whole.record().clone());
        imp.heading.set_title(&names::category(record.setup));
        let about = [record.player.clone(), record.started.map(names::date)];
        imp.heading.set_subtitle(&about.into_iter().flatten().collect::<Vec<_>>().join(" · "));
        imp.counters.get_or_init(|| Counters::new(&imp.counter_row));
        imp.stage.follow(&imp.game, &self.library().settings);
        imp.game.load(start);
        imp.record.get_or_init(|| record.clone());
        self.add_actions();
        self.set_up_transport(playback);
        imp.timeline.connect_mark_clicked(self.weakly_with(Self::go_to_move));
        match opening {
            Opening::Play => self.set_playing(true),
            Opening::Review => self.seek_time(f64::INFINITY),
        }
        let (outcome, ms) = (whole.state(), whole.duration());
        imp.notes.review_lane.run(
            move |cancel| review(&record, cancel),
            self.weakly_with(move |window, review| match review {
                Some(review) => window.show_review(review, outcome, ms, opening),
                None => window.imp().summary.set_text(&gettext("This game cannot be reviewed.")),
            }),
        );
        self.present();
        imp.stage.board().grab_focus();
    }

    fn add_actions(&self) {
        let keys = gtk::ShortcutController::new();
        keys.set_propagation_phase(gtk::PropagationPhase::Capture);
        for (name, key, run) in COMMANDS {
            let entry = gio::ActionEntry::builder(name).activate(move |window, _, _| run(window));
            self.add_action_entries([entry.build()]);
            let action = gtk::NamedAction::new(&format!("win.{name}"));
            keys.add_shortcut(gtk::Shortcut::new(
                gtk::ShortcutTrigger::parse_string(key),
                Some(action),
            ));
        }
        self.add_controller(keys);
        self.add_action(&gio::PropertyAction::new(
            "probabilities",
            self.imp().stage.board(),
            "shows-odds",
        ));
        if self.record().origin != Origin::Imported {
            self.remove_action("import");
        }
    }

    fn wish(&self, wish: Wish) {
        self.imp().wished.get().inspect(|wished| wished(wish));
    }

    fn record(&self) -> &Record {
        self.imp().record.get().expect("set before the window shows")
    }

    fn library(&self) -> &Rc<Library> {
        self.imp().library.get().expect("set by the constructor")
    }
}
