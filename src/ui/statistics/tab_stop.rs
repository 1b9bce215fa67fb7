//! A container that the Tab key enters once and then leaves, however many controls it holds.

use adw::{prelude::*, subclass::prelude::*};
use gtk::glib;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct TabStop;

    #[glib::object_subclass]
    impl ObjectSubclass for TabStop {
        const NAME: &'static str = "FlagstoneTabStop";
        type Type = super::TabStop;
        type ParentType = adw::Bin;
    }

    impl ObjectImpl for TabStop {}

    impl WidgetImpl for TabStop {
        fn focus(&self, direction: gtk::DirectionType) -> bool {
            use gtk::DirectionType::{TabBackward, TabForward};
            let is_leaving =
                matches!(direction, TabForward | TabBackward) && self.obj().focus_child().is_some();
            !is_leaving && self.parent_focus(direction)
        }
    }

    impl BinImpl for TabStop {}
}

glib::wrapper! {
    pub struct TabStop(ObjectSubclass<imp::TabStop>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl TabStop {
    pub fn new(child: &impl IsA<gtk::Widget>) -> Self {
        glib::Object::builder().property("child", child).build()
    }
}
