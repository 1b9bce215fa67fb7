//! The page's list of rooms. The network is searched only while it shows.

use std::cell::RefCell;
use std::thread;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_race::{Address, FoundRoom, Invitation, RoomBrowser, RoomCode};
use futures::channel::mpsc;
use gtk::glib;

use super::RacePage;
use crate::activity::race::RaceCommand;
use crate::present::{gettext, names};
use crate::ui::navigation::PlaceExt;

#[derive(Default)]
pub struct RoomSearch {
    browser: RefCell<Option<RoomBrowser>>,
    rooms: RefCell<Vec<ListedRoom>>,
}

struct ListedRoom {
    found: FoundRoom,
    /// It shows while one of the room's addresses is the one that is typed.
    tick: gtk::Image,
}

impl RacePage {
    pub(super) fn set_up_join(&self) {
        let imp = self.imp();
        imp.address.connect_changed(glib::clone!(
            #[weak(rename_to = page)]
            self,
            move |_| page.tick_chosen()
        ));
        imp.address.connect_activate(glib::clone!(
            #[weak(rename_to = page)]
            self,
            move |_| page.join()
        ));
        imp.code.connect_activate(glib::clone!(
            #[weak(rename_to = page)]
            self,
            move |_| page.join()
        ));
        imp.rooms.connect_row_activated(glib::clone!(
            #[weak(rename_to = page)]
            self,
            move |_, row| {
                page.choose_room(row.index() as usize);
                page.imp().code.grab_focus();
            }
        ));
    }

    pub(super) fn start_search(&self) {
        let (sender, mut lists) = mpsc::unbounded();
        let browser = RoomBrowser::new(move |list| {
            // Nobody listens once the page has gone.
            let _ = sender.unbounded_send(list);
        });
        self.imp().join.browser.replace(browser);
        self.list_rooms(Vec::new());
        let page = self.downgrade();
        glib::spawn_future_local(async move {
            while let Ok(list) = lists.recv().await {
                if let Some(page) = page.upgrade() {
                    page.list_rooms(list);
                }
            }
        });
    }

    pub(super) fn stop_search(&self) {
        if let Some(browser) = self.imp().join.browser.take() {
            // Its thread takes a moment to stop.
            thread::spawn(move || drop(browser));
        }
    }

    fn list_rooms(&self, list: Vec<FoundRoom>) {
        let imp = self.imp();
        while let Some(row) = imp.rooms.row_at_index(0) {
            imp.rooms.remove(&row);
        }
        let mut rooms = Vec::new();
        for found in list {
            let row = adw::ActionRow::builder()
                .title(glib::markup_escape_text(found.name.as_str()))
                .subtitle(found.setup.map(names::category).unwrap_or_default())
                .activatable(true)
                .build();
            let tick = gtk::Image::from_icon_name("object-select-symbolic");
            row.add_suffix(&tick);
            imp.rooms.append(&row);
            rooms.push(ListedRoom { found, tick });
        }
        imp.join.rooms.replace(rooms);
        // There is usually just one, and then only its code is left to type.
        if imp.address.text().is_empty() {
            self.choose_room(0);
        }
        self.tick_chosen();
    }

    fn choose_room(&self, index: usize) {
        let imp = self.imp();
        if let Some(room) = imp.join.rooms.borrow().get(index) {
            imp.address.set_text(&room.found.addresses[0].to_string());
        }
    }

    fn tick_chosen(&self) {
        let typed = Address::parse(&self.imp().address.text());
        for ListedRoom { found, tick } in self.imp().join.rooms.borrow().iter() {
            tick.set_visible(typed.as_ref().is_some_and(|typed| found.addresses.contains(typed)));
        }
    }

    /// Every address of the listed room that has this one, or else this one alone.
    fn addresses_with(&self, address: Address) -> Vec<Address> {
        let rooms = self.imp().join.rooms.borrow();
        match rooms.iter().find(|room| room.found.addresses.contains(&address)) {
            Some(room) => room.found.addresses.clone(),
            None => vec![address],
        }
    }

    pub(super) fn join(&self) {
        let imp = self.imp();
        // A second Enter would leave the room that the first is entering.
        if !(imp.join_button.is_sensitive() && imp.join_button.is_mapped()) {
            return;
        }
        let Some(address) = Address::parse(&imp.address.text()) else {
            self.show_error(&gettext("Choose a race, or type the address that its host sees."));
            imp.address.grab_focus();
            return;
        };
        let Some(code) = RoomCode::parse(&imp.code.text()) else {
            self.show_error(&gettext("Type the room code that the host sees."));
            return;
        };
        let invitation = Invitation::new(self.addresses_with(address), code, self.save_name());
        self.set_joining(true);
        self.send(RaceCommand::Join(invitation));
    }

    pub(super) fn set_joining(&self, joining: bool) {
        let imp = self.imp();
        imp.join_button.set_label(&if joining { gettext("Joining…") } else { gettext("_Join") });
        self.action_set_enabled("race.join", !joining);
        if !joining && imp.code.is_mapped() {
            self.focus_on(&*imp.code);
        }
    }
}
