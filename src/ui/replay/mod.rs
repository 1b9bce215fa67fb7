//! The window that plays a replay and shows its review.

mod counters;
mod notes;
mod pace;
mod save;
mod speed;
mod timeline;
mod transport;

use std::cell::{OnceCell, Ref, RefCell};
use std::rc::Rc;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_coach::review::review;
use flagstone_engine::clicks::Par;
use flagstone_engine::play::{Origin, Record, Round};
use flagstone_engine::playback::Playback;
use gtk::{gio, glib};

use self::counters::Counters;
use self::timeline::Timeline;
use super::analysis::AnalysisWindow;
use super::board::Stage;
use super::footer::Footer;
use super::weak::Weakly;
use crate::present::status::Choice;
use crate::present::{gettext, names, race};
use crate::session::{Changes, Command, GameStatus, OddsSource, Overlay, Rival};
use crate::store::Store;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    /// Plays from the start.
    Play,
    /// Stands at the move that decided the game.
    Review,
    /// Stands at the move of this event.
    Before(usize),
    /// Stands at the end, with the clicks that were lost.
    LostClicks,
    /// Plays the fewest clicks.
    Solution(Par),
}

/// Takes what the player asks of the main window.
type Asked = Rc<dyn Fn(Command)>;

/// Each action, and its keys beyond those that it shares by name with the main window.
const ACTIONS: [super::keys::ShortcutAction<ReplayWindow>; 18] = [
    ("analyse", "never", ReplayWindow::analyse),
    ("fewest-clicks", "never", ReplayWindow::watch_fewest),
    ("pause", "space", |window| window.set_playing(!window.is_playing())),
    ("speed", "never", ReplayWindow::change_speed),
    ("previous-move", "Left", |window| window.step(false)),
    ("next-move", "Right", |window| window.step(true)),
    ("previous-mark", "Page_Up", |window| window.skip(false)),
    ("next-mark", "Page_Down", |window| window.skip(true)),
    ("next-step", "never", |window| window.walk(true)),
    ("previous-step", "never", |window| window.walk(false)),
    ("play-on", "<Control>Return", ReplayWindow::play_on),
    ("race-replay", "never", |window| {
        window.ask(race::against(Rival::Replay(Box::new(window.record().clone()))))
    }),
    ("save", "never", ReplayWindow::save_as),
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
        pub transport_row: TemplateChild<gtk::Box>,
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
        /// The game as it stands at the moment on show.
        pub round: RefCell<Option<Round>>,
        pub overlay: Rc<Overlay>,
        pub record: OnceCell<Record>,
        pub store: OnceCell<Rc<Store>>,
        pub asked: OnceCell<Asked>,
        pub transport: transport::State,
        pub notes: notes::State,
        pub speed: speed::State,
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
        store: &Rc<Store>,
        record: Record,
        opening: Opening,
        asked: impl Fn(Command) + 'static,
    ) {
        let window: Self = glib::Object::builder().property("application", app).build();
        let imp = window.imp();
        imp.store.get_or_init(|| store.clone());
        imp.asked.get_or_init(|| Rc::new(asked));
        // Letters go through the application, which knows of other keyboard layouts.
        app.set_accels_for_action("win.speed", &["s"]);

        // Apart from the main window's group, where a modal list of games may be open.
        gtk::WindowGroup::new().add_window(&window);
        imp.notes.review_task.run(
            move || Some((Playback::new(record.clone()).ok()?, Round::new(record).ok()?)),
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
        imp.stage.follow_settings(&self.store().settings);
        // As on the seek bar, time runs the same way in every language.
        super::widgets::left_to_right(imp.transport_row.upcast_ref());
        imp.round.replace(Some(start));
        self.show_round(&Changes::All);
        imp.footer.connect_chosen(self.weakly_with(|window, choice| match choice {
            Choice::Send(Command::NextStep) => window.walk(true),
            Choice::Send(Command::PreviousStep) => window.walk(false),
            _ => window.play_on(),
        }));
        imp.record.get_or_init(|| record.clone());
        self.add_actions();
        self.set_up_transport(playback);
        imp.timeline.connect_mark_clicked(self.weakly_with(Self::go_to_move));
        self.set_up_speed();
        match opening {
            Opening::Play | Opening::Solution(_) => self.set_playing(true),
            Opening::LostClicks => self.show_lost(true),
            Opening::Review | Opening::Before(_) => self.seek_time(f64::INFINITY),
        }
        let outcome = whole.state();
        imp.notes.review_task.run(
            move || review(&record),
            self.weakly_with(move |window, review| match review {
                Some(review) => window.show_review(review, outcome, opening),
                None => window.imp().summary.set_text(&gettext("This game cannot be reviewed.")),
            }),
        );
        self.show_progress();
        self.present();
        imp.stage.board().grab_focus();
    }

    fn add_actions(&self) {
        super::keys::add_actions(self, &ACTIONS);
        let odds = gio::ActionEntry::builder("probabilities").state(false.to_variant()).activate(
            |window: &Self, action, _| {
                action.set_state(&window.imp().overlay.toggle(OddsSource::Solver).to_variant());
                window.update_odds();
            },
        );
        self.add_action_entries([odds.build()]);
        if self.record().origin != Origin::IMPORTED {
            self.remove_action("import");
        }
    }

    fn show_round(&self, changes: &Changes) {
        let round = self.round();
        let mut status = GameStatus::of(&round, 0);
        // The cell of the move to come would look open and empty.
        status.pressed.retain(|_| self.is_playing());
        self.imp().stage.show(round.position(), &status, changes);
        if !matches!(changes, Changes::Cells(cells) if cells.is_empty()) {
            self.update_odds();
        }
    }

    fn update_odds(&self) {
        let (round, overlay) = (self.round(), &self.imp().overlay);
        let show =
            Rc::new(self.weakly(|window| {
                window.imp().stage.board().show_odds(window.imp().overlay.odds())
            }));
        let playing = round.state() == flagstone_engine::rules::State::Playing;
        let later = show.clone();
        overlay.update(playing.then(|| round.position()), move || later());
        show();
    }

    fn play_on(&self) {
        let round = self.round().clone();
        self.ask(Command::PlayOn(Box::new(round)));
    }

    fn analyse(&self) {
        self.set_playing(false);
        let position = self.round().scene().unwrap_or(self.round().position()).plain();
        if let Some((app, asked)) = self.application().zip(self.imp().asked.get().cloned()) {
            AnalysisWindow::open(
                &app,
                &self.store().settings,
                &position,
                &Vec::new(),
                move |command| asked(command),
            );
        }
    }

    fn ask(&self, command: Command) {
        self.imp().asked.get().inspect(|asked| asked(command));
    }

    fn round(&self) -> Ref<'_, Round> {
        Ref::map(self.imp().round.borrow(), |round| {
            round.as_ref().expect("set before the window shows")
        })
    }

    fn record(&self) -> &Record {
        self.imp().record.get().expect("set before the window shows")
    }

    fn store(&self) -> &Rc<Store> {
        self.imp().store.get().expect("set by the constructor")
    }
}
