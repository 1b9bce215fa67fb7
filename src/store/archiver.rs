//! What the saving thread does: it moves each game from its journal to the history.

use anyhow::Result;
use flagstone_engine::play::{Record, Round};

use crate::store::history::History;
use crate::store::history::reviewer::Reviewer;
use crate::store::saves::{Fate, Saved, Saves, Update};
use crate::store::{Entry, StoreError};

pub struct Archiver {
    pub saves: Saves,
    pub history: History,
    reviewer: Reviewer,
    /// Games that the history has not taken yet. They are tried again after each game, and on
    /// quitting; a journal, if one could be written, brings them back at the next start.
    waiting: Vec<(Entry, Record)>,
    /// Saving is tried after every move, but a run of failures is told only once.
    pub save_failed: bool,
}

impl Archiver {
    pub fn new(saves: Saves, history: History, reviewer: Reviewer) -> Self {
        Self { saves, history, reviewer, waiting: Vec::new(), save_failed: false }
    }

    pub fn save(&mut self, update: Update) {
        let failure = self.saves.write(update).err();
        if let Some(error) = failure.as_ref().filter(|_| !self.save_failed) {
            self.tell(StoreError::NotSaved(error.to_string()));
        }
        self.save_failed = failure.is_some();
    }

    fn tell(&self, trouble: StoreError) {
        self.history.tell(trouble);
    }

    pub fn with_history<T>(&mut self, job: impl FnOnce(&mut History) -> Result<T>) -> Option<T> {
        let result = self.history.attempt(job);
        result.map_err(|error| self.tell(StoreError::History(error.to_string()))).ok()
    }

    /// Like [`Self::with_history`], but it creates no database only to find it empty.
    pub fn read_history<T>(&mut self, job: impl FnOnce(&mut History) -> Result<T>) -> Option<T> {
        self.history.exists().then(|| self.with_history(job)).flatten()
    }

    /// Puts an unfinished game away, until the player asks for it.
    pub fn park(&mut self, record: Record) {
        if let Err(error) = self.saves.close(record, Fate::Parked) {
            self.tell(StoreError::NotSaved(error.to_string()));
        }
    }

    /// Moves a game from its journal to the history.
    pub fn archive(&mut self, entry: Entry, record: Record) {
        self.waiting.push((entry, record));
        match self.store_waiting() {
            Ok(()) => self.reviewer.wake(),
            Err(error) => {
                self.tell(StoreError::NotArchived(error.to_string()));
                if let Some((entry, record)) = self.waiting.last() {
                    let _ = self.saves.close(record.clone(), Fate::Ended(entry.ended));
                }
            }
        }
    }

    fn archive_saved(&mut self, Saved { round, fate }: Saved, name: &str) {
        let ended = if let Some(Fate::Ended(time)) = fate { Some(time) } else { None };
        self.archive(Entry::new(&round, ended, name.to_owned()), round.record().clone());
    }

    /// Stores the games that ended, but that a crash or a full disk kept out of the history.
    pub fn recover(&mut self, name: &str) {
        let is_waiting = |id| self.saves.holds(id) || self.waiting.iter().any(|it| it.0.id == id);
        for (path, saved) in self.saves.peek(|record| !is_waiting(record.id)) {
            if saved.is_over()
                && let Ok(Some(saved)) = self.saves.claim(&path)
            {
                self.archive_saved(saved, name);
            }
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
                Ok(Some(saved)) if saved.is_over() => self.archive_saved(saved, name),
                Ok(Some(Saved { round, fate: Some(Fate::Parked) })) => {
                    self.saves.release(round.record().id)
                }
                Ok(Some(Saved { round, .. })) => {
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
