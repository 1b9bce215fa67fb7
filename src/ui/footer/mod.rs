//! The bar under the board, for tips and results. Its height depends on its width alone, so the
//! board never moves when a message comes or goes.

mod more;

use std::cell::{Cell, OnceCell, RefCell};
use std::time::Duration;

use gtk::{gdk, glib, pango, prelude::*, subclass::prelude::*};

use super::board::BoardView;
use super::weak::Weakly;
use crate::jobs::Task;
use crate::present::gettext;
use crate::present::status::{Choice, Message, Offer};
use crate::session::Command;

/// Below this width the buttons go under the text.
const NARROW: i32 = 720;
const WIDEST: i32 = 900;
/// The least room for buttons beside the text.
const TIGHT: i32 = 320;
const PADDING: i32 = 12;
const GAP: i32 = 6;
const BUTTON_HEIGHT: i32 = 34;
/// The title's and the detail's, which a proof's sentences need.
const LINES: i32 = 4;
/// The sizes of the detail, of which it takes the first that fits.
const SCALES: [f64; 3] = [1.0, 0.88, 0.78];

/// An offer's icon, and whether it always stands for the label or only where room is short.
fn icon(offer: &Offer) -> Option<(&'static str, bool)> {
    Some(match offer.choice {
        Choice::Send(Command::HoldComputer(true)) => ("media-playback-pause-symbolic", true),
        Choice::Send(Command::HoldComputer(false)) => ("media-playback-start-symbolic", true),
        Choice::Send(Command::StepComputer) => ("media-skip-forward-symbolic", true),
        Choice::Send(Command::Undo) => ("edit-undo-symbolic", false),
        Choice::Send(Command::Dismiss) if !offer.suggested && offer.label == gettext("Close") => {
            ("window-close-symbolic", false)
        }
        Choice::Send(Command::PreviousStep) => ("go-previous-symbolic", false),

        _ => return None,
    })
}

type Chosen = Box<dyn Fn(Choice)>;

/// A place for a button. Slots are used again, so that the focus stays when a message changes.
struct Slot {
    button: gtk::Button,
    label: gtk::Label,
    image: gtk::Image,
}

impl Slot {
    fn new(footer: &Footer, place: usize) -> Self {
        let label = gtk::Label::builder().ellipsize(pango::EllipsizeMode::End).build();
        let (image, content) =
            (gtk::Image::new(), gtk::Box::builder().halign(gtk::Align::Center).build());
        content.append(&label);
        content.append(&image);
        let button = gtk::Button::builder().child(&content).focus_on_click(false).build();
        button.connect_clicked(glib::clone!(
            #[weak]
            footer,
            move |_| footer.choose(place)
        ));
        footer.imp().buttons.append(&button);
        if let Some(more) = footer.imp().more.get() {
            footer.imp().buttons.reorder_child_after(more, Some(&button));
        }
        Self { button, label, image }
    }

    fn show(&self, wanted: Option<&Offer>, tight: bool) {
        self.button.set_visible(wanted.is_some());
        let Some(wanted) = wanted else { return };
        let icon = icon(wanted).filter(|&(_, always)| tight || always).map(|icon| icon.0);
        self.label.set_text(&wanted.label);
        self.label.set_visible(icon.is_none());
        self.image.set_icon_name(icon);
        self.image.set_visible(icon.is_some());
        self.button.update_property(&[gtk::accessible::Property::Label(&wanted.label)]);
        let speed =
            matches!(wanted.choice, Choice::Send(Command::NextSpeed)).then(|| gettext("Speed"));
        self.button.set_tooltip_text(icon.and(Some(wanted.label.as_str())).or(speed.as_deref()));
        let kind = if icon.is_some() { "image-button" } else { "text-button" };
        self.button
            .set_css_classes(&[kind, "suggested-action"][..1 + usize::from(wanted.suggested)]);
    }
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Footer {
        pub text: gtk::Box,
        pub title: gtk::Label,
        pub detail: gtk::Label,
        pub buttons: gtk::Box,
        pub(super) slots: RefCell<Vec<Slot>>,
        /// The menu of the minor offers, once there have been any.
        pub more: OnceCell<gtk::MenuButton>,
        pub scale: Cell<f64>,
        /// The message that a passing one stands in for, and the end of that.
        pub standing: RefCell<Message>,
        pub passing: Task,
        pub shown: RefCell<Message>,
        pub button_room: Cell<i32>,
        pub chosen: OnceCell<Chosen>,
        /// The last message with no title, which is not spoken again each time that it comes back.
        pub tip: RefCell<String>,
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
                |footer, _, place| {
                    place
                        .and_then(glib::Variant::get::<u32>)
                        .inspect(|&place| footer.choose(place as usize));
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
                gtk::Orientation::Vertical if (0..NARROW).contains(&width) => {
                    (LINES + 1) * line + BUTTON_HEIGHT + 2 * GAP
                }
                gtk::Orientation::Vertical => LINES * line + GAP,
                _ => 0,
            };
            (size, size, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            let (narrow, room) = (width < NARROW, (width - 2 * PADDING).min(WIDEST));
            let (left, height) = ((width - room) / 2, height - GAP);
            let alone = self.shown.borrow().offers.is_empty();
            let is_long = self.detail.text().chars().count() as i32 > room / 7;
            let button_room =
                if narrow { room } else { (room * if is_long { 2 } else { 3 } / 5).max(TIGHT) };
            let squeezes = self.shown.borrow().offers.iter().any(|offer| icon(offer).is_some());
            if self.button_room.replace(button_room) != button_room && squeezes {
                let footer = self.obj().downgrade();
                glib::idle_add_local_once(move || {
                    footer.upgrade().iter().for_each(super::Footer::fill_buttons)
                });
            }
            let wanted = self.buttons.measure(gtk::Orientation::Horizontal, -1).1.min(button_room);
            let (text, buttons) = if alone {
                ([left, 0, room, height], [left, 0, 0, 0])
            } else if narrow {
                let split = height - BUTTON_HEIGHT;
                ([left, 0, room, split - GAP], [left, split, room, BUTTON_HEIGHT])
            } else {
                (
                    [left, 0, room - wanted - PADDING, height],
                    [left + room - wanted, 0, wanted, height],
                )
            };
            let centred = alone || narrow;
            let title = if self.title.get_visible() {
                self.title.measure(gtk::Orientation::Vertical, text[2].max(WIDEST / 9)).1
            } else {
                0
            };
            self.obj().fit_detail(text[2], text[3] - title + GAP);
            for label in [&self.title, &self.detail] {
                label.set_justify(if centred {
                    gtk::Justification::Center
                } else {
                    gtk::Justification::Left
                });
                label.set_xalign(if centred { 0.5 } else { 0.0 });
            }
            let mirrored = self.obj().direction() == gtk::TextDirection::Rtl;
            for (child, [x, y, w, h]) in [(&self.text, text), (&self.buttons, buttons)] {
                let w = w.max(child.measure(gtk::Orientation::Horizontal, -1).0);
                let h = h.max(child.measure(gtk::Orientation::Vertical, w).0);
                let x = if mirrored { width - x - w } else { x };
                child.size_allocate(&gdk::Rectangle::new(x, y, w, h), -1);
            }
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

    fn speak(&self, title: &str, detail: &str) {
        self.imp().voice.upgrade().inspect(|board| board.add_news(title, detail));
    }

    pub fn connect_chosen(&self, chosen: impl Fn(Choice) + 'static) {
        self.imp().chosen.get_or_init(|| Box::new(chosen));
    }

    fn choose(&self, place: usize) {
        let offer = self.imp().shown.borrow().offers.get(place).cloned();
        self.imp().more.get().inspect(|more| more.popdown());
        self.end_passing();
        if let Some((chosen, offer)) = self.imp().chosen.get().zip(offer) {
            chosen(offer.choice);
        }
    }

    /// Sets the detail in the largest type in which all of it shows.
    fn fit_detail(&self, width: i32, height: i32) {
        let imp = self.imp();
        let layout = self.create_pango_layout(Some(&imp.detail.text()));
        layout.set_width(width.max(1) * pango::SCALE);
        layout.set_wrap(pango::WrapMode::WordChar);
        let scaled = |scale| {
            let attributes = pango::AttrList::new();
            attributes.insert(pango::AttrFloat::new_scale(scale));
            layout.set_attributes(Some(&attributes));
            layout.pixel_size().1
        };
        let scale = SCALES.into_iter().find(|&scale| scaled(scale) <= height).unwrap_or(SCALES[2]);
        imp.detail.set_lines((height * layout.line_count() / layout.pixel_size().1.max(1)).max(1));
        if imp.scale.replace(scale) != scale {
            imp.detail.set_attributes(layout.attributes().as_ref());
        }
    }

    /// Shows what stands now. A passing message gives way to it if it has a new title.
    pub fn show(&self, message: Message) {
        let imp = self.imp();
        let is_news = !message.title.is_empty() && imp.standing.borrow().title != message.title;
        let before = imp.standing.replace(message.clone());
        if before.instructions != message.instructions && !message.instructions.is_empty() {
            self.speak(&message.instructions, &message.detail);
        } else if is_news
            || message.title.is_empty() && imp.tip.replace(message.detail.clone()) != message.detail
        {
            self.speak(&message.title, &message.detail);
        }
        if is_news || !imp.passing.is_running() {
            imp.passing.cancel();
            self.display(message);
        }
    }

    /// Says something for as long as it takes to read. A toast would lie over cells.
    pub fn tell(&self, text: &str, offer: Option<Offer>) {
        let (imp, reading) =
            (self.imp(), Duration::from_millis(2500 + 70 * text.len().min(200) as u64));
        let offers =
            offer.map_or_else(|| imp.standing.borrow().offers.clone(), |offer| vec![offer]);
        self.display(Message { detail: text.to_owned(), offers, ..imp.standing.borrow().clone() });
        imp.title.set_visible(false);
        imp.detail.set_opacity(1.0);
        imp.passing.after(
            reading,
            self.weakly(|footer| footer.display(footer.imp().standing.borrow().clone())),
        );
        self.speak("", text);
    }

    fn end_passing(&self) {
        if self.imp().passing.is_running() {
            self.imp().passing.cancel();
            self.display(self.imp().standing.borrow().clone());
        }
    }

    fn display(&self, message: Message) {
        let imp = self.imp();
        let before = imp.shown.replace(message.clone());
        for (label, text) in [(&imp.title, &message.title), (&imp.detail, &message.detail)] {
            if label.text() != *text {
                label.set_text(text);
            }
            label.set_visible(!text.is_empty());
        }
        imp.detail.set_tooltip_text(Some(&*message.detail).filter(|detail| detail.len() > 100));
        imp.detail.set_opacity(if message.title.is_empty() { 0.7 } else { 1.0 });
        let looks = |message: &Message| {
            Vec::from_iter(message.offers.iter().map(|it| (it.label.clone(), it.suggested)))
        };
        if looks(&before) != looks(&message) {
            self.fill_buttons();
        }
    }

    fn fill_menu(&self, offers: &[Offer]) {
        let (imp, is_needed) = (self.imp(), offers.iter().any(|offer| offer.minor));
        let build = || {
            let more = more::button();
            let fill = self.weakly_with(|footer, popover: gtk::Popover| {
                popover.set_child(Some(&more::content(&footer.imp().shown.borrow())))
            });
            more.set_create_popup_func(move |more| more.popover().into_iter().for_each(&fill));
            imp.buttons.append(&more);
            more
        };
        if let Some(more) =
            if is_needed { Some(imp.more.get_or_init(build)) } else { imp.more.get() }
        {
            more.set_visible(is_needed);
            more.popdown();
        }
    }

    /// With labels if they all fit, and otherwise with what icons there are.
    fn fill_buttons(&self) {
        let imp = self.imp();
        let (wanted, mut slots) = (imp.shown.borrow().offers.clone(), imp.slots.take());
        slots.extend((slots.len()..wanted.len()).map(|place| Slot::new(self, place)));
        self.fill_menu(&wanted);
        for tight in [false, true] {
            slots.iter().enumerate().for_each(|(index, slot)| {
                slot.show(wanted.get(index).filter(|it| !it.minor), tight)
            });
            if imp.buttons.measure(gtk::Orientation::Horizontal, -1).1 <= imp.button_room.get() {
                break;
            }
        }
        imp.slots.replace(slots);
    }
}
