//! The dialog's list of rooms. The network is searched only while it shows.

use std::cell::RefCell;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_race::{Address, Browser, Found, Invitation, RoomCode};
use gtk::glib;

use super::RaceDialog;
use crate::present::{gettext, names};
use crate::session::RaceCommand;

#[derive(Default)]
pub struct State {
    browser: RefCell<Option<Browser>>,
    found: RefCell<Vec<(Found, gtk::Image)>>,
}

impl RaceDialog {
    pub(super) fn set_up_join(&self) {
        let imp = self.imp();
        imp.address.connect_changed(glib::clone!(
            #[weak(rename_to = dialog)]
            self,
            move |_| dialog.tick_chosen()
        ));
        imp.address.connect_entry_activated(glib::clone!(
            #[weak(rename_to = dialog)]
            self,
            move |_| dialog.join()
        ));
        imp.code.connect_activate(glib::clone!(
            #[weak(rename_to = dialog)]
            self,
            move |_| dialog.join()
        ));
        imp.rooms.connect_row_activated(glib::clone!(
            #[weak(rename_to = dialog)]
            self,
            move |_, row| {
                dialog.choose_room(row.index() as usize);
                dialog.imp().code.grab_focus();
            }
        ));
    }

    pub(super) fn browse(&self, on: bool) {
        let state = &self.imp().join;
        if let Some(browser) = state.browser.take() {
            // Its thread takes a moment to stop.
            std::thread::spawn(move || drop(browser));
        }
        if on {
            let (sender, mut lists) = futures_channel::mpsc::unbounded();
            state.browser.replace(Browser::new(move |list| drop(sender.unbounded_send(list))));
            self.list_rooms(Vec::new());
            let dialog = self.downgrade();
            glib::spawn_future_local(async move {
                while let Ok(list) = lists.recv().await {
                    dialog.upgrade().inspect(|dialog| dialog.list_rooms(list));
                }
            });
        }
    }

    fn list_rooms(&self, list: Vec<Found>) {
        let imp = self.imp();
        while let Some(row) = imp.rooms.row_at_index(0) {
            imp.rooms.remove(&row);
        }
        let add = |found: Found| {
            let row = adw::ActionRow::builder()
                .title(glib::markup_escape_text(found.name.as_str()))
                .subtitle(found.setup.map(names::category).unwrap_or_default())
                .activatable(true)
                .build();
            let tick = gtk::Image::from_icon_name("object-select-symbolic");
            row.add_suffix(&tick);
            imp.rooms.append(&row);
            (found, tick)
        };
        imp.join.found.replace(list.into_iter().map(add).collect());
        // There is usually just one, and then only its code is left to type.
        if imp.address.text().is_empty() {
            self.choose_room(0);
        }
        self.tick_chosen();
    }

    fn choose_room(&self, index: usize) {
        let imp = self.imp();
        let address =
            imp.join.found.borrow().get(index).map(|room| room.0.addresses[0].to_string());
        address.inspect(|address| imp.address.set_text(address));
    }

    fn tick_chosen(&self) {
        let typed = Address::parse(&self.imp().address.text());
        for (found, tick) in &*self.imp().join.found.borrow() {
            tick.set_visible(typed.as_ref().is_some_and(|typed| found.addresses.contains(typed)));
        }
    }

    pub(super) fn join(&self) {
        let imp = self.imp();
        // A second Enter would leave the room that the first is entering.
        if !(imp.join_button.is_sensitive() && imp.join_button.is_mapped()) {
            return;
        }
        let Some(address) = Address::parse(&imp.address.text()) else {
            self.complain(&gettext("Choose a race, or type the address that its host sees."));
            imp.address.grab_focus();
            return;
        };
        let Some(code) = RoomCode::parse(&imp.code.text()) else {
            return self.complain(&gettext("Type the room code that the host sees."));
        };
        let rooms = imp.join.found.borrow();
        let listed = rooms.iter().find(|room| room.0.addresses.contains(&address));
        let addresses = listed.map_or(vec![address], |room| room.0.addresses.clone());
        drop(rooms);
        self.set_joining(true);
        self.ask(RaceCommand::Join(Invitation::new(addresses, code, self.player())));
    }

    pub(super) fn set_joining(&self, joining: bool) {
        let imp = self.imp();
        imp.join_button.set_label(&if joining { gettext("Joining…") } else { gettext("_Join") });
        self.action_set_enabled("race.join", !joining);
        if !joining && imp.code.is_mapped() {
            imp.code.grab_focus();
        }
    }
}
