//! Small parts that several windows share.

use adw::prelude::*;
use flagstone_engine::play::GameId;
use flagstone_engine::rules::Setup;
use gtk::{gio, pango};

pub fn open_replay(game: GameId) {
    if let Some(app) = gio::Application::default() {
        app.activate_action("replay", Some(&game.to_string().to_variant()));
    }
}

/// The order of a menu of categories, each once: by grid and luck rule, with presets first.
pub fn sort_categories(categories: &mut Vec<Setup>) {
    let distinct: std::collections::BTreeSet<Setup> = categories.drain(..).collect();
    categories.extend(distinct);
    categories.sort_by_key(|setup| (setup.grid().shape(), setup.luck(), setup.level().is_none()));
}

/// Lets a drop-down's button shrink below its text, so that the window fits a phone.
pub fn ellipsize(menu: &gtk::DropDown) {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_setup(|_, item| {
        let label = gtk::Label::builder().xalign(0.0).ellipsize(pango::EllipsizeMode::End).build();
        let item: &gtk::ListItem = item.downcast_ref().expect("a drop-down has list items");
        item.property_expression("item").chain_property::<gtk::StringObject>("string").bind(
            &label,
            "label",
            gtk::Widget::NONE,
        );
        item.set_child(Some(&label));
    });
    menu.set_list_factory(menu.factory().as_ref());
    menu.set_factory(Some(&factory));
}

pub fn label(text: &str, classes: &[&str]) -> gtk::Label {
    gtk::Label::builder().label(text).css_classes(classes).valign(gtk::Align::Center).build()
}

/// Calls a handler with each window that is made from now on, GTK's own dialogs included.
pub fn on_new_window(handler: impl Fn(&gtk::Window) + 'static) {
    gtk::Window::toplevels().connect_items_changed(move |windows, first, _, added| {
        for window in (first..first + added).filter_map(|at| windows.item(at).and_downcast()) {
            handler(&window);
        }
    });
}
