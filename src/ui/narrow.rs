//! Fitting windows to a phone, or beside a main window that is as narrow as one.

use gtk::prelude::*;

/// Below this width there is no room for every button of a title bar.
const PHONE: i32 = 520;
/// What a panel and a title bar may take of a screen's height.
const BARS: i32 = 70;

/// While the main window is narrow, title bars keep only their close button, and no other window
/// opens any wider. None opens taller than the screen.
pub fn follow(main: &gtk::Window) {
    let (was_narrow, weak) = (std::cell::Cell::new(false), main.downgrade());
    let trim = move |main: &gtk::Window| {
        let (settings, narrow) = (main.settings(), (1..PHONE).contains(&width(main)));
        if was_narrow.replace(narrow) != narrow {
            settings.reset_property("gtk-decoration-layout");
            let layout = settings.gtk_decoration_layout().filter(|_| narrow);
            let side = |side: &str| if side.contains("close") { "close" } else { "" };
            if let Some((left, right)) = layout.as_ref().and_then(|layout| layout.split_once(':')) {
                settings.set_gtk_decoration_layout(Some(&format!(
                    "{}:{}",
                    side(left),
                    side(right)
                )));
            }
        }
    };
    let trim = std::rc::Rc::new(trim);
    main.connect_realize(move |main| {
        trim(main);
        let (trim, weak) = (trim.clone(), main.downgrade());
        if let Some(surface) = main.surface() {
            surface.connect_width_notify(move |_| weak.upgrade().iter().for_each(&*trim));
        }
    });
    super::widgets::on_new_window(move |other| {
        let weak = weak.clone();
        other.connect_realize(move |other| drop(weak.upgrade().inspect(|main| fit(other, main))));
    });
}

fn width(window: &gtk::Window) -> i32 {
    let surface = window.surface().filter(|_| window.is_maximized());
    surface.map_or(window.default_width(), |surface| surface.width())
}

/// The most that a window can take of the screen that it is on.
pub fn largest_size(window: &gtk::Window) -> Option<(i32, i32)> {
    let screen = WidgetExt::display(window).monitor_at_surface(&window.surface()?)?.geometry();
    Some((screen.width(), screen.height() - BARS))
}

fn fit(window: &gtk::Window, main: &gtk::Window) {
    let Some((widest, tallest)) = largest_size(main) else { return };
    let widest = if (1..PHONE).contains(&width(main)) { width(main) } else { widest };
    let (width, height) = window.default_size();
    window.set_default_size(width.min(widest), height.min(tallest));
}
