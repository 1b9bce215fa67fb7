//! The bar under the board, for tips and results. Its height depends on its width alone, so the
//! board never moves when a message comes or goes.

mod more;
mod slot;

use std::cell::{Cell, OnceCell, RefCell};
use std::time::Duration;

use gtk::{gdk, glib, pango, prelude::*, subclass::prelude::*};

use self::slot::{ButtonRoom, OfferSlot};
use super::board::BoardView;
use crate::jobs::Task;
use crate::present::message::{Choice, Emphasis, Message, Offer};

/// Below this width the buttons go under the text.
const NARROW_WIDTH: i32 = 720;
const MAX_CONTENT_WIDTH: i32 = 900;
/// The least room for buttons beside the text.
const MIN_BUTTONS_WIDTH: i32 = 320;
/// The title is measured at no less than this width.
const MIN_TITLE_WIDTH: i32 = 100;
/// About how wide a character of the detail is.
const CHAR_WIDTH: i32 = 7;
const PADDING: i32 = 12;
const GAP: i32 = 6;
const BUTTON_HEIGHT: i32 = 34;
/// The lines of the title and the detail together. A proof's sentences need this many.
const LINES: i32 = 4;
/// The sizes of the detail, of which it takes the first that fits.
const SCALES: [f64; 3] = [1.0, 0.88, 0.78];
/// A detail of more bytes than this may be cut short, so it has a tooltip too.
const MAX_BYTES_WITHOUT_TOOLTIP: usize = 100;

type ChoiceHandler = Box<dyn Fn(Choice)>;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Footer {
        pub text: gtk::Box,
        pub title: gtk::Label,
        pub detail: gtk::Label,
        pub buttons: gtk::Box,
        pub slots: RefCell<Vec<OfferSlot>>,
        /// The menu of the minor offers, once there have been any.
        pub more: OnceCell<gtk::MenuButton>,
        /// The size of the detail, which is one of [`SCALES`].
        pub scale: Cell<f64>,
        /// The latest message, which comes back after a passing one.
        pub standing: RefCell<Message>,
        /// Ends a passing message.
        pub passing_timer: Task,
        pub shown: RefCell<Message>,
        pub max_buttons_width: Cell<i32>,
        pub chosen: OnceCell<ChoiceHandler>,
        /// The last message with no title, which is not spoken again each time that it comes back.
        pub tip: RefCell<String>,
        /// The board that speaks for the footer.
        pub voice: glib::WeakRef<BoardView>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Footer {
        const NAME: &'static str = "FlagstoneFooter";
        type Type = super::Footer;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("footer");
            class.install_action(
                "footer.choose",
                Some(glib::VariantTy::UINT32),
                |footer, _, index| {
                    if let Some(index) = index.and_then(glib::Variant::get::<u32>) {
                        footer.choose(index as usize);
                    }
                },
            );
        }
    }

    impl ObjectImpl for Footer {
        fn constructed(&self) {
            self.parent_constructed();
            self.title.add_css_class("heading");
            self.title.set_lines(2);
            for label in [&self.title, &self.detail] {
                label.set_wrap(true);
                label.set_wrap_mode(pango::WrapMode::WordChar);
                label.set_ellipsize(pango::EllipsizeMode::End);
                self.text.append(label);
            }
            self.text.set_orientation(gtk::Orientation::Vertical);
            self.text.set_valign(gtk::Align::Center);
            self.buttons.set_spacing(GAP);
            self.buttons.set_halign(gtk::Align::Center);
            self.buttons.set_valign(gtk::Align::Center);
            self.text.set_parent(&*self.obj());
            self.buttons.set_parent(&*self.obj());
        }

        fn dispose(&self) {
            self.text.unparent();
            self.buttons.unparent();
        }
    }

    impl WidgetImpl for Footer {
        fn request_mode(&self) -> gtk::SizeRequestMode {
            gtk::SizeRequestMode::HeightForWidth
        }

        fn measure(&self, orientation: gtk::Orientation, width: i32) -> (i32, i32, i32, i32) {
            let line = self.obj().create_pango_layout(Some("Ag")).pixel_size().1;
            let size = match orientation {
                gtk::Orientation::Vertical if (0..NARROW_WIDTH).contains(&width) => {
                    (LINES + 1) * line + BUTTON_HEIGHT + 2 * GAP
                }
                gtk::Orientation::Vertical => LINES * line + GAP,
                _ => 0,
            };
            (size, size, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            let is_narrow = width < NARROW_WIDTH;
            let has_offers = !self.shown.borrow().offers.is_empty();
            let content_width = (width - 2 * PADDING).min(MAX_CONTENT_WIDTH);
            let content_height = height - GAP;
            let left = (width - content_width) / 2;
            let max_buttons_width =
                if is_narrow { content_width } else { self.room_beside_text(content_width) };
            self.set_max_buttons_width(max_buttons_width);

            let mut text = gdk::Rectangle::new(left, 0, content_width, content_height);
            let buttons = if !has_offers {
                gdk::Rectangle::new(left, 0, 0, 0)
            } else if is_narrow {
                let top = content_height - BUTTON_HEIGHT;
                text.set_height(top - GAP);
                gdk::Rectangle::new(left, top, content_width, BUTTON_HEIGHT)
            } else {
                let buttons_width = self.natural_buttons_width().min(max_buttons_width);
                text.set_width(content_width - buttons_width - PADDING);
                let x = left + content_width - buttons_width;
                gdk::Rectangle::new(x, 0, buttons_width, content_height)
            };

            self.fit_detail(text.width(), text.height() - self.title_height(text.width()) + GAP);
            let (justification, xalign) = if has_offers && !is_narrow {
                (gtk::Justification::Left, 0.0)
            } else {
                (gtk::Justification::Center, 0.5)
            };
            for label in [&self.title, &self.detail] {
                label.set_justify(justification);
                label.set_xalign(xalign);
            }
            self.allocate(&self.text, text, width);
            self.allocate(&self.buttons, buttons, width);
        }
    }

    impl Footer {
        pub fn natural_buttons_width(&self) -> i32 {
            let (_, natural, ..) = self.buttons.measure(gtk::Orientation::Horizontal, -1);
            natural
        }

        /// The buttons leave more of the width to a detail that takes over a line.
        fn room_beside_text(&self, content_width: i32) -> i32 {
            let is_long = self.detail.text().chars().count() as i32 > content_width / CHAR_WIDTH;
            let fifths = if is_long { 2 } else { 3 };
            (content_width * fifths / 5).max(MIN_BUTTONS_WIDTH)
        }

        /// Labels may have to turn into icons or back, which cannot be done during a layout.
        fn set_max_buttons_width(&self, width: i32) {
            if self.max_buttons_width.replace(width) == width {
                return;
            }
            let shown = self.shown.borrow();
            if shown.offers.iter().any(|offer| slot::icon(offer, ButtonRoom::Tight).is_some()) {
                glib::idle_add_local_once(glib::clone!(
                    #[weak(rename_to = footer)]
                    self.obj(),
                    move || footer.fill_buttons()
                ));
            }
        }

        fn title_height(&self, width: i32) -> i32 {
            if !self.title.get_visible() {
                return 0;
            }
            let width = width.max(MIN_TITLE_WIDTH);
            let (_, natural, ..) = self.title.measure(gtk::Orientation::Vertical, width);
            natural
        }

        /// Sets the detail in the largest type in which all of it shows.
        fn fit_detail(&self, width: i32, height: i32) {
            let layout = self.obj().create_pango_layout(Some(&self.detail.text()));
            layout.set_width(width.max(1) * pango::SCALE);
            layout.set_wrap(pango::WrapMode::WordChar);
            let mut scale = SCALES[0];
            for candidate in SCALES {
                scale = candidate;
                let attributes = pango::AttrList::new();
                attributes.insert(pango::AttrFloat::new_scale(scale));
                layout.set_attributes(Some(&attributes));
                if layout.pixel_size().1 <= height {
                    break;
                }
            }
            let (_, text_height) = layout.pixel_size();
            self.detail.set_lines((height * layout.line_count() / text_height.max(1)).max(1));
            if self.scale.replace(scale) != scale {
                self.detail.set_attributes(layout.attributes().as_ref());
            }
        }

        /// Gives a child an area, enlarged to its smallest size and mirrored for right-to-left text.
        fn allocate(&self, child: &gtk::Box, area: gdk::Rectangle, footer_width: i32) {
            let (min_width, ..) = child.measure(gtk::Orientation::Horizontal, -1);
            let width = area.width().max(min_width);
            let (min_height, ..) = child.measure(gtk::Orientation::Vertical, width);
            let height = area.height().max(min_height);
            let is_mirrored = self.obj().direction() == gtk::TextDirection::Rtl;
            let x = if is_mirrored { footer_width - area.x() - width } else { area.x() };
            child.size_allocate(&gdk::Rectangle::new(x, area.y(), width, height), -1);
        }
    }
}

glib::wrapper! {
    pub struct Footer(ObjectSubclass<imp::Footer>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Footer {
    /// A screen reader hears its news through the board, which has the focus.
    pub fn speak_through(&self, board: &BoardView) {
        self.imp().voice.set(Some(board));
    }

    pub fn connect_chosen(&self, chosen: impl Fn(Choice) + 'static) {
        self.imp().chosen.get_or_init(|| Box::new(chosen));
    }

    /// Shows what stands now. A passing message gives way to it if it has a new title.
    pub fn show(&self, message: Message) {
        let imp = self.imp();
        let before = imp.standing.replace(message.clone());
        let has_new_title = !message.title.is_empty() && before.title != message.title;
        if !message.instructions.is_empty() && before.instructions != message.instructions {
            self.speak(&message.instructions, &message.detail);
        } else if has_new_title {
            self.speak(message.plain_title.as_ref().unwrap_or(&message.title), &message.detail);
        } else if message.title.is_empty() && *imp.tip.borrow() != message.detail {
            imp.tip.replace(message.detail.clone());
            self.speak("", &message.detail);
        }
        if has_new_title || !imp.passing_timer.is_running() {
            imp.passing_timer.cancel();
            self.display(message);
        }
    }

    /// Says something for as long as it takes to read. A toast would lie over cells.
    pub fn show_in_passing(&self, text: &str, offer: Option<Offer>) {
        let imp = self.imp();
        let mut message = imp.standing.borrow().clone();
        text.clone_into(&mut message.detail);
        if let Some(offer) = offer {
            message.offers = vec![offer];
        }
        self.display(message);
        imp.title.set_visible(false);
        imp.detail.set_opacity(1.0);

        let reading_time = Duration::from_millis(2500 + 70 * text.len().min(200) as u64);
        let end = glib::clone!(
            #[weak(rename_to = footer)]
            self,
            move || footer.display_standing()
        );
        imp.passing_timer.after(reading_time, end);
        self.speak("", text);
    }

    fn speak(&self, title: &str, detail: &str) {
        if let Some(board) = self.imp().voice.upgrade() {
            board.add_news(title, detail);
        }
    }

    fn choose(&self, index: usize) {
        let imp = self.imp();
        let offer = imp.shown.borrow().offers.get(index).cloned();
        if let Some(more) = imp.more.get() {
            more.popdown();
        }
        if imp.passing_timer.is_running() {
            imp.passing_timer.cancel();
            self.display_standing();
        }
        if let Some(offer) = offer
            && let Some(chosen) = imp.chosen.get()
        {
            chosen(offer.choice);
        }
    }

    fn display_standing(&self) {
        let standing = self.imp().standing.borrow().clone();
        self.display(standing);
    }

    fn display(&self, message: Message) {
        let imp = self.imp();
        for (label, text) in [(&imp.title, &message.title), (&imp.detail, &message.detail)] {
            if label.text() != *text {
                label.set_text(text);
            }
            label.set_visible(!text.is_empty());
        }
        let is_long = message.detail.len() > MAX_BYTES_WITHOUT_TOOLTIP;
        imp.detail.set_tooltip_text(if is_long { Some(&message.detail) } else { None });
        imp.detail.set_opacity(if message.title.is_empty() { 0.7 } else { 1.0 });

        let has_same_buttons = look_alike(&imp.shown.borrow().offers, &message.offers);
        imp.shown.replace(message);
        if !has_same_buttons {
            self.fill_buttons();
        }
    }

    /// The buttons have labels if those all fit, and otherwise what icons there are.
    fn fill_buttons(&self) {
        let imp = self.imp();
        let offers = imp.shown.borrow().offers.clone();
        let mut slots = imp.slots.take();
        while slots.len() < offers.len() {
            slots.push(self.add_slot(slots.len()));
        }
        self.update_menu(&offers);
        fill_slots(&slots, &offers, ButtonRoom::Ample);
        if imp.natural_buttons_width() > imp.max_buttons_width.get() {
            fill_slots(&slots, &offers, ButtonRoom::Tight);
        }
        imp.slots.replace(slots);
    }

    fn add_slot(&self, index: usize) -> OfferSlot {
        let imp = self.imp();
        let slot = OfferSlot::new();
        slot.button.connect_clicked(glib::clone!(
            #[weak(rename_to = footer)]
            self,
            move |_| footer.choose(index)
        ));
        imp.buttons.append(&slot.button);
        if let Some(more) = imp.more.get() {
            imp.buttons.reorder_child_after(more, Some(&slot.button));
        }
        slot
    }

    fn update_menu(&self, offers: &[Offer]) {
        let more = &self.imp().more;
        let is_needed = offers.iter().any(|offer| offer.emphasis == Emphasis::Minor);
        if is_needed {
            more.get_or_init(|| self.add_menu());
        }
        if let Some(more) = more.get() {
            more.set_visible(is_needed);
            more.popdown();
        }
    }

    fn add_menu(&self) -> gtk::MenuButton {
        let button = more::button();
        button.set_create_popup_func(glib::clone!(
            #[weak(rename_to = footer)]
            self,
            move |button| {
                if let Some(popover) = button.popover() {
                    popover.set_child(Some(&more::content(&footer.imp().shown.borrow())));
                }
            }
        ));
        self.imp().buttons.append(&button);
        button
    }
}

fn look_alike(old: &[Offer], new: &[Offer]) -> bool {
    old.len() == new.len()
        && old
            .iter()
            .zip(new)
            .all(|(old, new)| old.label == new.label && old.emphasis == new.emphasis)
}

/// Each offer has the slot of its index. That of a minor offer stays hidden.
fn fill_slots(slots: &[OfferSlot], offers: &[Offer], room: ButtonRoom) {
    for (index, slot) in slots.iter().enumerate() {
        match offers.get(index) {
            Some(offer) if offer.emphasis != Emphasis::Minor => slot.show(offer, room),
            _ => slot.button.set_visible(false),
        }
    }
}
