//! What the saving thread does: it moves each game from its journal to the history.

use flagstone_engine::play::{GameId, Record, Round};

use super::error::{Result, StoreError, SystemError};
use super::history::History;
use super::history::entry::Entry;
use super::history::reviewer::Reviewer;
use super::saves::{Fate, Saved, Saves, Update};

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
        match self.saves.write(update) {
            Ok(()) => self.save_failed = false,
            Err(_) if self.save_failed => {}
            Err(error) => {
                self.save_failed = true;
                self.history.report(StoreError::NotSaved(SystemError(error)));
            }
        }
    }

    /// Runs a job on the history, and reports it if it fails.
    pub fn with_history<T>(&mut self, job: impl FnOnce(&mut History) -> Result<T>) -> Option<T> {
        match self.history.attempt(job) {
            Ok(value) => Some(value),
            Err(error) => {
                self.history.report(StoreError::History(error));
                None
            }
        }
    }

    /// Like [`Self::with_history`], but it creates no database only to find it empty.
    pub fn read_history<T>(&mut self, job: impl FnOnce(&mut History) -> Result<T>) -> Option<T> {
        if self.history.exists() { self.with_history(job) } else { None }
    }

    /// Puts an unfinished game away, until the player asks for it.
    pub fn park(&mut self, record: Record) {
        if let Err(error) = self.saves.close(record, Fate::Parked) {
            self.history.report(StoreError::NotSaved(SystemError(error)));
        }
    }

    /// Moves a game from its journal to the history.
    pub fn archive(&mut self, entry: Entry, record: Record) {
        self.waiting.push((entry, record));
        match self.store_waiting() {
            Ok(()) => self.reviewer.wake(),
            Err(error) => {
                self.history.report(StoreError::NotArchived(error));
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
        let is_waiting =
            |id| self.saves.holds(id) || self.waiting.iter().any(|(entry, _)| entry.id == id);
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
            self.history.attempt_twice(|history| history.add(entry, record))?;
            self.saves.remove(entry.id);
            self.waiting.remove(0);
        }
        Ok(())
    }

    /// Takes up the latest unfinished game that no other copy is playing. Games that turn out to
    /// be over go to the history under `name`.
    pub fn resume(&mut self, name: &str) -> Option<Round> {
        for path in self.saves.list() {
            match self.saves.claim(&path) {
                Ok(Some(saved)) if saved.is_over() => self.archive_saved(saved, name),
                Ok(Some(Saved { round, fate: Some(Fate::Parked) })) => {
                    self.saves.release(round.record().id);
                }
                Ok(Some(Saved { round, .. })) => {
                    let id = round.record().id;
                    if !self.is_archived(id) {
                        return Some(round);
                    }
                    self.saves.remove(id);
                }
                Ok(None) => {}
                Err(error) => self.history.report(error),
            }
        }
        None
    }

    fn is_archived(&mut self, id: GameId) -> bool {
        self.history.exists()
            && self.history.attempt(|history| history.has_own_game(id)) == Ok(true)
    }
}
