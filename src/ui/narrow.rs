//! Fitting the window's header bars, and its dialogs, to a screen as narrow as a phone's.

use std::cell::Cell;
use std::rc::Rc;

use gtk::{glib, prelude::*};

use super::widgets;

/// Below this width there is no room for every button of a title bar.
const MIN_FULL_WIDTH: i32 = 520;
/// What a panel and a title bar may take of a screen's height.
const BARS_HEIGHT: i32 = 70;

/// While the main window is narrow, title bars keep only their close button, and no dialog
/// opens any wider. None opens taller than the screen.
pub fn follow(main: &gtk::Window) {
    let was_narrow = Rc::new(Cell::new(false));
    // The default width follows the window's own, but for while that is maximised.
    main.connect_default_width_notify(glib::clone!(
        #[strong]
        was_narrow,
        move |main| update_title_buttons(main, &was_narrow)
    ));
    main.connect_realize(move |main| {
        update_title_buttons(main, &was_narrow);
        let Some(surface) = main.surface() else { return };
        surface.connect_width_notify(glib::clone!(
            #[weak]
            main,
            #[strong]
            was_narrow,
            move |_| update_title_buttons(&main, &was_narrow)
        ));
    });
    widgets::on_new_window(glib::clone!(
        #[weak]
        main,
        move |window| {
            window.connect_realize(glib::clone!(
                #[weak]
                main,
                move |window| fit(window, &main)
            ));
        }
    ));
}

fn update_title_buttons(main: &gtk::Window, was_narrow: &Cell<bool>) {
    let is_narrow = is_narrow(main);
    if was_narrow.replace(is_narrow) == is_narrow {
        return;
    }
    let settings = main.settings();
    settings.reset_property("gtk-decoration-layout");
    if is_narrow
        && let Some(layout) = settings.gtk_decoration_layout()
        && let Some((left, right)) = layout.split_once(':')
    {
        let only_close = |buttons: &str| if buttons.contains("close") { "close" } else { "" };
        let layout = format!("{}:{}", only_close(left), only_close(right));
        settings.set_gtk_decoration_layout(Some(&layout));
    }
}

fn is_narrow(window: &gtk::Window) -> bool {
    (1..MIN_FULL_WIDTH).contains(&width(window))
}

fn width(window: &gtk::Window) -> i32 {
    match window.surface() {
        Some(surface) if window.is_maximized() => surface.width(),
        _ => window.default_width(),
    }
}

/// The largest width and height that a window can have on the screen that it is on.
pub fn largest_size(window: &gtk::Window) -> Option<(i32, i32)> {
    let monitor = WidgetExt::display(window).monitor_at_surface(&window.surface()?)?;
    let screen = monitor.geometry();
    Some((screen.width(), screen.height() - BARS_HEIGHT))
}

fn fit(window: &gtk::Window, main: &gtk::Window) {
    let Some((screen_width, max_height)) = largest_size(main) else { return };
    let max_width = if is_narrow(main) { width(main) } else { screen_width };
    let (width, height) = window.default_size();
    window.set_default_size(width.min(max_width), height.min(max_height));
}
