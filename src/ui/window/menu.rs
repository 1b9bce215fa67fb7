//! The part of the main menu that follows Speed Play.

use adw::{prelude::*, subclass::prelude::*};
use gtk::{gio, glib};

use super::Window;
use crate::present::gettext;
use crate::store::settings::speed_play;

/// The place of the computer players in their section, after the items that `window.ui` has.
const COMPUTER_ITEM: i32 = 2;

impl Window {
    pub(super) fn set_up_main_menu(&self) {
        self.place_computer_players(speed_play::is_on(self.settings()));
        let place = glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |is_on| window.place_computer_players(is_on)
        );
        speed_play::connect(self.settings(), place);
    }

    /// For most players they are one level deeper.
    fn place_computer_players(&self, is_speed_play: bool) {
        let imp = self.imp();
        let item = if is_speed_play {
            gio::MenuItem::new_section(
                Some(&gettext("Watch the Computer Play")),
                &*imp.computer_menu,
            )
        } else {
            gio::MenuItem::new_submenu(Some(&gettext("_Watch the Computer")), &*imp.computer_menu)
        };
        if imp.help_section.n_items() > COMPUTER_ITEM {
            imp.help_section.remove(COMPUTER_ITEM);
        }
        imp.help_section.append_item(&item);
    }
}
