//! The Scores page: the high scores, an overview and a list of games, for one board or for all.

mod axis;
mod boards;
mod chart;
mod columns;
mod figure_rows;
mod filters;
mod games;
mod heading;
mod model;
mod overview;
mod pen;
mod plot;
mod reading;
mod records;
mod replays;
mod room;
mod row;
mod scores;
mod scroll;
mod tab_stop;
mod table_actions;
mod tabs;
mod tiles;
mod transfer;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::play::GameId;
use flagstone_engine::rules::Setup;
use gtk::{gio, glib, glib::clone};

pub use self::transfer::import_found;
use crate::jobs::Task;
use crate::store::settings::speed_play;
use crate::store::{Entry, GameSummary, Store};
use crate::ui::navigation::{Navigator, Place, PlaceExt, PlaceImpl};
use crate::ui::widgets;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/flagstone/Flagstone/ui/statistics.ui")]
    pub struct Statistics {
        #[template_child]
        pub header: TemplateChild<adw::HeaderBar>,
        #[template_child]
        pub switcher: TemplateChild<adw::ViewSwitcherTitle>,
        #[template_child]
        pub spinner: TemplateChild<gtk::Spinner>,
        #[template_child]
        pub main_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub main_menu: TemplateChild<gio::Menu>,
        #[template_child]
        pub report: TemplateChild<gtk::InfoBar>,
        #[template_child]
        pub report_text: TemplateChild<gtk::Label>,
        #[template_child]
        pub states: TemplateChild<gtk::Stack>,
        #[template_child]
        pub empty: TemplateChild<gtk::Widget>,
        #[template_child]
        pub filled: TemplateChild<gtk::Widget>,
        #[template_child]
        pub controls: TemplateChild<adw::Clamp>,
        #[template_child]
        pub category: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub wins_only: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub count: TemplateChild<gtk::Label>,
        #[template_child]
        pub race_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub overview_filters: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub list_filters: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub pages: TemplateChild<adw::ViewStack>,
        #[template_child]
        pub scores_scroller: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub scores: TemplateChild<adw::Clamp>,
        #[template_child]
        pub overview_scroller: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub overview: TemplateChild<adw::Clamp>,
        #[template_child]
        pub no_match: TemplateChild<gtk::Widget>,
        #[template_child]
        pub heading: TemplateChild<adw::Clamp>,
        #[template_child]
        pub list_scroller: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub list: TemplateChild<gtk::ListView>,
        #[template_child]
        pub delete_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub save_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub watch_button: TemplateChild<gtk::Button>,
        pub store: OnceCell<Rc<Store>>,
        pub actions: gio::SimpleActionGroup,
        pub monitor: OnceCell<Option<gio::FileMonitor>>,
        pub reload_due: Cell<bool>,
        pub summaries: RefCell<Arc<Vec<GameSummary>>>,
        /// What only the list needs, once it has been read.
        pub entries: RefCell<Option<Arc<Vec<Entry>>>>,
        /// Waits for the history to be read.
        pub reading: Task,
        /// What the category menu offers after “All Boards”; empty while it is being refilled.
        pub categories: RefCell<Vec<Setup>>,
        pub chosen: Cell<Option<Setup>>,
        /// The board that is being played, which the menu always offers.
        pub current: Cell<Setup>,
        pub history: RefCell<HistoryState>,
        pub tables: scores::ScoresTab,
        pub games: games::GamesTab,
        /// Whether the overview's speed figures were asked for, though Speed Play is off.
        pub wants_speed: Cell<bool>,
        pub fitters: RefCell<Vec<room::Fitter>>,
        /// The handlers that follow the settings.
        pub watches: RefCell<Vec<glib::SignalHandlerId>>,
        /// Works out the tab in view.
        pub task: Task,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Statistics {
        const NAME: &'static str = "FlagstoneStatistics";
        type Type = super::Statistics;
        type ParentType = Place;

        fn class_init(class: &mut Self::Class) {
            tab_stop::TabStop::ensure_type();
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Statistics {
        fn dispose(&self) {
            for watch in self.watches.take() {
                self.obj().store().settings.disconnect(watch);
            }
        }
    }
    impl WidgetImpl for Statistics {}
    impl BinImpl for Statistics {}
    impl PlaceImpl for Statistics {}
}

glib::wrapper! {
    pub struct Statistics(ObjectSubclass<imp::Statistics>)
        @extends Place, adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

/// What came of the last attempt to read the history.
#[derive(Clone, Default, PartialEq, Eq)]
pub enum HistoryState {
    #[default]
    Unread,
    Read,
    /// It cannot be read, and this says why.
    Failed(String),
}

/// Where the high scores or the list of games are once they have been filled again.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scroll {
    Keep,
    ToTop,
}

/// Shows the overview of one board.
pub fn open_overview(navigator: &Navigator, store: &Rc<Store>, setup: Setup) {
    Statistics::open(navigator, store, "overview", setup, None);
}

impl Statistics {
    /// Opens it, or turns the open one, to a tab for a board, with the score of the `newest` game
    /// marked.
    pub fn open(
        navigator: &Navigator,
        store: &Rc<Store>,
        tab: &str,
        setup: Setup,
        newest: Option<GameId>,
    ) {
        let place = navigator.find().unwrap_or_else(|| Self::new(store));
        place.turn_to(tab, setup, newest);
        navigator.show(&place);
    }

    fn new(store: &Rc<Store>) -> Self {
        // The history is read while the page is being built.
        let summaries = store.summaries();
        let place: Self = glib::Object::new();
        let imp = place.imp();
        imp.store.get_or_init(|| store.clone());

        place.add_back_button(&imp.header);
        widgets::menu_on_demand(&imp.main_button, &imp.main_menu);
        imp.report.connect_response(|report, _| report.set_revealed(false));
        place.insert_action_group("statistics", Some(&imp.actions));
        place.set_up_boards();
        place.set_up_games();
        place.add_table_actions();
        place.set_up_filters();
        place.set_up_transfer();
        place.follow_tabs();
        place.follow_room();
        place.follow_speed_play();
        place.follow_history();
        place.follow_scores();
        let weak = place.downgrade();
        glib::spawn_future_local(async move {
            let summaries = summaries.await;
            if let Some(place) = weak.upgrade() {
                place.set_summaries(summaries);
                place.store().start_reviews();
            }
        });
        place
    }

    fn follow_speed_play(&self) {
        let refresh = clone!(
            #[weak(rename_to = place)]
            self,
            move |_| place.refresh(Scroll::Keep)
        );
        let watch = speed_play::connect(&self.store().settings, refresh);
        self.imp().watches.borrow_mut().push(watch);
    }

    pub fn turn_to_tab(&self, tab: &str) {
        self.imp().pages.set_visible_child_name(tab);
    }

    fn turn_to(&self, tab: &str, setup: Setup, newest: Option<GameId>) {
        let imp = self.imp();
        imp.current.set(setup);
        imp.chosen.set(Some(setup));
        imp.tables.newest.set(newest);
        self.turn_to_tab(tab);
        self.relist();
    }

    fn store(&self) -> &Rc<Store> {
        self.imp().store.get().expect("set by the constructor")
    }

    fn command(&self, name: &str, run: fn(&Self)) {
        let action = gio::SimpleAction::new(name, None);
        action.connect_activate(clone!(
            #[weak(rename_to = place)]
            self,
            move |_, _| run(&place)
        ));
        self.imp().actions.add_action(&action);
    }

    fn action(&self, name: &str) -> gio::SimpleAction {
        self.imp().actions.lookup_action(name).and_downcast().expect("added by the constructor")
    }

    fn is_speed_play(&self) -> bool {
        speed_play::is_on(&self.store().settings)
    }
}
