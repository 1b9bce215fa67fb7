//! The pile of pages, and the ways back through it.

use std::cell::{Cell, OnceCell, RefCell};

use adw::{prelude::*, subclass::prelude::*};
use gtk::{gdk, glib};

use super::place::Place;
use crate::ui::announce::{Urgency, announce};
use crate::ui::board::BoardView;
use crate::ui::{memory, widgets};

const SLIDE_MS: u32 = 180;
/// A stack skips the first frame of a slide, and only starts its clock in the second.
const STILL_FRAMES: i64 = 2;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Navigator)]
    pub struct Navigator {
        /// The place on top. There is none while the board shows.
        #[property(get, nullable)]
        pub current: RefCell<Option<Place>>,
        /// Whether pages slide, where the system allows it.
        #[property(get, set)]
        slides: Cell<bool>,
        #[property(get, set = Self::set_board)]
        pub board: OnceCell<gtk::Widget>,
        pub toasts: adw::ToastOverlay,
        /// The toasts since the board was last shown. Those that are over have been freed.
        pub shown_toasts: RefCell<Vec<glib::WeakRef<adw::Toast>>>,
        pub stack: gtk::Stack,
        /// From the lowest to the one on top.
        pub places: RefCell<Vec<Place>>,
        /// The number of the last frame before the latest slide begins to move.
        pub last_still_frame: Cell<i64>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Navigator {
        const NAME: &'static str = "FlagstoneNavigator";
        type Type = super::Navigator;
        type ParentType = adw::Bin;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Navigator {
        fn constructed(&self) {
            self.parent_constructed();
            self.stack.set_hhomogeneous(false);
            self.stack.set_vhomogeneous(false);
            self.stack.set_transition_duration(SLIDE_MS);
            self.stack.connect_transition_running_notify(glib::clone!(
                #[weak(rename_to = navigator)]
                self.obj(),
                move |_| navigator.tidy_up()
            ));
            self.toasts.set_child(Some(&self.stack));
            self.obj().set_child(Some(&self.toasts));
            self.obj().go_back_on_escape();
        }
    }

    impl WidgetImpl for Navigator {}
    impl BinImpl for Navigator {}

    impl Navigator {
        fn set_board(&self, board: gtk::Widget) {
            self.stack.add_child(&board);
            self.board.get_or_init(|| board);
        }
    }
}

glib::wrapper! {
    pub struct Navigator(ObjectSubclass<imp::Navigator>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Navigator {
    /// The navigator of the window that a widget is in. A place that has been left has none.
    pub fn of(widget: &impl IsA<gtk::Widget>) -> Option<Self> {
        widget.root().and_downcast::<adw::ApplicationWindow>()?.content().and_downcast()
    }

    /// Lays a place on top, from wherever in the pile it may be.
    pub fn show(&self, place: &impl IsA<Place>) {
        let place = place.upcast_ref();
        let imp = self.imp();
        if self.current().as_ref() == Some(place) {
            return;
        }
        imp.places.borrow_mut().retain(|other| other != place);
        if let Some(covered) = self.current() {
            covered.remember_focus();
        }
        if place.parent().is_none() {
            imp.stack.add_child(place);
        }
        imp.places.borrow_mut().push(place.clone());
        self.turn(gtk::StackTransitionType::UnderLeft);
    }

    /// Whether a widget is part of the page on top, which may be the board's.
    pub fn has_on_top(&self, widget: &impl IsA<gtk::Widget>) -> bool {
        self.imp().stack.visible_child().is_some_and(|top| widget.is_ancestor(&top))
    }

    /// The topmost place of a type.
    pub fn find<P: IsA<Place>>(&self) -> Option<P> {
        self.imp().places.borrow().iter().rev().find_map(|place| place.clone().downcast().ok())
    }

    /// Leaves a place, and any above it.
    pub fn leave(&self, place: &impl IsA<Place>) {
        if let Some(index) = self.index_of(place.upcast_ref()) {
            self.keep(index);
        }
    }

    /// Takes a place out from under the others, which stay.
    pub fn remove(&self, place: &impl IsA<Place>) {
        if self.current().as_ref() == Some(place.upcast_ref()) {
            self.leave(place);
        } else {
            self.imp().places.borrow_mut().retain(|other| other != place.upcast_ref());
            self.tidy_up();
        }
    }

    pub fn show_board(&self) {
        self.keep(0);
    }

    /// Says something in passing over the place on top. The toast is dismissed when the board comes
    /// back, where it would cover cells.
    pub fn show_toast(&self, text: &str) -> adw::Toast {
        let label = widgets::label(text, &["heading"]);
        label.set_wrap(true);
        label.set_wrap_mode(gtk::pango::WrapMode::WordChar);
        label.set_max_width_chars(60);
        let toast = adw::Toast::builder().custom_title(&label).build();
        self.imp().shown_toasts.borrow_mut().push(toast.downgrade());
        self.imp().toasts.add_toast(toast.clone());
        announce(self, text, Urgency::Queue);
        toast
    }

    fn index_of(&self, place: &Place) -> Option<usize> {
        self.imp().places.borrow().iter().position(|other| other == place)
    }

    /// Leaves all but the lowest places.
    fn keep(&self, count: usize) {
        let places = &self.imp().places;
        if count < places.borrow().len() {
            places.borrow_mut().truncate(count);
            self.turn(gtk::StackTransitionType::UnderRight);
        }
    }

    /// Shows whatever is now on top. Only the page that goes slides, so the one that comes is in
    /// its place for a click at once. GTK mirrors the slide for right-to-left text.
    fn turn(&self, slide: gtk::StackTransitionType) {
        let imp = self.imp();
        let top = imp.places.borrow().last().cloned();
        if let Some(last) = imp.current.replace(top.clone()) {
            last.set_on_top(false);
        }
        // The stack would hand the focus on to the first control, which is the way back.
        if let Some(root) = self.root() {
            root.set_focus(gtk::Widget::NONE);
        }
        let transition = if self.slides() { slide } else { gtk::StackTransitionType::None };
        imp.stack.set_transition_type(transition);
        let shown = top.clone().map_or_else(|| self.board(), Cast::upcast);
        for child in widgets::children(imp.stack.upcast_ref()) {
            child.set_can_target(child == shown);
            child.set_opacity(1.0);
        }
        shown.set_visible(true);
        imp.stack.set_visible_child(&shown);
        if imp.stack.is_transition_running() {
            self.skip_still_frames(&shown);
        }
        if let Some(top) = &top {
            top.set_on_top(true);
            top.take_focus();
        }
        self.notify_current();
        if top.is_none() {
            for toast in imp.shown_toasts.take().iter().filter_map(glib::WeakRef::upgrade) {
                toast.dismiss();
            }
        }
        self.tidy_up();
    }

    /// Leaves a page undrawn until the slide that uncovers it begins to move. None of it shows so
    /// far, and an older GTK never frees what is drawn under an empty clip. So each slide would
    /// keep a picture of the whole page, with the board's tiles.
    fn skip_still_frames(&self, page: &gtk::Widget) {
        let Some(clock) = self.frame_clock() else { return };
        self.imp().last_still_frame.set(clock.frame_counter() + STILL_FRAMES);
        page.set_opacity(0.0);
        self.add_tick_callback(|navigator, clock| {
            if clock.frame_counter() <= navigator.imp().last_still_frame.get() {
                return glib::ControlFlow::Continue;
            }
            if let Some(page) = navigator.imp().stack.visible_child() {
                page.set_opacity(1.0);
            }
            glib::ControlFlow::Break
        });
    }

    /// Once the slide is over, drops the places that have been left and hides the pages that are
    /// covered, which an older GTK would go on showing to a screen reader.
    fn tidy_up(&self) {
        let stack = &self.imp().stack;
        if stack.is_transition_running() {
            return;
        }
        let children: Vec<gtk::Widget> = widgets::children(stack.upcast_ref()).collect();
        for child in children {
            if let Some(place) = child.downcast_ref::<Place>()
                && self.index_of(place).is_none()
            {
                memory::free_later(&child);
                stack.remove(&child);
            } else if stack.visible_child().as_ref() != Some(&child) {
                child.set_visible(false);
            }
        }
    }

    /// Esc is caught on its way in, since a board would take it.
    fn go_back_on_escape(&self) {
        let keys = gtk::EventControllerKey::new();
        keys.set_propagation_phase(gtk::PropagationPhase::Capture);
        keys.connect_key_pressed(|keys, key, _, _| {
            match keys.widget().as_ref().and_then(Self::of) {
                Some(navigator) if key == gdk::Key::Escape && navigator.takes_escape() => {
                    // This fails only outside a window, where no key arrives.
                    let _ = navigator.activate_action("win.back", None);
                    glib::Propagation::Stop
                }
                _ => glib::Propagation::Proceed,
            }
        });
        // While nothing has the focus, as after its row was deleted, only the window gets keys.
        self.connect_root_notify(move |navigator| {
            if let Some(root) = navigator.root()
                && keys.widget().is_none()
            {
                root.add_controller(keys.clone());
            }
        });
    }

    /// On the board Esc closes a hint, and in a menu it closes that. A page's board may want it first.
    fn takes_escape(&self) -> bool {
        let focus = self.root().and_then(|root| root.focus());
        if focus.and_downcast_ref::<BoardView>().is_some_and(BoardView::wants_escape) {
            return false;
        }
        let menu = focus.and_then(|focus| focus.ancestor(gtk::Popover::static_type()));
        self.current().is_some() && !menu.is_some_and(|menu| menu.is_visible())
    }
}
