//! All that outlives the process: settings, high scores, unfinished games and the history.
//!
//! Files are touched off the main loop, in the order asked. Nothing here has words: errors are
//! values, and `present::errors` gives them their `Display`.

mod added;
mod archiver;
mod claim;
mod clock;
pub mod daily;
mod error;
mod history;
mod in_hand;
pub mod keys;
mod local_date;
mod name;
mod puzzles;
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

use flagstone_coach::daily::DailyBoard;
use flagstone_engine::play::{GameId, Record, Round};
use flagstone_engine::rules::State;
use flagstone_engine::work::CancelToken;
use futures::channel::{mpsc, oneshot};
use gtk::{gio, glib};

pub use self::added::{Added, BackupLosses, BadLines, Damage, ImportNote, Omission};
use self::archiver::Archiver;
use self::error::Result;
pub use self::error::{DatabaseError, StoreError, SystemError};
use self::history::History;
pub use self::history::client::Client;
pub use self::history::columns::Outcome;
pub use self::history::entry::Entry;
pub use self::history::game_summary::{GameSummary, Win};
use self::history::games::read_record;
pub use self::history::imports::Signature;
pub use self::history::records::{Holder, RecordClass, RecordKind, Records};
use self::history::reviewer::Reviewer;
pub use self::history::score::HighScore;
pub use self::history::selection::{Filter, Kind, Sort, SortOrder};
pub use self::history::summary::{DatedWin, RECENT, Summary, categories, personal_bests};
use self::in_hand::PuzzlesInHand;
use self::puzzles::KnownAttempts;
use self::saves::{JournalMark, Saves};
pub use self::scores::bests::{Best, Bests};
pub use self::scores::other::{OtherScore, OtherTable, Program};
pub use self::scores::tables::Tables;
pub use self::scores::{HighScores, Placing};
use self::transfer::Remains;
pub use self::transfer::{
    Chosen, ExportError, IncomingReplay, OnDataLoss, Ownership, Transfer, TransferError, WouldLose,
    export,
};
pub use crate::disk::{DiskError, PathError};
use crate::jobs::{self, Queue};

/// Whatever goes wrong in the background arrives here, for the front end to show.
pub type StoreErrors = mpsc::UnboundedReceiver<StoreError>;

pub struct Store {
    pub settings: gio::Settings,
    /// Saves games, and runs other short jobs.
    saving: Queue<Archiver>,
    /// Runs long jobs, which must not hold up the saving of a game. It starts with the first.
    errands: OnceCell<Queue<History>>,
    history: History,
    remains: Remains,
    /// What cancels each import of a backup that is waiting or under way.
    imports: RefCell<Vec<Weak<CancelToken>>>,
    reviewer: Reviewer,
    journal_mark: RefCell<JournalMark>,
    /// The attempts at puzzles, from when they are first asked for.
    attempts: OnceCell<RefCell<KnownAttempts>>,
    in_hand: RefCell<PuzzlesInHand>,
}

/// The date and time, in Unix milliseconds.
pub fn unix_now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

impl Store {
    /// Opens the player's own store.
    pub fn open() -> Result<(Rc<Self>, StoreErrors), StoreError> {
        Ok(Self::at(&glib::user_data_dir().join("flagstone"), settings::open(None)?))
    }

    /// Opens a store in any folder. No file is made until there is something to keep.
    pub fn at(folder: &Path, settings: gio::Settings) -> (Rc<Self>, StoreErrors) {
        let (sender, errors) = mpsc::unbounded();
        let history = History::new(folder.join("history.sqlite"), sender);
        let report = history.reporter();
        jobs::on_panic(move |message| report(StoreError::Bug(message)));
        let reviewer = Reviewer::new(history.another());
        let saves = Saves::new(folder.join("unfinished"));
        let store = Self {
            settings,
            saving: Queue::spawn(Archiver::new(saves, history.another(), reviewer.clone())),
            errands: OnceCell::new(),
            history,
            remains: Remains::default(),
            imports: RefCell::default(),
            reviewer,
            journal_mark: RefCell::default(),
            attempts: OnceCell::new(),
            in_hand: RefCell::default(),
        };
        (Rc::new(store), errors)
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
        if let Some(errands) = self.errands.get() {
            errands.stop();
        }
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
        // The job waits until the saving thread gets this far, and hangs up.
        let (sender, saving_done) = std::sync::mpsc::channel::<()>();
        self.saving.send(|_| drop(sender));
        self.errands.get_or_init(|| Queue::spawn(self.history.another())).run(move |history| {
            let _ = saving_done.recv();
            job(history)
        })
    }

    /// Brings a game's journal up to date. Cheap enough to call after every move.
    pub fn save(&self, round: &Round, now: i64) {
        if round.state() != State::Ready {
            let update = self.journal_mark.borrow_mut().update(round, now);
            self.saving.send(|archiver| archiver.save(update));
        }
    }

    /// Puts a daily attempt away, paused, for [`Self::daily_progress`] to bring back.
    pub fn park(&self, round: &Round) {
        let record = round.record().clone();
        self.journal_mark.borrow_mut().forget(record.id);
        self.saving.send(|archiver| archiver.park(record));
    }

    /// Stores a game that has ended or been given up, at once. Awaiting the result enters a win
    /// in the high scores; if nobody does, it gets there later from the history.
    pub fn finish(self: &Rc<Self>, round: Round) -> impl Future<Output = Placing> + use<> {
        let store = self.clone();
        let category = round.setup();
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

    /// How far the player has got with a daily board.
    pub fn daily_progress(
        self: &Rc<Self>,
        board: DailyBoard,
    ) -> impl Future<Output = daily::BoardProgress> + use<> {
        let claim = self.claim_game(move |archiver| daily::progress(archiver, board));
        async { claim.await.unwrap_or(daily::BoardProgress::Tried) }
    }

    /// Every game on a daily board, including all that was saved or finished before this call.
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
        let list = self.errand(move |history| {
            if !history.exists() {
                return Ok(Vec::new());
            }
            history.attempt(read)
        });
        async { list.await? }
    }

    /// The names that imported games carry.
    pub fn signatures(&self) -> impl Future<Output = Result<Vec<Signature>>> + use<> {
        self.list(History::signatures)
    }

    /// Says whether the imported games under these names, stored and to come, are the player's.
    pub fn set_own_names(
        &self,
        names: Vec<String>,
        is_own: bool,
    ) -> impl Future<Output = ()> + use<> {
        let mut own_names = settings::own_names(&self.settings);
        own_names.retain(|name| !names.contains(name));
        if is_own {
            own_names.extend_from_slice(&names);
        }
        settings::set(&self.settings, "own-names", own_names);
        let done = self.errand(move |history| {
            if let Err(error) = history.attempt(|history| history.claim(&names, is_own)) {
                history.report(StoreError::History(error));
            }
        });
        async { done.await.unwrap_or_default() }
    }

    /// Whether the history has a game. One that cannot be read has none.
    pub fn has_game(&self, game: GameId) -> impl Future<Output = bool> + use<> {
        let found =
            self.errand(move |history| history.read_quietly(|history| history.has_game(game)));
        async { found.await == Ok(Some(true)) }
    }

    /// A stored game, to be replayed. If reading has found the history damaged and set it aside,
    /// the game is looked for in what is left of that file.
    pub fn record(&self, game: GameId) -> impl Future<Output = Option<Record>> + use<> {
        let remains = self.remains.clone();
        let record = self.errand(move |history| {
            if history.exists() {
                match history.attempt(|history| history.record(game)) {
                    Ok(Some(record)) => return Some(record),
                    Ok(None) => {}
                    // That has been reported, with the file's new name.
                    Err(DatabaseError::Damaged) if !history.exists() => {}
                    Err(error) => history.report(StoreError::History(error)),
                }
            }
            remains.read(history, |db| read_record(db, game))?
        });
        async { record.await.ok()? }
    }

    /// Removes games with their replays and their scores; slower wins move up. The first attempt
    /// at either of today's boards stays, or the day could be played again.
    pub async fn delete(&self, games: Vec<GameId>) -> Result<(), StoreError> {
        let asked = games.len();
        let gone = self.errand(move |history| {
            history.attempt(|history| history.delete(games, daily::today()))
        });
        let gone = gone.await.unwrap_or_else(|stopped| Err(stopped.into()));
        let gone = gone.map_err(StoreError::History)?;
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
