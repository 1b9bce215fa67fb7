//! Unfinished games: one journal each, appended to after every move and locked while in use.
//!
//! A journal's first line is a record, and each later line an [`Addition`]. A last line that was
//! cut short is dropped, so a crash costs at most the move being written.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use flagstone_engine::play::{Event, GameId, Input, Origin, Record, RecordError, Round};
use flagstone_engine::rules::{Board, State};
use serde::{Deserialize, Serialize};

use super::error::{StoreError, SystemError};
use crate::disk::set_aside;

const EXTENSION: &str = "jsonl";

/// About a hundred hours of pointer motion. Anything larger is not a game.
pub const MAX_BYTES: u64 = 512 << 20;

/// What happened since the line before.
#[derive(Debug, Serialize, Deserialize)]
pub struct Addition {
    /// The record's clock, so that time spent thinking survives too.
    clock: u32,
    events: Vec<Event>,
    /// The mines, if they were moved.
    #[serde(rename = "layout", default, skip_serializing_if = "Option::is_none")]
    board: Option<Board>,
    /// Why the game is not to be resumed at the next start. Any later line takes this back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fate: Option<Fate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    /// It waits until the player asks for it.
    Parked,
    /// It ended or was given up at this Unix millisecond, and the history could not take it.
    Ended(i64),
}

/// A game as its journal has it: paused, unless it is over.
#[derive(Debug)]
pub struct Saved {
    pub round: Round,
    pub fate: Option<Fate>,
}

impl Saved {
    /// Whether its place is in the history.
    pub fn is_over(&self) -> bool {
        self.round.state().is_over() || matches!(self.fate, Some(Fate::Ended(_)))
    }
}

impl Addition {
    fn extend(&self, record: &mut Record) {
        record.events.extend(&self.events);
        if self.board.is_some() {
            record.board.clone_from(&self.board);
        }
    }
}

pub enum Update {
    Whole(Record),
    More(GameId, Addition),
}

/// How much of the current game has been sent to be saved.
#[derive(Default)]
pub struct JournalMark(Option<Sent>);

struct Sent {
    id: GameId,
    origin: Origin,
    events: usize,
    board: Option<Board>,
}

impl JournalMark {
    /// Makes a game's next update a whole one.
    pub fn forget(&mut self, game: GameId) {
        self.0.take_if(|sent| sent.id == game);
    }

    /// Returns what has not been sent yet, and counts it as sent.
    pub fn update(&mut self, round: &Round, now: i64) -> Update {
        let record = round.record();
        let previous = self.0.replace(Sent {
            id: record.id,
            origin: record.origin,
            events: record.events.len(),
            board: record.board.clone(),
        });
        match previous {
            Some(sent) if sent.id == record.id && sent.origin == record.origin => {
                let addition = Addition {
                    clock: round.time(now),
                    events: record.events[sent.events..].to_vec(),
                    board: if record.board == sent.board { None } else { record.board.clone() },
                    fate: None,
                };
                Update::More(record.id, addition)
            }
            _ => Update::Whole(record.clone()),
        }
    }
}

struct Journal {
    record: Record,
    /// Holds the lock.
    file: Option<File>,
    /// Whether the file is known to match the record, so that appending is enough.
    sound: bool,
}

pub struct Saves {
    folder: PathBuf,
    journals: HashMap<GameId, Journal>,
}

impl Saves {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, journals: HashMap::new() }
    }

    pub fn write(&mut self, update: Update) -> io::Result<()> {
        let (id, addition) = match update {
            Update::Whole(record) => {
                let id = record.id;
                let file = self.journals.remove(&id).and_then(|old| old.file);
                self.journals.insert(id, Journal { record, file, sound: false });
                (id, None)
            }
            Update::More(id, addition) => (id, Some(addition)),
        };
        let path = self.path(id);
        let Some(journal) = self.journals.get_mut(&id) else {
            return Ok(());
        };
        if let Some(addition) = &addition {
            addition.extend(&mut journal.record);
        }
        // If the write fails half way, the next one must start afresh.
        let was_sound = std::mem::take(&mut journal.sound);
        match (&mut journal.file, addition) {
            (Some(file), Some(addition)) if was_sound => {
                file.write_all(&line(serde_json::to_vec(&addition)?))?;
            }
            _ => {
                fs::create_dir_all(&self.folder)?;
                let mut fresh = tempfile::NamedTempFile::new_in(&self.folder)?;
                fresh.as_file().lock()?;
                fresh.as_file_mut().write_all(&line(journal.record.to_json()))?;
                journal.file = Some(fresh.persist(path)?);
            }
        }
        journal.sound = true;
        Ok(())
    }

    /// Writes a game's journal for the last time, and lets go of it.
    pub fn close(&mut self, record: Record, fate: Fate) -> io::Result<()> {
        let id = record.id;
        let clock = record.events.last().map_or(0, |event| event.0);
        let last = Addition { clock, events: Vec::new(), board: None, fate: Some(fate) };
        let is_current =
            |journal: &Journal| journal.sound && journal.record.events == record.events;
        if !self.journals.get(&id).is_some_and(is_current) {
            self.write(Update::Whole(record))?;
        }
        self.write(Update::More(id, last))?;
        self.release(id);
        Ok(())
    }

    /// Leaves a journal to whichever copy wants it next.
    pub fn release(&mut self, id: GameId) {
        self.journals.remove(&id);
    }

    /// Deletes a game's journal, once the game is safe in the history.
    pub fn remove(&mut self, id: GameId) {
        // If it stays, the next start finds the game in the history already.
        let _ = fs::remove_file(self.path(id));
        self.journals.remove(&id);
    }

    /// The journals on disk, the most recently played first.
    pub fn list(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
        paths.sort_by_cached_key(|path| path.metadata().and_then(|data| data.modified()).ok());
        paths.reverse();
        paths
    }

    /// Takes over a journal and returns its game; `None` if a running copy has it.
    pub fn claim(&mut self, path: &Path) -> Result<Option<Saved>, StoreError> {
        // NFS grants an exclusive lock only on a file that is open for writing.
        let writable = File::options().read(true).write(true).open(path);
        let Ok(mut file) = writable.or_else(|_| File::open(path)) else {
            return Ok(None);
        };
        if file.try_lock().is_err() {
            return Ok(None);
        }
        let size = match file.metadata() {
            // A file with no name left was replaced or finished by its owner a moment ago.
            Ok(metadata) if metadata.nlink() > 0 => metadata.len(),
            _ => return Ok(None),
        };
        let mut bytes = Vec::new();
        if size <= MAX_BYTES {
            file.read_to_end(&mut bytes)
                .map_err(|error| StoreError::NotSaved(SystemError(error)))?;
        }
        match parse(&bytes) {
            Ok(saved) => {
                let record = saved.round.record().clone();
                // A journal that was copied or renamed would otherwise never be deleted.
                let _ = fs::rename(path, self.path(record.id));
                self.journals.insert(record.id, Journal { record, file: Some(file), sound: false });
                Ok(Some(saved))
            }
            Err(RecordError::Newer) => Err(StoreError::NewerSave),
            Err(_) => {
                Err(StoreError::DamagedSave(set_aside(path).unwrap_or_else(|_| path.to_owned())))
            }
        }
    }

    /// [`Self::claim`] for a known game; `None` if it cannot be had.
    pub fn claim_game(&mut self, id: GameId) -> Option<Round> {
        let saved = self.claim(&self.path(id)).ok().flatten()?;
        Some(saved.round)
    }

    /// The saved games as they stand, whichever copy has them. A journal is read to its end only
    /// if `wanted` accepts the record on its first line.
    pub fn peek(&self, wanted: impl Fn(&Record) -> bool) -> Vec<(PathBuf, Saved)> {
        let read = |path: PathBuf| {
            let mut file = BufReader::new(File::open(&path).ok()?.take(MAX_BYTES));
            let mut bytes = Vec::new();
            file.read_until(b'\n', &mut bytes).ok()?;
            if !wanted(&Record::from_json(&bytes).ok()?) {
                return None;
            }
            file.read_to_end(&mut bytes).ok()?;
            Some((path, parse(&bytes).ok()?))
        };
        self.list().into_iter().filter_map(read).collect()
    }

    pub fn holds(&self, id: GameId) -> bool {
        self.journals.contains_key(&id)
    }

    fn path(&self, id: GameId) -> PathBuf {
        self.folder.join(format!("{id}.{EXTENSION}"))
    }
}

fn line(mut json: Vec<u8>) -> Vec<u8> {
    json.push(b'\n');
    json
}

fn parse(bytes: &[u8]) -> Result<Saved, RecordError> {
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let mut record = Record::from_json(lines.next().unwrap_or_default())?;
    let mut clock = 0;
    let mut fate = None;
    for line in lines.filter(|line| line.ends_with(b"\n") && !line.trim_ascii().is_empty()) {
        let addition: Addition = serde_json::from_slice(line)?;
        addition.extend(&mut record);
        clock = addition.clock;
        fate = addition.fate;
    }
    let last = record.events.last().map_or(0, |event| event.0);
    if !matches!(fate, Some(Fate::Ended(_))) {
        record.events.push(Event(clock.max(last), Input::Pause));
    }
    let round = Round::new(record)?;
    if round.state() == State::Ready {
        Err(RecordError::Inconsistent)
    } else {
        Ok(Saved { round, fate })
    }
}

#[cfg(test)]
mod tests {
    use flagstone_engine::play::Device;
    use flagstone_engine::rules::Action;

    use super::*;

    /// Saves a game of two moves and five seconds.
    fn saved(saves: &mut Saves) -> Round {
        let mut round = Round::new(Record::new(
            GameId(1),
            "square-30x16-99-random".parse().unwrap(),
            Origin::SEED,
            1,
        ))
        .unwrap();
        let mut mark = JournalMark::default();
        for (now, action, cell) in [(0, Action::Reveal, 0), (900, Action::Flag, 479)] {
            round.submit(now, Input::Act(Device::Keyboard, action, cell));
            saves.write(mark.update(&round, now)).unwrap();
        }
        saves.write(mark.update(&round, 5000)).unwrap();
        round
    }

    #[test]
    fn a_journal_cut_anywhere_after_its_first_line_resumes() {
        let folder = tempfile::tempdir().unwrap();
        let mut saves = Saves::new(folder.path().into());
        let round = saved(&mut saves);
        let bytes = fs::read(&saves.list()[0]).unwrap();
        let whole = parse(&bytes).unwrap().round;
        assert_eq!(
            (whole.position(), whole.duration(), whole.is_paused()),
            (round.position(), 5000, true)
        );
        for cut in bytes.iter().position(|&byte| byte == b'\n').unwrap()..bytes.len() {
            assert_eq!(parse(&bytes[..cut]).unwrap().round.safe_left(), round.safe_left());
        }
    }

    #[test]
    fn a_running_copy_keeps_its_game() {
        let folder = tempfile::tempdir().unwrap();
        let mut first = Saves::new(folder.path().into());
        let mut second = Saves::new(folder.path().into());
        saved(&mut first);
        let path = &first.list()[0];
        assert!(second.claim(path).unwrap().is_none());
        drop(first);
        assert!(second.claim(path).unwrap().is_some());
    }

    #[test]
    fn a_newer_save_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.jsonl");
        fs::write(&path, "{\"version\":99}\n").unwrap();
        assert_eq!(
            Saves::new(folder.path().into()).claim(&path).unwrap_err(),
            StoreError::NewerSave
        );
        assert!(path.exists());
    }
}
