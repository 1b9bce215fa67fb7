//! Where the player is looking. The game pauses whenever that is not at the board.

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::play::Input;
use gtk::{gdk, glib};

use super::Window;
use crate::session::{Command, away, clock};
use crate::ui::{view, widgets};

impl Window {
    pub(super) fn follow_attention(&self) {
        self.pause_when_hidden();
        self.imp().away_watch.get_or_init(|| away::pause_when_away(self.session()));
        // In a sandbox, only GTK hears of the screensaver, through the desktop's portal.
        self.app().connect_screensaver_active_notify(glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |app| {
                if app.is_screensaver_active() {
                    window.pause();
                }
            }
        ));
        widgets::on_new_window(glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |other| window.pause_for(other)
        ));
        self.connect_is_active_notify(Self::on_active_changed);
        self.set_up_menus();
    }

    pub(super) fn pause(&self) {
        self.send(Command::Pause);
    }

    fn pause_when_hidden(&self) {
        self.connect_realize(|window| {
            let Some(toplevel) = window.surface().and_downcast::<gdk::Toplevel>() else { return };
            toplevel.connect_state_notify(glib::clone!(
                #[weak]
                window,
                move |toplevel| {
                    if toplevel.state().contains(gdk::ToplevelState::MINIMIZED) {
                        window.pause();
                    }
                }
            ));
        });
        // Wayland does not tell of minimising, but from GTK 4.12 it tells when a window is hidden.
        self.connect_notify_local(Some("suspended"), |window, _| {
            if window.property("suspended") {
                window.pause();
            }
        });
        // X11 has no signal for a change of workspace, so the window asks each second.
        self.session().game().connect_elapsed_notify(glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |_| {
                glib::idle_add_local_once(move || window.check_workspace());
            }
        ));
    }

    /// Pauses whenever a dialog appears or gets the focus.
    fn pause_for(&self, other: &gtk::Window) {
        other.connect_show(glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |_| window.pause()
        ));
        other.connect_is_active_notify(glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |other| {
                if other.is_active() && other.is_visible() {
                    window.pause();
                }
            }
        ));
    }

    fn on_active_changed(&self) {
        if self.is_active() {
            // Another copy may have been played in the meantime.
            self.send(Command::Recheck);
            return;
        }
        // A release that goes to another window never arrives.
        if self.session().game().tense() {
            self.send(Command::Input(clock::now(), Input::Cancel));
        }
        self.check_workspace();
    }

    fn set_up_menus(&self) {
        let imp = self.imp();
        for button in [&imp.board_button, &imp.menu_button] {
            let Some(menu) = button.popover() else { continue };
            view::focus_board_after(&menu, self.board());
            widgets::tend_menu(button, &menu);
        }
    }

    /// Pauses if the window is on another workspace, which it cannot be while it has the focus.
    fn check_workspace(&self) {
        if !self.is_active() && self.is_on_other_workspace() {
            self.pause();
        }
    }

    #[cfg(feature = "x11")]
    fn is_on_other_workspace(&self) -> bool {
        use gdk4_x11::{X11Display, X11Surface};

        /// The workspace of a window that is on all of them.
        const EVERY_WORKSPACE: u32 = u32::MAX;

        let Some(surface) = self.surface().and_downcast::<X11Surface>() else { return false };
        let Ok(display) = WidgetExt::display(self).downcast::<X11Display>() else { return false };
        ![EVERY_WORKSPACE, display.screen().current_desktop()].contains(&surface.desktop())
    }

    /// Wayland keeps that to itself.
    #[cfg(not(feature = "x11"))]
    fn is_on_other_workspace(&self) -> bool {
        false
    }
}
