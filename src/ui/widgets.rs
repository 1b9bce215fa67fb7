//! Small parts that several windows share.

use std::collections::BTreeSet;
use std::iter;

use adw::prelude::*;
use flagstone_engine::play::GameId;
use flagstone_engine::rules::Setup;
use gtk::glib::markup_escape_text;
use gtk::{gio, glib, pango};

/// Opens a stored game's replay, which plays from the start or shows the moment of one of its events.
pub fn open_replay(game: GameId, event: Option<usize>) {
    if let Some(app) = gio::Application::default() {
        let target = (game.to_string(), event.map_or(-1, |event| event as i64));
        app.activate_action("replay", Some(&target.to_variant()));
    }
}

/// Opens a stored game's lost clicks, at those that begin with one of its events.
pub fn open_saving(game: GameId, event: usize) {
    if let Some(app) = gio::Application::default() {
        let target = (game.to_string(), event as i64);
        app.activate_action("replay-saving", Some(&target.to_variant()));
    }
}

/// Races a stored game on the board, as a rival of this name.
pub fn race_game(game: GameId, rival: &str) {
    if let Some(app) = gio::Application::default() {
        app.activate_action("race-game", Some(&(game.to_string(), rival).to_variant()));
    }
}

/// Sorts categories for a menu, by grid and luck rule and with presets first, and drops repeats.
pub fn sort_categories(categories: &mut Vec<Setup>) {
    let distinct: BTreeSet<Setup> = categories.drain(..).collect();
    categories.extend(distinct);
    categories.sort_by_key(|setup| {
        (setup.grid().shape(), setup.luck(), setup.logic(), setup.is_custom())
    });
}

/// Lets a drop-down's button shrink below its text, so that the window fits a phone.
pub fn ellipsize(menu: &gtk::DropDown) {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_setup(|_, item| {
        let label = gtk::Label::builder().xalign(0.0).ellipsize(pango::EllipsizeMode::End).build();
        let item: &gtk::ListItem = item.downcast_ref().expect("a drop-down has list items");
        let text = item.property_expression("item").chain_property::<gtk::StringObject>("string");
        text.bind(&label, "label", gtk::Widget::NONE);
        item.set_child(Some(&label));
    });
    menu.set_list_factory(menu.factory().as_ref());
    menu.set_factory(Some(&factory));
}

/// Gives a button a menu that is built only if it is opened, since GTK never frees all of one.
pub fn menu_on_demand(button: &gtk::MenuButton, menu: &gio::Menu) {
    let menu = menu.clone();
    button.set_create_popup_func(move |button| {
        if button.popover().is_none() {
            button.set_menu_model(Some(&menu));
            if let Some(popover) = button.popover() {
                tend_menu(button, &popover);
            }
        }
    });
}

/// Sets up the menu of a button that has a tooltip.
pub fn tend_menu(button: &gtk::MenuButton, menu: &gtk::Popover) {
    // The tooltip would lie over the open menu, and in GTK 4.8 cost a click.
    menu.bind_property("visible", button, "has-tooltip").invert_boolean().build();
    guard_clicks_after(menu);
}

/// Lets the first click after a menu through, unless it is the second half of a double click in it.
pub fn guard_clicks_after(menu: &gtk::Popover) {
    super::double_click::note_presses_in(menu, |_, _| true);
    // Under X11 an older GTK makes up a motion over a closed menu, which then takes the next click.
    // Without its surface the menu gets none.
    menu.connect_closed(|menu| {
        // At this priority it runs after the event that closed the menu, and before the next frame.
        glib::idle_add_local_full(
            glib::Priority::HIGH,
            glib::clone!(
                #[weak]
                menu,
                #[upgrade_or]
                glib::ControlFlow::Break,
                move || {
                    if !menu.get_visible() {
                        WidgetExt::unrealize(&menu);
                    }
                    glib::ControlFlow::Break
                }
            ),
        );
    });
}

pub fn label(text: &str, classes: &[&str]) -> gtk::Label {
    gtk::Label::builder().label(text).css_classes(classes).valign(gtk::Align::Center).build()
}

/// A line of a card, which wraps.
pub fn card_line(text: &str, classes: &[&str]) -> gtk::Label {
    let line = label(text, classes);
    line.set_wrap(true);
    line.set_wrap_mode(pango::WrapMode::WordChar);
    line.set_xalign(0.0);
    line
}

pub fn children(widget: &gtk::Widget) -> impl Iterator<Item = gtk::Widget> {
    iter::successors(widget.first_child(), WidgetExt::next_sibling)
}

/// Lays out a widget and all within it from left to right, whatever the language.
pub fn left_to_right(widget: &gtk::Widget) {
    widget.set_direction(gtk::TextDirection::Ltr);
    for child in children(widget) {
        left_to_right(&child);
    }
}

pub fn set_css_class(widget: &impl IsA<gtk::Widget>, class: &str, is_set: bool) {
    if is_set {
        widget.add_css_class(class);
    } else {
        widget.remove_css_class(class);
    }
}

/// Hides a control until it has a use. It keeps its place, so that nothing else moves.
pub fn set_shown_in_place(widget: &impl IsA<gtk::Widget>, shown: bool) {
    widget.set_opacity(if shown { 1.0 } else { 0.0 });
    widget.set_can_target(shown);
    widget.set_can_focus(shown);
}

/// A page's column of groups.
pub fn column() -> gtk::Box {
    gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .spacing(24)
        .margin_top(18)
        .margin_bottom(24)
        .margin_start(12)
        .margin_end(12)
        .build()
}

/// A group of rows, whose texts are never taken for markup.
pub fn group(title: &str, description: &str) -> adw::PreferencesGroup {
    adw::PreferencesGroup::builder()
        .title(markup_escape_text(title))
        .description(markup_escape_text(description))
        .build()
}

/// A row whose texts are never taken for markup.
pub fn row(title: &str, subtitle: &str) -> adw::ActionRow {
    adw::ActionRow::builder()
        .title(markup_escape_text(title))
        .subtitle(markup_escape_text(subtitle))
        .build()
}

/// A row with a check button or a switch, which its title names.
pub fn toggle_row(title: &str, subtitle: &str, toggle: &impl IsA<gtk::Widget>) -> adw::ActionRow {
    let row = row(title, subtitle);
    toggle.set_valign(gtk::Align::Center);
    if toggle.is::<gtk::CheckButton>() {
        row.add_prefix(toggle);
    } else {
        row.add_suffix(toggle);
    }
    row.set_activatable_widget(Some(toggle));
    row
}

/// A modal window of one page of groups.
pub fn sheet(parent: &impl IsA<gtk::Window>, title: &str) -> (adw::Window, adw::PreferencesPage) {
    let builder = gtk::Builder::from_resource("/org/flagstone/Flagstone/ui/sheet.ui");
    let window: adw::Window = builder.object("window").expect("the file has this window");
    window.set_title(Some(title));
    window.set_transient_for(Some(parent));
    (window, builder.object("page").expect("the file has this page"))
}

pub fn icon_button(icon: &str, name: &str) -> gtk::Button {
    let button = gtk::Button::builder()
        .icon_name(icon)
        .tooltip_text(name)
        .valign(gtk::Align::Center)
        .has_frame(false)
        .build();
    button.update_property(&[gtk::accessible::Property::Label(name)]);
    button
}

/// Makes a row a way to somewhere else.
pub fn make_link(row: &adw::ActionRow, activated: impl Fn() + 'static) {
    row.set_activatable(true);
    row.add_suffix(&gtk::Image::from_icon_name("go-next-symbolic"));
    row.connect_activated(move |_| activated());
}

/// Calls a handler with each window that is made from now on, GTK's own dialogs included.
pub fn on_new_window(handler: impl Fn(&gtk::Window) + 'static) {
    gtk::Window::toplevels().connect_items_changed(move |windows, first, _, added| {
        for index in first..first + added {
            if let Some(window) = windows.item(index).and_downcast() {
                handler(&window);
            }
        }
    });
}

/// A menu button's focus goes to the button inside, so both get the name.
pub fn name_button(button: &impl IsA<gtk::Widget>, name: &str) {
    let button = button.as_ref();
    let inner = button.first_child().filter(|child| child.is::<gtk::ToggleButton>());
    for part in inner.iter().chain([button]) {
        part.reset_relation(gtk::AccessibleRelation::LabelledBy);
        part.reset_relation(gtk::AccessibleRelation::DescribedBy);
        part.update_property(&[gtk::accessible::Property::Label(name)]);
    }
}
