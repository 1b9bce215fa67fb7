//! What the window does as pages come and go.

use adw::prelude::*;
use gtk::glib;

use super::Window;
use crate::present::gettext;
use crate::store::settings::speed_play;
use crate::ui::navigation::PlaceExt;

impl Window {
    pub(super) fn follow_pages(&self) {
        self.navigator().connect_current_notify(glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |_| window.on_page_turned()
        ));
        self.connect_focus_widget_notify(|window| {
            if window.navigator().current().is_some() {
                window.update_actions();
            }
        });
        self.settings().connect_changed(
            None,
            glib::clone!(
                #[weak(rename_to = window)]
                self,
                move |_, _| window.choose_slide()
            ),
        );
        self.choose_slide();
    }

    fn choose_slide(&self) {
        let settings = self.settings();
        self.navigator().set_slides(settings.boolean("animations") && !speed_play::is_on(settings));
    }

    /// The game waits while the player is elsewhere.
    fn on_page_turned(&self) {
        if let Some(place) = self.navigator().current() {
            self.pause();
            self.set_title(Some(&place.title()));
        } else {
            self.set_title(Some(&gettext("Flagstone")));
            self.board().grab_focus();
            // What the footer suggests may have been done in the meantime.
            self.update_text();
        }
        self.update_actions();
    }

    pub(super) fn go_back(&self) {
        if let Some(place) = self.navigator().current() {
            self.navigator().leave(&place);
        }
    }

    /// Has the page on top carry out an action, and tells whether it has one of that name.
    pub(super) fn forward_to_page(&self, name: &str) -> bool {
        let Some(actions) = self.navigator().current().map(|place| place.actions()) else {
            return false;
        };
        let is_taken = actions.has_action(name) && actions.is_action_enabled(name);
        if is_taken {
            actions.activate_action(name, None);
        }
        is_taken
    }

    /// Whether the focus is in a text field, which then gets the keys that it knows.
    pub(super) fn is_typing(&self) -> bool {
        GtkWindowExt::focus(self).is_some_and(|focus| focus.is::<gtk::Editable>())
    }
}
