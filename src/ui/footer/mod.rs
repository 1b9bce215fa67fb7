//! The bar under the board, for tips and results.

mod card;
mod layout;
mod more;
mod slot;

use std::cell::{Cell, OnceCell, RefCell};
use std::time::Duration;

use gtk::{glib, pango, prelude::*, subclass::prelude::*};

use self::card::WinCard;
use self::layout::GAP;
use self::slot::{ButtonRoom, OfferSlot};
use super::board::BoardView;
use crate::jobs::Task;
use crate::present::ear::join_sentences;
use crate::present::gettext;
use crate::present::message::{Choice, Emphasis, GameOutcome, Message, Offer};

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
        /// It is there from the first win on.
        pub card: OnceCell<WinCard>,
        pub slots: RefCell<Vec<OfferSlot>>,
        /// The menu of the minor offers, once there have been any.
        pub more: OnceCell<gtk::MenuButton>,
        /// The size of the detail, as a share of the usual one.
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
        pub board: glib::WeakRef<BoardView>,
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
            while let Some(child) = self.obj().first_child() {
                child.unparent();
            }
        }
    }

    impl WidgetImpl for Footer {
        fn request_mode(&self) -> gtk::SizeRequestMode {
            gtk::SizeRequestMode::HeightForWidth
        }

        fn measure(&self, orientation: gtk::Orientation, width: i32) -> (i32, i32, i32, i32) {
            let size = match orientation {
                gtk::Orientation::Vertical => self.obj().height_for(width),
                _ => 0,
            };
            (size, size, -1, -1)
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            if let Some(board) = self.board.upgrade() {
                board.fill_ground(&*self.obj(), snapshot);
            }
            self.parent_snapshot(snapshot);
        }

        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            self.obj().lay_out(width, height);
        }
    }
}

glib::wrapper! {
    pub struct Footer(ObjectSubclass<imp::Footer>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Footer {
    /// The footer takes on the board's look. A screen reader hears its news through the board,
    /// which has the focus.
    pub fn belong_to(&self, board: &BoardView) {
        self.imp().board.set(Some(board));
        board.connect_board_style_notify(glib::clone!(
            #[weak(rename_to = footer)]
            self,
            move |_| footer.queue_draw()
        ));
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
        } else if message.outcome.is_some() {
            // A result may grow, as by the next goal.
            self.speak("", &new_lines(&before.detail, &message.detail));
        } else if message.title.is_empty() && *imp.tip.borrow() != message.detail {
            let old = imp.tip.replace(message.detail.clone());
            self.speak("", &new_lines(&old, &message.detail));
        }
        if has_new_title && let Some(board) = imp.board.upgrade() {
            tell_keys(&board, &message);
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

    /// Goes back from a passing message to the one that stands.
    pub fn end_passing(&self) {
        let timer = &self.imp().passing_timer;
        if timer.is_running() {
            timer.cancel();
            self.display_standing();
        }
    }

    fn speak(&self, title: &str, detail: &str) {
        if let Some(board) = self.imp().board.upgrade() {
            board.add_news(title, detail);
        }
    }

    fn choose(&self, index: usize) {
        let imp = self.imp();
        let offer = imp.shown.borrow().offers.get(index).cloned();
        if let Some(more) = imp.more.get() {
            more.popdown();
        }
        self.end_passing();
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

        self.show_card(message.outcome);

        let has_same_buttons = look_alike(&imp.shown.borrow().offers, &message.offers);
        imp.shown.replace(message);
        if !has_same_buttons {
            self.fill_buttons();
        }
    }

    fn show_card(&self, outcome: Option<GameOutcome>) {
        let imp = self.imp();
        let card = || imp.card.get_or_init(|| WinCard::new(self.upcast_ref()));
        if let Some(GameOutcome::Won { rank, is_new_best }) = outcome {
            card().show(rank, is_new_best);
            imp.title.add_css_class("title-3");
        } else if let Some(GameOutcome::Solved { stars }) = outcome {
            card().show_stars(stars);
            imp.title.add_css_class("title-3");
        } else if let Some(card) = imp.card.get() {
            card.hide();
            imp.title.remove_css_class("title-3");
        }
    }

    /// The buttons have their labels if those all fit, or else shorter ones, or else icons.
    fn fill_buttons(&self) {
        let imp = self.imp();
        let offers = imp.shown.borrow().offers.clone();
        let mut slots = imp.slots.take();
        while slots.len() < offers.len() {
            slots.push(self.add_slot(slots.len()));
        }
        self.update_menu(&offers);
        for room in [ButtonRoom::Ample, ButtonRoom::Short, ButtonRoom::Tight] {
            fill_slots(&slots, &offers, room);
            if self.natural_buttons_width() <= imp.max_buttons_width.get() {
                break;
            }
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

/// Tells a listener the key for what they most likely want next.
fn tell_keys(board: &BoardView, message: &Message) {
    if let Some(GameOutcome::Solved { .. }) = message.outcome {
        board.add_news(&gettext("Enter continues."), "");
    } else if message.offers.iter().any(|offer| offer.asks_why) {
        board.tell_why_key();
    }
}

/// The lines of a text that an older one did not have.
fn new_lines(old: &str, new: &str) -> String {
    let lines = new.lines().filter(|line| !old.lines().any(|said| said == *line));
    join_sentences(&lines.collect::<Vec<_>>())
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
