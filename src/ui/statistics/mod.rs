//! The Scores window: the best times, an overview and a list of games, for one board or for all.

mod axis;
mod chart;
mod filters;
mod games;
mod model;
mod overview;
mod plot;
mod records;
mod row;
mod scores;
mod transfer;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::Setup;
use gtk::{gio, glib};
use jiff::ToSpan;

use self::overview::Overview;
pub use self::transfer::import_found;
use crate::jobs::Task;
use crate::present::{gettext, names};
use crate::store::{Entry, Filter, GameSummary, Store, StoreError, Tables};
use crate::ui::weak::Weakly;
use crate::ui::widgets;
use flagstone_engine::play::GameId;

/// Changes to the database come in bursts: a game, and then its review.
const BURST: Duration = Duration::from_millis(500);

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/flagstone/Flagstone/ui/statistics.ui")]
    pub struct Statistics {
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
        pub briefs: RefCell<Arc<Vec<GameSummary>>>,
        /// What only the list needs, once it has been read.
        pub entries: RefCell<Option<Arc<Vec<Entry>>>>,
        pub reading: Task,
        /// What the category menu offers after “All Boards”; empty while it is being refilled.
        pub categories: RefCell<Vec<Setup>>,
        pub chosen: Cell<Option<Setup>>,
        /// The board that is being played, which the menu always offers.
        pub current: Cell<Setup>,
        /// Why the history cannot be read, if it cannot. `None` until that has been tried.
        pub trouble: RefCell<Option<Option<String>>>,
        pub tables: scores::State,
        pub games: model::Games,
        /// Whether the records and the best times for each 3BV are unfolded, once the player has said.
        pub unfolded: [Cell<Option<bool>>; 2],
        #[template_child]
        pub filter_button: TemplateChild<gtk::MenuButton>,

        pub task: Task,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Statistics {
        const NAME: &'static str = "FlagstoneStatistics";
        type Type = super::Statistics;
        type ParentType = adw::Window;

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
    impl WindowImpl for Statistics {}
    impl AdwWindowImpl for Statistics {}
}

glib::wrapper! {
    pub struct Statistics(ObjectSubclass<imp::Statistics>)
        @extends adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

/// What the page in view needs, worked out off the main loop.
enum Page {
    Overview(Box<Overview>),
    Games(Arc<Vec<Entry>>, Vec<usize>),
}

#[gtk::template_callbacks]
impl Statistics {
    /// Opens it, or turns the open one, to a page for a board, with the score of the `newest` game
    /// marked. It is not modal, so that a replay can play beside it.
    pub fn open(store: &Rc<Store>, page: &str, board: Setup, newest: Option<GameId>) {
        let open =
            gtk::Window::list_toplevels().into_iter().find_map(|window| window.downcast().ok());
        let window = open.unwrap_or_else(|| Self::new(store));
        window.turn_to(page, board, newest);
        window.present();
    }

    fn new(store: &Rc<Store>) -> Self {
        // The history is read while the window is being built.
        let briefs = store.summaries();
        let window: Self = glib::Object::new();
        let imp = window.imp();
        imp.store.get_or_init(|| store.clone());

        widgets::ellipsize(&imp.category);
        widgets::ellipsize(&imp.period);
        widgets::menu_on_demand(&imp.main_button, &imp.main_menu);
        widgets::menu_on_demand(&imp.view_button, &imp.view_menu);
        widgets::menu_on_demand(&imp.export_button, &imp.export_menu);
        window.insert_action_group("statistics", Some(&imp.actions));
        window.set_up_games();
        window.set_up_filters();
        window.set_up_transfer();
        window.follow_history();
        window.follow_scores();
        window.after(briefs, |window, briefs| {
            window.take(briefs);
            window.store().start_reviews();
        });
        window
    }

    fn turn_to(&self, page: &str, board: Setup, newest: Option<GameId>) {
        let imp = self.imp();
        imp.current.set(board);
        imp.chosen.set(Some(board));
        imp.tables.newest.set(newest);
        imp.pages.set_visible_child_name(page);
        self.relist();
        self.turn_page();
    }

    fn store(&self) -> &Rc<Store> {
        self.imp().store.get().expect("set by the constructor")
    }

    fn command(&self, name: &str, run: fn(&Self)) {
        let (action, run) = (gio::SimpleAction::new(name, None), self.weakly(run));
        action.connect_activate(move |_, _| run());
        self.imp().actions.add_action(&action);
    }

    fn action(&self, name: &str) -> gio::SimpleAction {
        self.imp().actions.lookup_action(name).and_downcast().expect("added by the constructor")
    }

    /// Watching the file catches every change: a game, a review, an import, another copy.
    fn follow_history(&self) {
        let file = gio::File::for_path(self.store().history_path());
        let monitor = file.monitor_file(gio::FileMonitorFlags::NONE, gio::Cancellable::NONE).ok();
        let changed = self.weakly(|window| {
            if !window.imp().reload_due.replace(true) {
                window.after(glib::timeout_future(BURST), |window, ()| window.reload());
            }
        });
        if let Some(monitor) = &monitor {
            monitor.connect_changed(move |_, _, _, event| {
                // Merely reading the database ends with this hint.
                if event != gio::FileMonitorEvent::ChangesDoneHint {
                    changed();
                }
            });
        }
        self.imp().monitor.get_or_init(|| monitor);
    }

    fn reload(&self) {
        self.imp().reload_due.set(false);
        self.imp().reading.wait_for(self.store().summaries(), self.weakly_with(Self::take));
    }

    fn take(&self, entries: anyhow::Result<Vec<GameSummary>>) {
        let imp = self.imp();
        // The reviews of an archive go on for minutes, and change nothing but the list.
        let is_same = entries.as_ref().is_ok_and(|new| *new == **imp.briefs.borrow());
        if is_same && *imp.trouble.borrow() == Some(None) {
            imp.entries.take();
            return if self.lists_games() {
                self.read_entries()
            };
        }
        imp.trouble.replace(Some(
            entries.as_ref().err().map(|cause| StoreError::History(cause.to_string()).to_string()),
        ));
        let any = entries.as_ref().is_ok_and(|entries| !entries.is_empty());
        self.action("export").set_enabled(any);
        imp.briefs.replace(Arc::new(entries.unwrap_or_default()));
        imp.entries.take();
        self.relist();
    }

    /// Offers every board that has games or scores, and brings the page up to date.
    fn relist(&self) {
        let (imp, tables) = (self.imp(), Tables::read(&self.store().settings));
        let mut categories: Vec<Setup> = imp.briefs.borrow().iter().map(|it| it.setup).collect();
        categories.dedup();
        categories.extend(tables.iter().map(|table| table.0));
        let is_empty = categories.is_empty() && imp.tables.others.borrow().is_empty();
        match imp.trouble.borrow().clone() {
            None if is_empty => {}
            Some(None) if is_empty => imp.states.set_visible_child(&*imp.empty),
            _ => imp.states.set_visible_child(&*imp.filled),
        }
        imp.switcher
            .set_view_switcher_enabled(imp.states.visible_child().as_ref() == Some(&*imp.filled));
        categories.extend(imp.chosen.get().into_iter().chain([imp.current.get()]));
        widgets::sort_categories(&mut categories);
        // The menu's signal does nothing while the list is away.
        if imp.categories.take() != categories {
            let labels = categories.iter().map(|&category| names::category(category));
            let labels: gtk::StringList =
                std::iter::once(gettext("All Boards")).chain(labels).collect();
            imp.category.set_model(Some(&labels));
        }
        let place = categories.iter().position(|&category| Some(category) == imp.chosen.get());
        imp.category.set_selected(place.map_or(0, |place| place as u32 + 1));
        imp.categories.replace(categories);
        self.refresh(false);
    }

    fn show_category(&self, category: Setup) {
        let imp = self.imp();
        let place = imp.categories.borrow().iter().position(|&other| other == category);
        imp.category.set_selected(place.map_or(0, |place| place as u32 + 1));
        imp.category.grab_focus();
    }

    #[template_callback]
    fn choose_category(&self) {
        let imp = self.imp();
        if !imp.categories.borrow().is_empty() {
            let place = (imp.category.selected() as usize).checked_sub(1);
            imp.chosen.set(place.and_then(|place| imp.categories.borrow().get(place).copied()));
            self.choose();
        }
    }

    #[template_callback]
    fn close_report(&self) {
        self.imp().report.set_revealed(false);
    }

    #[template_callback]
    fn choose(&self) {
        self.refresh(true);
    }

    #[template_callback]
    fn turn_page(&self) {
        // The template's signals begin before its children are bound, and outlast them.
        if self.imp().store.get().is_some() && self.imp().pages.try_get().is_some() {
            self.imp().view_button.set_visible(self.lists_games());
            self.imp().period.set_visible(!self.shows("scores"));
            self.imp().filter_button.set_visible(!self.shows("scores"));
            self.refresh(false);
        }
    }

    fn lists_games(&self) -> bool {
        self.shows("games")
    }

    fn shows(&self, page: &str) -> bool {
        self.imp().pages.visible_child_name().as_deref() == Some(page)
    }

    /// Brings the page in view up to date; the other waits until it is turned to.
    fn refresh(&self, from_top: bool) {
        let imp = self.imp();
        match imp.trouble.borrow().clone() {
            _ if self.shows("scores") => return self.show_scores(),
            None => return,
            Some(Some(trouble)) => {
                let page = adw::StatusPage::builder()
                    .icon_name("dialog-warning-symbolic")
                    .title(gettext("Cannot Read the History"));
                return imp.overview.set_child(Some(
                    &page.description(glib::markup_escape_text(&trouble)).build(),
                ));
            }
            Some(None) => {}
        }
        let (briefs, entries) = (imp.briefs.borrow().clone(), imp.entries.borrow().clone());
        let filter = Filter { category: imp.chosen.get(), since: self.since(), ..self.traits() };
        let show = self.weakly_with(move |window, page| {
            match page {
                Some(Page::Games(entries, places)) => window.show_games(entries, places, from_top),
                Some(Page::Overview(overview)) => window.show_overview(*overview),
                None => return,
            }

            // Once the page is painted, which the reading would hold up.
            glib::idle_add_local_once(window.weakly(Self::read_entries));
        });
        match (self.lists_games(), entries) {
            (false, _) => imp
                .task
                .run(move || Some(Page::Overview(Box::new(Overview::of(&briefs, filter)))), show),
            (true, None) => self.read_entries(),
            (true, Some(entries)) => {
                let (kind, order) = self.list_view();
                imp.task.run(
                    move || {
                        Some(Page::Games(
                            entries.clone(),
                            order.arrange(&entries, Filter { kind, ..filter }),
                        ))
                    },
                    show,
                );
            }
        }
    }

    /// It is also done while the overview shows, so that turning to the list is quick.
    fn read_entries(&self) {
        let imp = self.imp();
        if imp.entries.borrow().is_none() && !imp.reading.is_running() {
            let take = self.weakly_with(|window, entries: anyhow::Result<_>| {
                window.imp().entries.replace(Some(Arc::new(entries.unwrap_or_default())));
                if window.lists_games() {
                    window.refresh(false);
                }
            });
            imp.reading.wait_for(self.store().entries(), take);
        }
    }

    /// The first midnight of the chosen period.
    fn since(&self) -> Option<i64> {
        let periods = [0.days(), 1.week(), 1.month(), 1.year()];
        let period = periods.get((self.imp().period.selected() as usize).checked_sub(1)?)?;
        let start = jiff::Zoned::now().checked_sub(period).ok()?.start_of_day().ok()?;
        Some(start.timestamp().as_millisecond())
    }
}
