//! The front ends' one door to storage. Files are touched on a worker, in the order asked.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::Result;
use flagstone_engine::play::{GameId, Round};
use flagstone_engine::rules::{Setup, State};
use futures_channel::{mpsc, oneshot};
use gtk::{gio, glib};

use super::history::{Finished, History};
use super::saves::{Progress, Saves};

use super::{Score, Tables, Trouble, settings, unix_now};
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
    troubles: mpsc::UnboundedSender<Trouble>,
    /// Saving is tried after every move, but a run of failures is told only once.
    save_failed: bool,
}

impl Files {
    fn tell(&self, trouble: Trouble) {
        let _ = self.troubles.unbounded_send(trouble);
    }

    pub fn with_history<T>(&mut self, job: impl FnOnce(&mut History) -> Result<T>) -> Option<T> {
        job(&mut self.history).map_err(|error| self.tell(Trouble::History(error.to_string()))).ok()
    }

    /// Moves a game to the history. If that fails its journal stays, and the next start retries.
    fn archive(&mut self, game: &Finished) {
        if self.with_history(|history| history.add(game)).is_some() {
            self.saves.remove(game.round.record().id);
        }
    }

    fn resume(&mut self, name: &str) -> Option<Round> {
        for path in self.saves.list() {
            match self.saves.claim(&path) {
                Ok(Some(round)) if round.state().is_over() => {
                    let ended = round.record().started.map(|at| at + i64::from(round.duration()));
                    self.archive(&Finished::new(
                        round,
                        ended.unwrap_or_else(unix_now),
                        name.to_owned(),
                    ));
                }
                Ok(Some(round)) => {
                    let id = round.record().id;
                    if !self.history.exists() || !self.history.contains(id).unwrap_or(false) {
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
    progress: RefCell<Progress>,
}

impl Library {
    pub fn open() -> Result<(Rc<Self>, Troubles)> {
        let folder = glib::user_data_dir().join("flagstone");
        let (sender, troubles) = mpsc::unbounded();
        let files = Files {
            saves: Saves::new(folder.join("unfinished")),
            history: History::new(folder.join("history.sqlite")),
            troubles: sender,
            save_failed: false,
        };
        let library = Self {
            settings: settings::open()?,
            worker: Worker::spawn(files),
            progress: RefCell::default(),
        };
        Ok((Rc::new(library), troubles))
    }

    /// Waits until everything is written.
    pub fn close(&self) {
        self.worker.stop();
    }

    /// The latest unfinished game that no other copy is playing, paused.
    pub fn resume(&self) -> oneshot::Receiver<Option<Round>> {
        let name = settings::player_name(&self.settings);
        self.worker.run(move |files| files.resume(&name))
    }

    /// Brings a game's journal up to date. Cheap enough to call after every move.
    pub fn save(&self, round: &Round, now: i64) {
        if round.state() == State::Ready {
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
                let game = Finished::new(round, unix_now(), name);
                files.archive(&game);
                (game.score(), game.bbbv)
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
            files.history.exists().then(|| files.with_history(read)).flatten()
        });
        let (unranked, best) = corrections.await.ok().flatten().unwrap_or_default();
        let mut tables = Tables::read(&self.settings);
        tables.remove(&unranked);
        for (category, score) in best {
            tables.insert(&category, score);
        }
        tables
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
