//! Starting GTK, and what belongs to the whole process: one window, styles and global actions.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use adw::prelude::*;
use anyhow::{Result, anyhow, ensure};
use flagstone_engine::replay::Content;
use gtk::{gio, glib};

use super::preferences::Preferences;
use super::{closed, renderer};

use super::window::{self, Window};
use crate::config::{APP_ID, VERSION};
use crate::store::{Deal, Library, Troubles, settings};
use crate::text::gettext;

/// What the window opens on.
pub enum Start {
    /// The unfinished game, or else the last level.
    Resume,
    Deal(Deal),
    File(Box<Content>),
    /// A file that the window reads, so that it can say what is wrong with it.
    Path(PathBuf),
}

pub fn run(start: Start) -> Result<()> {
    renderer::choose();
    gio::resources_register_include!("resources.gresource")?;
    glib::set_prgname(Some(APP_ID));
    glib::set_application_name(&gettext("Flagstone"));
    gtk::init().map_err(|_| anyhow!(gettext("cannot open a display")))?;
    gtk::Window::set_default_icon_name(APP_ID);

    // A chosen board gets a window of its own, even if the game is already running.
    let flags = match start {
        Start::Resume => gio::ApplicationFlags::empty(),
        _ => gio::ApplicationFlags::NON_UNIQUE,
    };
    let app = adw::Application::builder().application_id(APP_ID).flags(flags).build();
    let (library, troubles) = Library::open()?;

    let first_activation = RefCell::new(Some((start, troubles)));
    app.connect_activate(glib::clone!(
        #[strong]
        library,
        move |app| match first_activation.take() {
            Some((start, troubles)) => open(app, &library, start, troubles),
            None => app.active_window().iter().for_each(|window| window.present()),
        }
    ));
    let code = app.run_with_args(&["flagstone"]);
    library.close();
    ensure!(code == glib::ExitCode::SUCCESS, gettext("the application could not start"));
    Ok(())
}

fn open(app: &adw::Application, library: &Rc<Library>, start: Start, troubles: Troubles) {
    // The worker reads the saved game while the window is being built.
    let resumed = matches!(start, Start::Resume).then(|| library.resume());
    follow_color_scheme(&library.settings);
    closed::free_windows();
    add_actions(app, &library.settings);
    let window = Window::new(app, library.clone(), troubles);
    let library = library.clone();
    glib::spawn_future_local(async move {
        let round = match (&start, resumed) {
            (Start::Deal(deal), _) => library.deal(deal.clone()).await.ok(),
            (_, Some(resumed)) => resumed.await.ok().flatten(),
            _ => None,
        };
        window.play(
            round.unwrap_or_else(|| Deal::Fresh(settings::last_board(&library.settings)).round()),
        );
        window.present();
        match start {
            Start::File(content) => window.open(*content),
            Start::Path(path) => window.open_file(path),
            Start::Resume | Start::Deal(_) => {}
        }
    });
}

fn follow_color_scheme(settings: &gio::Settings) {
    let apply = |settings: &gio::Settings, key: &str| {
        adw::StyleManager::default().set_color_scheme(match settings.string(key).as_str() {
            "light" => adw::ColorScheme::ForceLight,
            "dark" => adw::ColorScheme::ForceDark,
            _ => adw::ColorScheme::Default,
        });
    };
    settings.connect_changed(Some("color-scheme"), apply);
    apply(settings, "color-scheme");
}

fn add_actions(app: &adw::Application, settings: &gio::Settings) {
    let settings = settings.clone();
    let preferences =
        gio::ActionEntry::builder("preferences").activate(move |app: &adw::Application, _, _| {
            show(app, Preferences::new(&settings).upcast_ref());
        });
    let about = gio::ActionEntry::builder("about").activate(|app: &adw::Application, _, _| {
        let about = adw::AboutWindow::builder()
            .application_name(gettext("Flagstone"))
            .application_icon(APP_ID)
            .developer_name(gettext("The Flagstone developers"))
            .version(VERSION)
            .license_type(gtk::License::MitX11);
        show(app, about.build().upcast_ref());
    });
    let quit = gio::ActionEntry::builder("quit").activate(|app: &adw::Application, _, _| {
        app.windows().iter().for_each(|window| window.close());
    });
    app.add_action_entries([preferences.build(), about.build(), quit.build()]);

    app.set_accels_for_action("app.preferences", &["<Control>comma"]);
    app.set_accels_for_action("app.quit", &["<Control>q"]);
    app.set_accels_for_action("window.close", &["<Control>w"]);
    for (action, keys) in window::SHORTCUTS {
        app.set_accels_for_action(action, keys);
    }
}

fn show(app: &adw::Application, dialog: &gtk::Window) {
    dialog.set_transient_for(app.active_window().as_ref());
    dialog.present();
}
