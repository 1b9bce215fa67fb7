//! The calendar of daily challenges: a month of results, the streak, and the way into a day.
//!
//! The days are one stop for Tab. Arrow keys choose among them, and focus follows the choice, so
//! that a screen reader says each day with its result.

use std::cell::{Cell, OnceCell, RefCell};

use adw::{prelude::*, subclass::prelude::*};
use flagstone_coach::daily::Challenge;
use gtk::{gdk, glib};
use jiff::civil::Date;
use jiff::{Span, ToSpan};

use crate::present::{daily, gettext, names};
use crate::store::daily::{AttemptState, Calendar, today};

/// Six weeks hold any month. They begin on Monday everywhere, as the challenges do.
const PLACES: i32 = 6 * 7;

type Chosen = Box<dyn Fn(Date)>;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/flagstone/Flagstone/ui/calendar.ui")]
    pub struct CalendarDialog {
        #[template_child]
        pub streak: TemplateChild<gtk::Label>,
        #[template_child]
        pub best: TemplateChild<gtk::Label>,
        #[template_child]
        pub wins: TemplateChild<gtk::Label>,
        #[template_child]
        pub month: TemplateChild<gtk::Label>,
        #[template_child]
        pub later: TemplateChild<gtk::Button>,
        #[template_child]
        pub grid: TemplateChild<gtk::Grid>,
        #[template_child]
        pub day: TemplateChild<gtk::Label>,
        #[template_child]
        pub kind: TemplateChild<gtk::Label>,
        #[template_child]
        pub outcome: TemplateChild<gtk::Label>,
        #[template_child]
        pub copy: TemplateChild<gtk::Button>,
        #[template_child]
        pub play: TemplateChild<gtk::Button>,
        pub(super) tiles: OnceCell<Vec<Tile>>,
        pub calendar: RefCell<Calendar>,
        pub selected: Cell<Date>,
        /// Today, when the dialog was last drawn.
        pub today: Cell<Date>,
        pub chosen: OnceCell<Chosen>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for CalendarDialog {
        const NAME: &'static str = "FlagstoneCalendarDialog";
        type Type = super::CalendarDialog;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for CalendarDialog {}
    impl WidgetImpl for CalendarDialog {}
    impl WindowImpl for CalendarDialog {}
    impl AdwWindowImpl for CalendarDialog {}
}

glib::wrapper! {
    pub struct CalendarDialog(ObjectSubclass<imp::CalendarDialog>)
        @extends adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

#[gtk::template_callbacks]
impl CalendarDialog {
    pub fn new(
        parent: &impl IsA<gtk::Window>,
        calendar: Calendar,
        chosen: impl Fn(Date) + 'static,
    ) -> Self {
        let dialog: Self = glib::Object::builder().property("transient-for", parent).build();
        let imp = dialog.imp();
        imp.chosen.get_or_init(|| Box::new(chosen));
        imp.calendar.replace(calendar);
        imp.selected.set(today());
        for (column, date) in (0..7).zip(dialog.dates()) {
            let name = gtk::Label::new(Some(&daily::format(date, "%a")));
            name.set_css_classes(&["caption-heading", "dim-label"]);
            name.set_ellipsize(gtk::pango::EllipsizeMode::End);
            imp.grid.attach(&name, column, 0, 1, 1);
        }
        imp.tiles.get_or_init(|| (0..PLACES).map(|place| dialog.add_tile(place)).collect());

        let keys = gtk::EventControllerKey::new();
        keys.set_propagation_phase(gtk::PropagationPhase::Capture);
        let weak = dialog.downgrade();
        keys.connect_key_pressed(move |_, key, _, _| {
            weak.upgrade().is_some_and(|dialog| dialog.press(key)).into()
        });
        imp.grid.add_controller(keys);
        // It may stand open overnight. A timer set for midnight would miss sleep and a new time zone.
        let weak = dialog.downgrade();
        glib::timeout_add_seconds_local(1, move || {
            let Some(dialog) = weak.upgrade() else { return glib::ControlFlow::Break };
            if dialog.imp().today.get() != today() {
                dialog.select(today(), false);
            }
            glib::ControlFlow::Continue
        });
        dialog.select(today(), true);
        dialog
    }

    fn add_tile(&self, place: i32) -> Tile {
        let (tile, dialog) = (Tile::new(), self.downgrade());
        tile.button.connect_clicked(move |_| {
            let Some(dialog) = dialog.upgrade() else { return };
            if let Some(date) = dialog.dates().nth(place as usize) {
                dialog.select(date, true);
            }
        });
        self.imp().grid.attach(&tile.button, place % 7, 1 + place / 7, 1, 1);
        tile
    }

    /// The dates of the places, from the Monday of the month's first week.
    fn dates(&self) -> impl Iterator<Item = Date> + use<> {
        let first = self.imp().selected.get().first_of_month();
        first.saturating_sub(first.weekday().to_monday_zero_offset().days()).series(1.day())
    }

    /// Whether the key meant anything.
    fn press(&self, key: gdk::Key) -> bool {
        let right = if self.direction() == gtk::TextDirection::Rtl { -1 } else { 1 };
        match key {
            gdk::Key::Left | gdk::Key::KP_Left => self.step((-right).days(), true),
            gdk::Key::Right | gdk::Key::KP_Right => self.step(right.days(), true),
            gdk::Key::Up | gdk::Key::KP_Up => self.step((-1).week(), true),
            gdk::Key::Down | gdk::Key::KP_Down => self.step(1.week(), true),
            gdk::Key::Page_Up | gdk::Key::KP_Page_Up => self.step((-1).month(), true),
            gdk::Key::Page_Down | gdk::Key::KP_Page_Down => self.step(1.month(), true),
            gdk::Key::Home | gdk::Key::KP_Home => self.select(today(), true),
            gdk::Key::Return | gdk::Key::KP_Enter => self.play(),
            _ => return false,
        }
        true
    }

    #[template_callback]
    fn show_earlier(&self) {
        self.step((-1).month(), false);
    }

    #[template_callback]
    fn show_later(&self) {
        self.step(1.month(), false);
    }

    fn step(&self, by: Span, focus: bool) {
        let date = self.imp().selected.get().saturating_add(by);
        self.select(if self.is_open(date) { date } else { today() }, focus);
    }

    /// Days to come are closed, but for one that was played before the date went back.
    fn is_open(&self, date: Date) -> bool {
        date <= today() || self.imp().calendar.borrow().get(date).is_some()
    }

    fn select(&self, selected: Date, focus: bool) {
        let (imp, today) = (self.imp(), today());
        imp.selected.set(selected);
        imp.today.set(today);
        let calendar = imp.calendar.borrow();
        imp.streak.set_text(&calendar.streak(today).to_string());
        imp.best.set_text(&calendar.best_streak().to_string());
        imp.wins.set_text(&calendar.days_cleared().to_string());
        // Translators: a month and year, in the codes of strftime.
        imp.month.set_text(&daily::format(selected, &gettext("%OB %Y")));
        let later = selected.last_of_month().tomorrow().is_ok_and(|next| self.is_open(next));
        let focus = focus || (!later && imp.later.is_focus());

        let [day, kind, outcome] = self.describe(selected);
        imp.day.set_text(&day);
        imp.kind.set_text(&format!("{kind} · {}", names::board(Challenge::of(selected).setup)));
        imp.outcome.set_text(&outcome);
        imp.copy.set_label(&gettext("_Copy Result"));
        imp.copy.set_sensitive(daily::result(&calendar, selected).is_some());
        imp.play.set_sensitive(selected <= today);
        imp.play.set_label(&match calendar.get(selected).map(|attempt| attempt.outcome) {
            Some(AttemptState::Unfinished) => gettext("C_ontinue"),
            None if selected == today => gettext("_Play"),
            _ => gettext("_Practise"),
        });

        let tiles = imp.tiles.get().expect("set by the constructor");
        for (tile, date) in tiles.iter().zip(self.dates()) {
            let shown = date.month() == selected.month();
            let outcome = calendar.get(date).map(|attempt| attempt.outcome);
            let late = calendar.is_cleared_late(date);
            tile.show(date, outcome, late, date == today, date == selected);
            tile.button.set_child_visible(shown);
            tile.button.set_sensitive(shown && self.is_open(date));
            tile.button.set_focusable(date == selected);
            let name = self.describe(date).join(". ");
            tile.button.update_property(&[gtk::accessible::Property::Label(&name)]);
            if focus && date == selected {
                GtkWindowExt::set_focus(self, Some(&tile.button));
            }
        }
        imp.later.set_sensitive(later);
    }

    /// A date's name, its kind of challenge and its result.
    fn describe(&self, date: Date) -> [String; 3] {
        let calendar = self.imp().calendar.borrow();
        let outcome = match calendar.get(date) {
            _ if calendar.is_cleared_late(date) => gettext("Cleared later, as practice"),
            Some(attempt) => daily::outcome(attempt),
            None if date == today() => gettext("Your first attempt today counts"),
            None => gettext("Not played on the day"),
        };
        // Translators: a date with its weekday, in the codes of strftime.
        [daily::format(date, &gettext("%A, %-d %B")), daily::kind(date), outcome]
    }

    #[template_callback]
    fn copy(&self) {
        let imp = self.imp();
        if let Some(result) = daily::result(&imp.calendar.borrow(), imp.selected.get()) {
            self.clipboard().set_text(&result);
            imp.copy.set_label(&gettext("_Copied"));
        }
    }

    #[template_callback]
    fn play(&self) {
        let date = self.imp().selected.get();
        if let Some(chosen) = self.imp().chosen.get().filter(|_| date <= today()) {
            self.close();
            chosen(date);
        }
    }
}

/// A day's button: its number, over a sign of its result.
struct Tile {
    button: gtk::Button,
    number: gtk::Label,
    sign: gtk::Image,
}

impl Tile {
    fn new() -> Self {
        let (number, sign) = (gtk::Label::new(None), gtk::Image::builder().pixel_size(14).build());
        let content = gtk::Box::new(gtk::Orientation::Vertical, 0);
        content.set_valign(gtk::Align::Center);
        content.append(&number);
        content.append(&sign);
        let button = gtk::Button::builder().child(&content).height_request(44).build();
        Self { button, number, sign }
    }

    fn show(
        &self,
        date: Date,
        outcome: Option<AttemptState>,
        late: bool,
        today: bool,
        selected: bool,
    ) {
        let (icon, style) = match outcome {
            _ if late => (Some("flagstone-time-symbolic"), "success"),
            Some(AttemptState::Won) => (Some("object-select-symbolic"), "success"),
            Some(AttemptState::Helped) => (Some("flagstone-hint-symbolic"), "warning"),
            Some(AttemptState::Lost) => (Some("flagstone-mine-symbolic"), "error"),
            Some(AttemptState::GivenUp) => (Some("window-close-symbolic"), "error"),
            Some(AttemptState::Unfinished) => (Some("media-playback-pause-symbolic"), "accent"),
            None if today => (None, "accent"),
            None => (None, "flat"),
        };
        self.button
            .set_css_classes(&["numeric", if selected { "suggested-action" } else { style }]);
        self.sign.set_icon_name(icon);
        self.sign.set_visible(icon.is_some());
        let day = date.day();
        self.number.set_markup(&if today { format!("<u>{day}</u>") } else { day.to_string() });
    }
}
