//! The worker's side of the library: it moves each game from its journal to the history.

use anyhow::Result;
use flagstone_engine::play::{Record, Round};

use super::history::History;
use super::reviewer::Reviewer;
use super::saves::{Saves, Update};
use super::{Entry, Trouble};

pub struct Keeper {
    pub saves: Saves,
    pub history: History,
    reviewer: Reviewer,
    /// Games that the history has not taken yet. They are tried again after each game, and on
    /// quitting; a journal, if one could be written, brings them back at the next start.
    waiting: Vec<(Entry, Record)>,
    /// Saving is tried after every move, but a run of failures is told only once.
    save_failed: bool,
}

impl Keeper {
    pub fn new(saves: Saves, history: History, reviewer: Reviewer) -> Self {
        Self { saves, history, reviewer, waiting: Vec::new(), save_failed: false }
    }

    pub fn save(&mut self, update: Update) {
        let failure = self.saves.write(update).err();
        if let Some(error) = failure.as_ref().filter(|_| !self.save_failed) {
            self.tell(Trouble::NotSaved(error.to_string()));
        }
        self.save_failed = failure.is_some();
    }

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
    pub fn archive(&mut self, entry: Entry, record: Record) {
        self.waiting.push((entry, record));
        match self.store_waiting() {
            Ok(()) => self.reviewer.wake(),
            Err(error) => self.tell(Trouble::NotArchived(error.to_string())),
        }
    }

    pub fn store_waiting(&mut self) -> Result<()> {
        while let Some((entry, record)) = self.waiting.first() {
            self.history.insist(|history| history.add(entry, record))?;
            self.saves.remove(entry.id);
            self.waiting.remove(0);
        }
        Ok(())
    }

    pub fn resume(&mut self, name: &str) -> Option<Round> {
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
