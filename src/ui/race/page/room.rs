//! What the race page shows of a room: the lobby before a race, and the results after one.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::{Level, Setup, Shape};
use flagstone_race::protocol::{Phase, Player, PlayerId, Presence, Room};
use flagstone_race::{Host, RaceView};
use gtk::glib;
use strum::VariantArray;

use super::{RacePage, RaceStep};
use crate::activity::race::{Race, RaceCommand, RoomAction};
use crate::present::activity::race;
use crate::present::voice::Voice;
use crate::present::{Values, gettext, gettext_f, names};
use crate::ui::navigation::{Place, PlaceExt};
use crate::ui::spoken;

#[derive(Default)]
pub struct RoomList {
    /// They are changed in place, so that no click or focus is lost to a rival's move.
    rows: RefCell<Vec<PlayerRow>>,
    /// The board that the host began with, once the controls show it.
    first_setup: Cell<Option<Setup>>,
}

struct PlayerRow {
    row: adw::ActionRow,
    place: gtk::Label,
    replay: gtk::Button,
    remove: gtk::Button,
    /// Whom the buttons are for.
    player: Rc<Cell<PlayerId>>,
}

impl RacePage {
    pub(super) fn set_up_room(&self) {
        let imp = self.imp();
        for (choice, name) in [(&imp.level, gettext("Level")), (&imp.shape, gettext("Grid"))] {
            spoken::tell_choice(choice, &name);
            choice.connect_selected_notify(glib::clone!(
                #[weak(rename_to = page)]
                self,
                move |_| page.choose_board()
            ));
        }
    }

    fn choose_board(&self) {
        let imp = self.imp();
        let Some(first) = imp.room.first_setup.get() else { return };
        let level = Level::VARIANTS.get(imp.level.selected() as usize);
        let shape = Shape::VARIANTS[imp.shape.selected() as usize];
        imp.shape.set_sensitive(level.is_some());
        // The item after the levels is the host's own custom board.
        let setup = match level {
            Some(&level) => Setup::preset(shape, level, first.luck()),
            None => first,
        };
        self.send(RaceCommand::Choose(setup));
    }

    /// Brings the page up to date, and turns to it once the player is in the room.
    pub fn show_room(&self, race: &Race) {
        // A ghost has no lobby: until there are results, the page offers other rivals.
        if race.is_against_ghost() && !race.is_decided() {
            return;
        }
        let imp = self.imp();
        let view = race.view();
        let Some(room) = &view.room else { return };
        self.show_header(race, &view, room);
        self.show_players(race, &view, room);
        imp.news.set_text(&race::news(race));

        let action = race.next_action();
        let awaited =
            if room.phase == Phase::Lobby { RoomAction::Start } else { RoomAction::Rematch };
        imp.step_button.set_label(&race::action(action.unwrap_or(awaited)));
        if action == Some(RoomAction::NotReady) {
            imp.step_button.remove_css_class("suggested-action");
        } else {
            imp.step_button.add_css_class("suggested-action");
        }
        let was_possible = imp.step_button.is_sensitive() && imp.step_button.is_mapped();
        self.action_set_enabled("race.step", action.is_some());
        if !self.is_at(RaceStep::Room) {
            self.turn_to(RaceStep::Room);
        }
        if matches!(action, Some(RoomAction::Start | RoomAction::Rematch)) && !was_possible {
            self.focus_on(&*imp.step_button);
        }
    }

    /// Shows what stands above the players: the outcome, the invitation and the board.
    fn show_header(&self, race: &Race, view: &RaceView, room: &Room) {
        let imp = self.imp();
        let is_lobby = room.phase == Phase::Lobby;
        self.upcast_ref::<Place>().set_title(if is_lobby {
            gettext("Lobby")
        } else {
            gettext("Results")
        });
        let voice = Voice::from_settings(self.settings());
        let outcome = if is_lobby { None } else { race::outcome(view, voice) };
        imp.outcome.set_visible(outcome.is_some());
        imp.outcome.set_text(&outcome.unwrap_or_default());

        imp.invitation.set_visible(race.hosted().is_some());
        imp.code_heading.set_visible(is_lobby);
        imp.code_row.set_visible(is_lobby);
        if let Some(host) = race.hosted() {
            if imp.room.first_setup.get().is_none() {
                self.fill_host_controls(host, room.setup);
            }
            // Beside the results the code stays in small print, for whoever joins the rematch.
            let text = if is_lobby { race::addresses(host) } else { race::code(&host.code()) };
            imp.shown_address.set_text(&text);
        }

        imp.board.set_visible(race.hosted().is_none());
        imp.board.set_text(&names::category(room.setup));
        imp.board.set_css_classes(if is_lobby { &["title-3"] } else { &["dim-label"] });
    }

    fn show_players(&self, race: &Race, view: &RaceView, room: &Room) {
        let imp = self.imp();
        let ranking = room.ranking();
        let mut rows = imp.room.rows.borrow_mut();
        let kept = ranking.len().min(rows.len());
        for spare in rows.drain(kept..) {
            imp.players.remove(&spare.row);
        }
        rows.resize_with(ranking.len(), || self.add_row());
        for (row, (place, player)) in rows.iter().zip(ranking) {
            row.show(
                place,
                player,
                &race::name(view, player),
                Voice::from_settings(self.settings()),
            );
            row.replay.set_visible(race.has_replay(player.id));
            let is_present_rival = player.id != view.you && player.presence != Presence::Left;
            row.remove.set_visible(race.hosted().is_some() && is_present_rival);
        }
    }

    fn fill_host_controls(&self, host: &Host, setup: Setup) {
        let imp = self.imp();
        imp.shown_code.set_text(&host.code().to_string());
        let levels: gtk::StringList =
            Level::VARIANTS.iter().map(|&level| names::level(level)).collect();
        let selected = match setup.level() {
            Some(level) => level as u32,
            None => {
                levels.append(&names::size(setup.grid()));
                Level::VARIANTS.len() as u32
            }
        };
        imp.level.set_model(Some(&levels));
        imp.level.set_selected(selected);
        imp.shape.set_selected(setup.grid().shape() as u32);
        imp.shape.set_sensitive(setup.level().is_some());
        imp.room.first_setup.set(Some(setup));
    }

    /// Copies the code and the addresses, for a friend whose list does not show the room.
    pub(super) fn copy_invitation(&self) {
        let imp = self.imp();
        if imp.code_row.is_mapped() {
            let code = race::code(&imp.shown_code.text());
            self.clipboard().set_text(&format!("{code}\n{}", imp.shown_address.text()));
            imp.copy_button.set_icon_name("object-select-symbolic");
        }
    }

    fn add_row(&self) -> PlayerRow {
        let row = adw::ActionRow::builder().focusable(false).build();
        let player: Rc<Cell<PlayerId>> = Rc::default();
        let button = |icon: &str, command: fn(PlayerId) -> RaceCommand| {
            let button = gtk::Button::builder().icon_name(icon).valign(gtk::Align::Center).build();
            button.add_css_class("flat");
            button.connect_clicked(glib::clone!(
                #[weak(rename_to = page)]
                self,
                #[strong]
                player,
                move |_| page.send(command(player.get()))
            ));
            row.add_suffix(&button);
            button
        };
        let replay = button("media-playback-start-symbolic", RaceCommand::Replay);
        let remove = button("window-close-symbolic", RaceCommand::Remove);
        let place = gtk::Label::builder().valign(gtk::Align::Center).build();
        row.add_prefix(&place);
        self.imp().players.append(&row);
        PlayerRow { row, place, replay, remove, player }
    }
}

impl PlayerRow {
    fn show(&self, place: Option<usize>, player: &Player, name: &str, voice: Voice) {
        self.player.set(player.id);
        self.row.set_subtitle(&glib::markup_escape_text(&race::standing(player, voice)));
        let mark = match place {
            Some(place) => place.to_string(),
            None if player.ready => "✓".to_owned(),
            None => String::new(),
        };
        if self.place.text() != mark || !self.place.has_css_class("rank") {
            self.place.set_text(&mark);
            self.place.set_css_classes(&["rank", &format!("place-{}", place.unwrap_or(0))]);
        }
        let title = glib::markup_escape_text(name);
        if self.row.title() != title {
            self.row.set_title(&title);
            let values: Values = &[("name", &player.name)];
            let labels = [
                (&self.replay, gettext_f("Replay of {name}", values)),
                (&self.remove, gettext_f("Remove {name}", values)),
            ];
            for (button, label) in labels {
                button.set_tooltip_text(Some(&label));
                button.update_property(&[gtk::accessible::Property::Label(&label)]);
            }
        }
    }
}
