//! The ways to a replay or a board from elsewhere: Review, the history, Open, and a dropped file.

use std::cell::RefCell;
use std::path::PathBuf;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::play::{Origin, Record};
use flagstone_engine::replay::Content;
use gtk::{gdk, gio, glib};

use super::Window;
use crate::files::read_game;
use crate::live::lane::Lane;
use crate::store::Deal;
use crate::text::gettext;
use crate::ui::replay::{Opening, ReplayWindow};

#[derive(Default)]
pub struct State {
    lane: Lane,
    /// GTK does not keep a native dialog alive.
    chooser: RefCell<Option<gtk::FileChooserNative>>,
}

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
        let replay = replay.activate(glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |_: &gtk::Application, _, id| {
                if let Some(id) = id.and_then(|id| id.str()?.parse().ok()) {
                    let record = window.library().record(id);
                    glib::spawn_future_local(async move {
                        match record.await.ok().flatten() {
                            Some(record) => window.show_replay(record, Opening::Play),
                            None => drop(window.toast(&gettext("That game has no replay"))),
                        }
                    });
                }
            }
        ));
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
        let chooser =
            gtk::FileChooserNative::builder().title(title).transient_for(self).modal(true).build();
        chooser.connect_response(glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |chooser, response| {
                let file = chooser.file().filter(|_| response == gtk::ResponseType::Accept);
                file.and_then(|file| file.path())
                    .into_iter()
                    .for_each(|path| chosen(&window, path));
            }
        ));
        self.game().set_paused(true);
        chooser.show();
        self.imp().files.chooser.replace(Some(chooser));
    }

    fn open_file(&self, path: PathBuf) {
        let window = self.clone();
        glib::spawn_future_local(async move {
            if !window.import_history_file(&path).await {
                window.read_file(path);
            }
        });
    }

    fn read_file(&self, path: PathBuf) {
        self.imp().files.lane.run(
            move |_| read_game(&path, None),
            self.weakly_with(|window, read: anyhow::Result<(_, Content)>| match read {
                Ok((_, content)) => window.open(content),
                Err(error) => drop(window.toast(&format!("{error:#}"))),
            }),
        );
    }

    pub(super) fn show_replay(&self, record: Record, opening: Opening) {
        self.game().set_paused(true);
        let window = self.downgrade();
        let play_on = move |round| {
            if let Some(window) = window.upgrade() {
                window.close_others();
                window.play_on(round);
                window.present();
            }
        };
        let app = self.application().expect("set by the constructor");
        ReplayWindow::open(&app, self.library(), record, opening, play_on);
    }

    pub(super) fn close_others(&self) {
        let windows = gtk::Window::list_toplevels()
            .into_iter()
            .filter_map(|top| top.downcast::<gtk::Window>().ok());
        windows.filter(|other| other != self && other.is_visible()).for_each(|other| other.close());
    }
}
