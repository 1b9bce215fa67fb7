//! The ways to a replay or a board from elsewhere: the history, Open, and a dropped file.

use std::path::PathBuf;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::play::{GameId, Origin, Record};
use flagstone_engine::replay::Content;
use gtk::gio;

use super::Window;
use crate::files::read_game;
use crate::session::{Command, NewBoard, Rival};
use crate::text::{gettext, history, printable, race};
use crate::ui::ask::{self, Files};
use crate::ui::replay::{Opening, ReplayWindow};
use crate::ui::weak::Weakly;

impl Window {
    pub(super) fn accept_files(&self) {
        let replay =
            gio::SimpleAction::new("replay", Some(&<(String, i64)>::static_variant_type()));
        let show = self.weakly_with(Self::show_stored);
        replay.connect_activate(move |_, target| {
            if let Some((id, event)) = target.and_then(|target| target.get::<(String, i64)>())
                && let Ok(game) = id.parse()
            {
                show((game, event.try_into().map_or(Opening::Play, Opening::Before)));
            }
        });
        self.application().expect("set by the constructor").add_action(&replay);

        let race = gio::SimpleAction::new("race-game", Some(gtk::glib::VariantTy::STRING));
        let run = self.weakly_with(Self::race_stored);
        race.connect_activate(move |_, id| {
            id.and_then(|id| id.str()?.parse().ok()).into_iter().for_each(&run)
        });
        self.application().expect("set by the constructor").add_action(&race);

        let open = self.weakly_with(|window, mut paths: Vec<PathBuf>| match paths.len() {
            1 => window.open_file(paths.remove(0)),
            _ => window.import(paths),
        });
        let target = ask::drop_target(open);
        self.add_controller(target);
    }

    /// Plays a board, or shows a replay.
    pub fn show_file(&self, content: Content) {
        match content {
            Content::Replay(record) => self.show_replay(record, Opening::Play),
            Content::Board(layout) => self.interrupt(Command::Start(NewBoard::Board {
                layout,
                start: None,
                origin: Origin::File,
            })),
        }
    }

    pub(super) fn choose_file(&self, title: &str, chosen: fn(&Self, PathBuf)) {
        // The chooser may be another program's window.
        self.send(Command::Pause);
        ask::files(self, title, Files::One, move |window, mut paths| {
            chosen(window, paths.remove(0))
        });
    }

    fn import(&self, paths: Vec<PathBuf>) {
        self.send(Command::Pause);
        crate::ui::import::run(self, self.store(), paths);
    }

    /// A folder, a backup or another game's score file is imported, and anything else is shown.
    pub fn open_file(&self, path: PathBuf) {
        if path.is_dir() {
            return self.import(vec![path]);
        }
        let (store, file) = (self.store().clone(), path.clone());
        self.after(async move { store.transfer().import_file(&file).await }, |window, imported| {
            let lines = match imported {
                Ok(None) => return window.read_file(path, Self::show_file),
                Ok(Some(added)) => [vec![history::added(&added)], added.notes].concat(),
                Err(error) => vec![format!("{error:#}")],
            };
            window.tell(&Vec::from_iter(lines.iter().map(|line| printable(line))).join("\n"));
        });
    }

    pub(super) fn read_file(&self, path: PathBuf, read: fn(&Self, Content)) {
        let done = move |window: &Self, result: Option<anyhow::Result<_>>| match result {
            Some(Ok((_, content))) => read(window, content),
            Some(Err(error)) => window.tell(&printable(&format!("{error:#}"))),
            None => {}
        };
        self.imp().reading.run(move || Some(read_game(&path, None)), self.weakly_with(done));
    }

    fn show_stored(&self, (game, opening): (GameId, Opening)) {
        self.after(self.store().record(game), move |window, record| match record {
            Some(record) => window.show_replay(record, opening),
            None => window.tell(&gettext("That game has no replay")),
        });
    }

    fn race_stored(&self, game: GameId) {
        self.after(self.store().record(game), |window, record| {
            window.close_others();
            window.present();
            match record {
                Some(record) => window.interrupt(race::against_as(
                    Rival::Replay(Box::new(record)),
                    &gettext("Your Best"),
                )),
                None => window.tell(&gettext("That game has no replay")),
            }
        });
    }

    pub(super) fn show_replay(&self, record: Record, opening: Opening) {
        let asked = self.weakly_with(|window, command| {
            window.close_others();
            window.present();
            window.interrupt(command);
        });
        ReplayWindow::open(
            &self.application().expect("set by the constructor"),
            self.store(),
            record,
            opening,
            asked,
        );
    }

    /// Starts a game that was not asked for in this window, which is no reason to end a race unasked.
    pub(super) fn interrupt(&self, command: Command) {
        if !self.session().is_racing() {
            return self.send(command);
        }
        self.leave_race(move |window| window.send(command.clone()));
    }
}
