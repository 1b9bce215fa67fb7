//! All that outlives the process: settings, high scores, unfinished games and the history.
//!
//! Files are touched off the main loop, in the order asked.

mod archiver;
mod claim;
mod clock;
pub mod daily;
mod error;
mod history;
pub mod keys;
mod saves;
mod scores;
pub mod settings;
pub mod training;
mod transfer;

use std::cell::{OnceCell, RefCell};
use std::path::Path;
use std::rc::Rc;
use std::sync::Weak;
use std::time::Duration;

use anyhow::Result;
use flagstone_engine::play::{GameId, Record, Round};
use flagstone_engine::rules::State;
use flagstone_engine::work::CancelToken;
use futures_channel::{mpsc, oneshot};
use gtk::{gio, glib};
use jiff::civil::Date;

use self::archiver::Archiver;
pub use self::error::StoreError;
pub use self::history::brief::{GameSummary, Win};
pub use self::history::client::Client;
pub use self::history::entry::{Entry, Outcome};
use self::history::games::read_record;
pub use self::history::imports::Signature;
pub use self::history::records::{Holder, RecordKind, Records};
use self::history::reviewer::Reviewer;
pub use self::history::selection::{Filter, Kind, Sort, SortOrder};
pub use self::history::summary::{RECENT, Summary, categories, personal_bests};
use self::history::{Damaged, History};
use self::saves::{JournalMark, Saves};
pub use self::scores::bests::{Best, Bests};
pub use self::scores::other::{OtherScore, OtherTable, Program};
pub use self::scores::tables::{Score, Tables};
pub use self::scores::{HighScores, Placing};
use self::transfer::Remains;
pub use self::transfer::{Added, Chosen, OnDataLoss, Ownership, Transfer, WouldLose, export};
use crate::jobs::{self, Queue};

/// Whatever goes wrong in the background arrives here, for the front end to show.
pub type StoreErrors = mpsc::UnboundedReceiver<StoreError>;

pub struct Store {
    pub settings: gio::Settings,
    saving: Queue<Archiver>,
    /// For long jobs, which must not hold up the saving of a game. It starts with the first.
    errands: OnceCell<Queue<History>>,
    history: History,
    remains: Remains,
    /// What cancels each import of a backup that is waiting or under way.
    imports: RefCell<Vec<Weak<CancelToken>>>,
    reviewer: Reviewer,
    progress: RefCell<JournalMark>,
}

/// The date and time, in Unix milliseconds.
pub fn unix_now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

impl Store {
    /// The player's own.
    pub fn open() -> Result<(Rc<Self>, StoreErrors)> {
        Ok(Self::at(&glib::user_data_dir().join("flagstone"), settings::open(None)?))
    }

    pub fn at(folder: &Path, settings: gio::Settings) -> (Rc<Self>, StoreErrors) {
        let (sender, errors) = mpsc::unbounded();
        let history = History::new(folder.join("history.sqlite"), sender);
        let bugs = Box::new(history.reporter());
        jobs::on_panic(move |message| bugs(StoreError::Bug(message)));
        let reviewer = Reviewer::new(history.another());
        let saves = Saves::new(folder.join("unfinished"));
        let saving = Queue::spawn(Archiver::new(saves, history.another(), reviewer.clone()));
        let progress = RefCell::default();
        (
            Rc::new(Self {
                settings,
                saving,
                errands: OnceCell::new(),
                history,
                remains: Remains::default(),
                imports: RefCell::default(),
                reviewer,
                progress,
            }),
            errors,
        )
    }

    /// Waits until everything is written, and tells whether the last save was. Reviews, and the
    /// rest of an import, are left for another time.
    pub fn close(&self) -> bool {
        self.reviewer.stop();
        for import in self.imports.take().iter().filter_map(Weak::upgrade) {
            import.cancel();
        }
        self.saving.send(Archiver::store_waiting);
        let mut saved = self.saving.run(|archiver| !archiver.save_failed);
        self.saving.stop();
        self.errands.get().map(Queue::stop);
        gio::Settings::sync();
        saved.try_recv() == Ok(Some(true))
    }

    pub fn scores(&self) -> HighScores<'_> {
        HighScores(self)
    }

    pub fn transfer(&self) -> Transfer<'_> {
        Transfer(self)
    }

    /// Runs a long job, which sees every game that was finished before this call.
    fn errand<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut History) -> T + Send + 'static,
    ) -> oneshot::Receiver<T> {
        let (pass, turn) = std::sync::mpsc::channel::<()>();
        self.saving.send(|_| drop(pass));
        self.errands.get_or_init(|| Queue::spawn(self.history.another())).run(move |history| {
            let _ = turn.recv();
            job(history)
        })
    }

    /// Brings a game's journal up to date. Cheap enough to call after every move.
    pub fn save(&self, round: &Round, now: i64) {
        if round.state() != State::Ready {
            let update = self.progress.borrow_mut().update(round, now);
            self.saving.send(|archiver| archiver.save(update));
        }
    }

    /// Puts a daily attempt away, paused, for [`Self::daily_attempt`] to bring back.
    pub fn park(&self, round: &Round) {
        let record = round.record().clone();
        self.progress.borrow_mut().forget(record.id);
        self.saving.send(|archiver| archiver.park(record));
    }

    /// Stores a game that has ended or been given up, at once. Awaiting the result enters a win
    /// in the high scores; if nobody does, it gets there later from the history.
    pub fn finish(self: &Rc<Self>, round: Round) -> impl Future<Output = Placing> + use<> {
        let (store, category) = (self.clone(), round.setup());
        let name = settings::player_name(&self.settings);
        let could_rank = round.state() == State::Won && round.may_rank();
        let stored = self.saving.run(move |archiver| {
            let entry = Entry::new(&round, Some(unix_now()), name);
            let result = (entry.score(), entry.figures.bbbv);
            archiver.archive(entry, round.record().clone());
            result
        });
        async move {
            store.check_due().await;
            match stored.await {
                Ok((Some(score), _)) => store.scores().enter(category, score).await,
                Ok((None, bbbv)) if could_rank => Placing::TooEasy { bbbv },
                _ => Placing::Unranked,
            }
        }
    }

    /// The latest unfinished game that no other copy is playing, paused.
    pub fn resume(self: &Rc<Self>) -> impl Future<Output = Option<Round>> + use<> {
        let name = settings::player_name(&self.settings);
        let claim = self.claim_game(move |archiver| archiver.resume(&name));
        async { claim.await.flatten() }
    }

    /// Stores the games that ended, but that a crash or a full disk kept out of the history.
    pub fn recover(&self) {
        let name = settings::player_name(&self.settings);
        self.saving.send(move |archiver| archiver.recover(&name));
    }

    /// What has become of a date's first attempt.
    pub fn daily_attempt(
        self: &Rc<Self>,
        date: Date,
    ) -> impl Future<Output = daily::First> + use<> {
        let claim = self.claim_game(move |archiver| daily::first(archiver, date));
        async { claim.await.unwrap_or(daily::First::Taken) }
    }

    /// Every date's first attempt, including all that was saved or finished before this call.
    pub fn calendar(&self) -> oneshot::Receiver<daily::Calendar> {
        self.saving.run(daily::calendar)
    }

    /// The database's file, to watch for changes by any copy of the game.
    pub fn history_path(&self) -> &Path {
        self.history.path()
    }

    /// Every game in the history, from the first begun.
    pub fn entries(&self) -> impl Future<Output = Result<Vec<Entry>>> + use<> {
        self.list(History::entries)
    }

    /// As [`Self::entries`], and quicker.
    pub fn summaries(&self) -> impl Future<Output = Result<Vec<GameSummary>>> + use<> {
        self.list(History::summaries)
    }

    fn list<T: Send + 'static>(
        &self,
        read: fn(&mut History) -> Result<Vec<T>>,
    ) -> impl Future<Output = Result<Vec<T>>> + use<T> {
        let list =
            self.errand(
                move |history| {
                    if history.exists() { history.attempt(read) } else { Ok(Vec::new()) }
                },
            );
        async { list.await? }
    }

    /// The names that imported games carry.
    pub fn signatures(&self) -> impl Future<Output = Result<Vec<Signature>>> + use<> {
        self.list(History::signatures)
    }

    /// Says whether the imported games under these names, now and to come, are the player's.
    pub fn claim(&self, names: Vec<String>, own: bool) -> impl Future<Output = ()> + use<> {
        let others =
            settings::own_names(&self.settings).into_iter().filter(|it| !names.contains(it));
        settings::set(
            &self.settings,
            "own-names",
            Vec::from_iter(others.chain(names.iter().filter(|_| own).cloned())),
        );
        let done = self.errand(move |history| {
            if let Err(cause) = history.attempt(|history| history.claim(&names, own)) {
                history.tell(StoreError::History(cause.to_string()));
            }
        });
        async { done.await.unwrap_or_default() }
    }

    /// A stored game, to be replayed. If the search for it or for an earlier one has set the
    /// history aside, it is looked for in what is left of that.
    pub fn record(&self, game: GameId) -> impl Future<Output = Option<Record>> + use<> {
        let remains = self.remains.clone();
        let record = self.errand(move |history| {
            if history.exists() {
                match history.attempt(|history| history.record(game)) {
                    Ok(Some(record)) => return Some(record),
                    Ok(None) => {}
                    // That has been told, with the file's new name.
                    Err(cause) if cause.is::<Damaged>() && !history.exists() => {}
                    Err(cause) => history.tell(StoreError::History(cause.to_string())),
                }
            }
            remains.read(history, |db| read_record(db, game))?
        });
        async { record.await.ok()? }
    }

    /// Removes games with their replays and their scores; slower wins move up. The first attempt
    /// at today's challenge stays, or the day could be played again.
    pub async fn delete(&self, games: Vec<GameId>) -> Result<(), StoreError> {
        let asked = games.len();
        let gone =
            self.errand(move |history| history.attempt(|it| it.delete(games, daily::today())));
        let gone = gone.await.unwrap_or_else(|stopped| Err(stopped.into()));
        let gone = gone.map_err(|cause| StoreError::History(cause.to_string()))?;
        self.scores().remove(&gone);
        self.scores().merged().await.write(&self.settings);
        if gone.len() < asked { Err(StoreError::DailyKept) } else { Ok(()) }
    }

    /// Reviews, in the background, the games that have no review yet.
    pub fn start_reviews(&self) {
        self.reviewer.wake();
    }

    /// Blocks until every game has its review, or the time is up.
    pub async fn finish_reviews(&self, limit: Duration) {
        let _ = self.saving.run(|_| ()).await;
        self.reviewer.wake();
        self.reviewer.wait(limit);
    }
}
