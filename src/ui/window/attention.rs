//! Where the player is looking. The game pauses whenever that is not at the board.

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::play::Input;
use gdk4_x11::{X11Display, X11Surface};
use gtk::{gdk, glib};

use super::Window;
use crate::session::{Command, clock};
use crate::ui::weak::Weakly;
use crate::ui::widgets::{on_new_window, unrealize_when_closed};

/// The workspace of a window that is on all of them.
const EVERY_WORKSPACE: u32 = u32::MAX;

impl Window {
    pub(super) fn follow_attention(&self) {
        self.connect_realize(|window| {
            if let Some(toplevel) = window.surface().and_downcast::<gdk::Toplevel>() {
                let pause = window.weakly(Self::pause);
                toplevel.connect_state_notify(move |toplevel| {
                    if toplevel.state().contains(gdk::ToplevelState::MINIMIZED) {
                        pause();
                    }
                });
            }
        });
        // Wayland does not tell of minimising, but from GTK 4.12 it tells when a window is hidden.
        self.connect_notify_local(Some("suspended"), |window, _| {
            if window.property("suspended") {
                window.pause();
            }
        });
        // In a sandbox, only GTK hears of the screensaver, through the desktop's portal.
        let pause = self.weakly(Self::pause);
        let app = self.application().expect("set by the constructor");
        app.connect_screensaver_active_notify(move |app| {
            if app.is_screensaver_active() {
                pause();
            }
        });
        let this = self.downgrade();
        on_new_window(move |other| {
            let Some(window) = this.upgrade() else { return };
            let [shown, focused] = [(); 2].map(|()| window.weakly(Self::pause));
            other.connect_show(move |_| shown());
            other.connect_is_active_notify(move |other| {
                if other.is_active() && other.is_visible() {
                    focused();
                }
            });
        });
        self.connect_is_active_notify(|window| {
            if window.is_active() {
                // Another copy may have been played in the meantime.
                return window.send(Command::Recheck);
            }
            // A release that goes to another window never arrives.
            if window.session().game().tense() {
                window.send(Command::Input(clock::now(), Input::Cancel));
            }
            window.check_workspace();
        });
        let check = self.weakly(|window| {
            glib::idle_add_local_once(window.weakly(Self::check_workspace));
        });
        self.session().game().connect_elapsed_notify(move |_| check());

        // A menu would leave the keys with its button or, from a submenu, with nothing at all.
        let imp = self.imp();
        for button in [&imp.board_button, &imp.help_button, &imp.menu_button] {
            let Some(menu) = button.popover() else { continue };
            // The button's tooltip would lie over the open menu, and in GTK 4.8 cost a click.
            menu.bind_property("visible", &**button, "has-tooltip").invert_boolean().build();
            // Later, since the button takes the focus after this signal.
            let back = self.weakly(|window| {
                glib::idle_add_local_once(window.weakly(|window| _ = window.board().grab_focus()));
            });
            menu.connect_closed(move |_| back());
            unrealize_when_closed(&menu);
        }
    }

    fn pause(&self) {
        self.send(Command::Pause);
    }

    /// X11 has no signal for a change of workspace, so a window without the focus asks each second.
    fn check_workspace(&self) {
        let display =
            WidgetExt::display(self).downcast::<X11Display>().ok().filter(|_| !self.is_active());
        if let Some((display, surface)) = display.zip(self.surface().and_downcast::<X11Surface>())
            && ![EVERY_WORKSPACE, display.screen().current_desktop()].contains(&surface.desktop())
        {
            self.pause();
        }
    }
}
