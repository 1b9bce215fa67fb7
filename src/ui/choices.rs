//! Telling a screen reader what is chosen in a drop-down list, which GTK does not.

use adw::prelude::*;
use gtk::accessible::Property;
use gtk::glib;

/// Names a drop-down of strings, and describes it by its choice from now on.
pub fn speak(list: &gtk::DropDown, name: &str) {
    // The focus goes to the button inside.
    let parts = || std::iter::once(list.clone().upcast()).chain(list.first_child());
    for part in parts() {
        part.reset_relation(gtk::AccessibleRelation::LabelledBy);
        part.update_property(&[Property::Label(name)]);
        describe(&part, list.selected_item());
        list.connect_selected_item_notify(glib::clone!(
            #[weak]
            part,
            move |list| describe(&part, list.selected_item())
        ));
    }
}

/// Does the same for a row, which its title names.
pub fn speak_row(row: &adw::ComboRow) {
    describe(row.upcast_ref(), row.selected_item());
    row.connect_selected_item_notify(|row| describe(row.upcast_ref(), row.selected_item()));
}

fn describe(widget: &gtk::Widget, choice: Option<glib::Object>) {
    let text = choice.and_downcast::<gtk::StringObject>().map(|choice| choice.string());
    widget.reset_relation(gtk::AccessibleRelation::DescribedBy);
    widget.update_property(&[Property::Description(&text.unwrap_or_default())]);
}
