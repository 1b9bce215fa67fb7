//! What GTK fails to tell a screen reader: the choice in a drop-down list, and a menu's items.

use adw::prelude::*;
use gtk::accessible::Property;
use gtk::glib;

use super::widgets;

/// Names a drop-down of strings, and describes it by its choice from now on.
pub fn tell_choice(list: &gtk::DropDown, name: &str) {
    // The focus goes to the button inside.
    for part in std::iter::once(list.clone().upcast()).chain(list.first_child()) {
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
pub fn tell_row_choice(row: &adw::ComboRow) {
    describe(row.upcast_ref(), row.selected_item());
    row.connect_selected_item_notify(|row| describe(row.upcast_ref(), row.selected_item()));
}

/// Names the items of each menu of a window as the focus enters it. In GTK 4.22 they have no names.
pub fn name_menu_items(window: &gtk::Window) {
    window.connect_focus_widget_notify(|window| {
        let focus = GtkWindowExt::focus(window);
        if let Some(menu) = focus.and_then(|focus| focus.ancestor(gtk::PopoverMenu::static_type()))
        {
            name_items_within(&menu);
        }
    });
}

fn name_items_within(widget: &gtk::Widget) {
    if widget.type_().name() == "GtkModelButton" {
        let text: String = widget.property("text");
        widget.reset_relation(gtk::AccessibleRelation::LabelledBy);
        widget.update_property(&[Property::Label(&text.replace('_', ""))]);
        return;
    }
    for child in widgets::children(widget) {
        name_items_within(&child);
    }
}

fn describe(widget: &gtk::Widget, choice: Option<glib::Object>) {
    let text = choice.and_downcast::<gtk::StringObject>().map(|choice| choice.string());
    widget.reset_relation(gtk::AccessibleRelation::DescribedBy);
    widget.update_property(&[Property::Description(&text.unwrap_or_default())]);
}
