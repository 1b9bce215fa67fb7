//! The front ends' one door to storage. Files are touched on a worker, in the order asked.

use std::cell::{OnceCell, RefCell};
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use flagstone_engine::play::{GameId, Origin, Record, Round};
use flagstone_engine::rules::{Setup, State};
use futures_channel::{mpsc, oneshot};
use gtk::{gio, glib};

use super::history::{History, not_added};
use super::reviewer::Reviewer;
use super::saves::{Progress, Saves};
use super::{Detail, Entry, Score, Tables, Trouble, settings, unix_now};
use crate::worker::Worker;

/// Whatever goes wrong on the worker arrives here, for the front end to show.
pub type Troubles = mpsc::UnboundedReceiver<Trouble>;

/// Where a finished game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    /// A place in its table, from 1.
    Rank(usize),
    /// A ranked win, slower than the whole table.
    Outside,
    /// A win on a board too simple to rank.
    TooEasy { bbbv: usize },
    /// A loss, an abandoned game or practice.
    Unranked,
}

/// The worker's side.
pub(super) struct Files {
    pub saves: Saves,
    pub history: History,
    reviewer: Reviewer,
    /// Games that the history has not taken yet. They are tried again after each game, and on
    /// quitting; a journal, if one could be written, brings them back at the next start.
    waiting: Vec<(Entry, Record)>,
    /// Saving is tried after every move, but a run of failures is told only once.
    save_failed: bool,
}

impl Files {
    fn tell(&self, trouble: Trouble) {
        self.history.tell(trouble);
    }

    pub fn with_history<T>(&mut self, job: impl FnOnce(&mut History) -> Result<T>) -> Option<T> {
        let result = self.history.attempt(job);
        result.map_err(|error| self.tell(Trouble::History(error.to_string()))).ok()
    }

    /// Like [`Self::with_history`], but it creates no database only to find it empty.
    pub fn read_history<T>(&mut self, job: impl FnOnce(&mut History) -> Result<T>) -> Option<T> {
        self.history.exists().then(|| self.with_history(job)).flatten()
    }

    /// Moves a game from its journal to the history.
    fn archive(&mut self, entry: Entry, record: Record) {
        self.waiting.push((entry, record));
        match self.store_waiting() {
            Ok(()) => self.reviewer.wake(),
            Err(error) => self.tell(Trouble::NotArchived(error.to_string())),
        }
    }

    fn store_waiting(&mut self) -> Result<()> {
        while let Some((entry, record)) = self.waiting.first() {
            self.history.insist(|history| history.add(entry, record))?;
            self.saves.remove(entry.id);
            self.waiting.remove(0);
        }
        Ok(())
    }

    fn resume(&mut self, name: &str) -> Option<Round> {
        for path in self.saves.list() {
            match self.saves.claim(&path) {
                Ok(Some(round)) if round.state().is_over() => {
                    self.archive(Entry::new(&round, None, name.to_owned()), round.record().clone());
                }
                Ok(Some(round)) => {
                    let (id, history) = (round.record().id, &mut self.history);
                    if !history.exists() || !history.attempt(|it| it.contains(id)).unwrap_or(false)
                    {
                        return Some(round);
                    }
                    self.saves.remove(id);
                }
                Ok(None) => {}
                Err(trouble) => self.tell(trouble),
            }
        }
        None
    }
}

pub struct Library {
    pub settings: gio::Settings,
    pub(super) worker: Worker<Files>,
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
        let history = History::new(folder.join("history.sqlite"), sender);
        let reviewer = Reviewer::new(history.another());
        let files = Files {
            saves: Saves::new(folder.join("unfinished")),
            history: history.another(),
            reviewer: reviewer.clone(),
            waiting: Vec::new(),
            save_failed: false,
        };
        let library = Self {
            settings: settings::open()?,
            worker: Worker::spawn(files),
            errands: OnceCell::new(),
            history,
            reviewer,
            progress: RefCell::default(),
        };
        Ok((Rc::new(library), troubles))
    }

    /// Waits until everything is written. Reviews are left for another time.
    pub fn close(&self) {
        self.reviewer.stop();
        self.worker.send(Files::store_waiting);
        self.worker.stop();
        self.errands.get().into_iter().for_each(Worker::stop);
    }

    pub(super) fn errand<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut History) -> T + Send + 'static,
    ) -> oneshot::Receiver<T> {
        self.errands.get_or_init(|| Worker::spawn(self.history.another())).run(job)
    }

    /// The database's file, to watch for changes by any copy of the game.
    pub fn history_path(&self) -> &Path {
        self.history.path()
    }

    /// The latest unfinished game that no other copy is playing, paused.
    pub fn resume(&self) -> oneshot::Receiver<Option<Round>> {
        let name = settings::player_name(&self.settings);
        self.worker.run(move |files| files.resume(&name))
    }

    /// Brings a game's journal up to date. Cheap enough to call after every move.
    pub fn save(&self, round: &Round, now: i64) {
        // A race cannot be taken up later, so it has no journal.
        if round.state() == State::Ready || round.is_race() {
            return;
        }
        let update = self.progress.borrow_mut().update(round, now);
        self.worker.send(|files| {
            let failure = files.saves.write(update).err();
            if let Some(error) = failure.as_ref().filter(|_| !files.save_failed) {
                files.tell(Trouble::NotSaved(error.to_string()));
            }
            files.save_failed = failure.is_some();
        });
    }

    /// Stores a game that has ended or been given up, at once. Awaiting the result enters a win
    /// in the high scores; if nobody does, it gets there later from the history.
    pub fn finish(self: &Rc<Self>, round: Round) -> impl Future<Output = Placing> + use<> {
        let (library, category) = (self.clone(), round.setup());
        let name = settings::player_name(&self.settings);
        let could_rank = round.state() == State::Won && round.may_rank();
        let stored = (round.state() != State::Ready).then(|| {
            self.worker.run(move |files| {
                let entry = Entry::new(&round, Some(unix_now()), name);
                let result = (entry.score(), entry.figures.bbbv);
                files.archive(entry, round.record().clone());
                result
            })
        });
        async move {
            let Some(stored) = stored.filter(|_| could_rank) else {
                return Placing::Unranked;
            };
            match stored.await {
                Ok((Some(score), _)) => library.enter(category, score).await,
                Ok((None, bbbv)) => Placing::TooEasy { bbbv },
                Err(_) => Placing::Unranked,
            }
        }
    }

    async fn enter(&self, category: Setup, score: Score) -> Placing {
        let (game, mut tables) = (score.game, self.merged_scores().await);
        tables.insert(&category.to_string(), score);
        tables.write(&self.settings);
        let place = tables.table(category).iter().position(|score| score.game == game);
        place.map_or(Placing::Outside, |index| Placing::Rank(index + 1))
    }

    /// The tables in GSettings, corrected by the history: it has the wins and the clearings of
    /// other copies, and of those that could not reach GSettings.
    pub async fn merged_scores(&self) -> Tables {
        let listed: Vec<GameId> =
            Tables::read(&self.settings).scores_mut().map(|score| score.game).collect();
        let corrections = self.worker.run(move |files| {
            let read = |history: &mut History| Ok((history.unranked(&listed)?, history.best()?));
            files.read_history(read)
        });
        let (unranked, best) = corrections.await.ok().flatten().unwrap_or_default();
        let mut tables = Tables::read(&self.settings);
        tables.remove(&unranked);
        for (category, score) in best {
            tables.insert(&category, score);
        }
        tables
    }

    /// Every game in the history, from the first begun.
    pub fn entries(&self, detail: Detail) -> oneshot::Receiver<Result<Vec<Entry>>> {
        self.worker.run(move |files| match files.history.exists() {
            true => files.history.attempt(|history| history.entries(detail)),
            false => Ok(Vec::new()),
        })
    }

    /// A stored game, to be replayed.
    pub fn record(&self, game: GameId) -> oneshot::Receiver<Option<Record>> {
        self.worker.run(move |files| files.read_history(|history| history.record(game)).flatten())
    }

    /// Adds a replay from a file, marked as imported, and tells whether it was new.
    pub fn import_replay(&self, mut record: Record) -> oneshot::Receiver<Result<bool>> {
        record.origin = Origin::Imported;
        self.errand(move |history| {
            let name = record.player.clone().unwrap_or_default();
            let round = Round::new(record)?;
            let entry = Entry::new(&round, None, name);
            history.insist(|history| history.add(&entry, round.record())).map_err(not_added)
        })
    }

    /// Reviews, in the background, the games that have no review yet.
    pub fn start_reviews(&self) {
        self.reviewer.wake();
    }

    /// Blocks until every game has its review, or the time is up.
    pub fn finish_reviews(&self, limit: Duration) {
        self.reviewer.wake();
        self.reviewer.wait(limit);
    }

    /// Removes games with their replays and their scores; slower wins move up.
    pub async fn delete(&self, games: Vec<GameId>) -> Result<()> {
        let games = self
            .errand(|history| history.attempt(|history| history.delete(&games)).map(|()| games))
            .await??;
        let mut tables = Tables::read(&self.settings);
        tables.remove(&games);
        tables.write(&self.settings);
        self.merged_scores().await.write(&self.settings);
        Ok(())
    }

    /// Empties a table. Its games stay in the history, unranked.
    pub fn clear_scores(&self, category: Setup) {
        self.worker.send(move |files| files.with_history(|history| history.unrank(category)));
        let mut tables = Tables::read(&self.settings);
        let games: Vec<GameId> = tables.table(category).iter().map(|score| score.game).collect();
        tables.remove(&games);
        tables.write(&self.settings);
    }

    pub fn rename_score(&self, game: GameId, name: &str) {
        let mut tables = Tables::read(&self.settings);
        tables
            .scores_mut()
            .filter(|score| score.game == game)
            .for_each(|score| score.name = name.to_owned());
        tables.write(&self.settings);
        let name = name.to_owned();
        self.worker.send(move |files| files.with_history(|history| history.rename(game, &name)));
    }
}
