//! The ways to a replay, a board or a position from elsewhere: the history, Open, a paste and a drop.

use std::path::PathBuf;

use adw::prelude::*;
use flagstone_engine::formats::Content;
use flagstone_engine::play::{GameId, Origin, Record};
use gtk::gio;

use super::Window;
use crate::present::{gettext, history, names, printable, race};
use crate::session::{Command, NewBoard, Rival};
use crate::ui::analysis::AnalysisWindow;
use crate::ui::ask::{self, Files};
use crate::ui::paste::{self, Offered};
use crate::ui::replay::{Opening, ReplayWindow};
use crate::ui::weak::Weakly;
use crate::ui::widgets;
use flagstone_engine::notation::{Assumed, Given};
use flagstone_engine::rules::Position;
use flagstone_engine::share::LaidBoard;

/// The most games of one file that are offered. Any more can be imported.
const LISTED_GAMES: usize = 500;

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

        self.add_controller(paste::drop_target(self.weakly_with(Self::take_offered)));
    }

    pub(super) fn paste(&self) {
        self.after(paste::clipboard(self.clipboard()), Self::take_offered);
    }

    fn take_offered(&self, offered: Offered) {
        match offered {
            Offered::Files(mut paths) if paths.len() == 1 => self.open_file(paths.remove(0)),
            Offered::Files(paths) => self.import(paths),
            text => self.read(text, |window, content| window.show_content(content, Origin::CODE)),
        }
    }

    pub fn show_file(&self, content: Content) {
        self.show_content(content, Origin::FILE);
    }

    /// Plays a board, analyses a position, or shows a replay.
    pub(super) fn show_content(&self, content: Content, origin: Origin) {
        match content {
            Content::Replay(record) => self.show_replay(record, Opening::Play),
            Content::Replays(records) => self.choose_replay(records),
            Content::Board(LaidBoard { board: layout, start }) => {
                self.interrupt(Command::Start(NewBoard::Board { layout, start, origin }))
            }
            Content::Position(position, assumed) => self.analyse(&position, &assumed),
        }
    }

    pub(super) fn analyse(&self, position: &Position, assumed: &Assumed) {
        let app = self.application().expect("set by the constructor");
        AnalysisWindow::open(
            &app,
            &self.store().settings,
            position,
            assumed,
            self.asked_from_elsewhere(),
        );
    }

    fn choose_replay(&self, records: Vec<Record>) {
        let ((sheet, page), group) =
            (widgets::sheet(self, &history::games(records.len())), widgets::group("", ""));
        for record in records.into_iter().take(LISTED_GAMES) {
            let about = [record.player.clone(), record.started.map(history::moment)];
            let row = widgets::row(
                &names::category(record.setup),
                &printable(&Vec::from_iter(about.into_iter().flatten()).join(" · ")),
            );
            let show = self.weakly(move |window| window.show_replay(record.clone(), Opening::Play));
            widgets::lead_on(&row, show);
            group.add(&row);
        }
        page.add(&group);
        sheet.present();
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
        crate::ui::import::run(self, self.store(), paths, crate::ui::statistics::open_overview);
    }

    /// A folder, a backup or another game's score file is imported, and anything else is shown.
    pub fn open_file(&self, path: PathBuf) {
        if crate::ui::import::may_take_long(&path) {
            return self.import(vec![path]);
        }
        let (store, file) = (self.store().clone(), path.clone());
        self.after(async move { store.transfer().import_file(&file).await }, |window, imported| {
            let lines = match imported {
                Ok(None) => return window.read_file(path, Self::show_file),
                Ok(Some(added)) => {
                    let mut lines = vec![history::added(&added)];
                    lines.extend(added.notes.iter().map(ToString::to_string));
                    lines
                }
                Err(error) => vec![format!("{error:#}")],
            };
            window.tell(&Vec::from_iter(lines.iter().map(|line| printable(line))).join("\n"));
        });
    }

    pub(super) fn read_file(&self, path: PathBuf, read: fn(&Self, Content)) {
        self.read(Offered::Files(vec![path]), read);
    }

    fn read(&self, offered: Offered, read: fn(&Self, Content)) {
        paste::read(self, offered, Given::default(), move |window, content| match content {
            Ok(content) => read(window, content),
            Err(why) => window.tell(&why),
        });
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
        let app = self.application().expect("set by the constructor");
        ReplayWindow::open(&app, self.store(), record, opening, self.asked_from_elsewhere());
    }

    /// Takes what another window asks for, which is then played here. An analysis keeps its work.
    fn asked_from_elsewhere(&self) -> impl Fn(Command) + use<> {
        self.weakly_with(|window, command| {
            window.close_others_but(|other| other.is::<AnalysisWindow>());
            window.present();
            window.interrupt(command);
        })
    }

    /// Starts a game that was not asked for in this window, which is no reason to end a race unasked.
    pub(super) fn interrupt(&self, command: Command) {
        if !self.session().is_racing() {
            return self.send(command);
        }
        self.leave_race(move |window| window.send(command.clone()));
    }
}
