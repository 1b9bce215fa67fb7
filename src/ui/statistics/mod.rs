//! The Scores page: the best times, an overview and a list of games, for one board or for all.

mod axis;
mod chart;
mod filters;
mod games;
mod model;
mod overview;
mod plot;
mod reading;
mod records;
mod row;
mod scores;
mod transfer;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::play::GameId;
use flagstone_engine::rules::Setup;
use gtk::{gio, glib, glib::clone};
use jiff::ToSpan;

use self::overview::Overview;
pub use self::transfer::import_found;
use crate::jobs::Task;
use crate::present::{gettext, names};
use crate::store::{Entry, Filter, GameSummary, Store, Tables};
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
        pub report: TemplateChild<gtk::InfoBar>,
        #[template_child]
        pub report_text: TemplateChild<gtk::Label>,
        #[template_child]
        pub states: TemplateChild<gtk::Stack>,
        #[template_child]
        pub empty: TemplateChild<gtk::Widget>,
        #[template_child]
        pub scores: TemplateChild<adw::Clamp>,
        #[template_child]
        pub filled: TemplateChild<gtk::Widget>,
        #[template_child]
        pub category: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub period: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub view_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub view_menu: TemplateChild<gio::Menu>,
        #[template_child]
        pub main_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub main_menu: TemplateChild<gio::Menu>,
        #[template_child]
        pub pages: TemplateChild<adw::ViewStack>,
        #[template_child]
        pub overview: TemplateChild<adw::Clamp>,
        #[template_child]
        pub no_match: TemplateChild<gtk::Widget>,
        #[template_child]
        pub list: TemplateChild<gtk::ListView>,
        #[template_child]
        pub count: TemplateChild<gtk::Label>,
        #[template_child]
        pub export_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub export_menu: TemplateChild<gio::Menu>,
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
        pub tables: scores::ScoresPage,
        pub games: model::Games,
        /// Whether the records are unfolded, once the player has folded or unfolded them.
        pub records_unfolded: Rc<Cell<Option<bool>>>,
        /// The same for the best times for each 3BV.
        pub times_unfolded: Rc<Cell<Option<bool>>>,
        #[template_child]
        pub filter_button: TemplateChild<gtk::MenuButton>,
        /// Works out the page in view.
        pub task: Task,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Statistics {
        const NAME: &'static str = "FlagstoneStatistics";
        type Type = super::Statistics;
        type ParentType = Place;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Statistics {
        fn dispose(&self) {
            if let Some(watch) = self.tables.watch.take() {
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

/// Where the list of games is once it has been filled again.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scroll {
    Keep,
    ToTop,
}

/// What the page in view needs, worked out off the main loop.
enum PageData {
    Overview(Box<Overview>),
    Games(Arc<Vec<Entry>>, Vec<usize>),
}

/// Shows the overview of one board.
pub fn open_overview(navigator: &Navigator, store: &Rc<Store>, setup: Setup) {
    Statistics::open(navigator, store, "overview", setup, None);
}

#[gtk::template_callbacks]
impl Statistics {
    /// Opens it, or turns the open one, to a page for a board, with the score of the `newest` game
    /// marked.
    pub fn open(
        navigator: &Navigator,
        store: &Rc<Store>,
        page: &str,
        setup: Setup,
        newest: Option<GameId>,
    ) {
        let place = navigator.find().unwrap_or_else(|| Self::new(store));
        place.turn_to(page, setup, newest);
        navigator.show(&place);
    }

    fn new(store: &Rc<Store>) -> Self {
        // The history is read while the page is being built.
        let summaries = store.summaries();
        let place: Self = glib::Object::new();
        let imp = place.imp();
        imp.store.get_or_init(|| store.clone());

        place.add_back_button(&imp.header);
        widgets::ellipsize(&imp.category);
        widgets::ellipsize(&imp.period);
        widgets::menu_on_demand(&imp.main_button, &imp.main_menu);
        widgets::menu_on_demand(&imp.view_button, &imp.view_menu);
        widgets::menu_on_demand(&imp.export_button, &imp.export_menu);
        place.insert_action_group("statistics", Some(&imp.actions));
        place.set_up_games();
        place.set_up_filters();
        place.set_up_transfer();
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

    fn turn_to(&self, page: &str, setup: Setup, newest: Option<GameId>) {
        let imp = self.imp();
        imp.current.set(setup);
        imp.chosen.set(Some(setup));
        imp.tables.newest.set(newest);
        imp.pages.set_visible_child_name(page);
        self.relist();
        self.turn_page();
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

    /// Offers every board that has games or scores, and brings the page up to date.
    fn relist(&self) {
        let imp = self.imp();
        let tables = Tables::read(&self.store().settings);
        let mut categories: Vec<Setup> =
            imp.summaries.borrow().iter().map(|game| game.setup).collect();
        categories.dedup();
        categories.extend(tables.iter().map(|(category, _)| category));
        let is_empty = categories.is_empty() && imp.tables.others.borrow().is_empty();
        let history = imp.history.borrow().clone();
        match history {
            HistoryState::Unread if is_empty => {}
            HistoryState::Read if is_empty => imp.states.set_visible_child(&*imp.empty),
            _ => imp.states.set_visible_child(&*imp.filled),
        }
        imp.switcher
            .set_view_switcher_enabled(imp.states.visible_child().as_ref() == Some(&*imp.filled));
        if let Some(chosen) = imp.chosen.get() {
            categories.push(chosen);
        }
        categories.push(imp.current.get());
        widgets::sort_categories(&mut categories);
        // The list is taken out for now, so that `choose_category` ignores the menu's changes.
        if imp.categories.take() != categories {
            let labels = categories.iter().map(|&category| names::category(category));
            let labels: gtk::StringList =
                std::iter::once(gettext("All Boards")).chain(labels).collect();
            imp.category.set_model(Some(&labels));
        }
        let index = categories.iter().position(|&category| Some(category) == imp.chosen.get());
        imp.category.set_selected(index.map_or(0, |index| index as u32 + 1));
        imp.categories.replace(categories);
        self.refresh(Scroll::Keep);
    }

    fn show_category(&self, category: Setup) {
        let imp = self.imp();
        let index = imp.categories.borrow().iter().position(|&other| other == category);
        imp.category.set_selected(index.map_or(0, |index| index as u32 + 1));
        imp.category.grab_focus();
    }

    #[template_callback]
    fn choose_category(&self) {
        let imp = self.imp();
        if !imp.categories.borrow().is_empty() {
            let index = (imp.category.selected() as usize).checked_sub(1);
            imp.chosen.set(index.and_then(|index| imp.categories.borrow().get(index).copied()));
            self.choose();
        }
    }

    #[template_callback]
    fn close_report(&self) {
        self.imp().report.set_revealed(false);
    }

    #[template_callback]
    fn choose(&self) {
        self.refresh(Scroll::ToTop);
    }

    #[template_callback]
    fn turn_page(&self) {
        // The template's signals begin before its children are bound, and outlast them.
        if self.imp().store.get().is_some() && self.imp().pages.try_get().is_some() {
            self.imp().view_button.set_visible(self.lists_games());
            self.imp().period.set_visible(!self.shows("scores"));
            self.imp().filter_button.set_visible(!self.shows("scores"));
            self.refresh(Scroll::Keep);
        }
    }

    fn lists_games(&self) -> bool {
        self.shows("games")
    }

    fn shows(&self, page: &str) -> bool {
        self.imp().pages.visible_child_name().as_deref() == Some(page)
    }

    /// Brings the page in view up to date; the other waits until it is turned to.
    fn refresh(&self, scroll: Scroll) {
        let imp = self.imp();
        if self.shows("scores") {
            self.show_scores();
            return;
        }
        let history = imp.history.borrow().clone();
        match history {
            HistoryState::Unread => {}
            HistoryState::Read => self.work_out_page(scroll),
            HistoryState::Failed(message) => {
                let page = adw::StatusPage::builder()
                    .icon_name("dialog-warning-symbolic")
                    .title(gettext("Cannot Read the History"))
                    .description(glib::markup_escape_text(&message))
                    .build();
                imp.overview.set_child(Some(&page));
            }
        }
    }

    /// Works out the overview or the list off the main loop, and then shows it.
    fn work_out_page(&self, scroll: Scroll) {
        let imp = self.imp();
        let filter =
            Filter { category: imp.chosen.get(), since: self.since(), ..self.menu_filter() };
        let show = clone!(
            #[weak(rename_to = place)]
            self,
            move |page| {
                if let Some(page) = page {
                    place.show_page(page, scroll);
                }
            }
        );
        if !self.lists_games() {
            let summaries = imp.summaries.borrow().clone();
            let sum_up =
                move || Some(PageData::Overview(Box::new(Overview::of(&summaries, filter))));
            imp.task.run(sum_up, show);
            return;
        }
        let Some(entries) = imp.entries.borrow().clone() else {
            self.read_entries();
            return;
        };
        let (kind, order) = self.list_view();
        let arrange = move || {
            let indices = order.arrange(&entries, Filter { kind, ..filter });
            Some(PageData::Games(entries, indices))
        };
        imp.task.run(arrange, show);
    }

    fn show_page(&self, page: PageData, scroll: Scroll) {
        match page {
            PageData::Games(entries, indices) => self.show_games(entries, indices, scroll),
            PageData::Overview(overview) => self.show_overview(*overview),
        }
        // Reading would hold up the painting of the page, so it comes afterwards.
        glib::idle_add_local_once(clone!(
            #[weak(rename_to = place)]
            self,
            move || place.read_entries()
        ));
    }

    /// The first midnight of the chosen period.
    fn since(&self) -> Option<i64> {
        let periods = [0.days(), 1.week(), 1.month(), 1.year()];
        let period = periods.get((self.imp().period.selected() as usize).checked_sub(1)?)?;
        let start = jiff::Zoned::now().checked_sub(period).ok()?.start_of_day().ok()?;
        Some(start.timestamp().as_millisecond())
    }
}
