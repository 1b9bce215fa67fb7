//! The dialog's page for a room: the lobby before a race, and the results after one.

use std::cell::{Cell as Slot, RefCell};
use std::rc::Rc;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::{Level, Setup, Shape};
use flagstone_race::Host;
use flagstone_race::protocol::{Phase, Player, PlayerId, Presence};
use gtk::glib;
use strum::VariantArray;

use super::RaceDialog;
use crate::present::{gettext, gettext_f, names, race};
use crate::session::RaceCommand;
use crate::session::race::{Race, RoomAction};

#[derive(Default)]
pub struct State {
    /// They are changed in place, so that no click or focus is lost to a rival's move.
    rows: RefCell<Vec<Row>>,
    /// The board that the host began with, once the controls show it.
    first: Slot<Option<Setup>>,
}

struct Row {
    row: adw::ActionRow,
    place: gtk::Label,
    replay: gtk::Button,
    remove: gtk::Button,
    player: Rc<Slot<PlayerId>>,
}

impl RaceDialog {
    pub(super) fn set_up_room(&self) {
        for choice in [&self.imp().level, &self.imp().shape] {
            choice.connect_selected_notify(glib::clone!(
                #[weak(rename_to = dialog)]
                self,
                move |_| dialog.choose_board()
            ));
        }
    }

    fn choose_board(&self) {
        let imp = self.imp();
        let Some(first) = imp.room.first.get() else { return };
        let level = Level::VARIANTS.get(imp.level.selected() as usize);
        let shape = Shape::VARIANTS[imp.shape.selected() as usize];
        imp.shape.set_sensitive(level.is_some());
        self.ask(RaceCommand::Choose(
            level.map_or(first, |&it| Setup::preset(shape, it, first.luck())),
        ));
    }

    /// Brings the page up to date, and turns to it once the player is in the room.
    pub fn show_room(&self, race: &Race) {
        let (imp, view) = (self.imp(), race.view());
        // A ghost has no lobby: until there are results, the dialog offers other rivals.
        let Some(room) = view.room.as_ref().filter(|_| !race.is_ghostly() || race.is_decided())
        else {
            return;
        };
        if let Some(host) = race.hosted().filter(|_| imp.room.first.get().is_none()) {
            self.invite(host, room.setup);
        }
        let hosting = race.hosted().is_some();
        imp.invitation.set_visible(hosting);
        imp.board.set_visible(!hosting);
        imp.board.set_text(&names::category(room.setup));
        let lobby = room.phase == Phase::Lobby;
        self.set_title(Some(&if lobby { gettext("Lobby") } else { gettext("Results") }));

        let outcome = race::outcome(&view).filter(|_| !lobby);
        imp.outcome.set_visible(outcome.is_some());
        imp.outcome.set_text(&outcome.unwrap_or_default());
        // Results are about the winner. The code stays, in small print, for whoever joins the rematch.
        imp.code_heading.set_visible(lobby);
        imp.code_row.set_visible(lobby);
        if let Some(host) = race.hosted() {
            imp.shown_address.set_text(&if lobby {
                race::addresses(host)
            } else {
                race::code(&host.code())
            });
        }
        imp.board.set_css_classes(if lobby { &["title-3"] } else { &["dim-label"] });
        let (ranking, mut rows) = (room.ranking(), imp.room.rows.borrow_mut());
        let kept = ranking.len().min(rows.len());
        rows.drain(kept..).for_each(|row| imp.players.remove(&row.row));
        rows.resize_with(ranking.len(), || self.add_row());
        for (row, (place, player)) in rows.iter().zip(ranking) {
            row.show(place, player, &race::name(&view, player));
            row.replay.set_visible(race.has_replay(player.id));
            row.remove
                .set_visible(hosting && player.id != view.you && player.presence != Presence::Left);
        }

        imp.news.set_text(&race::news(race));
        let step = race.next_step();
        let idle = if lobby { RoomAction::Start } else { RoomAction::Rematch };
        imp.step_button.set_label(&race::step(step.unwrap_or(idle)));
        match step {
            Some(RoomAction::NotReady) => imp.step_button.remove_css_class("suggested-action"),
            _ => imp.step_button.add_css_class("suggested-action"),
        }
        let was_possible = imp.step_button.is_sensitive() && imp.step_button.is_mapped();
        self.action_set_enabled("race.step", step.is_some());
        if imp.pages.visible_child_name().as_deref() != Some("room") {
            self.turn_to("room");
        }
        // After a ghost, the way to another rival.
        imp.back.set_visible(race.is_ghostly() && race.is_decided());
        if matches!(step, Some(RoomAction::Start | RoomAction::Rematch)) && !was_possible {
            imp.step_button.grab_focus();
        }
    }

    fn invite(&self, host: &Host, setup: Setup) {
        let imp = self.imp();
        imp.shown_code.set_text(&host.code().to_string());

        let mut levels: Vec<String> = Level::VARIANTS.iter().map(|&it| names::level(it)).collect();
        levels.extend(setup.level().is_none().then(|| names::size(setup.grid())));
        imp.level.set_model(Some(&levels.into_iter().collect::<gtk::StringList>()));
        imp.level.set_selected(setup.level().map_or(Level::VARIANTS.len() as u32, |it| it as u32));
        imp.shape.set_selected(setup.grid().shape() as u32);
        imp.shape.set_sensitive(setup.level().is_some());
        imp.room.first.set(Some(setup));
    }

    /// For a message to a friend whose list does not show the room.
    pub(super) fn copy_invitation(&self) {
        let imp = self.imp();
        if imp.code_row.is_mapped() {
            let code = race::code(&imp.shown_code.text());
            self.clipboard().set_text(&format!("{code}\n{}", imp.shown_address.text()));
            imp.copy_button.set_icon_name("object-select-symbolic");
        }
    }

    fn add_row(&self) -> Row {
        let (row, player) =
            (adw::ActionRow::builder().focusable(false).build(), Rc::<Slot<PlayerId>>::default());
        let button = |icon: &str, request: fn(PlayerId) -> RaceCommand| {
            let button = gtk::Button::builder().icon_name(icon).valign(gtk::Align::Center).build();
            button.add_css_class("flat");
            button.connect_clicked(glib::clone!(
                #[weak(rename_to = dialog)]
                self,
                #[strong]
                player,
                move |_| dialog.ask(request(player.get()))
            ));
            row.add_suffix(&button);
            button
        };
        let replay = button("media-playback-start-symbolic", RaceCommand::Replay);
        let remove = button("window-close-symbolic", RaceCommand::Remove);
        let place = gtk::Label::builder().valign(gtk::Align::Center).build();
        row.add_prefix(&place);
        self.imp().players.append(&row);
        Row { row, place, replay, remove, player }
    }
}

impl Row {
    fn show(&self, place: Option<usize>, player: &Player, name: &str) {
        self.player.set(player.id);
        self.row.set_subtitle(&glib::markup_escape_text(&race::standing(player)));
        let mark = match place {
            Some(place) => place.to_string(),
            None => if player.ready { "✓" } else { "" }.to_owned(),
        };
        if self.place.text() != mark || !self.place.has_css_class("rank") {
            self.place.set_text(&mark);
            self.place.set_css_classes(&["rank", &format!("place-{}", place.unwrap_or(0))]);
        }
        let title = glib::markup_escape_text(name);
        if self.row.title() != title {
            self.row.set_title(&title);
            let name: crate::present::Values = &[("name", &player.name)];
            for (button, label) in [
                (&self.replay, gettext_f("Replay of {name}", name)),
                (&self.remove, gettext_f("Remove {name}", name)),
            ] {
                button.set_tooltip_text(Some(&label));
                button.update_property(&[gtk::accessible::Property::Label(&label)]);
            }
        }
    }
}
