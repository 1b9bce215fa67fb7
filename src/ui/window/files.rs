//! The ways to a replay or a board from elsewhere: Review, the history, Open, and a dropped file.

use std::path::PathBuf;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::play::{GameId, Origin, Record};
use flagstone_engine::replay::Content;
use gtk::{gdk, gio, glib};

use super::Window;
use crate::files::read_game;
use crate::store::Deal;
use crate::text::gettext;
use crate::ui::ask::{self, Files};
use crate::ui::replay::{Opening, ReplayWindow, Wish};
use crate::ui::weak::Weakly;

impl Window {
    pub(super) fn set_up_files(&self) {
        self.command("open", |window| {
            window.choose_file(&gettext("Open Replay or Board"), Self::open_file)
        });
        self.command("review", |window| {
            let record = window.game().round().record().clone();
            window.show_replay(record, Opening::Review);
        });
        let replay =
            gio::ActionEntry::builder("replay").parameter_type(Some(glib::VariantTy::STRING));
        let show = self.weakly_with(Self::show_stored);
        let replay = replay.activate(move |_: &gtk::Application, _, id| {
            id.and_then(|id| id.str()?.parse().ok()).into_iter().for_each(&show);
        });
        self.application().expect("set by the constructor").add_action_entries([replay.build()]);

        let target = gtk::DropTarget::new(gio::File::static_type(), gdk::DragAction::COPY);
        target.connect_drop(|target, value, _, _| {
            let path = value.get::<gio::File>().ok().and_then(|file| file.path());
            target
                .widget()
                .and_downcast::<Self>()
                .zip(path)
                .map(|(window, path)| window.open_file(path))
                .is_some()
        });
        self.add_controller(target);
    }

    /// Plays a board, or shows a replay.
    pub fn open(&self, content: Content) {
        match content {
            Content::Replay(record) => self.show_replay(record, Opening::Play),
            Content::Board(layout) => {
                self.change_to(Deal::Board { layout, start: None, origin: Origin::File })
            }
        }
    }

    pub(super) fn choose_file(&self, title: &str, chosen: fn(&Self, PathBuf)) {
        self.game().set_paused(true);
        ask::files(self, title, Files::One, move |window, mut paths| {
            chosen(window, paths.remove(0))
        });
    }

    pub fn open_file(&self, path: PathBuf) {
        let window = self.clone();
        glib::spawn_future_local(async move {
            if !window.import_history_file(&path).await {
                window.read_file(path);
            }
        });
    }

    fn read_file(&self, path: PathBuf) {
        self.imp().file_lane.run(
            move |_| read_game(&path, None),
            self.weakly_with(|window, read: anyhow::Result<(_, Content)>| match read {
                Ok((_, content)) => window.open(content),
                Err(error) => drop(window.toast(&format!("{error:#}"))),
            }),
        );
    }

    fn show_stored(&self, game: GameId) {
        self.after(self.library().record(game), |window, record| match record.ok().flatten() {
            Some(record) => window.show_replay(record, Opening::Play),
            None => drop(window.toast(&gettext("That game has no replay"))),
        });
    }

    pub(super) fn show_replay(&self, record: Record, opening: Opening) {
        self.game().set_paused(true);
        let wished = self.weakly_with(|window, wish| match wish {
            Wish::PlayOn(round) => {
                window.close_others();
                window.play_on(*round);
                window.present();
            }
            Wish::Race(record) => window.race_replay(*record),
        });
        let app = self.application().expect("set by the constructor");
        ReplayWindow::open(&app, self.library(), record, opening, wished);
    }

    pub(super) fn close_others(&self) {
        let windows = gtk::Window::list_toplevels()
            .into_iter()
            .filter_map(|top| top.downcast::<gtk::Window>().ok());
        windows.filter(|other| other != self && other.is_visible()).for_each(|other| other.close());
    }
}
