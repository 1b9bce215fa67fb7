//! The front ends' one door to storage. Files are touched on a worker, in the order asked.

use std::cell::{OnceCell, RefCell};
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use flagstone_engine::play::{GameId, Origin, Record, Round};
use flagstone_engine::rules::State;
use futures_channel::{mpsc, oneshot};
use gtk::{gio, glib};

use super::history::{History, not_added};
use super::keeper::Keeper;
use super::reviewer::Reviewer;
use super::saves::{Progress, Saves};
use super::{Detail, Entry, Trouble, settings};
use crate::worker::Worker;

/// Whatever goes wrong on the worker arrives here, for the front end to show.
pub type Troubles = mpsc::UnboundedReceiver<Trouble>;

pub struct Library {
    pub settings: gio::Settings,
    pub(super) worker: Worker<Keeper>,
    /// For long jobs, which must not hold up the saving of a game. It starts with the first.
    errands: OnceCell<Worker<History>>,
    history: History,
    reviewer: Reviewer,
    progress: RefCell<Progress>,
}

impl Library {
    pub fn open() -> Result<(Rc<Self>, Troubles)> {
        let folder = glib::user_data_dir().join("flagstone");
        let (sender, troubles) = mpsc::unbounded();
        let bugs = sender.clone();
        crate::worker::on_panic(move |message| bugs.unbounded_send(Trouble::Bug(message)).is_ok());
        let history = History::new(folder.join("history.sqlite"), sender);
        let reviewer = Reviewer::new(history.another());
        let saves = Saves::new(folder.join("unfinished"));
        let keeper = Keeper::new(saves, history.another(), reviewer.clone());
        let library = Self {
            settings: settings::open()?,
            worker: Worker::spawn(keeper),
            errands: OnceCell::new(),
            history,
            reviewer,
            progress: RefCell::default(),
        };
        Ok((Rc::new(library), troubles))
    }

    /// Waits until everything is written, and tells whether the last save was. Reviews are left
    /// for another time.
    pub fn close(&self) -> bool {
        self.reviewer.stop();
        self.worker.send(Keeper::store_waiting);
        let mut saved = self.worker.run(|keeper| !keeper.save_failed);
        self.worker.stop();
        self.errands.get().into_iter().for_each(Worker::stop);
        saved.try_recv() == Ok(Some(true))
    }

    /// Runs a long job, which sees every game that was finished before this call.
    pub fn errand<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut History) -> T + Send + 'static,
    ) -> oneshot::Receiver<T> {
        let (pass, turn) = std::sync::mpsc::channel::<()>();
        self.worker.send(|_| drop(pass));
        self.errands.get_or_init(|| Worker::spawn(self.history.another())).run(move |history| {
            let _ = turn.recv();
            job(history)
        })
    }

    /// Stores the games that ended, but that a crash or a full disk kept out of the history.
    pub fn recover(&self) {
        let name = settings::player_name(&self.settings);
        self.worker.send(move |keeper| keeper.recover(&name));
    }

    /// Puts a daily attempt away, paused. Dealing its date brings it back.
    pub fn park(&self, round: &Round) {
        let record = round.record().clone();
        self.progress.borrow_mut().forget();
        self.worker.send(|keeper| keeper.park(record));
    }

    /// The database's file, to watch for changes by any copy of the game.
    pub fn history_path(&self) -> &Path {
        self.history.path()
    }

    /// The latest unfinished game that no other copy is playing, paused.
    pub fn resume(&self) -> oneshot::Receiver<Option<Round>> {
        let name = settings::player_name(&self.settings);
        self.worker.run(move |keeper| keeper.resume(&name))
    }

    /// Brings a game's journal up to date. Cheap enough to call after every move.
    pub fn save(&self, round: &Round, now: i64) {
        // A race cannot be taken up later, so it has no journal.
        if round.state() == State::Ready || round.is_race() {
            return;
        }
        let update = self.progress.borrow_mut().update(round, now);
        self.worker.send(|keeper| keeper.save(update));
    }

    /// Every game in the history, from the first begun.
    pub fn entries(&self, detail: Detail) -> oneshot::Receiver<Result<Vec<Entry>>> {
        self.errand(move |history| match history.exists() {
            true => history.attempt(|history| history.entries(detail)),
            false => Ok(Vec::new()),
        })
    }

    /// A stored game, to be replayed.
    pub fn record(&self, game: GameId) -> oneshot::Receiver<Option<Record>> {
        self.errand(move |history| {
            let record =
                history.exists().then(|| history.attempt(|history| history.record(game)))?;
            record.map_err(|cause| history.tell(Trouble::History(cause.to_string()))).ok()?
        })
    }

    /// Adds a replay from a file, marked as imported, and tells whether it was new.
    pub fn import_replay(&self, mut record: Record) -> oneshot::Receiver<Result<bool>> {
        record.origin = Origin::Imported;
        self.errand(move |history| {
            let name = record.player.clone().unwrap_or_default();
            let round = Round::new(record)?;
            let entry = Entry::new(&round, None, name);
            history
                .insist(|history| history.add_imported(&entry, round.record()))
                .map_err(not_added)
        })
    }

    /// Reviews, in the background, the games that have no review yet.
    pub fn start_reviews(&self) {
        self.reviewer.wake();
    }

    /// Blocks until every game has its review, or the time is up.
    pub async fn finish_reviews(&self, limit: Duration) {
        let _ = self.worker.run(|_| ()).await;
        self.reviewer.wake();
        self.reviewer.wait(limit);
    }
}
