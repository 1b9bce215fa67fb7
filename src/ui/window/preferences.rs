//! Keeping the window and its session in step with the settings.

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::Setup;
use gtk::glib;

use super::Window;
use crate::session::Command;
use crate::store::settings;

impl Window {
    pub(super) fn follow_settings(&self) {
        let imp = self.imp();
        let settings = self.settings();
        settings.bind("window-width", self, "default-width").no_sensitivity().build();
        settings.bind("window-height", self, "default-height").no_sensitivity().build();
        self.follow_maximized();
        settings.bind("cell-size", self.board(), "cell-size").no_sensitivity().build();

        for key in settings::OPTION_KEYS {
            self.connect_setting(key, Self::send_options);
        }
        self.connect_setting("first-click", |window| window.send(Command::RenewBoard));
        self.connect_setting("bbbv-ranges", |window| window.send(Command::RenewBoard));
        self.connect_setting("keys", Self::bind_keys);
        let reword = glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |_| window.update()
        );
        settings::speed_play::connect(settings, reword);

        let flag_switch = imp.strip.flag_switch();
        settings
            .bind("no-flags", flag_switch, "sensitive")
            .get()
            .invert_boolean()
            .no_sensitivity()
            .build();
        flag_switch.connect_sensitive_notify(|switch| switch.set_active(false));
        let count = glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |wanted| window.send(Command::Counters(wanted))
        );
        imp.counters.follow(&imp.stage, settings, count);

        self.send_options();
        self.bind_keys();
    }

    /// Stores the kind of board that the player has chosen, for the next run.
    pub(super) fn remember_board(&self) {
        let session = self.session();
        settings::set(self.settings(), "board", session.chosen().to_string());
        if session.usual() == Setup::evil() {
            settings::set(self.settings(), "board-before-evil", session.own_rules().to_string());
        }
    }

    /// The usual board if that is a custom one, or else the last custom one on its grid.
    pub(super) fn latest_custom_board(&self) -> Option<Setup> {
        let usual = self.session().usual();
        if usual.is_custom() {
            Some(usual)
        } else {
            settings::custom_board(self.settings(), usual.grid().shape())
        }
    }

    fn connect_setting(&self, key: &str, changed: fn(&Self)) {
        let handler = glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |_: &_, _: &str| changed(&window)
        );
        self.settings().connect_changed(Some(key), handler);
        // GSettings tells only of keys that were read after the handler was connected.
        self.settings().value(key);
    }

    fn send_options(&self) {
        self.send(Command::Options(settings::options(self.settings())));
    }

    /// Weston ends a program whose first frame is not the size that it asked for, as that of an
    /// older GTK's maximised window is not. There the window is maximised after its first frame.
    fn follow_maximized(&self) {
        if gtk::minor_version() >= 18 || !WidgetExt::display(self).backend().is_wayland() {
            self.bind_maximized();
        } else {
            self.after_next_frame(Self::bind_maximized);
        }
    }

    fn bind_maximized(&self) {
        self.settings().bind("window-maximized", self, "maximized").no_sensitivity().build();
    }
}
