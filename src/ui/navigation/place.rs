//! The base class of every page but the board's.
//!
//! A place's actions have the prefix `page`. While it is on top, the window's action of the same
//! name leads to it, so the two share their keys. Its own action `back`, while that is enabled,
//! takes the place of leaving.

use std::cell::{Cell, RefCell};

use adw::{prelude::*, subclass::prelude::*};
use gtk::{gio, glib};

use crate::present::gettext;
use crate::ui::{spoken, widgets};

/// An action's name, any keys of its own as GTK's triggers, and what it does.
pub type PlaceAction<P> = (&'static str, Option<&'static str>, fn(&P));

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Place)]
    pub struct Place {
        /// It is the window's title while the place is on top.
        #[property(get, set)]
        title: RefCell<String>,
        pub is_on_top: Cell<bool>,
        pub actions: gio::SimpleActionGroup,
        /// What gets the focus whenever the place comes to the top.
        pub focus: glib::WeakRef<gtk::Widget>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Place {
        const NAME: &'static str = "FlagstonePlace";
        type Type = super::Place;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Place {
        fn constructed(&self) {
            self.parent_constructed();
            let place = self.obj();
            place.add_css_class("background");
            spoken::keep_brief(&*place);
            place.insert_action_group("page", Some(&self.actions));
            // An older GTK disables the buttons of a place that is left, and would leave them so
            // when it comes back.
            place.connect_root_notify(|place| {
                if place.root().is_some() {
                    place.insert_action_group("page", gio::ActionGroup::NONE);
                    place.insert_action_group("page", Some(&place.imp().actions));
                }
            });
            place.connect_title_notify(|place| {
                place.update_property(&[gtk::accessible::Property::Label(&place.title())]);
                place.show_title();
            });
        }
    }

    impl WidgetImpl for Place {}
    impl BinImpl for Place {}
}

glib::wrapper! {
    pub struct Place(ObjectSubclass<imp::Place>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

pub trait PlaceImpl: BinImpl + ObjectSubclass<Type: IsA<Place>> {}

// SAFETY: the class adds no virtual methods, so there is nothing for a subclass to set up.
unsafe impl<T: PlaceImpl> IsSubclassable<T> for Place {}

impl Place {
    /// A place that has only a title and the way back above its content.
    pub fn new(title: &str, content: &impl IsA<gtk::Widget>) -> Self {
        let header = adw::HeaderBar::builder()
            .title_widget(&adw::WindowTitle::new(title, ""))
            .css_classes(["flat"])
            .build();
        content.set_vexpand(true);
        let column = gtk::Box::new(gtk::Orientation::Vertical, 0);
        column.append(&header);
        column.append(content);
        let place: Self =
            glib::Object::builder().property("title", title).property("child", column).build();
        place.add_back_button(&header);
        place
    }

    pub(super) fn set_on_top(&self, is_on_top: bool) {
        self.imp().is_on_top.set(is_on_top);
        self.show_title();
    }

    fn show_title(&self) {
        if self.is_on_top()
            && let Some(window) = self.root().and_downcast::<gtk::Window>()
        {
            window.set_title(Some(&self.title()));
        }
    }

    /// Gives the focus to what had it, or else to the first control under the header bar.
    pub(super) fn take_focus(&self) {
        let is_restored = self.imp().focus.upgrade().is_some_and(|widget| {
            widget.is_ancestor(self) && widget.is_mapped() && widget.grab_focus()
        });
        let Some(column) = self.child() else { return };
        let enter = |part: gtk::Widget| part.child_focus(gtk::DirectionType::TabForward);
        if !is_restored && !widgets::children(&column).skip(1).any(enter) {
            enter(column);
        }
    }

    pub(super) fn remember_focus(&self) {
        self.imp().focus.set(self.root().and_then(|root| root.focus()).as_ref());
    }
}

pub trait PlaceExt: IsA<Place> + IsA<gtk::Widget> {
    fn actions(&self) -> gio::SimpleActionGroup {
        self.upcast_ref::<Place>().imp().actions.clone()
    }

    /// A place that is sliding away is still mapped, but no longer on top.
    fn is_on_top(&self) -> bool {
        self.upcast_ref::<Place>().imp().is_on_top.get()
    }

    fn add_actions(&self, actions: &[PlaceAction<Self>]) {
        let controller = gtk::ShortcutController::new();
        controller.set_propagation_phase(gtk::PropagationPhase::Capture);
        for &(name, keys, run) in actions {
            let action = gio::SimpleAction::new(name, None);
            let place = self.downgrade();
            action.connect_activate(move |_, _| {
                if let Some(place) = place.upgrade() {
                    run(&place);
                }
            });
            self.actions().add_action(&action);
            if let Some(keys) = keys {
                let trigger = gtk::ShortcutTrigger::parse_string(keys);
                let action = gtk::NamedAction::new(&format!("page.{name}"));
                controller.add_shortcut(gtk::Shortcut::new(trigger, Some(action)));
            }
        }
        self.add_controller(controller);
    }

    /// Puts the way back at the start of the place's header bar.
    fn add_back_button(&self, header: &adw::HeaderBar) {
        let button = widgets::icon_button("go-previous-symbolic", &gettext("Back"));
        button.set_action_name(Some("win.back"));
        button.set_focus_on_click(false);
        header.pack_start(&button);
        if let Some(start) = button.parent() {
            button.insert_after(&start, gtk::Widget::NONE);
        }
    }

    /// Gives a widget the focus: at once if the place is on top, and else when it gets there.
    fn focus_on(&self, widget: &impl IsA<gtk::Widget>) {
        self.upcast_ref::<Place>().imp().focus.set(Some(widget.upcast_ref()));
        if self.is_on_top() {
            widget.grab_focus();
        }
    }
}

impl<P: IsA<Place> + IsA<gtk::Widget>> PlaceExt for P {}
