//! The statistics window: an overview and a list of games, which follow the history.

mod axis;
mod chart;
mod games;
mod model;
mod overview;
mod plot;
mod row;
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
use crate::live::lane::Lane;
use crate::store::{Detail, Entry, Filter, Kind, Library, Order, Trouble};
use crate::text::{gettext, names};
use crate::ui::weak::Weakly;
use crate::ui::widgets;

/// Changes to the database come in bursts: a game, and then its review.
const SETTLE: Duration = Duration::from_millis(500);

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
        pub toasts: TemplateChild<adw::ToastOverlay>,
        #[template_child]
        pub states: TemplateChild<gtk::Stack>,
        #[template_child]
        pub empty: TemplateChild<gtk::Widget>,
        #[template_child]
        pub failed: TemplateChild<adw::StatusPage>,
        #[template_child]
        pub filled: TemplateChild<gtk::Widget>,
        #[template_child]
        pub category: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub period: TemplateChild<gtk::DropDown>,
        #[template_child]
        pub view_button: TemplateChild<gtk::Widget>,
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
        pub library: OnceCell<Rc<Library>>,
        pub actions: gio::SimpleActionGroup,
        pub monitor: OnceCell<Option<gio::FileMonitor>>,
        pub reload_due: Cell<bool>,
        pub reading_ahead: Cell<bool>,
        pub entries: RefCell<Arc<Vec<Entry>>>,
        pub detail: Cell<Detail>,
        /// What the category menu offers after “All Boards”; empty while it is being refilled.
        pub categories: RefCell<Vec<Setup>>,
        pub chosen: Cell<Option<Setup>>,
        pub games: model::Games,

        pub lane: Lane,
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

    impl ObjectImpl for Statistics {}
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
    Games(Vec<usize>),
}

#[gtk::template_callbacks]
impl Statistics {
    /// Opens on a category, if it has games. It is not modal, so that a replay can play beside it.
    pub fn new(library: &Rc<Library>, current: Setup) -> Self {
        // The worker reads the history while the window is being built.
        let entries = library.entries(Detail::Brief);
        let window: Self = glib::Object::new();
        let imp = window.imp();
        imp.library.get_or_init(|| library.clone());
        imp.chosen.set(Some(current));
        widgets::ellipsize(&imp.category);
        widgets::ellipsize(&imp.period);
        window.insert_action_group("statistics", Some(&imp.actions));
        window.set_up_games();
        window.set_up_transfer();
        window.follow_history();
        window.after(entries, |window, entries| {
            window.take(entries.unwrap_or_else(|stopped| Err(stopped.into())), Detail::Brief);
            window.library().start_reviews();
        });
        window
    }

    fn library(&self) -> &Rc<Library> {
        self.imp().library.get().expect("set by the constructor")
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
        let file = gio::File::for_path(self.library().history_path());
        let monitor = file.monitor_file(gio::FileMonitorFlags::NONE, gio::Cancellable::NONE).ok();
        let changed = self.weakly(|window| {
            if !window.imp().reload_due.replace(true) {
                window.after(glib::timeout_future(SETTLE), |window, ()| window.reload());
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
        let detail = if self.lists_games() { Detail::Full } else { Detail::Brief };
        self.after(self.library().entries(detail), move |window, entries| {
            entries.into_iter().for_each(|entries| window.take(entries, detail));
        });
    }

    fn take(&self, entries: anyhow::Result<Vec<Entry>>, detail: Detail) {
        let imp = self.imp();
        let entries = entries.inspect_err(|cause| {
            let trouble = Trouble::History(cause.to_string()).to_string();
            imp.failed.set_description(Some(&glib::markup_escape_text(&trouble)));
        });
        let any = entries.as_ref().is_ok_and(|entries| !entries.is_empty());
        if !any {
            imp.states.set_visible_child(if entries.is_ok() {
                &*imp.empty
            } else {
                imp.failed.upcast_ref()
            });
        }
        imp.switcher.set_view_switcher_enabled(any);
        self.action("export").set_enabled(any);
        imp.entries.replace(Arc::new(entries.unwrap_or_default()));
        imp.detail.set(detail);
        self.list_categories();
        self.refresh(false);
    }

    fn list_categories(&self) {
        let imp = self.imp();
        let mut categories: Vec<Setup> = imp.entries.borrow().iter().map(|it| it.setup).collect();
        categories.dedup();
        widgets::sort_categories(&mut categories);
        if categories == *imp.categories.borrow() {
            return;
        }
        let place = categories.iter().position(|&category| Some(category) == imp.chosen.get());
        let labels = categories.iter().map(|&category| names::category(category));
        let labels: gtk::StringList =
            std::iter::once(gettext("All Boards")).chain(labels).collect();
        imp.categories.take();
        imp.category.set_model(Some(&labels));
        imp.category.set_selected(place.map_or(0, |place| place as u32 + 1));
        imp.chosen.set(place.map(|place| categories[place]));
        imp.categories.replace(categories);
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
    fn choose(&self) {
        self.refresh(true);
    }

    #[template_callback]
    fn turn_page(&self) {
        // The template's signals begin before its children are bound, and outlast them.
        if self.imp().library.get().is_some() && self.imp().pages.try_get().is_some() {
            self.imp().view_button.set_visible(self.lists_games());
            self.refresh(false);
        }
    }

    fn lists_games(&self) -> bool {
        self.imp().pages.visible_child_name().as_deref() == Some("games")
    }

    /// Brings the page in view up to date; the other waits until it is turned to.
    fn refresh(&self, from_top: bool) {
        let imp = self.imp();
        let entries = imp.entries.borrow().clone();
        if entries.is_empty() {
            return imp.lane.cancel();
        }
        if self.lists_games() && imp.detail.get() == Detail::Brief {
            return self.reload();
        }
        let filter = Filter { category: imp.chosen.get(), kind: Kind::All, since: self.since() };
        let list: Option<(Kind, Order)> = self.lists_games().then(|| self.list_view());
        let (window, shown) = (self.downgrade(), entries.clone());
        imp.lane.run(
            move |_| match list {
                Some((kind, order)) => {
                    Page::Games(order.arrange(&entries, Filter { kind, ..filter }))
                }
                None => Page::Overview(Box::new(Overview::of(&entries, filter))),
            },
            move |page| {
                let Some(window) = window.upgrade() else { return };
                match page {
                    Page::Games(places) => window.show_games(shown, places, from_top),
                    Page::Overview(overview) => window.show_overview(*overview),
                }
                window.imp().states.set_visible_child(&*window.imp().filled);
                // Once the page is painted, which the reading would hold up.
                glib::idle_add_local_once(window.weakly(Self::read_ahead));
            },
        );
    }

    /// Reads what only the list needs while the overview shows, so that turning to it is quick.
    fn read_ahead(&self) {
        let imp = self.imp();
        if imp.detail.get() == Detail::Full || imp.reading_ahead.replace(true) {
            return;
        }
        // The worker answers in order, so a reload that begins later still has the last word.
        self.after(self.library().entries(Detail::Full), |window, entries| {
            let imp = window.imp();
            imp.reading_ahead.set(false);
            if let Ok(Ok(entries)) = entries {
                imp.entries.replace(Arc::new(entries));
                imp.detail.set(Detail::Full);
            }
        });
    }

    /// The first midnight of the chosen period.
    fn since(&self) -> Option<i64> {
        let periods = [0.days(), 1.week(), 1.month(), 1.year()];
        let period = periods.get((self.imp().period.selected() as usize).checked_sub(1)?)?;
        let start = jiff::Zoned::now().checked_sub(period).ok()?.start_of_day().ok()?;
        Some(start.timestamp().as_millisecond())
    }
}
